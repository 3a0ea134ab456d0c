// What the placeholders on a card or counter can read.
#pragma once

#include "view/view.h"

namespace muster::aids {

class PieceScopes {
 public:
  PieceScopes(view::View& view, const game::PieceSet& set);

  // Its unit's stats or its own fields, and the `number` of this copy. What it lacks and others in its set
  // have is blank. The scope points into `front`.
  view::Scope of(const game::Piece& piece, const game::Face& front, int number) const;
  // Whether each copy prints differently.
  bool numbers_copies(const game::Piece& piece, const game::Face& front) const;

 private:
  void note(const std::string& name, bool is_number);
  bool is_free(const std::string& name) const;

  view::View& view_;
  const game::PieceSet& set_;
  std::map<std::string, bool> blanks_;  // whether each is otherwise a number
};

}  // namespace muster::aids
