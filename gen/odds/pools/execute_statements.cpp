#include "odds/pools/algebra.h"
#include "odds/pools/executor.h"
#include "odds/pools/operations.h"
#include "odds/semantics.h"

namespace muster::odds::pools {

using lang::Op;
using lang::Statement;

void Executor::execute(const lang::Block& block, Path& path) {
  for (const Statement& statement : block) {
    if (path.running == no || path.guard == no) return;
    if (statements_left_-- == 0) throw Unsuited();
    spend(20);
    execute(statement, path);
  }
}

void Executor::execute(const Statement& statement, Path& path) {
  const auto value = [&] { return evaluate(statement.value, path); };
  Term& target = path.slots[statement.slot];
  switch (statement.kind) {
    case Statement::Kind::assign:
      if (statement.slot == lang::result_slot) return give(value(), path);
      target = value();
      return;
    case Statement::Kind::accumulate: target = added(statement.op, target, value(), path); return;
    case Statement::Kind::update: target = updated(statement, 0, checked(target, path), path); return;
    case Statement::Kind::branch: {
      const Term holds = condition(statement.value, path);
      if (terms_.is_constant(holds))
        return execute(holds == yes ? statement.body : statement.otherwise, path);
      return branch(
          holds, path, [&](Path& side) { execute(statement.body, side); },
          [&](Path& side) { execute(statement.otherwise, side); });
    }
    case Statement::Kind::repeat: return repeat(statement, path);
    case Statement::Kind::each: return each(statement, path);
    case Statement::Kind::loop: return loop_while(statement, path);
    case Statement::Kind::given:
      return branch(negation(terms_, condition(statement.value, path)), path,
                    [&](Path& side) { give(terms_.constant(rejection()), side); });
    case Statement::Kind::tally: started(region_.action_of(statement), std::array{value()}, path);
  }
}

// The result slot means nothing for as long as the path is running.
void Executor::give(Term result, Path& path) {
  Term& slot = path.slots[lang::result_slot];
  if (result != unset) slot = slot == unset ? result : merged(terms_, path.running, result, slot);
  path.running = no;
}

Term Executor::added(Op op, Term sum, Term amount, const Path& path) {
  return sum == ignored_ ? sum : checked(operate(terms_, op, sum, amount), path);
}

Term Executor::updated(const Statement& statement, size_t step, Term whole, Path& path) {
  if (step == statement.path.size()) {
    const Term value = evaluate(statement.value, path);
    return statement.op == Op::constant ? value : added(statement.op, whole, value, path);
  }
  const Term key = evaluate(statement.path[step], path);
  if (!terms_.is_constant(key)) {
    if (step + 1 < statement.path.size()) throw Unsuited();
    return updated_somewhere(statement, whole, key, path);
  }
  std::optional<std::vector<Term>> items = items_of(terms_, whole);
  if (!items) throw Unsuited();
  const std::optional<size_t> place = place_of(terms_, whole, key, items->size());
  if (!place) {
    fail(yes, path);
    return whole;
  }
  (*items)[*place] = updated(statement, step + 1, (*items)[*place], path);
  return with_items(terms_, whole, *items);
}

// Each item changes if the position turns out to be its own.
Term Executor::updated_somewhere(const Statement& statement, Term whole, Term position, Path& path) {
  std::optional<std::vector<Term>> items = items_of(terms_, whole);
  if (!items || terms_.sort(whole) != Sort::list || terms_.sort(position) != Sort::whole) throw Unsuited();
  fail(is_outside(terms_, position, Term::of(std::ssize(*items))), path);
  const Term value = evaluate(statement.value, path);
  for (int64_t place = 0; place < std::ssize(*items); ++place) {
    Term& item = (*items)[place];
    const Term changed = statement.op == Op::constant ? value : added(statement.op, item, value, path);
    item = merged(terms_, equal_to(terms_, position, place + 1), changed, item);
  }
  return with_items(terms_, whole, *items);
}

void Executor::branch(Term condition, Path& path, const std::function<void(Path&)>& body,
                      const std::function<void(Path&)>& otherwise) {
  if (terms_.is_constant(condition)) {
    if (condition == yes || otherwise) (condition == yes ? body : otherwise)(path);
    return;
  }
  Path other = path;
  const Term guard = std::exchange(path.guard, both(terms_, path.guard, condition));
  body(path);
  if (otherwise) {
    other.guard = both(terms_, guard, negation(terms_, condition));
    otherwise(other);
  }
  join(condition, path, other);
  path.guard = guard;
}

// The names of a path that has ended do not matter.
void Executor::join(Term condition, Path& path, const Path& otherwise) {
  spend(5 * path.slots.size());
  for (size_t slot = 0; slot < path.slots.size(); ++slot) {
    const Term a = path.slots[slot];
    const Term b = otherwise.slots[slot];
    const bool is_result = slot == lang::result_slot;
    if (a == b || (is_result ? b == unset : otherwise.running == no)) continue;
    path.slots[slot] = (is_result ? a == unset : path.running == no) ? b : merged(terms_, condition, a, b);
  }
  path.running = choice(terms_, condition, path.running, otherwise.running);
}

}  // namespace muster::odds::pools
