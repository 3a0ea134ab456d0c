#include "odds/sampler.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "lang/limits.h"
#include "lang/operations.h"
#include "odds/solver.h"

namespace muster::odds {

using lang::DiceStyle;
using lang::Expr;
using lang::Op;
using lang::Routine;
using lang::Value;

namespace {

constexpr uint64_t work_of_a_die = 20;
constexpr uint64_t work_of_an_event = 400;
constexpr size_t bytes_of_an_event = 336;
constexpr size_t most_bytes_remembered = 4 << 20;
constexpr uint64_t attempts_before_doubt = 2000;
constexpr size_t most_workings = 20'000, deepest_working = 100;

std::string dice_name(int64_t count, int64_t faces, DiceStyle style, size_t kept) {
  const std::string keep =
      style.keep == DiceStyle::Keep::all
          ? ""
          : fmt::format("k{}{}", style.keep == DiceStyle::Keep::highest ? 'h' : 'l', kept);
  return fmt::format("{}d{}{}{}", count == 1 ? "" : std::to_string(count), faces, style.explodes ? "!" : "",
                     keep);
}

class Sampler : public Interpreter {
 public:
  Sampler(const lang::Library& library, DiceSource& dice, Budget& budget, Tracing tracing)
      : Interpreter(library, budget), dice_(dice), traces_(tracing != Tracing::off) {
    is_watched_ = tracing == Tracing::in_full;
    if (is_watched_) open_.emplace_back();
  }

  Sample& play(const Routine& routine, Row arguments) {
    sample_.tallies.clear();
    outermost_ = is_watched_ ? &routine : nullptr;
    try {
      sample_.result = calls_.within(routine, arguments, routine.span,
                                     [&] { return attempt_until_given(routine, arguments); });
    } catch (const Error& error) {
      throw calls_.explained(error);
    }
    if (is_watched_) sample_.working = std::move(open_.front().parts);
    return sample_;
  }

 private:
  Value watch(const Expr& expr, Row frame) override {
    const bool names_item = expr.op == Op::table || expr.op == Op::modifiers || expr.op == Op::shift;
    open({.expr = &expr, .name = names_item ? item_of(expr).id : ""});
    Value value = work_out(expr, frame);
    close(value);
    return value;
  }

  bool watch(const lang::Statement& statement, Frame frame) override {
    open({.statement = &statement, .name = calls_.routine().slot_names[statement.slot]});
    const bool has_result = execute(statement, frame);
    close(frame[statement.slot]);
    return has_result;
  }

  void open(Working working) {
    open_.push_back(std::move(working));
    is_watched_ = ++workings_ < most_workings && open_.size() < deepest_working;
  }

  void close(const Value& value) {
    Working working = std::move(open_.back());
    open_.pop_back();
    working.value = value;
    open_.back().parts.push_back(std::move(working));
  }

  void keep_names(const Routine& routine, Row frame) {
    for (size_t slot = 0; slot < frame.size(); ++slot) {
      if (!routine.slot_names[slot].empty() && !frame[slot].is_none())
        sample_.names[routine.slot_names[slot]] = frame[slot];
    }
  }

  void record(Event event) {
    if (!traces_) return;
    event.depth = depth_;
    const size_t bytes =
        bytes_of_an_event + event.inputs.size() * lang::word_bytes + event.name.size() + event.row.size();
    trace_memory_.add(static_cast<int64_t>(bytes));
    lang::meter.work += work_of_an_event + bytes + work_of(event.result);
    if (is_watched_ && event.kind <= Event::Kind::table) open_.back().event = event;
    sample_.trace.push_back(std::move(event));
  }

  Value attempt_until_given(const Routine& routine, Row arguments) {
    const std::map<std::string, Rational> tallies_before =
        routine.has_given ? sample_.tallies : decltype(sample_.tallies)();
    for (uint64_t attempt = 1;; ++attempt) {
      std::vector<Value> frame = frame_for(routine, arguments, routine.slot_names.size());
      const uint64_t rolls_before = rolls_;
      execute(routine.body, frame);
      if (frame[lang::result_slot] != rejection()) {
        if (&routine == outermost_) keep_names(routine, frame);
        return std::move(frame[lang::result_slot]);
      }
      if (rolls_ == rolls_before) throw impossible_given(routine);
      if (attempt == attempts_before_doubt) note_long_loop();
      budget().spend(100 * (1 + tallies_before.size()), routine.span);
      sample_.tallies = tallies_before;
      record({.kind = Event::Kind::again});
    }
  }

  // Something that has gone on this long may be endless, which only the exact odds can show.
  void note_long_loop() override {
    if (std::exchange(has_doubted_, true)) return;
    constexpr double share_of_budget = 0.05;
    Budget trial = budget().nested(share_of_budget);
    try {
      Solver(library(), trial).answer(calls_.routine(), calls_.arguments(), false);
    } catch (const Error& error) {
      if (error.diagnostic.code != Code::never_ends) return;
      calls_.clear();
      throw;
    }
  }

  Value call(const Routine& routine, Row arguments, const Span& place) override {
    if (!traces_ && !routine.rolls) return remembered_call(routine, arguments, place);
    budget().spend(100, place);
    const bool is_shown = traces_ && !routine.id.empty();
    const size_t event = sample_.trace.size();
    if (is_shown) {
      record({.kind = Event::Kind::call,
              .name = routine.id,
              .labels = routine.parameters,
              .inputs = {arguments.begin(), arguments.end()}});
      ++depth_;
    }
    Value result =
        calls_.within(routine, arguments, place, [&] { return attempt_until_given(routine, arguments); });
    if (is_shown) {
      --depth_;
      sample_.trace[event].result = result;
    }
    return result;
  }

  Value remembered_call(const Routine& routine, Row arguments, const Span& place) {
    budget().spend(30, place);
    if (const Value* known = results_[&routine].find(arguments)) return *known;
    Value result =
        calls_.within(routine, arguments, place, [&] { return attempt_until_given(routine, arguments); });
    bytes_remembered_ += 100 + result.bytes();
    for (const Value& argument : arguments) bytes_remembered_ += argument.bytes();
    if (bytes_remembered_ < most_bytes_remembered) results_[&routine].store(arguments, result);
    return result;
  }

  void tally(const std::string& name, const Value& amount) override {
    Rational& sum = sample_.tallies[name];
    lang::meter.work += 200 + fraction_work(sum, amount.rational());
    sum += amount.rational();
    if (traces_) record({.kind = Event::Kind::tally, .name = name, .result = amount});
  }

  void note_set(lang::Slot slot, const Value& value) override {
    if (!traces_) return;
    const std::string& name = calls_.routine().slot_names[slot];
    if (!name.empty()) record({.kind = Event::Kind::named, .name = name, .result = value});
  }

  void note_table(const Expr& lookup, Row keys, Reading reading, const Value& result) override {
    if (!traces_) return;
    const lang::Table& table = *item_of(lookup).table;
    record({.kind = Event::Kind::table,
            .name = table.id,
            .inputs = {keys.begin(), keys.end()},
            .row = table.rows[reading.row].key.text,
            .column = table.is_two_way() ? table.columns[reading.column].text : "",
            .result = result});
  }

  void note_modifiers(const Expr& expr, Row operands, const Value& result) override {
    if (!traces_) return;
    record({.kind = Event::Kind::modifiers,
            .name = item_of(expr).id,
            .inputs = {operands.begin(), operands.end()},
            .result = result});
  }

  Value roll(const Expr& expr, Row frame) override {
    ++rolls_;
    if (expr.op == Op::explode) return explode(expr, frame);
    if (lang::is_repetition(expr.op)) return repetition(expr, frame);
    std::array<Value, 3> operands;
    for (size_t i = 0; i < expr.operands.size(); ++i) operands.at(i) = evaluate(expr.operands[i], frame);
    budget().spend(work_of_a_die, expr.span);
    if (expr.op == Op::dice) return dice(expr, operands);
    if (expr.op == Op::chance) return chance(expr, operands[0]);
    if (expr.op == Op::pick) return pick(expr, operands[0]);
    return cards(expr, operands);
  }

  // One die, with all that it explodes into. For a trace, the faces thrown are added to `thrown`.
  Value die(const Expr& expr, int64_t faces, std::vector<Value>& thrown) {
    const auto one = [&](int64_t sides) {
      budget().spend(work_of_a_die, expr.span);
      const int64_t face = dice_.face(sides, expr.span);
      if (traces_) thrown.push_back(Value::integer(face));
      return face;
    };
    Value total = Value::integer(0);
    for (int64_t rerolls = 0; rerolls <= lang::default_explosion_depth; ++rerolls) {
      int64_t face = one(expr.dice.tens_and_units ? 6 : faces);
      if (expr.dice.tens_and_units) face = 10 * face + one(6);
      total = lang::arithmetic(Op::add, total, Value::integer(face), expr.span);
      if (!expr.dice.explodes || face != faces) break;
    }
    return total;
  }

  Value dice(const Expr& expr, Row operands) {
    const int64_t count = dice_count_of(operands[0], expr.operands[0].span);
    const int64_t faces = faces_of(operands[1], expr.span);
    std::vector<Value> thrown;
    std::vector<Value> kept;
    Value total = Value::integer(0);
    if (expr.dice.keep == DiceStyle::Keep::all) {
      for (int64_t i = 0; i < count; ++i)
        total = lang::arithmetic(Op::add, total, die(expr, faces, thrown), expr.span);
    } else {
      for (int64_t i = 0; i < count; ++i) kept.push_back(die(expr, faces, thrown));
      lang::sort_high_to_low(kept);
      if (expr.dice.keep == DiceStyle::Keep::lowest) std::ranges::reverse(kept);
      kept.resize(std::min(count, lang::amount_of(operands[2], "the number to keep", expr.operands[2].span)));
    }
    for (const Value& value : kept) total = lang::arithmetic(Op::add, total, value, expr.span);
    if (traces_ && count > 0) {
      record({.name = dice_name(count, faces, expr.dice, kept.size()),
              .inputs = std::move(thrown),
              .result = total});
    }
    return total;
  }

  Value chance(const Expr& expr, const Value& number) {
    const Rational p = probability_of(number, expr.operands[0].span);
    budget().spend(500 + work_of(number), expr.span);
    const DiceSource::Chance outcome = dice_.chance(p, expr.span);
    if (!traces_) return Value::boolean(outcome.happened);
    Event event{.kind = Event::Kind::chance,
                .inputs = {Value::number(p)},
                .result = Value::boolean(outcome.happened)};
    if (outcome.d100) event.inputs.push_back(Value::integer(*outcome.d100));
    record(std::move(event));
    return Value::boolean(outcome.happened);
  }

  Value pick(const Expr& expr, const Value& list) {
    const Row items = choices_of(list, expr.operands[0].span);
    const int64_t position = dice_.position(std::ssize(items), expr.span);
    if (traces_)
      record(
          {.kind = Event::Kind::pick, .inputs = {Value::integer(position)}, .result = items[position - 1]});
    return items[position - 1];
  }

  Value cards(const Expr& expr, Row operands) {
    const Row all = lang::list_of(operands[0], expr.operands[0].span);
    std::vector<Value> left(all.begin(), all.end());
    std::vector<Value> drawn;
    budget().spend(10 * left.size(), expr.span);
    for (int64_t i = hand_size_of(expr, all, operands[1]); i > 0; --i) {
      budget().spend(work_of_a_die + 2 * left.size(), expr.span);
      const auto card = left.begin() + (dice_.position(std::ssize(left), expr.span) - 1);
      drawn.push_back(*card);
      left.erase(card);
    }
    std::vector<Value> hand = drawn;
    if (expr.op == Op::draw) lang::sort_high_to_low(hand);
    Value result = lang::checked_list(std::move(hand), expr.span);
    record({.kind = Event::Kind::cards,
            .name = expr.value.as_text(),
            .inputs = std::move(drawn),
            .result = result});
    return result;
  }

  Value repetition(const Expr& expr, Row frame) {
    const Expr& each = expr.operands[1];
    std::vector<Value> items;
    Value total = Value::integer(0);
    const Value amount = evaluate(expr.operands[0], frame);
    if (expr.op == Op::count && amount.is_list()) {
      budget().spend(work_of(amount), expr.span);
      return lang::count_equal(amount.items(), evaluate(each, frame));
    }
    for (int64_t i = dice_count_of(amount, expr.operands[0].span); i > 0; --i) {
      Value item = evaluate(each, frame);
      budget().spend(work_of_a_die + work_of(item) + work_of(total), expr.span);
      if (expr.op == Op::count) lang::truth_of(item, each.span);
      if (expr.op == Op::pool) {
        items.push_back(std::move(item));
      } else {
        total = lang::arithmetic(Op::add, total, lang::number_of(item, each.span), expr.span);
      }
    }
    if (expr.op != Op::pool) return total;
    lang::sort_high_to_low(items);
    return lang::checked_list(std::move(items), expr.span);
  }

  Value top_result(const Expr& each, Row frame) {
    if (!solver_) solver_ = std::make_unique<Solver>(library(), budget());
    const Odds odds = solver_->answer(calls_.routine(), each, frame);
    Value top = lang::number_of(odds->value(0), each.span);
    budget().spend(10 * odds->size(), each.span);
    for (size_t i = 1; i < odds->size(); ++i) top = std::max(top, lang::number_of(odds->value(i), each.span));
    return top;
  }

  Value explode(const Expr& expr, Row frame) {
    const Expr& each = expr.operands[0];
    Value last = lang::number_of(evaluate(each, frame), each.span);
    Value total = last;
    const Value top = top_result(each, frame);
    for (int64_t depth = dice_count_of(evaluate(expr.operands[1], frame), expr.operands[1].span);
         depth > 0 && last == top; --depth) {
      budget().spend(work_of_a_die + work_of(total), expr.span);
      last = lang::number_of(evaluate(each, frame), each.span);
      total = lang::arithmetic(Op::add, total, last, expr.span);
    }
    return total;
  }

  DiceSource& dice_;
  bool traces_;
  Sample sample_;
  lang::Metered trace_memory_;
  std::vector<Working> open_;  // the whole, and then each part that is being worked out
  size_t workings_ = 0;
  const Routine* outermost_ = nullptr;  // if its names are wanted
  size_t depth_ = 0;
  uint64_t rolls_ = 0;
  bool has_doubted_ = false;
  std::unordered_map<const Routine*, Memo<Value>> results_;  // of the calls that roll nothing
  size_t bytes_remembered_ = 0;
  std::unique_ptr<Solver> solver_;  // for the top result of what explodes
};

}  // namespace

Sample sample(const lang::Library& library, const lang::Program& program, const std::vector<Value>& arguments,
              DiceSource& dice, Budget& budget, Tracing tracing) {
  budget.spend(500, program.span());
  return std::move(Sampler(library, dice, budget, tracing).play(*program.routine(), arguments));
}

void sample_many(const lang::Library& library, const lang::Program& program,
                 const std::vector<Value>& arguments, uint64_t runs, DiceSource& dice, Budget& budget,
                 const std::function<void(const Sample&)>& take) {
  Sampler sampler(library, dice, budget, Tracing::off);
  for (uint64_t run = 0; run < runs; ++run) {
    budget.spend(50, program.span());
    take(sampler.play(*program.routine(), arguments));
  }
}

}  // namespace muster::odds
