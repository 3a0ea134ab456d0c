#include "odds/dealing.h"

#include <algorithm>

namespace muster::odds {

using lang::Expr;
using lang::Op;
using lang::Statement;
using lang::Value;

namespace {

// A dealer is a list of these.
enum DealerPart : uint8_t {
  deal_size,
  last_card,
  kinds_gone,  // ascending positions in the next two, one for each card dealt
  kind_values,
  kind_copies,
};

Expr dealer_part(lang::Slot dealer, DealerPart part, const Span& place) {
  return {.op = Op::index,
          .operands = {{.op = Op::name, .slot = dealer, .span = place}, {.value = Value::integer(part + 1)}},
          .span = place};
}

}  // namespace

lang::Block dealt_card_by_card(Statement loop, lang::Slot dealer) {
  const Span place = loop.value.span;
  Statement opening{.rolls = true, .slot = dealer, .value = std::move(loop.value), .span = place};
  opening.value.op = Op::open_deal;
  const Expr step{.op = Op::step_deal,
                  .rolls = true,
                  .operands = {{.op = Op::name, .slot = dealer, .span = place}},
                  .span = place};
  loop.body.insert(
      loop.body.begin(),
      {Statement{.rolls = true, .slot = dealer, .value = step, .span = place},
       Statement{.slot = loop.slot, .value = dealer_part(dealer, last_card, place), .span = place}});
  loop.kind = Statement::Kind::repeat;
  loop.rolls = true;
  loop.value = dealer_part(dealer, deal_size, place);
  lang::Block made;
  made.push_back(std::move(opening));
  made.push_back(std::move(loop));
  return made;
}

Value opened_deal(const Weighted& cards, int64_t size) {
  std::vector<Value> values;
  std::vector<Value> copies;
  for (size_t kind = 0; kind < cards.size(); ++kind) {
    values.push_back(cards.value(kind));
    copies.push_back(Value::number(cards.weight(kind).ways.integer()));
  }
  lang::meter.work += 200 * values.size();
  return Value::list({Value::integer(size), Value::integer(0), Value::list({}),
                      Value::list(std::move(values)), Value::list(std::move(copies))});
}

Weighted stepped_deal(const Value& dealer, Budget& budget, const Span& place) {
  std::vector<Value> next(dealer.items().begin(), dealer.items().end());
  const Row gone = dealer.items()[kinds_gone].items();
  const Row copies = dealer.items()[kind_copies].items();
  Weighted odds(1, 1);
  uint64_t cards_left = 0;
  for (size_t kind = 0; kind < copies.size(); ++kind) {
    budget.spend(300 + 10 * gone.size(), place);
    const Value position = Value::integer(static_cast<int64_t>(kind));
    const auto [first, last] = std::equal_range(gone.begin(), gone.end(), position);
    const uint64_t left = copies[kind].small() - (last - first);
    if (left == 0) continue;
    std::vector<Value> now_gone(gone.begin(), gone.end());
    now_gone.insert(now_gone.begin() + (last - gone.begin()), position);
    next[last_card] = dealer.items()[kind_values].items()[kind];
    next[kinds_gone] = Value::list(std::move(now_gone));
    odds.append(Value::list(next), Weight(left));
    cards_left += left;
  }
  odds.set_total(cards_left);
  return odds;
}

}  // namespace muster::odds
