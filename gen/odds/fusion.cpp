#include "odds/fusion.h"

#include <algorithm>

#include "odds/usage.h"

namespace muster::odds {

using lang::Block;
using lang::Op;
using lang::Statement;

namespace {

// How many statements after a pool, or after a loop over it, the next loop is looked for.
constexpr size_t fusion_reach = 8;

size_t next_loop_over(lang::Slot pool, const Block& block, size_t after) {
  for (size_t at = after + 1; at < std::min(block.size(), after + fusion_reach); ++at) {
    const Statement& loop = block[at];
    if (loop.kind == Statement::Kind::each && loop.value.op == Op::name && loop.value.slot == pool) return at;
  }
  return block.size();
}

bool some_loop_rolls(lang::Slot pool, const Block& block, size_t after) {
  for (size_t at = next_loop_over(pool, block, after); at < block.size();
       at = next_loop_over(pool, block, at)) {
    if (block[at].rolls) return true;
  }
  return false;
}

// Whether the two may run in either order, or by turns. Each sets the `own` slots before it reads them.
bool are_independent(const Usage& a, const Usage& b, const SlotSet& own = {}) {
  const SlotSet shared = (a.written() & (b.reads | b.written())) | (b.written() & a.reads);
  return !a.may_finish && !b.may_finish && (shared & ~own).none();
}

bool can_fuse(const Block& block, size_t first, size_t second) {
  const Statement& a = block[first];
  const Statement& b = block[second];
  const Usage between = usage_of(std::span(block).subspan(first + 1, second - first - 1));
  const Usage earlier = usage_of(a);
  const Usage later = usage_of(b);
  if (usage_of(a.body).written().test(a.slot) || later.written().test(a.value.slot)) return false;
  const SlotSet own = a.slot == b.slot ? SlotSet().set(a.slot) : SlotSet();
  return are_independent(earlier, between) && are_independent(earlier, later, own);
}

// The first loop joins the second, so whatever lay between them now comes before both.
void fuse(Block& block, size_t first, size_t second) {
  Statement& a = block[first];
  Statement& b = block[second];
  if (a.slot != b.slot) {
    a.body.push_back(
        {.slot = b.slot, .value = {.op = Op::name, .slot = a.slot, .span = b.span}, .span = b.span});
  }
  std::move(b.body.begin(), b.body.end(), std::back_inserter(a.body));
  a.rolls = a.rolls || b.rolls;
  b = std::move(a);
  block.erase(block.begin() + first);
}

}  // namespace

void fuse_pool_loops(Block& block) {
  for (size_t at = 0; at < block.size(); ++at) {
    fuse_pool_loops(block[at].body);
    fuse_pool_loops(block[at].otherwise);
    if (block[at].kind != Statement::Kind::assign || block[at].value.op != Op::pool) continue;
    const lang::Slot pool = block[at].slot;
    if (!some_loop_rolls(pool, block, at)) continue;
    for (size_t first = next_loop_over(pool, block, at); first < block.size();) {
      const size_t second = next_loop_over(pool, block, first);
      if (second == block.size() || !can_fuse(block, first, second)) break;
      fuse(block, first, second);
      first = second - 1;
    }
  }
}

}  // namespace muster::odds
