// Counters and cards as pictures, for use away from their sheets.
#pragma once

#include "aids/composer.h"
#include "page/piece_outline.h"

namespace muster::aids {

struct CounterFace {
  std::shared_ptr<const doc::Drawing> drawing;
  PieceShape shape = PieceShape::square;

  // As it is cut, in the drawing's coordinates.
  doc::Path outline() const {
    return page::outline_of(shape, {{}, {}, drawing->size.width, drawing->size.height});
  }
};

struct DrawnPiece {
  const game::Piece* source = nullptr;
  doc::Piece faces;
};
// Every card or counter of the set that the viewer may see, whoever prints it. None after an error.
std::vector<DrawnPiece> draw_pieces(Composer& composer, const game::PieceSet& set);

// The front or back of the first counter that has this title, label or unit. One that there is not is
// reported.
std::optional<CounterFace> counter_named(Composer& composer, const game::Name& name, bool back = false);
// Nothing if it cannot be drawn, which is reported, or if it has no such side.
std::optional<CounterFace> face_of(Composer& composer, const game::PieceSet& set, game::Piece piece,
                                   bool back = false);
// The same for the fronts of many, at less cost.
std::vector<std::optional<CounterFace>> fronts_of(Composer& composer, const game::PieceSet& set,
                                                  const std::vector<const game::Piece*>& pieces);
// Its unit, title and label, by any of which it can be named.
std::vector<std::string> names_of(const game::Piece& piece);

}  // namespace muster::aids
