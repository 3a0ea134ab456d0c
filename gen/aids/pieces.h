// A counter as a picture, for use away from its sheet.
#pragma once

#include "aids/composer.h"

namespace muster::aids {

struct CounterFace {
  std::shared_ptr<const doc::Drawing> drawing;
  bool is_round = false;
};

// The front of the first counter that has this title, label or unit. One that there is not is reported.
std::optional<CounterFace> counter_named(Composer& composer, const game::Name& name);
// Nothing if it cannot be drawn, which is reported.
std::optional<CounterFace> face_of(Composer& composer, const game::PieceSet& set, game::Piece piece);

}  // namespace muster::aids
