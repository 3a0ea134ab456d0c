// Sorted hands of dice or cards, and the parts of them that are kept.
#pragma once

#include <optional>
#include <vector>

#include "lang/routine.h"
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

// An expression such as sum(highest(3, pool(n, d6))), taken apart.
struct HandUse {
  const lang::Expr* source = nullptr;
  std::vector<const lang::Expr*> keeps;  // from the inside out
};

std::optional<HandUse> hand_use_of(const lang::Expr& expr);
// Whether it gives a pool or a hand of cards, or the highest or lowest of one.
bool is_a_hand(const lang::Expr& expr);
// Whether it is a HandUse that gives one item or a sum.
bool reduces_a_hand(const lang::Expr& expr);

// How many of the items have each value, over their number.
Weighted copies_among(Row items, Budget& budget, const Span& place);

// Walks the faces, deciding how many of the hand show each, so no more hands are listed than are asked for.
Weighted kept_of(const Hand& hand, Kept kept, Gather gather, Budget& budget, const Span& place);
// The cards in the order in which they come.
Weighted dealt(const Hand& hand, Budget& budget, const Span& place);

}  // namespace muster::odds
