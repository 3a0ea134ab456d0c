#include "odds/usage.h"

#include "lang/meter.h"

namespace muster::odds {
namespace {

void add_reads(const lang::Expr& expr, SlotSet& reads) {
  lang::meter.work += 5;
  if (expr.op == lang::Op::name || expr.op == lang::Op::hoisted) reads.set(expr.slot);
  for (const lang::Expr& operand : expr.operands) add_reads(operand, reads);
}

// Adds what `later` may do, except what it replaces.
void add_later(Usage& usage, const Usage& later) {
  usage.reads |= later.reads;
  usage.exposed |= later.exposed & ~usage.replaced;
  usage.assigned |= later.assigned;
  usage.accumulated |= later.accumulated;
  usage.may_finish |= later.may_finish;
  usage.has_rolling_loop |= later.has_rolling_loop;
}

}  // namespace

SlotSet reads_of(const lang::Expr& expr) {
  SlotSet reads;
  add_reads(expr, reads);
  return reads;
}

Usage usage_of(const lang::Statement& statement) {
  using Kind = lang::Statement::Kind;
  lang::meter.work += 200;
  Usage usage{.reads = reads_of(statement.value)};
  for (const lang::Expr& key : statement.path) add_reads(key, usage.reads);
  if (statement.kind == Kind::update) usage.reads.set(statement.slot);
  usage.exposed = usage.reads;
  switch (statement.kind) {
    case Kind::assign:
    case Kind::update:
      usage.assigned.set(statement.slot);
      usage.may_finish = statement.slot == lang::result_slot;
      usage.replaced = usage.may_finish ? ~SlotSet() : usage.assigned;
      break;
    case Kind::accumulate: usage.accumulated.set(statement.slot); break;
    case Kind::branch: {
      const Usage body = usage_of(statement.body);
      const Usage otherwise = usage_of(statement.otherwise);
      add_later(usage, body);
      add_later(usage, otherwise);
      usage.replaced = body.replaced & otherwise.replaced;
      break;
    }
    case Kind::each:
    case Kind::repeat:
    case Kind::loop: {
      Usage body = usage_of(statement.body);
      if (statement.kind == Kind::each) {
        body.exposed.reset(statement.slot);
        body.assigned.set(statement.slot);
      }
      add_later(usage, body);
      usage.has_rolling_loop |= statement.rolls;
      break;
    }
    case Kind::given: usage.may_finish = true; break;
    case Kind::tally: break;
  }
  return usage;
}

Usage usage_of(std::span<const lang::Statement> statements) {
  Usage usage;
  for (const lang::Statement& statement : statements) {
    const Usage later = usage_of(statement);
    add_later(usage, later);
    usage.replaced |= later.replaced;
  }
  return usage;
}

}  // namespace muster::odds
