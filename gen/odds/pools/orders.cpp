#include "odds/pools/orders.h"

#include <algorithm>
#include <array>

namespace muster::odds::pools {
namespace {

// Each after its operands.
std::vector<Term> parts_of_root(Executor& executor) {
  const Terms& terms = executor.terms();
  std::vector<bool> is_reached(executor.root().index() + 1);
  is_reached.back() = true;
  std::vector<Term> parts;
  for (uint32_t index = is_reached.size(); index-- > 0;) {
    if (!is_reached[index]) continue;
    parts.push_back(Term::node(index));
    for (const Term operand : terms.operands(parts.back())) {
      if (!terms.is_constant(operand)) is_reached[operand.index()] = true;
    }
  }
  lang::meter.work += 2 * is_reached.size() + 20 * parts.size();
  std::ranges::reverse(parts);
  return parts;
}

std::vector<Stop> stops_among(const std::vector<Pool>& pools, const std::vector<Term>& parts, Order order) {
  std::vector<Stop> stops;
  for (size_t pool = 0; pool < pools.size(); ++pool) {
    for (size_t face = 0; face < pools[pool].faces.size(); ++face) {
      if (std::ranges::binary_search(parts, pools[pool].faces[face].variable)) stops.push_back({pool, face});
    }
  }
  lang::meter.work += 100 * stops.size();
  std::ranges::stable_sort(stops, [&](Stop a, Stop b) {
    if (order.pools != Order::Pools::together && a.pool != b.pool)
      return (a.pool < b.pool) == (order.pools == Order::Pools::first_to_last);
    const auto by_value = pools[a.pool].faces[a.face].value <=> pools[b.pool].faces[b.face].value;
    return order.direction == Direction::down ? by_value > 0 : by_value < 0;
  });
  return stops;
}

// Such a term takes in each operand as it becomes known, and so remembers one value for them all.
bool gathers(Form form) { return form == Form::sum || (form >= Form::greatest && form <= Form::any); }

// Adds up, over the terms, the stops from when each is known until it is last needed.
double waiting_in(Executor& executor, const std::vector<Term>& parts, const std::vector<Stop>& stops) {
  const Terms& terms = executor.terms();
  const std::vector<uint32_t> ranks = ranks_of(executor, stops);
  std::vector<uint32_t> known(parts.back().index() + 1);
  std::vector<uint32_t> needed(known.size());
  double waiting = 0;
  for (const Term part : parts) {
    uint32_t first = Terms::no_rank;
    uint32_t& last = known[part.index()] = terms.form(part) == Form::variable ? ranks[terms.label(part)] : 0;
    for (const Term operand : terms.operands(part)) {
      if (terms.is_constant(operand)) continue;
      first = std::min(first, known[operand.index()]);
      last = std::max(last, known[operand.index()]);
    }
    if (gathers(terms.form(part))) {
      waiting += last - first;
    } else if (terms.form(part) != Form::run && terms.form(part) != Form::fold) {
      for (const Term operand : terms.operands(part)) {
        if (!terms.is_constant(operand)) needed[operand.index()] = std::max(needed[operand.index()], last);
      }
    }
    // A fold cannot take a run before those that come earlier.
    uint32_t reached = 0;
    for (Term run = terms.form(part) == Form::fold ? terms.operands(part)[0] : unset;
         terms.form(run) == Form::run; run = terms.operands(run)[2]) {
      const Term count = terms.operands(run)[1];
      if (terms.is_constant(count)) continue;
      reached = std::max(reached, known[count.index()]);
      needed[count.index()] = std::max(needed[count.index()], reached);
    }
    lang::meter.work += 10 + 5 * terms.operands(part).size();
  }
  for (const Term part : parts)
    waiting += std::max(needed[part.index()], known[part.index()]) - known[part.index()];
  return waiting;
}

// A pool remembers how many of its dice are left, from its first stop to its last.
double waiting_of_pools(const std::vector<Stop>& stops) {
  std::array<size_t, Terms::most_pools> last{};
  size_t waiting = 0;
  for (size_t at = 1; at <= stops.size(); ++at) {
    const size_t before = std::exchange(last.at(stops[at - 1].pool), at);
    if (before != 0) waiting += at - before;
  }
  return static_cast<double>(waiting);
}

}  // namespace

std::vector<Stop> stops_of(Executor& executor, Order order) {
  return stops_among(executor.pools(), parts_of_root(executor), order);
}

std::vector<uint32_t> ranks_of(Executor& executor, const std::vector<Stop>& stops) {
  std::vector<uint32_t> ranks;
  for (const Pool& pool : executor.pools()) ranks.resize(ranks.size() + pool.faces.size(), Terms::no_rank);
  for (size_t rank = 0; rank < stops.size(); ++rank)
    ranks[executor.terms().label(executor.pools()[stops[rank].pool].faces[stops[rank].face].variable)] = rank;
  return ranks;
}

std::vector<Order> promising_orders(Executor& executor) {
  using enum Order::Pools;
  const std::vector<Term> parts = parts_of_root(executor);
  std::vector<std::pair<double, Order>> rated;
  for (const Order::Pools pools : {together, first_to_last, last_to_first}) {
    if (pools != together && executor.pools().size() < 2) break;
    for (const Direction direction : {Direction::down, Direction::up}) {
      const std::vector<Stop> stops = stops_among(executor.pools(), parts, {direction, pools});
      rated.emplace_back(waiting_in(executor, parts, stops) + waiting_of_pools(stops),
                         Order{direction, pools});
    }
  }
  std::ranges::stable_sort(rated, {}, &std::pair<double, Order>::first);
  std::vector<Order> orders;
  for (const auto& [waiting, order] : rated) orders.push_back(order);
  return orders;
}

}  // namespace muster::odds::pools
