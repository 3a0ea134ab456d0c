#include <algorithm>
#include <bit>
#include <limits>

#include "lang/operations.h"
#include "odds/solver.h"
#include "odds/sums.h"

namespace muster::odds {

using lang::Value;

namespace {

bool has_result(Row state) { return !state[lang::result_slot].is_none(); }

bool all_have_results(const Weighted& states) {
  for (size_t i = 0; i < states.size(); ++i) {
    if (!has_result(states.row(i))) return false;
  }
  return true;
}

void apply_effect(const Kernel& kernel, Row effect, Frame frame) {
  for (size_t i = 0; i < effect.size(); ++i) {
    if (effect[i].is_none()) continue;
    Value& target = frame[kernel.outputs[i].slot];
    if (kernel.outputs[i].accumulates) {
      accumulate(target, lang::Op::add, effect[i], kernel.span);
      lang::meter.work += 2 * work_of(target);
    } else {
      target = effect[i];
    }
  }
}

// The odds of what one round adds, with "nothing" written as 0 or as an empty list.
Weighted additions_of(const Weighted& round) {
  Value nothing = Value::integer(0);
  for (size_t i = 0; i < round.size(); ++i) {
    if (round.value(i).is_list()) nothing = Value::list({});
  }
  Weighted additions(1, round.total());
  for (size_t i = 0; i < round.size(); ++i)
    additions.at(round.value(i).is_none() ? nothing : round.value(i)) += round.weight(i);
  return additions;
}

// Refuses a long `repeat` as soon as its cheapest recent turns show that it cannot finish.
class Pace {
 public:
  explicit Pace(const Budget& budget) : budget_(budget), spent_(budget.spent()) {}

  void end_turn(int64_t turns_left, const Span& place) {
    cheapest_ = std::min(cheapest_, budget_.spent() - std::exchange(spent_, budget_.spent()));
    constexpr uint64_t first_judged = 64;
    if (++turns_ < first_judged || !std::has_single_bit(turns_)) return;
    budget_.foresee(
        static_cast<double>(std::exchange(cheapest_, never)) * static_cast<double>(turns_left) / 2, 0, place);
  }

 private:
  static constexpr uint64_t never = std::numeric_limits<uint64_t>::max();

  const Budget& budget_;
  uint64_t spent_;
  uint64_t turns_ = 0;
  uint64_t cheapest_ = never;
};

}  // namespace

Weighted Solver::run(const Steps& steps, Weighted states) {
  for (const Step& step : steps) {
    if (states.empty()) break;
    switch (step.kind) {
      case Step::Kind::advance: states = advance(step, step.kernel.get(), states); break;
      case Step::Kind::branch: states = branch(step, std::move(states)); break;
      case Step::Kind::repeat: states = repeat(step, std::move(states)); break;
      case Step::Kind::each: states = each(step, std::move(states)); break;
      case Step::Kind::loop: states = loop(step, std::move(states)); break;
    }
  }
  return states;
}

Weighted Solver::advance(const Step& step, const Kernel* kernel, const Weighted& states) {
  std::vector<Odds> effects(kernel != nullptr ? states.size() : 0);
  std::optional<Weighted> unwalked;
  std::vector<Value> frame;
  Count common = 1;
  double outcomes = 0;
  const uint64_t work_each = 15 + 3 * states.width();
  for (size_t i = 0; i < effects.size(); ++i) {
    if (has_result(states.row(i))) continue;
    effects[i] = effect_of(*kernel, states.row(i), frame);
    if (!effects[i]) {
      if (!unwalked) unwalked.emplace(states.width(), states.total());
      unwalked->append(states.row(i), states.weight(i));
      continue;
    }
    if (effects[i]->total() != common) common *= missing_factor(common, effects[i]->total());
    outcomes += static_cast<double>(effects[i]->size());
    budget().foresee(outcomes * static_cast<double>(work_each), 0, step.span);
  }
  const uint64_t adding = states.total().is_small() && common.is_small()
                              ? 15
                              : product_work(states.total().words(), common.words());
  budget().foresee(outcomes * static_cast<double>(work_each + adding), 0, step.span);

  Weighted next(states.width(), states.total() * common);
  frame.resize(states.width());
  for (size_t i = 0; i < states.size(); ++i) {
    const Weighted* effect = kernel != nullptr ? effects[i].get() : nullptr;
    if (effect == nullptr) {
      if (kernel != nullptr && !has_result(states.row(i))) continue;
      budget().spend(work_each, step.span);
      std::ranges::copy(states.row(i), frame.begin());
      finish_advance(step, frame, states.weight(i), common, next);
      continue;
    }
    const bool needs_scaling = effect->total() != common;
    const Weight scaled = needs_scaling ? states.weight(i) * (common / effect->total()) : Weight();
    for (size_t j = 0; j < effect->size(); ++j) {
      budget().spend(work_each, step.span);
      std::ranges::copy(states.row(i), frame.begin());
      apply_effect(*kernel, effect->row(j), frame);
      finish_advance(step, frame, needs_scaling ? scaled : states.weight(i), effect->weight(j), next);
    }
  }
  if (unwalked) next.add(advance(step, nullptr, run(step.body, std::move(*unwalked))));
  return next;
}

void Solver::finish_advance(const Step& step, Frame frame, const Weight& weight, const Weight& chance,
                            Weighted& into) {
  const bool finished = has_result(frame) || execute(step.plain, frame);
  for (lang::Slot slot = lang::scratch_slot; slot < frame.size(); ++slot) {
    if (!frame[slot].is_none() && (finished || !step.live[slot])) frame[slot] = Value();
  }
  if (!tallied_.has_tallies()) return into.at(frame).add_product(weight, chance);
  tallied_.ways = 1;
  into.at(frame).add_product(weight, std::exchange(tallied_, Weight()) * chance);
}

Odds Solver::effect_of(const Kernel& kernel, Row state, std::vector<Value>& key) {
  budget().spend(30, kernel.span);
  key.clear();
  for (const Kernel::Hoisted& hoisted : kernel.hoisted) {
    try {
      key.push_back(evaluate(hoisted.value, state));
    } catch (const Error& error) {
      if (!hoisted.may_be_unused) throw;
      constexpr uint64_t work_of_a_fault = 10'000;
      budget().spend(work_of_a_fault, kernel.span);
      hoisting_faults_.insert_or_assign({calls_.depth(), kernel.first_hoisted + key.size()},
                                        error.diagnostic);
      key.emplace_back();
    }
  }
  for (const lang::Slot slot : kernel.carried) key.push_back(state[slot]);
  if (kernel.rounds) {
    key.push_back(Value::integer(
        lang::amount_of(evaluate(*kernel.rounds, state), "the number of repeats", kernel.rounds->span)));
  }
  return effect_for_key(kernel, key);
}

// The key of a kernel with rounds ends with their number, or with nothing for a single round.
Odds Solver::effect_for_key(const Kernel& kernel, Frame key) {
  if (const Odds* known = kernel.effects.find(key)) return *known;
  Odds effect = kernel.rounds && !key.back().is_none() ? run_rounds(kernel, key) : run_kernel(kernel, key);
  remember(kernel.effects, key, effect);
  return effect;
}

Odds Solver::run_kernel(const Kernel& kernel, Row key) {
  budget().spend(200 + 3 * kernel.width, kernel.span);
  std::vector<Value> frame(kernel.width);
  std::copy_n(key.begin(), kernel.hoisted.size(), frame.begin() + kernel.first_hoisted);
  for (size_t i = 0; i < kernel.carried.size(); ++i)
    frame[kernel.carried[i]] = key[kernel.hoisted.size() + i];
  if (kernel.roll) return odds_of(*kernel.roll, frame);
  if (kernel.region) return walk(kernel, frame);

  const Weighted ends = run(kernel.steps, Weighted::certain(frame));
  Weighted effect(kernel.outputs.size(), ends.total());
  frame.resize(kernel.outputs.size());
  for (size_t i = 0; i < ends.size(); ++i) {
    for (size_t j = 0; j < frame.size(); ++j) frame[j] = ends.row(i)[kernel.outputs[j].slot];
    effect.at(frame) += ends.weight(i);
  }
  effect.reduce();
  return share(std::move(effect));
}

Odds Solver::run_rounds(const Kernel& kernel, Frame key) {
  const int64_t rounds = key.back().small();
  if (rounds == 0) return share(Weighted::certain(Value()));
  key.back() = Value();
  const Odds round = effect_for_key(kernel, key);
  key.back() = Value::integer(rounds);
  if (round->size() == 1 && round->value(0).is_none()) {
    Weighted idle(1, 1);
    idle.append(Value(), power(round->weight(0), rounds));
    return share(std::move(idle));
  }
  const Weighted additions = additions_of(*round);
  if (!additions.value(0).is_list()) return share(sum_of_copies(additions, rounds, budget(), kernel.span));
  Weighted lists = Weighted::certain(Value::list({}));
  for (int64_t i = 0; i < rounds; ++i)
    lists = add_odds(lists, lang::Op::add, additions, budget(), kernel.span);
  return share(std::move(lists));
}

std::map<Value, Weighted> Solver::group(const Step& step, Weighted states, Weighted& finished) {
  std::map<Value, Weighted> groups;
  for (size_t i = 0; i < states.size(); ++i) {
    budget().spend(40, step.span);
    const Row state = states.row(i);
    Weighted& into =
        has_result(state)
            ? finished
            : groups.try_emplace(evaluate(step.head, state), states.width(), states.total()).first->second;
    into.append(state, std::move(states.weight(i)));
  }
  return groups;
}

Weighted Solver::branch(const Step& step, Weighted states) {
  Weighted joined(states.width(), states.total());
  for (auto& [condition, part] : group(step, std::move(states), joined)) {
    joined.add(run(lang::truth_of(condition, step.head.span) ? step.body : step.otherwise, std::move(part)));
  }
  return joined;
}

// States that repeat less often join later, so that all take their last turn together and can merge.
Weighted Solver::repeat(const Step& step, Weighted states) {
  Weighted finished(states.width(), states.total());
  Weighted running(states.width(), 1);
  std::map<Value, Weighted> groups = group(step, std::move(states), finished);
  const auto turns_of = [&](const Value& count) {
    return lang::amount_of(count, "the number of repeats", step.head.span);
  };
  Pace pace(budget());
  for (auto next = groups.rbegin(); next != groups.rend();) {
    int64_t turns = turns_of(next->first);
    running.add(std::move(next->second));
    const int64_t turns_after = ++next == groups.rend() ? 0 : turns_of(next->first);
    for (; turns > turns_after && !all_have_results(running); --turns) {
      running = run(step.body, std::move(running));
      running.reduce();
      if (!step.may_finish) pace.end_turn(turns - 1, step.span);
    }
  }
  running.add(std::move(finished));
  return running;
}

Weighted Solver::each(const Step& step, Weighted states) {
  Weighted joined(states.width(), states.total());
  std::vector<Value> frame(states.width());
  for (auto& [list, part] : group(step, std::move(states), joined)) {
    for (const Value& item : lang::list_of(list, step.head.span)) {
      Weighted turn(part.width(), part.total());
      for (size_t i = 0; i < part.size(); ++i) {
        budget().spend(20, step.span);
        std::ranges::copy(part.row(i), frame.begin());
        if (!has_result(frame)) frame[step.item] = item;
        turn.at(frame) += part.weight(i);
      }
      part = run(step.body, std::move(turn));
    }
    joined.add(std::move(part));
  }
  return joined;
}

}  // namespace muster::odds
