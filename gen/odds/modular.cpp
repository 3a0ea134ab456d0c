#include "odds/modular.h"

#include <algorithm>
#include <functional>
#include <queue>

namespace muster::odds {
namespace {

__extension__ using DoubleWord = unsigned __int128;

uint64_t multiply_add(uint64_t a, uint64_t b, uint64_t c, uint64_t prime) {
  return static_cast<uint64_t>((DoubleWord{a} * b + c) % prime);
}

uint64_t inverse_of(uint64_t value, uint64_t prime) {
  auto [larger, smaller] = std::pair(prime, value);
  auto [before, factor] = std::pair<int64_t, int64_t>(0, 1);
  while (smaller != 0) {
    before = std::exchange(factor, before - static_cast<int64_t>(larger / smaller) * factor);
    larger = std::exchange(smaller, larger % smaller);
  }
  return before < 0 ? prime + before : before;
}

}  // namespace

// Takes the pivots from the diagonal, each time the one that can add the fewest entries (Markowitz's rule).
// That keeps a band a band, and copes as well with a state that every other leads to.
class Elimination {
 public:
  using Entry = ModularFactors::Entry;

  Elimination(ModularFactors& factors, Budget& budget, const Span& place)
      : factors_(factors),
        rows_(factors.upper_),
        users_(rows_.size()),
        user_counts_(rows_.size()),
        done_(rows_.size()),
        places_(rows_.size()),
        budget_(budget),
        place_(place) {
    for (uint32_t row = 0; row < rows_.size(); ++row) {
      for (const Entry& entry : rows_[row]) note_entry(row, entry.column);
    }
    for (uint32_t row = 0; row < rows_.size(); ++row) waiting_.emplace(cost_of(row), row);
  }

  bool run() {
    while (!waiting_.empty()) {
      const auto [cost, pivot] = waiting_.top();
      waiting_.pop();
      if (done_[pivot]) continue;
      if (cost < cost_of(pivot)) {
        waiting_.emplace(cost_of(pivot), pivot);
      } else if (!eliminate(pivot)) {
        return false;
      }
    }
    return true;
  }

 private:
  using Candidate = std::pair<uint64_t, uint32_t>;

  uint64_t cost_of(uint32_t pivot) const { return (rows_[pivot].size() - 1) * (user_counts_[pivot] - 1); }

  void note_entry(uint32_t row, uint32_t column) {
    users_[column].push_back(row);
    ++user_counts_[column];
    ++factors_.entries_;
    constexpr int64_t bytes_of_an_entry = 36;
    factors_.memory_.add(bytes_of_an_entry);
  }

  static uint64_t take(std::vector<Entry>& row, uint32_t column) {
    const auto found = std::ranges::find(row, column, &Entry::column);
    const uint64_t value = std::exchange(*found, row.back()).value;
    row.pop_back();
    return value;
  }

  bool eliminate(uint32_t pivot) {
    // No later pivot is cheaper by much, and as many are left as this one has neighbours.
    const auto cost = static_cast<double>(cost_of(pivot));
    budget_.foresee(cost * static_cast<double>(std::min<size_t>(rows_[pivot].size(), user_counts_[pivot])), 0,
                    place_);
    const uint64_t value = take(rows_[pivot], pivot);
    if (value == 0) return false;
    budget_.spend(600, place_);
    done_[pivot] = true;
    factors_.order_.push_back(pivot);
    factors_.inverse_pivots_[pivot] = inverse_of(value, factors_.prime_);
    for (const Entry& entry : rows_[pivot]) --user_counts_[entry.column];
    for (const uint32_t row : std::exchange(users_[pivot], {})) {
      if (!done_[row]) subtract(pivot, row);
    }
    for (const Entry& entry : rows_[pivot]) waiting_.emplace(cost_of(entry.column), entry.column);
    return true;
  }

  void subtract(uint32_t pivot, uint32_t target) {
    const uint64_t prime = factors_.prime_;
    std::vector<Entry>& row = rows_[target];
    budget_.spend(100 + 2 * row.size() + 8 * rows_[pivot].size(), place_);
    const uint64_t factor = multiply_add(take(row, pivot), factors_.inverse_pivots_[pivot], 0, prime);
    factors_.lower_[target].push_back({pivot, factor});
    for (uint32_t i = 0; i < row.size(); ++i) places_[row[i].column] = i;
    for (const Entry& entry : rows_[pivot]) {
      uint32_t at = places_[entry.column];
      if (at >= row.size() || row[at].column != entry.column) {
        at = row.size();
        row.push_back({entry.column, 0});
        note_entry(target, entry.column);
      }
      row[at].value = multiply_add(prime - factor, entry.value, row[at].value, prime);
    }
  }

  ModularFactors& factors_;
  ModularFactors::Matrix& rows_;
  std::vector<std::vector<uint32_t>> users_;  // of each column: the rows with an entry in it
  std::vector<uint64_t> user_counts_;         // those not yet done
  std::vector<bool> done_;
  std::vector<uint32_t> places_;  // of each column in the row at hand, or stale
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> waiting_;
  Budget& budget_;
  const Span& place_;
};

std::optional<ModularFactors> ModularFactors::of(Matrix matrix, uint64_t prime, Budget& budget,
                                                 const Span& place) {
  ModularFactors factors;
  factors.prime_ = prime;
  factors.lower_.resize(matrix.size());
  factors.inverse_pivots_.resize(matrix.size());
  factors.upper_ = std::move(matrix);
  if (!Elimination(factors, budget, place).run()) return std::nullopt;
  return factors;
}

uint64_t ModularFactors::remainder(uint64_t start, const std::vector<Entry>& row,
                                   const std::vector<uint64_t>& values) const {
  DoubleWord sum = 0;
  for (const Entry& entry : row) {
    sum += DoubleWord{entry.value} * values[entry.column];
    if (sum >> 127 != 0) sum %= prime_;
  }
  const auto taken = static_cast<uint64_t>(sum % prime_);
  return start >= taken ? start - taken : start + prime_ - taken;
}

void ModularFactors::solve(std::vector<uint64_t>& values) const {
  for (const uint32_t row : order_) values[row] = remainder(values[row], lower_[row], values);
  for (auto row = order_.rbegin(); row != order_.rend(); ++row) {
    values[*row] =
        multiply_add(remainder(values[*row], upper_[*row], values), inverse_pivots_[*row], 0, prime_);
  }
}

}  // namespace muster::odds
