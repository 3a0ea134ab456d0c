// Gives the written fields of cards and counters their meaning, in one way wherever they were written.
#pragma once

#include "game/piece_columns.h"

namespace muster::game {

class PieceReader {
 public:
  PieceReader(Loader& loader, const WrittenPieces& written);

  // What a piece has unless it says otherwise.
  Piece shared_piece() const;
  Piece piece(const PieceRow& row, const Piece& shared) const;

 private:
  Face back(const PieceRow& row, const Piece& shared) const;
  Audience audience_in(const WrittenField& field) const;
  void set_front_field(Piece& piece, const WrittenField& field) const;
  void set_field(Face& face, const WrittenField& field) const;
  Prose prose_of(const WrittenField& field, const SourceText& content) const;

  Loader& loader_;
  const WrittenPieces& written_;
  std::vector<const WrittenField*> mapped_front_, mapped_back_;
  std::set<std::string> read_as_markdown_;
};

}  // namespace muster::game
