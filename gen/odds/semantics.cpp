#include "odds/semantics.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "lang/limits.h"
#include "lang/operations.h"
#include "odds/count.h"

namespace muster::odds {

using lang::Value;

namespace {

const lang::Statement* first_given(const lang::Block& block) {
  for (const lang::Statement& statement : block) {
    if (statement.kind == lang::Statement::Kind::given) return &statement;
    if (const lang::Statement* found = first_given(statement.body)) return found;
    if (const lang::Statement* found = first_given(statement.otherwise)) return found;
  }
  return nullptr;
}

}  // namespace

uint64_t work_of_large(const Value& value) {
  if (!value.is_number()) return 40 + value.bytes();
  const size_t words = value.bytes() / lang::word_bytes;
  constexpr size_t words_of_a_plain_fraction = 12;
  return words <= words_of_a_plain_fraction ? 300 : gcd_work(words, words) / 2;
}

const Value& rejection() {
  static const Value marker = Value::list({Value()});
  return marker;
}

std::vector<Value> frame_for(const lang::Routine& routine, Row arguments, size_t width) {
  if (arguments.size() != routine.parameters.size()) {
    throw Error(Code::type, routine.span,
                fmt::format("these steps take {}, but are given {}",
                            counted(routine.parameters.size(), "input"), arguments.size()));
  }
  std::vector<Value> frame(width);
  for (size_t i = 0; i < arguments.size(); ++i) frame[routine.parameter_slots[i]] = arguments[i];
  lang::meter.work += 40 + 2 * width;
  return frame;
}

void accumulate(Value& sum, lang::Op op, const Value& amount, const Span& place) {
  if (sum.is_none() && op == lang::Op::add) {
    sum = amount.is_list() ? amount : lang::number_of(amount, place);
  } else {
    sum = lang::arithmetic(op, sum.is_none() ? Value::integer(0) : sum, amount, place);
  }
}

int64_t dice_count_of(const Value& value, const Span& place) {
  const int64_t count = lang::amount_of(value, "the number of rolls", place);
  if (count <= lang::most_dice) return count;
  throw Error(Code::limit, place,
              fmt::format("{} dice are more than the limit of {} in a roll", lang::brief_text(value),
                          lang::most_dice),
              "roll fewer dice, and let each stand for more");
}

int64_t faces_of(const Value& value, const Span& place) {
  const int64_t faces = lang::whole_of(value, "the number of faces", place);
  if (faces < 1)
    throw Error(Code::type, place, fmt::format("a die cannot have {} faces", lang::brief_text(value)));
  if (faces < Value::largest_small) return faces;
  throw Error(Code::limit, place, "this die has more faces than the limit of 2,000,000,000,000,000,000");
}

int64_t hand_size_of(const lang::Expr& expr, Row cards, const Value& amount) {
  const int64_t size = lang::amount_of(amount, "the number of cards", expr.operands[1].span);
  if (size <= std::ssize(cards)) return size;
  throw Error(
      Code::off_table, expr.span,
      fmt::format("{} cards cannot be taken from a deck of {}", lang::brief_text(amount), cards.size()),
      "write min(n, len(DECK)) to stop when the deck runs out");
}

Row choices_of(const Value& list, const Span& place) {
  const Row items = lang::list_of(list, place);
  if (items.empty())
    throw Error(Code::off_table, place, "nothing can be picked from an empty list", "test len(…) first");
  return items;
}

Rational probability_of(const Value& value, const Span& place) {
  const Rational number = lang::number_of(value, place).rational();
  return number < 0 ? Rational(0) : number > 1 ? Rational(1) : number;
}

Error endless_loop(const Span& place, const lang::Routine& routine, const std::vector<lang::Slot>& slots,
                   Row state) {
  std::vector<std::string> names;
  for (const lang::Slot slot : slots) {
    if (slot >= routine.slot_names.size() || routine.slot_names[slot].empty() || state[slot].is_none())
      continue;
    names.push_back(fmt::format("{} = {}", routine.slot_names[slot], lang::brief_text(state[slot])));
  }
  return {Code::never_ends, place,
          names.empty() ? "this loop never ends" : "this loop never ends once " + join_words(names, "and"),
          "make sure that every turn has some chance of bringing the end nearer"};
}

std::string counter_advice(std::string_view name) {
  return fmt::format(
      "for its mean, use a tally (`tally {0}`); for its odds, stop counting somewhere: {0} = min({0} + 1, "
      "20)",
      name);
}

Error impossible_given(const lang::Routine& routine) {
  const lang::Statement* given = first_given(routine.body);
  return {Code::never_ends, given != nullptr ? given->span : routine.span, "no roll can satisfy `given` here",
          "the steps would be rolled again for ever: loosen the condition"};
}

}  // namespace muster::odds
