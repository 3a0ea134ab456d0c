// A stretch of steps that rolls pools and does all that is done with them.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "odds/rows.h"
#include "odds/usage.h"

namespace muster::odds::pools {

// So few hands are sooner listed than walked.
inline constexpr double few_hands = 300;

// Whether steps that are this one expression should be a region.
bool is_worth_a_walk(const lang::Expr& expr);
// How many of the statements, from the first on, make a region: none unless the first rolls a pool that is
// worth a walk. `live` has the names that are needed before each statement, and after the last.
size_t region_length(std::span<const lang::Statement> statements, std::span<const Usage> usages,
                     std::span<const SlotSet> live);

// How many different hands so many dice of so many faces can make.
double sorted_hands(double dice, double faces);

// What a turn of a loop needs and leaves.
struct LoopNotes {
  std::vector<lang::Slot> state;   // changed by a turn, and needed by the next or after the last
  std::vector<lang::Slot> inputs;  // read, and never changed
  std::vector<lang::Slot> unused;  // changed, and not needed
  SlotSet exposed, updated, only_added;
  size_t width = 0;
  bool reads_by_position = false;  // one that changes from turn to turn
  bool may_finish = false;
  bool is_random = false;  // it rolls or tallies
};

// Something that only the solver can do, once its inputs are known: a roll, a call, a lookup or a tally.
struct Action {
  lang::Expr expr;  // reads the inputs from the slots 0, 1, …
  std::vector<const lang::Expr*> inputs;
  std::string tally;
};

class Region {
 public:
  struct Output {
    lang::Slot slot = 0;
    bool accumulates = false;  // it gives what to add. Otherwise it gives the new value, if any
  };

  // `given` are the slots that have values at the start. It takes one more slot for each that is added to.
  Region(lang::Block statements, size_t width, const SlotSet& given, std::vector<Output> outputs);
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;

  const lang::Block& as_written() const { return written_; }
  // With sums that start from nothing, and end as `unset` if nothing was added.
  const lang::Block& statements() const { return statements_; }
  size_t width() const { return width_; }
  const std::vector<Output>& outputs() const { return outputs_; }
  // At most how many combinations of hands it has when it starts with this frame.
  double most_hands(Row frame) const;
  const Span& span() const { return written_.front().span; }

  // For the loops and actions of the region, and of the routines that have been admitted.
  void admit(const lang::Routine& routine);
  const LoopNotes& notes_on(const lang::Statement& loop) const { return loops_.at(&loop); }
  const Action& action_of(const lang::Expr& expr);
  const Action& action_of(const lang::Statement& tally);

 private:
  void start_sum(lang::Slot slot, bool is_output);
  void note_loops(const lang::Block& block, SlotSet live, size_t width);

  lang::Block written_, statements_;
  size_t width_;
  std::vector<Output> outputs_;
  std::vector<const lang::Routine*> admitted_;
  std::unordered_map<const lang::Statement*, LoopNotes> loops_;
  std::unordered_map<const lang::Expr*, Action> actions_, tallies_;
};

}  // namespace muster::odds::pools
