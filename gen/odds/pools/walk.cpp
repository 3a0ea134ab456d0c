#include "odds/pools/walk.h"

#include <algorithm>
#include <array>
#include <map>

#include "lang/operations.h"

namespace muster::odds::pools {

using lang::Value;

namespace {

constexpr unsigned bits_of_a_stop = 12;

}  // namespace

Walk::Walk(std::unique_ptr<Executor> executor, Order order, Budget& budget, const Span& place)
    : executor_(std::move(executor)),
      terms_(executor_->terms()),
      substitution_(*executor_),
      budget_(budget),
      place_(place),
      stops_(stops_of(*executor_, order)),
      is_abreast_(order.pools == Order::Pools::abreast),
      later_(stops_.size()),
      states_{{3, 1}, {}},
      choices_(1) {
  terms_.set_ranks(ranks_of(*executor_, stops_));
}

void Walk::spend(uint64_t work) {
  budget_.spend(work, place_);
  if (budget_.spent() > patience_.work || lang::meter.bytes > patience_.bytes) throw Unsuited();
}

Walk::State Walk::state_in(const States& states, size_t number) {
  const Row row = states.weights.row(number);
  return {Term::from_bits(row[0].small()), row[1].small(), row[2].small()};
}

// Abreast, a pool with no dice left goes first, since that costs nothing and may settle much.
size_t Walk::next_stop(const State& state) const {
  if (!is_abreast_) return steps_ - 1;
  std::pair<int64_t, size_t> best{INT64_MAX, 0};
  for (size_t pool = 0; pool < tracks_.size(); ++pool) {
    const size_t passed = (state.stops_passed >> (bits_of_a_stop * pool)) % (1 << bits_of_a_stop);
    if (passed == tracks_[pool].stops.size()) continue;
    const int64_t left = dice_left(state, pool);
    best =
        std::min(best, {left == 0 ? -1 : executor_->pools()[pool].size - left, tracks_[pool].stops[passed]});
  }
  return best.second;
}

// The ways in which so many dice can show faces of this weight.
Weight Walk::ways_to_fill(size_t pool, const Weight& faces, int64_t dice) const {
  return executor_->pools()[pool].is_cards ? Weight(binomial(faces.ways.small(), dice)) : power(faces, dice);
}

Weight& Walk::reach(States& states, const State& state, Choice choice) {
  Weight& weight =
      states.weights.at(std::array{Value::integer(state.term.bits()), Value::integer(state.dice_left),
                                   Value::integer(state.stops_passed)});
  if (states.choices.size() == states.weights.size()) return weight;
  if (choice.count > 0) {
    constexpr int64_t bytes_of_a_choice = 24;
    choices_.push_back(choice);
    memory_.add(bytes_of_a_choice);
  }
  states.choices.push_back(choice.count > 0 ? choices_.size() - 1 : choice.earlier);
  if (!failure_ && terms_.operands(state.term)[0] == yes) failure_ = states.choices.back();
  return weight;
}

// A pool that is never read is done with at once.
void Walk::begin() {
  State start{executor_->root()};
  Weight weight(1);
  Count total = 1;
  int64_t place = 1;
  for (const Pool& pool : executor_->pools()) {
    const size_t number = tracks_.size();
    Track& track = tracks_.emplace_back(Track{place, {}});
    Weight faces;
    for (const Pool::Face& face : pool.faces) faces += face.weight;
    const Weight ways = ways_to_fill(number, faces, pool.size);
    total *= ways.ways;
    for (size_t stop = 0; stop < stops_.size(); ++stop) {
      if (stops_[stop].pool != number) continue;
      track.stops.push_back(stop);
      later_[stop] = faces -= pool.faces[stops_[stop].face].weight;
    }
    if (track.stops.empty()) weight = weight * ways;
    start.dice_left += track.stops.empty() ? 0 : place * pool.size;
    if (place > Value::largest_small / (pool.size + 1)) throw Unsuited();
    place *= pool.size + 1;
  }
  states_.weights.set_total(std::move(total));
  reach(states_, start, {}) = std::move(weight);
}

double Walk::moves_ahead() const {
  double moves = 0;
  for (size_t number = 0; number < states_.weights.size(); ++number) {
    const State state = state_at(number);
    const size_t stop = next_stop(state);
    const auto [pool, face] = stops_[stop];
    const double most =
        later_[stop].ways == 0 ? 0 : terms_.bounds(executor_->pools()[pool].faces[face].variable).high;
    moves += 1 + std::min(most, static_cast<double>(dice_left(state, pool)));
  }
  return moves;
}

void Walk::step(Patience patience) {
  patience_ = patience;
  steps_ == 0 ? begin() : pass_stops();
  take_actions();
  ++steps_;
}

void Walk::pass_stops() {
  std::map<size_t, std::vector<uint32_t>> by_stop;
  for (size_t number = 0; number < states_.weights.size(); ++number)
    by_stop[next_stop(state_at(number))].push_back(number);
  States next{{3, states_.weights.total()}, {}};
  for (const auto& [stop, states] : by_stop) pass(stop, states, next);
  states_ = std::move(next);
}

// Once a state's term no longer reads the pool, its dice can fall as they like, and are not counted any more.
void Walk::pass(size_t stop, const std::vector<uint32_t>& states, States& next) {
  const size_t pool_number = stops_[stop].pool;
  const Pool& pool = executor_->pools()[pool_number];
  const Pool::Face& face = pool.faces[stops_[stop].face];
  const auto move = [&](uint32_t number, Term term, int64_t placed, int64_t count, const Weight& ways) {
    const State from = state_at(number);
    const State to{term, from.dice_left - placed * tracks_[pool_number].place,
                   is_abreast_ ? from.stops_passed + (int64_t{1} << (bits_of_a_stop * pool_number)) : 0};
    spend(20);
    reach(next, to, {states_.choices[number], static_cast<uint32_t>(stop), count})
        .add_product(states_.weights.weight(number), ways);
  };
  std::vector<std::vector<uint32_t>> by_dice(pool.size + 1);
  for (const uint32_t number : states) {
    const State state = state_at(number);
    const int64_t dice = dice_left(state, pool_number);
    if (terms_.reads_pool(state.term, pool_number)) {
      by_dice[dice].push_back(number);
    } else {
      move(number, state.term, dice, 0,
           dice == 0 ? Weight(1) : ways_to_fill(pool_number, Weight(later_[stop]) += face.weight, dice));
    }
  }
  std::vector<std::optional<Weight>> fillings(pool.size + 1);
  Weight of_face(1);
  for (int64_t count = 0; static_cast<double>(count) <= terms_.bounds(face.variable).high && !failure_;
       ++count) {
    substitution_.start(face.variable, Term::of(count));
    if (count > 0)
      of_face = pool.is_cards ? Weight(binomial(face.weight.ways.small(), count)) : of_face * face.weight;
    spend(50 + pool.size - count);
    for (int64_t dice = count; dice <= pool.size; ++dice) {
      if (by_dice[dice].empty()) continue;
      std::optional<Weight>& filling = fillings[dice - count];
      if (!filling) filling = ways_to_fill(pool_number, later_[stop], dice - count);
      if (filling->ways == 0) continue;
      const Weight ways = pool.is_cards ? of_face : of_face * Weight(binomial(dice, count));
      const Weight ways_to_end = ways * *filling;
      for (const uint32_t number : by_dice[dice]) {
        const Term term = substitution_(state_at(number).term);
        const bool ends = !terms_.reads_pool(term, pool_number);
        move(number, term, ends ? dice : count, count, ends ? ways_to_end : ways);
      }
    }
  }
}

// In each round every state takes its earliest action, so that the states merge between one and the next.
void Walk::take_actions() {
  std::vector<States> rounds;
  while (!failure_) {
    std::map<Term, std::vector<uint32_t>> by_action;
    for (size_t number = 0; number < states_.weights.size(); ++number) {
      if (const Term action = terms_.ready(state_at(number).term); action != unset)
        by_action[action].push_back(number);
    }
    if (by_action.empty()) break;
    States next = after_actions(by_action);
    rounds.push_back(std::exchange(states_, std::move(next)));
  }
  // Those that had no more to take were left behind.
  for (const States& round : rounds) {
    const Weight scale(states_.weights.total() / round.weights.total());
    for (size_t number = 0; number < round.weights.size(); ++number) {
      const State state = state_in(round, number);
      if (terms_.ready(state.term) != unset) continue;
      spend(20);
      reach(states_, state, {round.choices[number]}).add_product(round.weights.weight(number), scale);
    }
  }
  if (!rounds.empty()) states_.weights.reduce();
}

Walk::States Walk::after_actions(const std::map<Term, std::vector<uint32_t>>& by_action) {
  std::vector<Odds> odds;
  Count common = 1;
  for (const auto& [action, states] : by_action)
    common *= missing_factor(common, odds.emplace_back(executor_->odds_of(action))->total());
  States next{{3, states_.weights.total() * common}, {}};
  auto outcomes = odds.begin();
  for (const auto& [action, states] : by_action) {
    const Weighted& each = **outcomes++;
    for (size_t i = 0; i < each.size(); ++i) {
      substitution_.start(action, terms_.constant(each.value(i)));
      const Weight chance = each.weight(i) * (common / each.total());
      for (const uint32_t number : states) {
        spend(20);
        State state = state_at(number);
        state.term = substitution_(state.term);
        reach(next, state, {states_.choices[number]}).add_product(states_.weights.weight(number), chance);
      }
    }
  }
  return next;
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
    const Operands results = terms_.operands(state_at(state).term);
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
