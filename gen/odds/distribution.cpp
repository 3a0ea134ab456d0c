#include "odds/distribution.h"

#include <algorithm>

namespace muster::odds {
namespace {

Rational in_lowest_terms(const Integer& above, const Integer& below) {
  Rational fraction(above, below);
  fraction.canonicalize();
  return fraction;
}

// The mean of the outcomes, or of their squares.
std::optional<Rational> moment(const Distribution& distribution, bool squared) {
  Integer whole = 0;
  Rational rest = 0;
  Integer factor;
  for (const Outcome& outcome : distribution.outcomes) {
    if (!outcome.value.is_number()) return std::nullopt;
    if (outcome.value.is_small()) {
      factor = static_cast<long>(outcome.value.small());
      if (squared) factor *= factor;
      mpz_addmul(whole.get_mpz_t(), outcome.weight.get_mpz_t(), factor.get_mpz_t());
    } else {
      const Rational number = outcome.value.rational();
      rest += (squared ? Rational(number * number) : number) * outcome.weight;
    }
  }
  return Rational((rest + whole) / distribution.total);
}

}  // namespace

Rational Distribution::chance(const Outcome& outcome) const { return in_lowest_terms(outcome.weight, total); }

Rational Distribution::chance_of(const lang::Value& value) const {
  Integer ways = 0;
  for (const Outcome& outcome : outcomes) {
    if (lang::equals(outcome.value, value)) ways += outcome.weight;
  }
  return in_lowest_terms(ways, total);
}

bool Distribution::is_boolean() const {
  return std::ranges::all_of(outcomes, [](const Outcome& outcome) { return outcome.value.is_boolean(); });
}

std::optional<Rational> Distribution::mean() const { return moment(*this, false); }

std::optional<Rational> Distribution::variance() const {
  const std::optional<Rational> centre = mean();
  const std::optional<Rational> squares = moment(*this, true);
  if (!centre || !squares) return std::nullopt;
  return Rational(*squares - *centre * *centre);
}

Ranking::Ranking(const std::vector<lang::Value>& order) {
  for (const lang::Value& value : order) ranks_.emplace(value, ranks_.size());
}

size_t Ranking::rank_of(const lang::Value& value) const {
  const auto found = ranks_.find(value);
  return found == ranks_.end() ? ranks_.size() : found->second;
}

std::strong_ordering Ranking::compare(const lang::Value& a, const lang::Value& b) const {
  if (const auto by_rank = rank_of(a) <=> rank_of(b); by_rank != 0) return by_rank;
  const bool are_alike = (a.is_list() && b.is_list()) ||
                         (a.is_record() && b.is_record() && *a.field_names() == *b.field_names());
  if (!are_alike) return a <=> b;
  const std::span<const lang::Value> these = a.items();
  const std::span<const lang::Value> those = b.items();
  for (size_t i = 0; i < std::min(these.size(), those.size()); ++i) {
    if (these[i] != those[i]) return compare(these[i], those[i]);
  }
  return these.size() <=> those.size();
}

bool holds_text(const lang::Value& value) {
  return value.is_text() ||
         ((value.is_list() || value.is_record()) && std::ranges::any_of(value.items(), holds_text));
}

void sort_values(std::vector<lang::Value>& values, const std::vector<lang::Value>& order) {
  std::sort(values.begin(), values.end());
  if (std::ranges::none_of(values, holds_text)) return;
  const Ranking ranking(order);
  std::ranges::sort(values,
                    [&](const lang::Value& a, const lang::Value& b) { return ranking.compare(a, b) < 0; });
}

}  // namespace muster::odds
