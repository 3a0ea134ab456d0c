#include "odds/pools/executor.h"

#include <algorithm>
#include <stdexcept>

#include "odds/pools/algebra.h"
#include "odds/pools/operations.h"

namespace muster::odds::pools {
namespace {

// In one go. Steps that run longer than this are not those that a walk helps.
constexpr uint64_t most_statements = 200'000;

Sequence sequence_in(Operands operands) {
  Sequence sequence{.length = operands[0]};
  sequence.runs.reserve(operands.size() / 2);
  for (size_t i = 1; i < operands.size(); i += 2) sequence.runs.push_back({operands[i], operands[i + 1]});
  return sequence;
}

Term sum_of(Terms& terms, Operands operands) {
  Linear sum(terms);
  for (size_t i = 0; i < operands.size(); i += 2) sum.add(operands[i], operands[i + 1].whole());
  return sum.sum();
}

// Whether a result holds one of the pools as it is, so that no two of its hands can merge.
bool shows_a_pool(const Terms& terms, Term result, const std::vector<Pool>& pools) {
  const Form form = terms.form(result);
  if (form != Form::tuple && form != Form::list && form != Form::record) return false;
  return std::ranges::count(pools, result, &Pool::list) > 0 ||
         std::ranges::any_of(terms.operands(result),
                             [&](Term part) { return shows_a_pool(terms, part, pools); });
}

}  // namespace

Executor::Executor(Region& region, Row frame, Direction direction, const Oracle& oracle, Budget& budget)
    : region_(region),
      oracle_(oracle),
      budget_(budget),
      terms_(direction),
      ignored_(terms_.hole(0, 0, Sort::other)),
      statements_left_(most_statements) {
  Path path{std::vector<Term>(region.width())};
  for (size_t slot = 0; slot < frame.size(); ++slot) path.slots[slot] = terms_.constant(frame[slot]);
  execute(region.statements(), path);
  may_open_pools_ = false;
  std::vector<Term> results{fails_};
  for (const Region::Output& output : region.outputs()) {
    const Term value = path.slots[output.slot];
    results.push_back(output.slot == lang::result_slot ? choice(terms_, path.running, unset, value)
                                                       : choice(terms_, path.running, value, unset));
  }
  root_ = terms_.make(Form::tuple, results, Sort::other);
  if (terms_.is_shuffled(root_) || shows_a_pool(terms_, root_, pools_)) throw Unsuited();
}

void Executor::spend(uint64_t work) { budget_.spend(work, region_.span()); }

Term Executor::reach(const Path& path) { return both(terms_, path.running, path.guard); }

void Executor::fail(Term condition, const Path& path) {
  if (condition != no) fails_ = either(terms_, fails_, both(terms_, reach(path), condition));
}

// The value, for the paths on which it has one. The others fail.
Term Executor::checked(Term value, const Path& path) {
  if (terms_.sort(value) != Sort::unknown) return value;
  const Operands parts = terms_.operands(value);
  if (terms_.form(value) == Form::choice && (parts[1] == unset || parts[2] == unset)) {
    fail(parts[1] == unset ? parts[0] : negation(terms_, parts[0]), path);
    return checked(parts[1] == unset ? parts[2] : parts[1], path);
  }
  fail(test(terms_, Form::is_unset, value), path);
  return value;
}

Term Executor::within(Term instance, Term turn) {
  return terms_.make(Form::tuple, {instance, turn}, Sort::other);
}

Term Executor::remade(Term old, Operands operands) {
  const Form form = terms_.form(old);
  switch (form) {
    case Form::sum: return sum_of(terms_, operands);
    case Form::shifted: return plus(terms_, operands[0], operands[1]);
    case Form::product: return times(terms_, operands[0], operands[1]);
    case Form::greatest:
    case Form::least: return extreme(terms_, form, operands);
    case Form::all:
    case Form::any: return junction(terms_, form, operands);
    case Form::at_least: return at_least(terms_, operands[0], operands[1].whole());
    case Form::equal_to: return equal_to(terms_, operands[0], operands[1].whole());
    case Form::negation: return negation(terms_, operands[0]);
    case Form::choice: return choice(terms_, operands[0], operands[1], operands[2]);
    case Form::is_true:
    case Form::is_unset:
    case Form::is_boolean:
    case Form::is_known: return test(terms_, form, operands[0]);
    case Form::list: return list_term(terms_, sequence_in(operands));
    case Form::record: return record_term(terms_, operands[0], operands.subspan(1));
    case Form::run: return run_term(terms_, {operands[0], operands[1]}, operands[2], terms_.label(old));
    case Form::item: return item_term(terms_, operands[0], operands[1]);
    case Form::operation: return operate(terms_, terms_.expression(old), operands);
    case Form::action: return action_term(terms_.label(old), operands);
    case Form::tuple: return terms_.make(form, operands, Sort::other);
    case Form::fold:
      statements_left_ = most_statements;
      return fold_term(terms_.label(old), operands[0], operands[1]);
    case Form::part: return part_term(operands[0], terms_.label(old));
    case Form::constant:
    case Form::variable:
    case Form::hole:
    case Form::shuffled: break;
  }
  throw std::logic_error("a walk met a term that it cannot rebuild");
}

}  // namespace muster::odds::pools
