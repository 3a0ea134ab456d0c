#include <algorithm>
#include <array>

#include "lang/limits.h"
#include "lang/operations.h"
#include "odds/cursor.h"
#include "odds/dealing.h"
#include "odds/solver.h"
#include "odds/sums.h"

namespace muster::odds {

using lang::DiceStyle;
using lang::Expr;
using lang::Op;
using lang::Value;

namespace {

Weighted one_die(int64_t faces, DiceStyle style, Budget& budget, const Span& place) {
  constexpr int64_t sides_of_a_digit = 6;
  const int64_t count = style.tens_and_units ? sides_of_a_digit * sides_of_a_digit : faces;
  budget.foresee(0, static_cast<double>(count) * Weighted::bytes_each(1, 0), place);
  Weighted die(1, count);
  for (int64_t i = 0; i < count; ++i) {
    const int64_t face = style.tens_and_units ? 11 + i / sides_of_a_digit * 10 + i % sides_of_a_digit : i + 1;
    die.append(Value::integer(face), Weight(1));
  }
  return style.explodes ? exploded(die, lang::default_explosion_depth, budget, place) : std::move(die);
}

Weighted one_chance(const Rational& p) {
  Weighted odds(1, Count(p.get_den()));
  if (p != 1) odds.append(Value::boolean(false), Count(p.get_den() - p.get_num()));
  if (p != 0) odds.append(Value::boolean(true), Count(p.get_num()));
  return odds;
}

Kept narrowed(Kept kept, bool highest, const Value& amount, const Span& place) {
  const int64_t size = std::min(kept.size(), lang::amount_of(amount, "the number to keep", place));
  return highest ? Kept{kept.first, kept.first + size} : Kept{kept.end - size, kept.end};
}

}  // namespace

Odds Solver::odds_of_roll(const Expr& expr, Row frame) {
  if (lang::is_repetition(expr.op)) return odds_of_repetition(expr, frame);
  return mixed(odds_of_each(expr.operands, frame), expr.span, [&](Row operands) {
    const Span& place = expr.operands[0].span;
    if (expr.op == Op::dice) return odds_of_dice(expr, operands);
    if (expr.op == Op::step_cursor) return share(stepped_cursor(operands[0], budget(), expr.span));
    if (expr.op == Op::step_deal) return share(stepped_deal(operands[0], budget(), expr.span));
    if (expr.op == Op::chance) return share(one_chance(probability_of(operands[0], place)));
    if (expr.op == Op::pick) return share(copies_among(choices_of(operands[0], place), budget(), place));
    const Row cards = lang::list_of(operands[0], place);
    const int64_t size = hand_size_of(expr, cards, operands[1]);
    const Weighted kinds = copies_among(cards, budget(), place);
    if (expr.op == Op::open_deal) return share(Weighted::certain(opened_deal(kinds, size)));
    return share(dealt({&kinds, true, size}, budget(), expr.span));
  });
}

Odds Solver::odds_of_dice(const Expr& expr, Row operands) {
  const int64_t count = dice_count_of(operands[0], expr.operands[0].span);
  const int64_t faces = faces_of(operands[1], expr.span);
  Kept kept{0, count};
  if (operands.size() > 2)
    kept = narrowed(kept, expr.dice.keep == DiceStyle::Keep::highest, operands[2], expr.operands[2].span);
  if (kept.size() == 0) return share(Weighted::certain(Value::integer(0)));
  const std::array key{Value::integer(count),
                       Value::integer(faces),
                       Value::integer(kept.first),
                       Value::integer(kept.end),
                       Value::boolean(expr.dice.explodes),
                       Value::boolean(expr.dice.tens_and_units)};
  if (const Odds* known = dice_.find(key)) return *known;
  Odds odds = share(one_die(faces, expr.dice, budget(), expr.span));
  if (count > 1) odds = share(kept_of({odds.get(), false, count}, kept, Gather::sum, budget(), expr.span));
  remember(dice_, key, odds);
  return odds;
}

Odds Solver::odds_of_repetition(const Expr& expr, Row frame) {
  const Expr& each = expr.operands[expr.op == Op::explode ? 0 : 1];
  const Expr& amount = expr.operands[expr.op == Op::explode ? 1 : 0];
  Odds one;
  return mixed(std::array{odds_of(amount, frame)}, expr.span, [&](Row times) {
    if (expr.op == Op::count && times[0].is_list()) {
      if (!one) one = odds_of(each, frame);
      return mapped(std::array{one}, expr.span, [&](Row value) {
        lang::meter.work += work_of(times[0]);
        return lang::count_equal(times[0].items(), value[0]);
      });
    }
    const int64_t n = dice_count_of(times[0], amount.span);
    if (!one && (n > 0 || expr.op == Op::explode)) one = odds_of(each, frame);
    if (expr.op == Op::open_cursor)
      return share(Weighted::certain(opened_cursor(n > 0 ? one.get() : nullptr, n, expr.span)));
    if (!one) return share(Weighted::certain(Value::integer(0)));
    if (expr.op == Op::explode) return share(exploded(*one, n, budget(), expr.span));
    for (size_t i = 0; i < one->size(); ++i) {
      if (expr.op == Op::count) lang::truth_of(one->value(i), each.span);
      lang::number_of(one->value(i), each.span);
    }
    return share(sum_of_copies(*one, n, budget(), expr.span));
  });
}

Odds Solver::odds_of_hand(const Expr& expr, Row frame) {
  const std::optional<HandUse> use = hand_use_of(expr);
  if (!use) return nullptr;
  const Expr& source = *use->source;
  const bool cards = source.op != Op::pool;
  std::vector<Odds> operands = odds_of_each(std::span(source.operands).first(cards ? 2 : 1), frame);
  const size_t first_keep = operands.size();
  for (const Expr* keep : use->keeps) operands.push_back(odds_of(keep->operands[0], frame));
  if (expr.op == Op::index) operands.push_back(odds_of(expr.operands[1], frame));
  Odds faces;
  return mixed(operands, expr.span, [&](Row values) {
    const Span& place = source.operands[0].span;
    const int64_t size = cards ? hand_size_of(source, lang::list_of(values[0], place), values[1])
                               : dice_count_of(values[0], place);
    if (cards) faces = share(copies_among(values[0].items(), budget(), place));
    if (!faces && size > 0) faces = odds_of(source.operands[1], frame);
    Kept kept{0, size};
    for (size_t i = 0; i < use->keeps.size(); ++i) {
      kept = narrowed(kept, use->keeps[i]->op == Op::highest, values[first_keep + i], use->keeps[i]->span);
    }
    return take_from({faces.get(), cards, size}, kept, expr, values.subspan(first_keep + use->keeps.size()));
  });
}

Odds Solver::take_from(const Hand& hand, Kept kept, const Expr& use, Row position) {
  const auto gathered = [&](Kept part, Gather gather) {
    return share(kept_of(hand, part, gather, budget(), use.span));
  };
  if (use.op == Op::total) return gathered(kept, Gather::sum);
  const bool takes_one = use.op == Op::min || use.op == Op::max || use.op == Op::index;
  if (!takes_one) return gathered(kept, Gather::list);
  const int64_t wanted = use.op == Op::index ? lang::whole_of(position[0], "a position in a list", use.span)
                         : use.op == Op::max ? 1
                                             : kept.size();
  if (wanted < 1 || wanted > kept.size()) {
    // Any hand will do to show the fault.
    const Value example =
        Value::list(std::vector(kept.size(), kept.size() > 0 ? hand.source->value(0) : Value()));
    apply(use, use.op == Op::index ? std::vector{example, position[0]} : std::vector{example});
  }
  const Kept one{kept.first + wanted - 1, kept.first + wanted};
  if (use.op != Op::index) return gathered(one, Gather::sum);
  return mapped(std::array{gathered(one, Gather::list)}, use.span,
                [](Row list) { return list[0].items()[0]; });
}

}  // namespace muster::odds
