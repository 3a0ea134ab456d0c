#include "odds/pools/orders.h"

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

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
    if (order.pools >= Order::Pools::first_to_last && a.pool != b.pool)
      return (a.pool < b.pool) == (order.pools == Order::Pools::first_to_last);
    const auto by_value = pools[a.pool].faces[a.face].value <=> pools[b.pool].faces[b.face].value;
    return order.direction == Direction::down ? by_value > 0 : by_value < 0;
  });
  return stops;
}

// The bits in each term's value, times the stops for which it has to be remembered, in all.
class Waiting {
 public:
  Waiting(Executor& executor, const std::vector<Term>& parts, const std::vector<Stop>& stops)
      : terms_(executor.terms()), known_(parts.back().index() + 1), needed_(known_.size()) {
    const std::vector<uint32_t> ranks = ranks_of(executor, stops);
    for (const Term part : parts) {
      if (terms_.form(part) == Form::variable) known_[part.index()] = ranks[terms_.label(part)];
      add(part);
    }
    for (const Term part : parts)
      total_ += bits_in(part) * (std::max(needed_[part.index()], known(part)) - known(part));
  }

  double total() const { return total_; }

 private:
  uint32_t known(Term term) const { return terms_.is_constant(term) ? 0 : known_[term.index()]; }
  double bits_in(Term term) const {
    constexpr double most_values = 31;
    const Bounds bounds = terms_.bounds(term);
    return std::bit_width(static_cast<unsigned>(std::min(bounds.high - bounds.low, most_values)));
  }
  void need(Term term, uint32_t until) {
    if (!terms_.is_constant(term)) needed_[term.index()] = std::max(needed_[term.index()], until);
  }

  void add(Term part) {
    const Operands operands = terms_.operands(part);
    lang::meter.work += 10 + 5 * operands.size();
    uint32_t& last = known_[part.index()];
    for (const Term operand : operands) last = std::max(last, known(operand));
    const Form form = terms_.form(part);
    if (form == Form::fold) return add_fold(operands[0], known(operands[1]));
    if (form == Form::sum || (form >= Form::greatest && form <= Form::any)) return add_gathering(part);
    for (const Term operand : form == Form::run ? Operands() : operands) need(operand, last);
  }

  // It takes in each operand as that becomes known. Those that start alike share a value until they part.
  void add_gathering(Term part) {
    std::vector<std::pair<uint32_t, Term>> operands;
    for (const Term operand : terms_.operands(part)) {
      if (!terms_.is_constant(operand)) operands.emplace_back(known(operand), operand);
    }
    lang::meter.work += 50 * operands.size();
    std::ranges::sort(operands);
    uint64_t so_far = 1;
    for (size_t i = 0; i + 1 < operands.size(); ++i) {
      so_far = lang::mix_hash(so_far, operands[i].second.index());
      uint32_t& until = gathered_until_.try_emplace(so_far, operands[i].first).first->second;
      if (operands[i + 1].first > until) total_ += bits_in(part) * (operands[i + 1].first - until);
      until = std::max(until, operands[i + 1].first);
    }
  }

  // A fold cannot take a run before those that come earlier.
  void add_fold(Term run, uint32_t reached) {
    for (; terms_.form(run) == Form::run; run = terms_.operands(run)[2]) {
      const Term count = terms_.operands(run)[1];
      reached = std::max(reached, known(count));
      need(count, reached);
    }
  }

  const Terms& terms_;
  std::vector<uint32_t> known_, needed_;  // the stop at which each term is known, and is last needed
  std::unordered_map<uint64_t, uint32_t> gathered_until_;
  double total_ = 0;
};

// A pool remembers how many of its dice are left, from its first stop to its last.
double waiting_of_pools(const std::vector<Stop>& stops) {
  std::array<size_t, Terms::most_pools> last{};
  size_t waiting = 0;
  for (size_t at = 1; at <= stops.size(); ++at) {
    const size_t before = std::exchange(last.at(stops[at - 1].pool), at);
    if (before != 0) waiting += at - before;
  }
  constexpr double bits_each = 3;
  return bits_each * static_cast<double>(waiting);
}

bool are_read_by_position(Executor& executor, const std::vector<Term>& parts) {
  const Terms& terms = executor.terms();
  const size_t pools = executor.pools().size();
  size_t read = 0;
  for (size_t pool = 0; pool < pools; ++pool) {
    read += std::ranges::any_of(
        parts, [&](Term part) { return terms.form(part) == Form::item && terms.reads_pool(part, pool); });
  }
  return read > 1 && pools <= Order::most_abreast;
}

// A comparison of such sums stays open until both its dice are known, however far apart they are.
bool adds_rolls_to_items(const Terms& terms, const std::vector<Term>& parts) {
  return std::ranges::any_of(parts, [&](Term part) {
    const auto has = [&](Form form) {
      return std::ranges::any_of(terms.operands(part),
                                 [&](Term operand) { return terms.form(operand) == form; });
    };
    return terms.form(part) == Form::sum && has(Form::item) && has(Form::action);
  });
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
      // Lists run from high to low, so that a walk down can often stop early.
      const double bias = direction == Direction::down ? 1 : 1.25;
      rated.emplace_back(bias * (Waiting(executor, parts, stops).total() + waiting_of_pools(stops)),
                         Order{direction, pools});
    }
  }
  std::ranges::stable_sort(rated, {}, &std::pair<double, Order>::first);
  std::vector<Order> orders;
  for (const auto& [waiting, order] : rated) orders.push_back(order);
  if (are_read_by_position(executor, parts))
    orders.insert(orders.begin() + (adds_rolls_to_items(executor.terms(), parts) ? 0 : 1),
                  {orders[0].direction, abreast});
  return orders;
}

}  // namespace muster::odds::pools
