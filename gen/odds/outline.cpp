#include "odds/outline.h"

#include <algorithm>

namespace muster::odds {

using lang::Expr;
using lang::Op;
using lang::Statement;

namespace {

constexpr size_t most_hoisted = 32;

bool same_expression(const Expr& a, const Expr& b) {
  return a.op == b.op && a.slot == b.slot && a.item == b.item && a.callee == b.callee &&
         a.function == b.function && a.value == b.value &&
         std::ranges::equal(a.operands, b.operands, same_expression);
}

// A call could be slow or endless, and a lookup marks its row as reached, so neither is tried on the off
// chance.
bool is_harmless(const Expr& expr) {
  lang::meter.work += 5;
  return expr.op != Op::call && expr.op != Op::table && std::ranges::all_of(expr.operands, is_harmless);
}

// Replaces the largest expressions that can be worked out before the statements start.
class Hoister {
 public:
  explicit Hoister(Kernel& kernel) : kernel_(kernel) {}

  // `sure` says that every path gets this far.
  void block(lang::Block& statements, bool sure) {
    for (Statement& statement : statements) {
      const Usage usage = usage_of(statement);
      if (statement.kind == Statement::Kind::loop) changed_ |= usage.written();
      expression(statement.value, sure);
      for (Expr& key : statement.path) expression(key, sure);
      const SlotSet before = changed_;
      if (statement.kind != Statement::Kind::branch) changed_ |= usage.written();
      block(statement.body, false);
      changed_ = before;
      block(statement.otherwise, false);
      changed_ |= usage.written();
      sure = sure && !usage.may_finish && statement.kind != Statement::Kind::loop;
    }
  }

 private:
  void expression(Expr& expr, bool sure) {
    // These are larger than what they are made from, so their operands make the better key.
    const bool builds = expr.op == Op::range || expr.op == Op::list || expr.op == Op::record;
    if (!expr.rolls && !builds) {
      const SlotSet reads = reads_of(expr);
      if (reads.none()) return;
      if ((reads & changed_).none() && (sure || is_harmless(expr)) && hoist(expr, sure)) return;
    }
    const bool lazy = lang::is_choice(expr.op) || lang::is_repetition(expr.op);
    for (size_t i = 0; i < expr.operands.size(); ++i) expression(expr.operands[i], sure && (i == 0 || !lazy));
  }

  bool hoist(Expr& expr, bool sure) {
    std::vector<Kernel::Hoisted>& all = kernel_.hoisted;
    const size_t number =
        std::ranges::find_if(
            all, [&](const Kernel::Hoisted& known) { return same_expression(known.value, expr); }) -
        all.begin();
    const Span span = expr.span;
    if (number == all.size()) {
      if (number == most_hoisted || kernel_.first_hoisted + number == SlotSet().size()) return false;
      // Even a sure expression waits its turn where it can, so that faults come in the order written.
      const bool may_be_unused = !sure || is_harmless(expr);
      all.push_back({std::move(expr), may_be_unused});
    }
    expr = {.op = Op::hoisted, .slot = static_cast<lang::Slot>(kernel_.first_hoisted + number), .span = span};
    return true;
  }

  Kernel& kernel_;
  SlotSet changed_;
};

}  // namespace

Outline outline(std::span<const Statement> statements, const SlotSet& live_after, size_t width,
                bool always_runs) {
  Outline made{std::make_unique<Kernel>(), {statements.begin(), statements.end()}};
  Kernel& kernel = *made.kernel;
  kernel.first_hoisted = static_cast<lang::Slot>(width);
  kernel.span = statements.front().span;
  Hoister(kernel).block(made.statements, always_runs);
  kernel.width = width + kernel.hoisted.size();

  const Usage& usage = made.usage = usage_of(made.statements);
  const SlotSet carried = usage.exposed | (usage.accumulated & usage.assigned & live_after & ~usage.replaced);
  const SlotSet sums = usage.accumulated & ~usage.assigned & ~carried;
  const SlotSet outputs = usage.written() & live_after;
  if (usage.may_finish) kernel.outputs.push_back({lang::result_slot, false});
  for (lang::Slot slot = lang::scratch_slot; slot < width; ++slot) {
    if (carried[slot]) kernel.carried.push_back(slot);
    if (outputs[slot]) kernel.outputs.push_back({slot, sums[slot]});
    made.whole[slot] = carried[slot];
  }
  for (const Kernel::Hoisted& hoisted : kernel.hoisted) {
    if (hoisted.value.op == Op::name || hoisted.value.op == Op::hoisted) made.whole.set(hoisted.value.slot);
    made.hoisted_reads |= reads_of(hoisted.value);
  }
  lang::meter.work += 1000 + 5 * width;
  return made;
}

}  // namespace muster::odds
