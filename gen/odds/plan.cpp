#include "odds/plan.h"

#include <algorithm>
#include <iterator>

#include "odds/dealing.h"
#include "odds/outline.h"
#include "odds/rewrite.h"

namespace muster::odds {

using lang::Block;
using lang::Statement;

namespace {

constexpr size_t longest_stretch = 40;
constexpr unsigned deepest_kernel = 6;

// What is known of the states that reach a statement.
struct Setting {
  size_t width = 0;
  SlotSet varies;            // among the states of one run
  SlotSet differs;           // from one run to the next
  bool recurs = false;       // the same states come by again and again
  unsigned kernels = 0;      // how many this lies within
  bool lists_first = false;  // the first statement does not start a walk

  void pass(const Statement& statement, const Usage& usage) {
    const bool varied = statement.rolls || (usage.reads & varies).any();
    const bool differed = (usage.reads & differs).any();
    varies = varied ? varies | usage.written() : varies & ~usage.replaced;
    differs = differed ? differs | usage.written() : differs & ~usage.replaced;
  }
};

// Whether a kernel would be shared by enough states to pay for the merging that it gives up.
bool is_worth_a_kernel(const Outline& outlined, const SlotSet& live, const Setting& setting) {
  const SlotSet needed = outlined.whole | outlined.hoisted_reads;
  // A loop is solved for all its starting states at once far sooner than for each in turn.
  if (outlined.usage.has_rolling_loop && (needed & setting.varies).any()) return false;
  const SlotSet ignored = live & ~outlined.whole;
  if (setting.recurs || (ignored & setting.varies).any()) return true;
  return (outlined.whole & setting.varies).none() && (ignored & setting.differs).any();
}

SlotSet outputs_of(const Kernel& kernel) {
  SlotSet outputs;
  for (const Kernel::Output& output : kernel.outputs) outputs.set(output.slot);
  return outputs;
}

class BlockPlanner {
 public:
  BlockPlanner(Block block, const SlotSet& live_out, const Setting& setting, Budget& budget)
      : block_(std::move(block)),
        live_(block_.size() + 1, live_out),
        setting_(setting),
        lists_first_(std::exchange(setting_.lists_first, false)),
        budget_(budget) {
    for (const Statement& statement : block_) usages_.push_back(usage_of(statement));
    for (size_t i = block_.size(); i-- > 0;) live_[i] = usages_[i].live_before(live_[i + 1]);
  }

  Steps run() && {
    for (size_t at = 0; at < block_.size();) {
      budget_.spend(1000, block_[at].span);
      const size_t end = block_[at].rolls ? add_rolling(at) : add_plain(at);
      steps_.back().live = live_[end];
      for (; at < end; ++at) setting_.pass(block_[at], usages_[at]);
    }
    return std::move(steps_);
  }

 private:
  Steps plan(Block block, const SlotSet& live_out, const Setting& setting) {
    return BlockPlanner(std::move(block), live_out, setting, budget_).run();
  }

  // Each of these plans some statements from `at` on, and returns where it stopped.
  size_t add_plain(size_t at) {
    if (steps_.empty()) steps_.push_back({.span = block_[at].span});
    steps_.back().plain.push_back(std::move(block_[at]));
    return at + 1;
  }

  size_t add_rolling(size_t at) {
    if (const size_t length = at == 0 && lists_first_ ? 0 : added_walk(at)) return at + length;
    if (added_dealing(at)) return at + 2;
    const Statement& first = block_[at];
    const size_t end = end_of_stretch(at);
    const bool is_roll = first.kind == Statement::Kind::assign;
    if (first.kind == Statement::Kind::repeat && added_rounds(at)) return at + 1;
    if ((end > at + 1 || !is_roll) && setting_.kernels < deepest_kernel) {
      Outline stretch = outline(std::span(block_).subspan(at, end - at), live_[end], setting_.width, true);
      if (is_worth_a_kernel(stretch, live_[at], setting_)) {
        add_kernel(std::move(stretch));
        return end;
      }
    }
    is_roll ? add_roll(first) : add_compound(at);
    return at + 1;
  }

  // Returns how many statements the walk takes.
  size_t added_walk(size_t at) {
    const size_t length = pools::region_length(std::span(block_).subspan(at), std::span(usages_).subspan(at),
                                               std::span(live_).subspan(at));
    if (length == 0 || setting_.kernels >= deepest_kernel) return 0;
    const auto statements = std::span(block_).subspan(at, length);
    Outline outlined = outline(statements, live_[at + length], setting_.width, true);
    Kernel& kernel = *outlined.kernel;
    if (kernel.width + outlined.usage.accumulated.count() > SlotSet().size()) return 0;
    SlotSet given;
    for (const lang::Slot slot : kernel.carried) given.set(slot);
    kernel.region =
        std::make_unique<pools::Region>(std::move(outlined.statements), kernel.width, given, kernel.outputs);
    Setting listing = setting_;
    listing.lists_first = true;
    steps_.push_back({.span = kernel.span,
                      .kernel = std::move(outlined.kernel),
                      .body = plan({statements.begin(), statements.end()}, live_[at + length], listing)});
    return length;
  }

  // For a deal that is named only to be looped over.
  bool added_dealing(size_t at) {
    const Statement& deal = block_[at];
    if (deal.kind != Statement::Kind::assign || deal.value.op != lang::Op::deal || at + 1 == block_.size())
      return false;
    const Statement& next = block_[at + 1];
    if (next.kind != Statement::Kind::each || next.value.op != lang::Op::name || next.value.slot != deal.slot)
      return false;
    if (live_[at + 2][deal.slot] || usage_of(next.body).reads[deal.slot] ||
        usages_[at + 1].written()[deal.slot])
      return false;
    Statement loop = next;
    loop.value = deal.value;
    std::ranges::move(plan(dealt_card_by_card(std::move(loop), deal.slot), live_[at + 2], setting_),
                      std::back_inserter(steps_));
    return true;
  }

  // A stretch runs from a roll until nothing that it or a later roll in it has named is needed any more.
  size_t end_of_stretch(size_t at) const {
    const size_t last_end = std::min(block_.size(), at + longest_stretch);
    size_t end = at + 1;
    for (size_t i = at; i < end; ++i) {
      if (!block_[i].rolls) continue;
      SlotSet pending = usages_[i].assigned & live_[i + 1] & ~live_[i];
      for (size_t next = i + 2; next <= last_end && pending.any(); ++next) {
        const SlotSet still_needed = pending & live_[next];
        if (still_needed != pending) end = std::max(end, next);
        pending = still_needed;
      }
    }
    return end;
  }

  void add_roll(const Statement& roll) {
    Outline outlined = outline(std::span(&roll, 1), SlotSet().set(roll.slot), setting_.width, true);
    outlined.kernel->roll = std::move(outlined.statements[0].value);
    steps_.push_back({.span = roll.span, .kernel = std::move(outlined.kernel)});
  }

  void add_kernel(Outline outlined) {
    Kernel& kernel = *outlined.kernel;
    const Setting inside{.width = kernel.width,
                         .differs = outlined.usage.exposed,
                         .kernels = setting_.kernels + 1,
                         .lists_first = !kernel.rounds};
    kernel.steps = plan(std::move(outlined.statements), outputs_of(kernel), inside);
    steps_.push_back({.span = kernel.span, .kernel = std::move(outlined.kernel)});
  }

  // Rounds that only add to one sum are a sum of like dice.
  bool added_rounds(size_t at) {
    const Statement& loop = block_[at];
    if (setting_.kernels >= deepest_kernel) return false;
    const Usage turn = usage_of(loop.body);
    if ((turn.exposed & turn.written()).any()) return false;
    Outline round = outline(loop.body, live_[at + 1], setting_.width, false);
    if (round.kernel->outputs.size() != 1 || !round.kernel->outputs[0].accumulates) return false;
    round.kernel->rounds = loop.value;
    round.kernel->span = loop.span;
    add_kernel(std::move(round));
    return true;
  }

  void add_compound(size_t at) {
    Statement& statement = block_[at];
    const Usage& usage = usages_[at];
    Step step{.span = statement.span,
              .head = std::move(statement.value),
              .item = statement.slot,
              .may_finish = usage.may_finish,
              .reads = std::move(statement.reads)};
    Setting inside = setting_;
    SlotSet live_out = live_[at + 1];
    if (statement.kind == Statement::Kind::branch) {
      step.kind = Step::Kind::branch;
      step.otherwise = plan(std::move(statement.otherwise), live_out, inside);
    } else if (statement.kind == Statement::Kind::loop) {
      // The body runs for one state at a time.
      step.kind = Step::Kind::loop;
      inside = {inside.width, {}, inside.differs | inside.varies | usage.written(), false, inside.kernels};
      live_out = live_[at];
      const SlotSet counters = usage.accumulated & ~usage.assigned & ~usage.reads & live_out;
      for (lang::Slot slot = 0; slot < inside.width; ++slot) {
        if (counters[slot]) step.counters.push_back(slot);
      }
    } else {
      step.kind = statement.kind == Statement::Kind::each ? Step::Kind::each : Step::Kind::repeat;
      inside.varies |= usage.written();
      inside.recurs = true;
      SlotSet next_turn = usage_of(statement.body).exposed;
      if (step.kind == Step::Kind::each) next_turn.reset(step.item);
      live_out |= next_turn;
    }
    step.body = plan(std::move(statement.body), live_out, inside);
    steps_.push_back(std::move(step));
    steps_.push_back({.span = statement.span});
  }

  Block block_;
  std::vector<Usage> usages_;
  std::vector<SlotSet> live_;  // before each statement, and after the last
  Setting setting_;
  bool lists_first_;
  Budget& budget_;
  Steps steps_;  // the last one always advances
};

}  // namespace

Plan plan_routine(const lang::Routine& routine, Budget& budget) {
  Plan plan{.width = routine.slot_names.size()};
  const Statement& first = routine.body.front();
  if (first.kind == Statement::Kind::assign && first.slot == lang::result_slot &&
      !pools::is_worth_a_walk(first.value)) {
    plan.roll = first.value;
    return plan;
  }
  Rewritten steps = rewritten(routine);
  plan.width = steps.width;
  Setting setting{.width = plan.width};
  for (const lang::Slot slot : routine.parameter_slots) setting.differs.set(slot);
  plan.steps = BlockPlanner(std::move(steps.body), {}, setting, budget).run();
  return plan;
}

Steps plan_listing(Block statements, const Kernel& kernel, Budget& budget) {
  return BlockPlanner(std::move(statements), outputs_of(kernel),
                      {.width = kernel.width, .kernels = deepest_kernel}, budget)
      .run();
}

}  // namespace muster::odds
