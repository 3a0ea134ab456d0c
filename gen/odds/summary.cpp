#include "odds/summary.h"

#include <deque>

#include "lang/meter.h"

namespace muster::odds {
namespace {

// The items whose results are given as they are.
void add_sources(const lang::Expr& result, const lang::Items& items,
                 std::vector<const lang::Item*>& sources) {
  if (result.op == lang::Op::table || (result.op == lang::Op::call && !result.callee->id.empty())) {
    sources.push_back(&items.all[result.item]);
  } else if (result.op == lang::Op::choose) {
    add_sources(result.operands[1], items, sources);
    add_sources(result.operands[2], items, sources);
  } else if (result.op == lang::Op::field) {
    add_sources(result.operands[0], items, sources);
  }
}

void add_sources(const lang::Block& block, const lang::Items& items,
                 std::vector<const lang::Item*>& sources) {
  lang::for_each_statement(block, [&](const lang::Statement& statement) {
    lang::meter.work += 10;
    if (statement.kind == lang::Statement::Kind::assign && statement.slot == lang::result_slot) {
      add_sources(statement.value, items, sources);
    }
  });
}

}  // namespace

Summary summarise(const lang::Routine& routine, const lang::Items& items) {
  Summary summary;
  const auto add_order = [&](const std::vector<lang::Value>* order) {
    if (order != nullptr && !order->empty()) summary.orders.push_back(order);
  };
  // What gives the result goes to the front of the queue, and all else that is named to the back.
  std::deque<const lang::Item*> waiting;
  const auto add_routine = [&](const lang::Routine& steps) {
    add_order(steps.order);
    summary.tallies.insert(steps.tallies.begin(), steps.tallies.end());
    summary.has_given |= steps.has_given;
    summary.has_default_explosion |= steps.has_default_explosion;
    std::vector<const lang::Item*> sources;
    add_sources(steps.body, items, sources);
    waiting.insert(waiting.begin(), sources.begin(), sources.end());
    for (const lang::Reference& reference : steps.references) waiting.push_back(items.find(reference.id));
    lang::meter.work += 200 * (1 + steps.references.size() + steps.tallies.size());
  };
  add_routine(routine);
  std::set<const lang::Item*> seen;
  while (!waiting.empty()) {
    const lang::Item* item = waiting.front();
    waiting.pop_front();
    if (!seen.insert(item).second) continue;
    if (item->table != nullptr) add_order(&item->table->order);
    for (const lang::Routine* steps : item->routines()) add_routine(*steps);
  }
  return summary;
}

}  // namespace muster::odds
