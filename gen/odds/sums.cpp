#include "odds/sums.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "lang/operations.h"
#include "odds/semantics.h"

namespace muster::odds {

using lang::Op;
using lang::Value;

namespace {

// The coefficients that are not zero, by exponent.
using Polynomial = std::map<int64_t, Integer>;

// Odds whose values are `lowest + step * k`, as a polynomial with a term for each k.
struct Lattice {
  Value lowest;
  Value step;
  Polynomial ways;

  int64_t degree() const { return ways.rbegin()->first; }
};

// Nothing if the values lie too many steps apart.
std::optional<Lattice> lattice_of(const Weighted& odds, const Span& place) {
  constexpr int64_t most_steps = 100'000'000;
  std::vector<Rational> numbers;
  for (size_t i = 0; i < odds.size(); ++i)
    numbers.push_back(lang::number_of(odds.value(i), place).rational());
  const Rational lowest = *std::ranges::min_element(numbers);
  Integer above = 0;
  Integer below = 1;
  for (Rational& number : numbers) {
    lang::meter.work += 1000 + 4 * fraction_work(number, lowest);
    number -= lowest;
    above = gcd(above, number.get_num());
    below = lcm(below, number.get_den());
    if (words_in(below) > 1) return std::nullopt;
  }
  const Rational step = above == 0 ? Rational(1) : Rational(above) / below;
  Lattice lattice{Value::number(lowest), Value::number(step), {}};
  for (size_t i = 0; i < odds.size(); ++i) {
    const Rational steps = numbers[i] / step;
    if (steps > static_cast<long>(most_steps)) return std::nullopt;
    lattice.ways[steps.get_num().get_si()] += odds.weight(i).ways.integer();
  }
  return lattice;
}

// The power A = P^n satisfies U A' = n V A for U = P and V = P', which gives each coefficient of A from the
// ones before it. A term holds the coefficients of x^shift in U and in x V.
struct PowerTerm {
  int64_t shift = 0;
  Integer u, v;
};

std::vector<PowerTerm> power_terms(const Polynomial& p) {
  std::map<int64_t, PowerTerm> plain;
  for (const auto& [k, ways] : p) plain[k] = {k, ways, ways * static_cast<long>(k)};
  // Multiplying both sides by (1 - x)^2 cancels every run of equal weights, so a die of any size has four
  // terms.
  std::map<int64_t, PowerTerm> differenced;
  for (const auto& [k, term] : plain) {
    for (const auto& [shift, factor] : {std::pair(0, 1), {1, -2}, {2, 1}}) {
      PowerTerm& sum = differenced[k + shift];
      sum = {k + shift, sum.u + term.u * factor, sum.v + term.v * factor};
    }
  }
  std::erase_if(differenced, [](const auto& entry) { return entry.second.u == 0 && entry.second.v == 0; });
  std::vector<PowerTerm> terms;
  for (auto& [k, term] : differenced.size() < plain.size() ? differenced : plain)
    terms.push_back(std::move(term));
  return terms;
}

bool is_symmetric(const Lattice& lattice) {
  return std::equal(lattice.ways.begin(), lattice.ways.end(), lattice.ways.rbegin(),
                    [&](const auto& a, const auto& b) {
                      return a.first + b.first == lattice.degree() && a.second == b.second;
                    });
}

// J. C. P. Miller's recurrence.
std::vector<Integer> power_of(const Lattice& lattice, int64_t n, double bits, Budget& budget,
                              const Span& place) {
  const std::vector<PowerTerm> terms = power_terms(lattice.ways);
  const int64_t degree = lattice.degree() * n;
  const int64_t last_worked_out = is_symmetric(lattice) ? degree / 2 : degree;
  const auto words = static_cast<size_t>(bits / 64) + 1;
  const uint64_t work_each = (terms.size() + 2) * (40 + product_work(words, words / n + 1));
  budget.foresee(static_cast<double>(work_each) * static_cast<double>(last_worked_out), 0, place);

  std::vector<Integer> ways(degree + 1);
  ways[0] = power(Count(terms[0].u), n).integer();
  Integer sum;
  Integer factor;
  for (int64_t k = 1; k <= last_worked_out; ++k) {
    budget.spend(work_each, place);
    sum = 0;
    for (size_t i = 1; i < terms.size() && terms[i].shift <= k; ++i) {
      factor = terms[i].v * static_cast<long>(n);
      mpz_submul_ui(factor.get_mpz_t(), terms[i].u.get_mpz_t(), k - terms[i].shift);
      mpz_addmul(sum.get_mpz_t(), factor.get_mpz_t(), ways[k - terms[i].shift].get_mpz_t());
    }
    factor = terms[0].u * static_cast<long>(k);
    mpz_divexact(ways[k].get_mpz_t(), sum.get_mpz_t(), factor.get_mpz_t());
  }
  for (int64_t k = last_worked_out + 1; k <= degree; ++k) ways[k] = ways[degree - k];
  return ways;
}

// How many different sums `n` rolls among so many values can have at most.
double most_sums(size_t values, int64_t n) {
  double sums = 1;
  for (size_t i = 1; i < values && sums < 1e18; ++i)
    sums = sums * static_cast<double>(n + i) / static_cast<double>(i);
  return sums;
}

// The same sum without tallies, or nothing if most of the lattice would be empty.
std::optional<Weighted> sum_on_lattice(const Weighted& one, int64_t n, Budget& budget, const Span& place) {
  const std::optional<Lattice> lattice = lattice_of(one, place);
  if (!lattice) return std::nullopt;
  const double points = static_cast<double>(lattice->degree()) * static_cast<double>(n) + 1;
  if (points > 4 * most_sums(one.size(), n)) return std::nullopt;
  const double bits = one.total().bits() * static_cast<double>(n);
  budget.foresee(0, points * Weighted::bytes_each(1, bits), place);
  std::vector<Integer> ways = power_of(*lattice, n, bits, budget, place);
  Weighted sum(1, power(one.total(), n));
  Value value = lang::arithmetic(Op::multiply, lattice->lowest, Value::integer(n), place);
  for (Integer& count : ways) {
    budget.spend(value.is_small() ? 20 : 800, place);
    if (count != 0) sum.append(value, Count(std::move(count)));
    value = lang::arithmetic(Op::add, value, lattice->step, place);
  }
  return sum;
}

struct Run {
  int64_t lowest = 0;
  int64_t highest = 0;
};

// Nothing unless the values are whole numbers, many and close together.
std::optional<Run> run_of(const Weighted& odds) {
  constexpr size_t shortest = 24;
  if (odds.size() < shortest || odds.has_tallies()) return std::nullopt;
  Run run{Value::largest_small, -Value::largest_small};
  for (size_t i = 0; i < odds.size(); ++i) {
    if (!odds.value(i).is_small()) return std::nullopt;
    run = {std::min(run.lowest, odds.value(i).small()), std::max(run.highest, odds.value(i).small())};
  }
  return static_cast<size_t>(run.highest - run.lowest) < 8 * odds.size() ? std::optional(run) : std::nullopt;
}

// All the weights in one number, each in a field of `words`, by its distance from `origin`.
Integer packed(const Weighted& odds, const Run& run, int64_t origin, size_t words) {
  std::vector<uint64_t> fields((run.highest - run.lowest + 1) * words);
  for (size_t i = 0; i < odds.size(); ++i) {
    uint64_t* field = &fields[std::abs(odds.value(i).small() - origin) * words];
    mpz_export(field, nullptr, -1, sizeof(uint64_t), 0, 0, odds.weight(i).ways.integer().get_mpz_t());
  }
  Integer number;
  mpz_import(number.get_mpz_t(), fields.size(), -1, sizeof(uint64_t), 0, 0, fields.data());
  return number;
}

// Kronecker substitution: the fields of the product are the weights of the sum.
std::optional<Weighted> add_runs(const Weighted& a, Op op, const Weighted& b, Budget& budget,
                                 const Span& place) {
  const std::optional<Run> left = run_of(a);
  const std::optional<Run> right = left ? run_of(b) : std::nullopt;
  if (!left || !right) return std::nullopt;
  Weighted sum(1, a.total() * b.total());
  const size_t words = sum.total().words();
  const size_t size = (left->highest - left->lowest) + (right->highest - right->lowest) + 1;
  const uint64_t work = product_work(size * words, size * words) / 2;
  budget.foresee(static_cast<double>(work),
                 static_cast<double>(size) * 8 * Weighted::bytes_each(0, sum.total().bits()), place);
  budget.spend(work, place);
  const int64_t origin = op == Op::add ? right->lowest : right->highest;
  const Integer product = packed(a, *left, left->lowest, words) * packed(b, *right, origin, words);
  const int64_t lowest = op == Op::add ? left->lowest + origin : left->lowest - origin;
  for (size_t k = 0; k < size; ++k) {
    Integer ways;
    mpz_import(ways.get_mpz_t(), std::min(words, words_in(product) - k * words), -1, sizeof(uint64_t), 0, 0,
               mpz_limbs_read(product.get_mpz_t()) + k * words);
    if (ways != 0) sum.append(Value::integer(lowest + static_cast<int64_t>(k)), Count(std::move(ways)));
  }
  return sum;
}

bool all_numbers(const Weighted& odds) {
  for (size_t i = 0; i < odds.size(); ++i) {
    if (!odds.value(i).is_number()) return false;
  }
  return true;
}

}  // namespace

std::vector<size_t> ascending_order(const Weighted& odds) {
  std::vector<size_t> order(odds.size());
  std::iota(order.begin(), order.end(), 0);
  const auto lower = [&](size_t a, size_t b) { return odds.value(a) < odds.value(b); };
  if (std::is_sorted(order.begin(), order.end(), lower)) return order;
  lang::meter.work += odds.size() * std::bit_width(odds.size()) * (odds.value(0).is_small() ? 10 : 60);
  std::sort(order.begin(), order.end(), lower);
  return order;
}

Weighted add_odds(const Weighted& a, Op op, const Weighted& b, Budget& budget, const Span& place) {
  if (std::optional<Weighted> sum = add_runs(a, op, b, budget, place)) return std::move(*sum);
  budget.foresee(static_cast<double>(a.size() * b.size()) * 30, 0, place);
  Weighted sum(1, a.total() * b.total());
  for (size_t i = 0; i < a.size(); ++i) {
    for (size_t j = 0; j < b.size(); ++j) {
      const Value value = lang::arithmetic(op, a.value(i), b.value(j), place);
      budget.spend(15 + work_of(value), place);
      sum.at(value).add_product(a.weight(i), b.weight(j));
    }
  }
  return sum;
}

Weighted sum_of_copies(const Weighted& one, int64_t n, Budget& budget, const Span& place) {
  Weighted sum = Weighted::certain(Value::integer(0));
  if (n > 1 && one.has_tallies()) {
    // Every copy tallies alike, so one of them can tally for all.
    Weighted silent(1, one.total());
    Weighted loud(1, one.total());
    for (size_t i = 0; i < one.size(); ++i) {
      silent.append(one.value(i), one.weight(i).ways);
      loud.append(one.value(i), one.weight(i).ways);
      loud.weight(i).add_tallies(one.weight(i), static_cast<long>(n));
    }
    return add_odds(sum_of_copies(silent, n - 1, budget, place), Op::add, loud, budget, place);
  }
  if (n > 3) {
    if (std::optional<Weighted> quick = sum_on_lattice(one, n, budget, place)) return std::move(*quick);
  }
  for (int64_t i = 0; i < n; ++i) {
    budget.foresee(static_cast<double>(sum.size() * one.size()) * static_cast<double>(n - i), 0, place);
    sum = add_odds(sum, Op::add, one, budget, place);
  }
  return sum;
}

std::optional<Weighted> compare_odds(const Weighted& a, Op op, const Weighted& b, Budget& budget,
                                     const Span& place) {
  if (!all_numbers(a) || !all_numbers(b)) return std::nullopt;
  const bool if_below = op == Op::less || op == Op::at_most || op == Op::unequal;
  const bool if_equal = op == Op::equal || op == Op::at_most || op == Op::at_least;
  const bool if_above = op == Op::greater || op == Op::at_least || op == Op::unequal;
  Weighted result(1, a.total() * b.total());
  const auto add = [&](bool truth, const Weight& mine, const Weight& theirs) {
    if (theirs.ways != 0) result.at(Value::boolean(truth)).add_product(mine, theirs);
  };
  const std::vector<size_t> others = ascending_order(b);
  Weight lower;
  Weight rest;
  for (const size_t j : others) rest += b.weight(j);
  size_t next = 0;
  for (const size_t i : ascending_order(a)) {
    budget.spend(100, place);
    for (; next < others.size() && b.value(others[next]) < a.value(i); ++next) {
      lower += b.weight(others[next]);
      rest -= b.weight(others[next]);
    }
    const Weight level =
        next < others.size() && b.value(others[next]) == a.value(i) ? b.weight(others[next]) : Weight();
    add(if_above, a.weight(i), lower);
    add(if_equal, a.weight(i), level);
    add(if_below, a.weight(i), Weight(rest) -= level);
  }
  return result;
}

Weighted exploded(const Weighted& die, int64_t depth, Budget& budget, const Span& place) {
  const double bits = die.total().bits() * static_cast<double>(depth + 1);
  budget.foresee(
      0, static_cast<double>(die.size()) * static_cast<double>(depth + 1) * Weighted::bytes_each(1, bits),
      place);
  Weighted faces(1, die.total());
  for (size_t i = 0; i < die.size(); ++i) faces.at(lang::number_of(die.value(i), place)) += die.weight(i);
  const size_t top = ascending_order(faces).back();
  Weighted result(1, power(die.total(), depth + 1));
  // The weight of getting this far, already over the final total but for one die.
  Weight reach(result.total() / die.total());
  Value so_far = Value::integer(0);
  for (int64_t rerolls = 0; rerolls <= depth; ++rerolls) {
    for (size_t i = 0; i < faces.size(); ++i) {
      if (i == top && rerolls < depth) continue;
      const Value value = lang::arithmetic(Op::add, so_far, faces.value(i), place);
      budget.spend(20 + work_of(value), place);
      result.at(value).add_product(reach, faces.weight(i));
    }
    if (rerolls == depth) break;
    reach = (reach /= die.total()) * faces.weight(top);
    so_far = lang::arithmetic(Op::add, so_far, faces.value(top), place);
  }
  return result;
}

}  // namespace muster::odds
