// What differs between the odds of a kit and of the same kit under house rules.
#pragma once

#include <string>
#include <vector>

#include "view/view.h"

namespace muster::engine {

// One cell of an odds table, or one figure of an example.
struct Change {
  enum class Kind { chance, mean, result };

  std::string where;
  Kind kind = Kind::chance;
  lang::Value before, after;  // none where it is missing on that side

  // From 0 to 1: a difference of chances, or another difference as a share of the larger figure.
  Rational size() const;
};

struct ChangedItem {
  bool is_example = false;
  std::string id;
  std::string title;
  size_t figures = 0;           // changed or not
  std::vector<Change> changes;  // largest first
};

// Largest change first. Faults go among each view's findings.
std::vector<ChangedItem> changes_between(view::View& before, view::View& after);

}  // namespace muster::engine
