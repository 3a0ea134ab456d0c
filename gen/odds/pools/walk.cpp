#include "odds/pools/walk.h"

#include <algorithm>
#include <array>
#include <map>

#include "lang/operations.h"

namespace muster::odds::pools {

using lang::Value;

Walk::Walk(std::unique_ptr<Executor> executor, Order order, Patience patience, Budget& budget,
           const Span& place)
    : executor_(std::move(executor)),
      terms_(executor_->terms()),
      substitution_(*executor_),
      patience_(patience),
      budget_(budget),
      place_(place),
      stops_(stops_of(*executor_, order)),
      states_{{2, 1}, {}},
      choices_(1) {
  terms_.set_ranks(ranks_of(*executor_, stops_));
}

void Walk::spend(uint64_t work) {
  budget_.spend(work, place_);
  if (budget_.spent() > patience_.work || lang::meter.bytes > patience_.bytes) throw Unsuited();
}

// The ways in which so many dice can show faces that are not yet passed.
Weight Walk::ways_to_fill(size_t pool, int64_t dice) const {
  return executor_->pools()[pool].is_cards ? Weight(binomial(rest_[pool].ways.small(), dice))
                                           : power(rest_[pool], dice);
}

Weight& Walk::reach(States& states, Term term, int64_t dice_left, Choice choice) {
  Weight& weight = states.weights.at(std::array{Value::integer(term.bits()), Value::integer(dice_left)});
  if (states.choices.size() == states.weights.size()) return weight;
  if (choice.count > 0) {
    constexpr int64_t bytes_of_a_choice = 24;
    choices_.push_back(choice);
    memory_.add(bytes_of_a_choice);
  }
  states.choices.push_back(choice.count > 0 ? choices_.size() - 1 : choice.earlier);
  if (!failure_ && terms_.operands(term)[0] == yes) failure_ = states.choices.back();
  return weight;
}

// A pool that is never read is done with at once.
void Walk::begin() {
  Weight weight(1);
  Count total = 1;
  int64_t dice = 0;
  int64_t place = 1;
  for (const Pool& pool : executor_->pools()) {
    const size_t number = rest_.size();
    Weight& all = rest_.emplace_back();
    for (const Pool::Face& face : pool.faces) all += face.weight;
    const Weight ways = ways_to_fill(number, pool.size);
    total *= ways.ways;
    if (terms_.reads_pool(executor_->root(), number)) {
      dice += place * pool.size;
    } else {
      weight = weight * ways;
    }
    places_.push_back(place);
    if (place > Value::largest_small / (pool.size + 1)) throw Unsuited();
    place *= pool.size + 1;
  }
  states_.weights.set_total(std::move(total));
  reach(states_, executor_->root(), dice, {}) = std::move(weight);
}

double Walk::moves_ahead() const {
  if (next_stop_ == 0) return 1;
  const Stop stop = stops_[next_stop_ - 1];
  const Pool& pool = executor_->pools()[stop.pool];
  const bool takes_all = rest_[stop.pool].ways == pool.faces[stop.face].weight.ways;
  const double most = takes_all ? 0 : terms_.bounds(pool.faces[stop.face].variable).high;
  double moves = 0;
  for (size_t state = 0; state < states_.weights.size(); ++state)
    moves += 1 + std::min(most, static_cast<double>(dice_left(state, stop.pool)));
  return moves;
}

void Walk::step() {
  next_stop_ == 0 ? begin() : pass(stops_[next_stop_ - 1]);
  take_actions();
  ++next_stop_;
}

// Once a state's term no longer reads the pool, its dice can fall as they like, and are not counted any more.
void Walk::pass(Stop stop) {
  const Pool& pool = executor_->pools()[stop.pool];
  const Pool::Face& face = pool.faces[stop.face];
  const int64_t place = places_[stop.pool];
  States next{{2, states_.weights.total()}, {}};
  std::vector<std::vector<uint32_t>> by_dice(pool.size + 1);
  std::vector<std::optional<Weight>> fillings(pool.size + 1);
  const auto filling = [&](int64_t dice) -> const Weight& {
    std::optional<Weight>& known = fillings[dice];
    return known ? *known : known.emplace(ways_to_fill(stop.pool, dice));
  };
  for (size_t state = 0; state < states_.weights.size(); ++state) {
    const int64_t dice = dice_left(state, stop.pool);
    spend(20);
    if (terms_.reads_pool(term_of(state), stop.pool)) {
      by_dice[dice].push_back(state);
    } else {
      reach(next, term_of(state), dice_left(state) - dice * place, {states_.choices[state]})
          .add_product(states_.weights.weight(state), filling(dice));
    }
  }
  rest_[stop.pool] -= face.weight;
  std::ranges::fill(fillings, std::nullopt);

  Weight of_face(1);
  const auto most = static_cast<int64_t>(terms_.bounds(face.variable).high);
  for (int64_t count = 0; count <= most && !failure_; ++count) {
    substitution_.start(face.variable, Term::of(count));
    if (count > 0)
      of_face = pool.is_cards ? Weight(binomial(face.weight.ways.small(), count)) : of_face * face.weight;
    spend(50 + pool.size - count);
    for (int64_t dice = count; dice <= pool.size; ++dice) {
      if (by_dice[dice].empty() || filling(dice - count).ways == 0) continue;
      const Weight ways = pool.is_cards ? of_face : of_face * Weight(binomial(dice, count));
      std::optional<Weight> ways_to_end;
      for (const uint32_t state : by_dice[dice]) {
        spend(15);
        const Term term = substitution_(term_of(state));
        const bool ends = !terms_.reads_pool(term, stop.pool);
        if (ends && !ways_to_end) ways_to_end = ways * filling(dice - count);
        reach(next, term, dice_left(state) - (ends ? dice : count) * place,
              {states_.choices[state], static_cast<uint32_t>(next_stop_ - 1), count})
            .add_product(states_.weights.weight(state), ends ? *ways_to_end : ways);
      }
    }
  }
  states_ = std::move(next);
}

// In each round every state takes its earliest action, so that the states merge between one and the next.
void Walk::take_actions() {
  while (!failure_) {
    std::map<Term, std::vector<uint32_t>> by_action;
    std::vector<uint32_t> idle;
    for (size_t state = 0; state < states_.weights.size(); ++state) {
      const Term action = terms_.ready(term_of(state));
      (action == unset ? idle : by_action[action]).push_back(state);
    }
    if (by_action.empty()) return;
    std::vector<Odds> odds;
    Count common = 1;
    for (const auto& [action, states] : by_action)
      common *= missing_factor(common, odds.emplace_back(executor_->odds_of(action))->total());
    States next{{2, states_.weights.total() * common}, {}};
    const auto move = [&](uint32_t state, Term term, const Weight& chance) {
      spend(20);
      reach(next, term, dice_left(state), {states_.choices[state]})
          .add_product(states_.weights.weight(state), chance);
    };
    for (const uint32_t state : idle) move(state, term_of(state), common);
    auto outcomes = odds.begin();
    for (const auto& [action, states] : by_action) {
      const Weighted& each = **outcomes++;
      for (size_t i = 0; i < each.size(); ++i) {
        substitution_.start(action, terms_.constant(each.value(i)));
        const Weight chance = each.weight(i) * (common / each.total());
        for (const uint32_t state : states) move(state, substitution_(term_of(state)), chance);
      }
    }
    next.weights.reduce();
    states_ = std::move(next);
  }
}

// The dice that no choice has placed go to the faces that the walk would have reached last, or never.
std::optional<std::vector<Example>> Walk::failure() const {
  if (!failure_) return std::nullopt;
  const std::vector<Pool>& pools = executor_->pools();
  std::vector<std::vector<Value>> hands(pools.size());
  for (uint32_t at = *failure_; at != 0; at = choices_[at].earlier) {
    const Stop stop = stops_[choices_[at].stop];
    hands[stop.pool].insert(hands[stop.pool].end(), choices_[at].count,
                            pools[stop.pool].faces[stop.face].value);
  }
  std::vector<Example> examples;
  for (size_t number = 0; number < pools.size(); ++number) {
    std::vector<Pool::Face> faces = pools[number].faces;
    std::ranges::stable_sort(faces, std::greater(),
                             [&](const Pool::Face& face) { return terms_.first_rank(face.variable); });
    std::vector<Value>& hand = hands[number];
    for (const Pool::Face& face : faces) {
      const auto room = static_cast<int64_t>(terms_.bounds(face.variable).high);
      hand.insert(hand.end(), std::min(room, pools[number].size - std::ssize(hand)), face.value);
    }
    lang::sort_high_to_low(hand);
    examples.push_back({pools[number].span, Value::list(std::move(hand))});
  }
  return examples;
}

Weighted Walk::outputs() && {
  Weighted outputs(terms_.operands(executor_->root()).size() - 1, states_.weights.total());
  std::vector<Value> row;
  for (size_t state = 0; state < states_.weights.size(); ++state) {
    const Operands results = terms_.operands(term_of(state));
    if (!std::ranges::all_of(results, [&](Term result) { return terms_.is_constant(result); }))
      throw Unsuited();
    row.clear();
    for (const Term result : results.subspan(1)) row.push_back(terms_.value(result));
    outputs.at(row) += states_.weights.weight(state);
    budget_.spend(20, place_);
  }
  outputs.reduce();
  return outputs;
}

}  // namespace muster::odds::pools
