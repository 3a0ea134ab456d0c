#include <algorithm>
#include <array>

#include "lang/limits.h"
#include "lang/operations.h"
#include "odds/hands.h"
#include "odds/pools/algebra.h"
#include "odds/pools/executor.h"
#include "odds/pools/operations.h"
#include "odds/sums.h"

namespace muster::odds::pools {

using lang::Expr;
using lang::Op;
using lang::Value;

namespace {

constexpr size_t most_faces = 2000;
constexpr unsigned tallest_inlined = 100;

// It can be rolled on the off chance.
bool is_plain_die(const Expr& die) {
  return die.op == Op::dice && std::ranges::all_of(die.operands, [](const Expr& operand) {
           return operand.op == Op::constant && operand.value.is_small() && operand.value.small() >= 1 &&
                  operand.value.small() <= static_cast<int64_t>(most_faces);
         });
}

Sort sort_of_action(const Action& action) {
  if (action.expr.op == Op::dice || action.expr.op == Op::count) return Sort::whole;
  return action.expr.op == Op::chance ? Sort::boolean : Sort::other;
}

Bounds bounds_of_action(const Action& action) {
  const Expr& dice = action.expr;
  if (!is_plain_die(dice) || dice.operands.size() > 2 || dice.dice.explodes || dice.dice.tens_and_units)
    return {};
  const auto count = static_cast<double>(dice.operands[0].value.small());
  return {count, count * static_cast<double>(dice.operands[1].value.small())};
}

bool is_random(const Action& action) { return action.expr.rolls || !action.tally.empty(); }

Term operand_of(Terms& terms, const Action& action, size_t number, Operands inputs) {
  const Expr& operand = action.expr.operands[number];
  return operand.op == Op::constant ? terms.constant(operand.value) : inputs[operand.slot];
}

}  // namespace

Term Executor::evaluate(const Expr& expr, Path& path) {
  lang::meter.work += 10;
  if (expr.op == Op::constant) return terms_.constant(expr.value);
  if (expr.op == Op::name || expr.op == Op::hoisted) return checked(path.slots[expr.slot], path);
  if (expr.op == Op::no_value) return checked(unset, path);
  if (lang::is_choice(expr.op)) return lazily(expr, path);
  return expr.op >= Op::call || (expr.rolls && reduces_a_hand(expr)) ? delegated(expr, path)
                                                                     : operation(expr, path);
}

Term Executor::condition(const Expr& expr, Path& path) {
  const Term value = evaluate(expr, path);
  if (terms_.sort(value) == Sort::boolean) return value;
  fail(negation(terms_, test(terms_, Form::is_boolean, value)), path);
  return test(terms_, Form::is_true, value);
}

Term Executor::lazily(const Expr& expr, Path& path) {
  const Term holds = condition(expr.operands[0], path);
  const auto side = [&](bool truth, size_t operand) {
    if (holds == term_of(!truth)) return unset;
    const Term guard = path.guard;
    path.guard = both(terms_, truth ? holds : negation(terms_, holds), guard);
    const Term value = expr.op == Op::choose ? evaluate(expr.operands[operand], path)
                                             : condition(expr.operands[operand], path);
    path.guard = guard;
    return value;
  };
  if (expr.op == Op::both) return holds == no ? no : both(terms_, holds, side(true, 1));
  if (expr.op == Op::either) return holds == yes ? yes : either(terms_, side(false, 1), holds);
  const Term a = side(true, 1);
  const Term b = side(false, 2);
  // A side that gives nothing has failed already.
  return a == unset ? b : b == unset ? a : merged(terms_, holds, a, b);
}

Term Executor::operation(const Expr& expr, Path& path) {
  std::array<Term, 3> few;
  std::vector<Term> many(expr.operands.size() > few.size() ? expr.operands.size() : 0);
  const std::span<Term> operands =
      many.empty() ? std::span(few).first(expr.operands.size()) : std::span(many);
  for (size_t i = 0; i < operands.size(); ++i) operands[i] = evaluate(expr.operands[i], path);
  const Term result = checked(operate(terms_, expr, operands), path);
  const bool reads_list = expr.op == Op::index || expr.op == Op::matches || expr.op == Op::within;
  if (reads_list && !terms_.is_constant(result)) anchors_ = {anchors_[1], result};
  return result;
}

Term Executor::delegated(const Expr& expr, Path& path) {
  const Action& action = region_.action_of(expr);
  std::vector<Term> inputs;
  for (const Expr* input : action.inputs) {
    inputs.push_back(evaluate(*input, path));
    if (expr.op != Op::count || input != expr.operands.data() || terms_.sort(inputs[0]) != Sort::list)
      continue;
    return checked(operate(terms_, Op::matches, inputs[0], evaluate(expr.operands[1], path)), path);
  }
  if (expr.op == Op::call && can_inline(expr, inputs)) return inlined(expr, action, inputs, path);
  if (const std::optional<Term> pool = opened_pool(action, inputs, path)) return *pool;
  return started(action, inputs, path);
}

// A call would wait for the whole of a pool that it is given, where its steps may need only a little.
bool Executor::can_inline(const Expr& call, Operands inputs) const {
  unsigned height = call.callee->height;
  for (const lang::Routine* outer : inlined_) height += outer->height;
  const auto is_open_list = [&](Term input) {
    return terms_.form(input) >= Form::list && terms_.form(input) <= Form::shuffled;
  };
  return std::ranges::any_of(inputs, is_open_list) && !call.callee->has_given && height <= tallest_inlined &&
         std::ranges::find(inlined_, call.callee) == inlined_.end();
}

Term Executor::inlined(const Expr& call, const Action& action, Operands inputs, const Path& path) {
  const lang::Routine& callee = *call.callee;
  region_.admit(callee);
  Path inner{std::vector<Term>(callee.slot_names.size()), yes, reach(path),
             callee.rolls ? within(path.instance, Term::of(label_of(action))) : zero};
  for (size_t i = 0; i < callee.parameter_slots.size(); ++i)
    inner.slots[callee.parameter_slots[i]] = operand_of(terms_, action, i, inputs);
  inlined_.push_back(&callee);
  execute(callee.body, inner);
  inlined_.pop_back();
  return inner.slots[lang::result_slot];
}

// Nothing unless it is known now what is rolled. The pool is then listed when its turn comes.
std::optional<Term> Executor::opened_pool(const Action& action, Operands inputs, const Path& path) {
  const Expr& expr = action.expr;
  const bool is_cards = expr.op == Op::draw || expr.op == Op::deal;
  if ((expr.op != Op::pool && !is_cards) || !may_open_pools_ || pools_.size() == Terms::most_pools)
    return std::nullopt;
  if (!std::ranges::all_of(inputs, [&](Term input) { return terms_.is_constant(input) && input != unset; }))
    return std::nullopt;
  const Term size = operand_of(terms_, action, is_cards ? 1 : 0, inputs);
  if (!size.is_whole() || size.whole() <= 0 || size.whole() > lang::most_dice) return std::nullopt;
  if (is_cards) {
    const Value deck = terms_.value(operand_of(terms_, action, 0, inputs));
    if (!deck.is_list() || size.whole() > std::ssize(deck.items())) return std::nullopt;
    return pool_term(expr, copies_among(deck.items(), budget_, expr.span), size.whole());
  }
  if (reach(path) != yes && !is_plain_die(expr.operands[1])) return std::nullopt;
  std::vector<Value> frame;
  for (const Term input : inputs) frame.push_back(terms_.value(input));
  return pool_term(expr, *oracle_.odds_of(expr.operands[1], frame), size.whole());
}

Term Executor::pool_term(const Expr& expr, const Weighted& faces, int64_t size) {
  if (faces.size() > most_faces) throw Unsuited();
  Pool pool{expr.op != Op::pool, size, {}, expr.span};
  Sequence sequence{.length = Term::of(size), .is_shuffled = expr.op == Op::deal && size > 1};
  std::vector<size_t> order = ascending_order(faces);
  std::ranges::reverse(order);
  for (const size_t face : order) {
    const Weight& weight = faces.weight(face);
    const int64_t most = pool.is_cards ? std::min(size, static_cast<int64_t>(weight.ways.small())) : size;
    pool.faces.push_back({faces.value(face), weight, terms_.variable(pools_.size(), size, most)});
    sequence.runs.push_back({terms_.constant(faces.value(face)), pool.faces.back().variable});
  }
  pool.list = list_term(terms_, sequence);
  return pools_.emplace_back(std::move(pool)).list;
}

uint32_t Executor::label_of(const Action& action) {
  const auto known = std::ranges::find(actions_, &action);
  if (known != actions_.end()) return known - actions_.begin();
  actions_.push_back(&action);
  return actions_.size() - 1;
}

// Rolls that nothing holds back would all be made before the walk starts, and multiply its states. So they
// wait for what the steps last read of a pool, which is when they would be made at the table.
Term Executor::started(const Action& action, Operands inputs, const Path& path) {
  Term guard = reach(path);
  if (guard == yes && action.expr.rolls)
    guard = junction(
        terms_, Form::all,
        std::array{test(terms_, Form::is_known, anchors_[0]), test(terms_, Form::is_known, anchors_[1])});
  std::vector<Term> operands{guard, is_random(action) ? path.instance : zero};
  operands.insert(operands.end(), inputs.begin(), inputs.end());
  const Term result = action_term(label_of(action), operands);
  // Even if its value is not used, it may fail or tally.
  if (!is_plain_die(action.expr))
    fails_ = either(terms_, fails_, negation(terms_, test(terms_, Form::is_known, result)));
  return result;
}

// The operands are whether it is reached, its instance, and its inputs.
Term Executor::action_term(uint32_t label, Operands operands) {
  const Action& action = *actions_[label];
  const Operands inputs = operands.subspan(2);
  if ((terms_.is_constant(operands[0]) && operands[0] != yes) ||
      std::ranges::find(inputs, unset) != inputs.end())
    return unset;
  const bool is_ready = operands[0] == yes &&
                        std::ranges::all_of(inputs, [&](Term input) { return terms_.is_constant(input); });
  if (is_ready && !is_random(action)) return terms_.constant(odds_of(action, inputs)->value(0));
  const Term made =
      terms_.make(Form::action, operands, sort_of_action(action), bounds_of_action(action), label);
  if (is_ready) terms_.set_ready(made);
  return made;
}

Odds Executor::odds_of(Term action) {
  return odds_of(*actions_[terms_.label(action)], terms_.operands(action).subspan(2));
}

Odds Executor::odds_of(const Action& action, Operands inputs) {
  std::vector<Value> frame;
  for (const Term input : inputs) frame.push_back(terms_.value(input));
  if (action.tally.empty()) return oracle_.odds_of(action.expr, frame);
  Weighted tallied = Weighted::certain(frame[0]);
  tallied.weight(0).add_tally(oracle_.tally_number(action.tally),
                              lang::number_of(frame[0], action.expr.span).rational());
  return share(std::move(tallied));
}

}  // namespace muster::odds::pools
