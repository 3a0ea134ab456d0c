// A loop over a deal need not have the whole deal first. It can take a card each turn, and remember which
// cards are gone but not their order. Emptying a bag of 12 and 12 dice then takes 169 bags, not 2.7 million
// deals.
#pragma once

#include "lang/routine.h"
#include "odds/budget.h"
#include "odds/weighted.h"

namespace muster::odds {

// `for x in deal(…) { … }` as statements that keep the dealer in the unused slot `dealer`.
lang::Block dealt_card_by_card(lang::Statement loop, lang::Slot dealer);

// A dealer who is to deal `size` of the cards, which are weighted by their copies.
lang::Value opened_deal(const Weighted& cards, int64_t size);
// The odds of the dealer after one more card.
Weighted stepped_deal(const lang::Value& dealer, Budget& budget, const Span& place);

}  // namespace muster::odds
