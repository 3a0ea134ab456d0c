// A loop over a pool gives each name its closed form if it has one. The rest go into a fold, which takes its
// turns as the walk learns how many there are.
#include <algorithm>

#include "odds/pools/algebra.h"
#include "odds/pools/closed_form.h"
#include "odds/pools/executor.h"

namespace muster::odds::pools {

using lang::Statement;

namespace {

constexpr size_t most_unrolled = 300;

// The tuple of a fold has these, then the loop's state, then its inputs. A closure starts at `fails_place`.
enum FoldPlace : uint8_t { guard_place, instance_place, fails_place, running_place, state_place };

constexpr uint32_t sorts = static_cast<uint32_t>(Sort::unknown) + 1;

// These give each turn that a loop may take, and whether it does. They stop just past the limit.
std::vector<Repeat> turns_by_position(Terms& terms, const Sequence& sequence) {
  std::vector<Repeat> turns;
  for (int64_t place = 1; turns.size() <= most_unrolled && at_least(terms, sequence.length, place) != no;
       ++place)
    turns.push_back({item_of(terms, sequence, Term::of(place)), at_least(terms, sequence.length, place)});
  return turns;
}

std::vector<Repeat> turns_by_value(Terms& terms, const Sequence& sequence) {
  std::vector<Repeat> turns;
  for (const Repeat& run : sequence.runs) {
    for (int64_t copy = 1; turns.size() <= most_unrolled && at_least(terms, run.count, copy) != no; ++copy)
      turns.push_back({run.value, at_least(terms, run.count, copy)});
  }
  return turns;
}

}  // namespace

// Sets the executor's own state aside, for a turn that is tried out or taken late.
class Executor::Aside {
 public:
  Aside(Executor& executor, Term fails)
      : executor_(executor),
        fails_(std::exchange(executor.fails_, fails)),
        anchors_(std::exchange(executor.anchors_, {zero, zero})),
        may_open_pools_(std::exchange(executor.may_open_pools_, false)) {}
  Aside(const Aside&) = delete;
  ~Aside() {
    executor_.fails_ = fails_;
    executor_.anchors_ = anchors_;
    executor_.may_open_pools_ = may_open_pools_;
  }

 private:
  Executor& executor_;
  Term fails_;
  std::array<Term, 2> anchors_;
  bool may_open_pools_;
};

// The closed forms of whether a loop fails, of whether it runs on, and of each name of its state. They are
// found by a probe: a turn for each run, with holes in place of what earlier turns leave.
class Executor::Closure {
 public:
  Closure(Executor& executor, const Statement& loop, const Path& path)
      : executor_(executor), loop_(loop), notes_(executor.region_.notes_on(loop)), path_(path) {
    using Start = ClosedForm::Start;
    starts_ = {Start::typed, notes_.may_finish ? Start::typed : Start::as_is};
    for (const lang::Slot slot : notes_.state)
      starts_.push_back(notes_.updated[slot]      ? Start::by_item
                        : notes_.only_added[slot] ? Start::summand
                                                  : Start::typed);
  }

  void find(const Sequence& sequence) {
    ++executor_.probes_;
    while (!probe(sequence)) {
    }
    --executor_.probes_;
  }

  size_t size() const { return starts_.size(); }
  bool is_complete() const {
    return std::ranges::all_of(forms_, [](const ClosedForm& form) { return form.value().has_value(); });
  }
  const ClosedForm& form(size_t number) const { return forms_[number]; }
  std::optional<Term> value(size_t number) const {
    return forms_.empty() ? std::nullopt : forms_[number].value();
  }
  Sort sort(size_t number) const {
    if (number + fails_place < state_place) return Sort::boolean;
    return forms_.empty() ? Sort::unknown : executor_.terms_.sort(forms_[number].hole());
  }

  template <typename SomePath, typename Fails>
  auto& place(size_t number, SomePath& path, Fails& fails) const {
    number += fails_place;
    return number == fails_place     ? fails
           : number == running_place ? path.running
                                     : path.slots[notes_.state[number - state_place]];
  }

 private:
  // Returns false if a hole assumed too much, which the next probe will not.
  bool probe(const Sequence& sequence) {
    Terms& terms = executor_.terms_;
    uint32_t holes = 0;
    Path start = path_;
    Term fails = executor_.fails_;
    forms_.clear();
    for (size_t i = 0; i < size(); ++i) {
      Term& value = place(i, start, fails);
      value = forms_.emplace_back(terms, value, starts_[i], executor_.probes_, holes).hole();
    }
    for (const lang::Slot slot : notes_.unused) start.slots[slot] = executor_.ignored_;
    const Term turn = terms.hole(executor_.probes_, holes, Sort::other);
    return std::ranges::all_of(sequence.runs,
                               [&](const Repeat& run) { return probe(run, start, fails, turn); });
  }

  bool probe(const Repeat& run, Path path, Term fails, Term turn) {
    Terms& terms = executor_.terms_;
    const Aside aside(executor_, fails);
    path.guard = both(terms, path.guard, at_least(terms, run.count, 1));
    executor_.take_turn(loop_, run.value, turn, path);
    for (size_t i = 0; i < size(); ++i) {
      const Term after = place(i, path, executor_.fails_);
      if (!forms_[i].fits(after)) {
        if (std::exchange(starts_[i], ClosedForm::Start::unknown) == ClosedForm::Start::unknown)
          throw Unsuited();
        return false;
      }
      forms_[i].advance(after, run.count);
    }
    return true;
  }

  Executor& executor_;
  const Statement& loop_;
  const LoopNotes& notes_;
  const Path& path_;
  std::vector<ClosedForm::Start> starts_;
  std::vector<ClosedForm> forms_;
};

void Executor::repeat(const Statement& loop, Path& path) {
  const Term count = evaluate(loop.value, path);
  if (!is_countable(terms_.sort(count))) throw Unsuited();
  fail(compare(terms_, lang::Op::less, count, zero), path);
  const Term turns = greater_of(terms_, count, zero);
  loop_over(loop, {{{zero, turns}}, turns}, path);
}

void Executor::each(const Statement& loop, Path& path) {
  const Term list = evaluate(loop.value, path);
  if (const std::optional<Sequence> sequence = sequence_of(terms_, list))
    return loop_over(loop, *sequence, path);
  fold(loop, list, Closure(*this, loop, path), path);
}

// It is unrolled. If the bounds do not show where it ends, it is taken to use up a die every turn or so, and
// to fail if it goes on longer. That is no fault of the steps, as listing the hands will show.
void Executor::loop_while(const Statement& loop, Path& path) {
  if (loop.rolls) throw Unsuited();
  int64_t open_turns = 2;
  for (const Pool& pool : pools_) open_turns += pool.size;
  const Term guard = path.guard;
  std::vector<std::pair<Term, Path>> exits;
  for (int64_t turn = 0; path.running != no && path.guard != no; ++turn) {
    const Term holds = condition(loop.value, path);
    if (holds == no) break;
    if (statements_left_-- == 0) throw Unsuited();
    if (holds != yes || path.running != yes) {
      if (open_turns-- == 0) {
        fail(holds, path);
        break;
      }
      exits.emplace_back(holds, path);
      path.guard = both(terms_, path.guard, holds);
    }
    take_turn(loop, unset, Term::of(turn), path);
  }
  for (; !exits.empty(); exits.pop_back()) join(exits.back().first, path, exits.back().second);
  path.guard = guard;
}

void Executor::take_turn(const Statement& loop, Term item, Term turn, Path& path) {
  const Term instance = path.instance;
  if (region_.notes_on(loop).is_random) path.instance = within(instance, turn);
  if (loop.kind == Statement::Kind::each) path.slots[loop.slot] = item;
  execute(loop.body, path);
  path.instance = instance;
}

void Executor::loop_over(const Statement& loop, const Sequence& sequence, Path& path) {
  if (!sequence.is_shuffled && std::ranges::all_of(sequence.runs, &Term::is_whole, &Repeat::count)) {
    int64_t turn = 0;
    for (const Repeat& run : sequence.runs) {
      for (int64_t i = 0; i < run.count.whole() && path.running != no; ++i) {
        if (statements_left_-- == 0) throw Unsuited();
        take_turn(loop, run.value, Term::of(turn++), path);
      }
    }
    return;
  }
  Closure closure(*this, loop, path);
  closure.find(sequence);
  if (!sequence.is_shuffled) {
    if (closure.is_complete() || !unrolled(loop, sequence, path))
      fold(loop, chain_of(terms_, sequence.runs), closure, path);
    return;
  }
  for (size_t i = 0; i < closure.size(); ++i) {
    const ClosedForm& form = closure.form(i);
    const bool is_known = form.value() && form.ignores_order();
    if (!is_known && i + fails_place < state_place) throw Unsuited();
    const Term value = form.value().value_or(unset);
    closure.place(i, path, fails_) =
        is_known && !form.appends()
            ? value
            : terms_.make(Form::shuffled, {value}, is_known ? Sort::list : Sort::unknown);
  }
}

// A fold would have to remember the whole of another pool that its turns read. Turns that are written out
// forget each of its dice once they are past it.
bool Executor::unrolled(const Statement& loop, const Sequence& sequence, Path& path) {
  const auto holds_pool = [&](lang::Slot slot) { return terms_.form(path.slots[slot]) == Form::list; };
  const LoopNotes& notes = region_.notes_on(loop);
  if (std::ranges::none_of(notes.inputs, holds_pool)) return false;
  const auto may_repeat = [&](const Repeat& run) { return terms_.bounds(run.count).high > 1; };
  const std::vector<Repeat> turns = notes.reads_by_position && std::ranges::any_of(sequence.runs, may_repeat)
                                        ? turns_by_position(terms_, sequence)
                                        : turns_by_value(terms_, sequence);
  if (turns.size() > most_unrolled) return false;
  for (int64_t turn = 0; turn < std::ssize(turns); ++turn) {
    if (!terms_.is_constant(turns[turn].value)) anchors_ = {anchors_[1], turns[turn].value};
    branch(at_least(terms_, turns[turn].count, 1), path,
           [&](Path& side) { take_turn(loop, turns[turn].value, Term::of(turn), side); });
  }
  return true;
}

// A sum that no turn reads stays outside the fold, so that states with different sums share it.
void Executor::fold(const Statement& loop, Term items, const Closure& closure, Path& path) {
  const LoopNotes& notes = region_.notes_on(loop);
  std::vector<Term> names{path.guard, notes.is_random ? path.instance : zero, no, path.running};
  std::vector<bool> is_added_after(state_place - fails_place);
  for (const lang::Slot slot : notes.state) {
    const size_t number = is_added_after.size();
    is_added_after.push_back(notes.only_added[slot] && closure.sort(number) == Sort::whole);
    const bool is_wanted = !closure.value(number) || notes.exposed[slot];
    names.push_back(!is_wanted ? ignored_ : is_added_after[number] ? zero : path.slots[slot]);
  }
  for (const lang::Slot slot : notes.inputs) names.push_back(path.slots[slot]);
  if (std::ranges::find(loops_, &loop) == loops_.end()) loops_.push_back(&loop);
  std::optional<Term> folded;
  for (size_t i = 0; i < closure.size(); ++i) {
    Term& target = closure.place(i, path, fails_);
    if (const std::optional<Term> closed = closure.value(i)) {
      target = *closed;
      continue;
    }
    if (!folded)
      folded = fold_term(std::ranges::find(loops_, &loop) - loops_.begin(), items,
                         terms_.make(Form::tuple, names, Sort::other));
    const Term part = part_term(*folded, (fails_place + i) * sorts + static_cast<uint32_t>(closure.sort(i)));
    target = i == 0 ? either(terms_, target, part) : is_added_after[i] ? plus(terms_, target, part) : part;
  }
}

Term Executor::fold_term(uint32_t label, Term items, Term names) {
  const auto has_ended = [&] {
    const Operands now = terms_.operands(names);
    return now[guard_place] == no || now[running_place] == no;
  };
  if (terms_.form(items) != Form::run && items != empty_list) {
    const std::optional<Sequence> sequence = sequence_of(terms_, items);
    if (sequence && !sequence->is_shuffled) items = chain_of(terms_, sequence->runs);
    if (!sequence && terms_.is_constant(items)) {
      std::vector<Term> failed(terms_.operands(names).begin(), terms_.operands(names).end());
      failed[fails_place] = both(terms_, failed[guard_place], failed[running_place]);
      return terms_.make(Form::tuple, failed, Sort::other);
    }
  }
  const bool is_random = region_.notes_on(*loops_[label]).is_random;
  for (; terms_.form(items) == Form::run && terms_.operands(items)[1].is_whole();
       items = terms_.operands(items)[2]) {
    const Operands run = terms_.operands(items);
    for (int64_t left = run[1].whole(); left > 0 && !has_ended(); --left) {
      // One turn's rolls are made before the next is taken, so that the states merge in between.
      if (terms_.ready(names) != unset) {
        const Term rest = run_term(terms_, {run[0], Term::of(left)}, run[2], terms_.label(items));
        return terms_.make(Form::fold, {rest, names}, Sort::other, {}, label);
      }
      // Numbering the turns by those that are left makes the last few alike, however many came before.
      const Term turn = is_random ? within(Term::of(terms_.label(items)), Term::of(left)) : zero;
      const Term before = std::exchange(names, after_turn(label, names, run[0], turn));
      if (names == before && !is_random) break;
    }
  }
  if (items == empty_list || has_ended()) return names;
  return terms_.make(Form::fold, {items, names}, Sort::other, {}, label);
}

Term Executor::after_turn(uint32_t label, Term names, Term item, Term turn) {
  spend(30);
  const uint32_t key = terms_.make(Form::tuple, {names, item, turn}, Sort::other, {}, label + 1).index();
  if (const auto known = turns_.find(key); known != turns_.end()) return known->second;
  const Statement& loop = *loops_[label];
  const LoopNotes& notes = region_.notes_on(loop);
  std::vector<Term> values(terms_.operands(names).begin(), terms_.operands(names).end());
  Path path{std::vector<Term>(notes.width), values[running_place], values[guard_place],
            values[instance_place]};
  const std::span<Term> state = std::span(values).subspan(state_place, notes.state.size());
  for (size_t i = 0; i < state.size(); ++i) path.slots[notes.state[i]] = state[i];
  for (size_t i = 0; i < notes.inputs.size(); ++i)
    path.slots[notes.inputs[i]] = values[state_place + state.size() + i];
  for (const lang::Slot slot : notes.unused) path.slots[slot] = ignored_;
  const Aside aside(*this, values[fails_place]);
  take_turn(loop, item, turn, path);
  values[fails_place] = fails_;
  values[running_place] = path.running;
  for (size_t i = 0; i < state.size(); ++i) {
    if (state[i] != ignored_) state[i] = path.slots[notes.state[i]];
  }
  return turns_[key] = terms_.make(Form::tuple, values, Sort::other);
}

// The label holds the place in the tuple, and the sort.
Term Executor::part_term(Term fold, uint32_t label) {
  if (terms_.form(fold) == Form::tuple) return terms_.operands(fold)[label / sorts];
  return terms_.make(Form::part, {fold}, static_cast<Sort>(label % sorts), {}, label);
}

}  // namespace muster::odds::pools
