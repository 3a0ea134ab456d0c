// Sorted hands of dice or cards, and the parts of them that are kept.
#pragma once

#include "odds/budget.h"
#include "odds/weighted.h"

namespace muster::odds {

struct Hand {
  // One die, or for cards how many there are of each value, over the size of the deck.
  const Weighted* source = nullptr;
  bool cards = false;
  int64_t size = 0;
};

// The places from `first` up to but not including `end`, counted from 0 at the highest.
struct Kept {
  int64_t first = 0;
  int64_t end = 0;

  int64_t size() const { return end - first; }
};

enum class Gather { list, sum };

// Walks the faces, deciding how many of the hand show each, so no more hands are listed than are asked for.
Weighted kept_of(const Hand& hand, Kept kept, Gather gather, Budget& budget, const Span& place);
// The cards in the order in which they come.
Weighted dealt(const Hand& hand, Budget& budget, const Span& place);

}  // namespace muster::odds
