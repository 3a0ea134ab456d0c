// The engine against plain enumeration, on random steps.
#include <gtest/gtest.h>

#include "base/strings.h"
#include "odds/enumeration.h"
#include "odds/properties.h"
#include "odds/random_steps.h"
#include "odds/support.h"

namespace muster::odds::testing {
namespace {

TEST(Property, TheEngineEqualsEnumeration) {
  constexpr int most_paths = 600;
  int compared = 0;
  for (int seed = 1; seed <= seed_count() && !HasFailure(); ++seed) {
    const std::string helper = RandomSteps(seed + 1'000'000, false).routine() + "\nreturn b";
    const std::string steps = RandomSteps(seed, true).routine();
    SCOPED_TRACE(fmt::format("seed {}\n{}\nhelper(a):\n{}", seed, steps, helper));
    const lang::Library library = library_of({.procedures = {procedure("helper", {"a"}, helper)}});
    std::optional<Enumerated> plain;
    const std::string plain_fault =
        fault_from([&] { plain = enumerate(library, compiled(steps, library), most_paths); });
    if (plain_fault != "no fault") {
      EXPECT_NE(fault(steps, library), "no fault") << plain_fault;
    } else if (plain) {
      expect_same(odds_of(steps, library), *plain);
      ++compared;
    }
  }
  EXPECT_GT(compared, seed_count() / 3);
}

// `given` has no end to its paths, so it is checked against the same steps with the condition as their
// result.
TEST(Property, GivenIsConditioning) {
  int compared = 0;
  for (int seed = 1; seed <= seed_count() / 2 && !HasFailure(); ++seed) {
    const std::string body = RandomSteps(seed, false).routine();
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, body));
    const lang::Library library =
        library_of({.procedures = {procedure("f", {"a"}, body + "\nreturn b + c")}});
    std::optional<Enumerated> plain;
    if (fault_from([&] { plain = enumerate(library, compiled("f(d2)", library), 300); }) != "no fault" ||
        !plain)
      continue;
    const lang::Value lowest = plain->chances.begin()->first;
    if (plain->chances.size() == 1) continue;
    Enumerated kept;
    const Rational accepted = 1 - plain->chances.begin()->second;
    EveryRoll rolls;
    Budget budget;
    const lang::Program program = compiled("f(d2)", library);
    do {
      const Sample played = sample(library, program, {}, rolls, budget, Tracing::off);
      if (played.result == lowest) continue;
      kept.chances[played.result] += rolls.probability() / accepted;
      for (const auto& [name, amount] : played.tallies)
        kept.tallies[name] += amount * rolls.probability() / accepted;
    } while (rolls.next_path());
    expect_same(odds_of(fmt::format("x = f(d2); given x > {}; x", lang::to_text(lowest)), library), kept);
    ++compared;
  }
  EXPECT_GT(compared, seed_count() / 10);
}

using DenseMatrix = std::vector<std::vector<Rational>>;

// Solves x = rewards + moves x by Gauss-Jordan elimination. The rewards are the last column.
std::vector<Rational> expected_rewards(DenseMatrix rows) {
  const size_t size = rows.size();
  for (size_t pivot = 0; pivot < size; ++pivot) {
    const Rational leaving = 1 - std::exchange(rows[pivot][pivot], 0);
    for (Rational& entry : rows[pivot]) entry /= leaving;
    for (std::vector<Rational>& row : rows) {
      const Rational factor = std::exchange(row[pivot], 0);
      for (size_t column = 0; column <= size && factor != 0; ++column)
        row[column] += factor * rows[pivot][column];
    }
  }
  std::vector<Rational> rewards;
  for (const std::vector<Rational>& row : rows) rewards.push_back(row[size]);
  return rewards;
}

// A loop over states 1 to n, which ends at 0 (lost) or -1 (won). The first move of each leads nearer the end.
struct RandomChain {
  explicit RandomChain(uint64_t seed) {
    SeededDice dice(seed);
    const int64_t size = dice.face(12, {});
    // Every third chain has weights too large for a machine word.
    first_chance = seed % 3 == 0
                       ? Rational(Integer("12345678901234567890123"), Integer("100000000000000000000000"))
                       : Rational(1, 4);
    for (int64_t state = 1; state <= size; ++state) {
      targets.push_back({state == 1 ? -1 : dice.face(state + 1, {}) - 2});
      const int64_t reach = dice.face(2, {}) == 1 ? size : std::min(size, state + 1);
      for (int64_t more = dice.face(3, {}); more > 0; --more)
        targets.back().push_back(dice.face(reach + 1, {}) - 1);
    }
  }

  std::string steps() const {
    std::vector<std::string> rest;
    std::vector<std::string> first;
    for (const std::vector<int64_t>& moves : targets) {
      first.push_back(std::to_string(moves[0]));
      rest.push_back(fmt::format("[{}]", fmt::join(moves.begin() + 1, moves.end(), ", ")));
    }
    return fmt::format(
        "s = {}; tally cost += 2\nwhile s > 0 {{ tally cost += (s - 3) / 2\n"
        "s = if chance({}) {{ [{}][s] }} else {{ pick([{}][s]) }} }}\n",
        targets.size(), first_chance.get_str(), join(first, ", "), join(rest, ", "));
  }

  template <typename Reward>
  std::vector<Rational> solve(Reward reward) const {
    DenseMatrix rows(targets.size(), std::vector<Rational>(targets.size() + 1));
    for (size_t from = 0; from < targets.size(); ++from) {
      for (size_t i = 0; i < targets[from].size(); ++i) {
        const int64_t to = targets[from][i];
        const Rational chance =
            i == 0 ? first_chance : Rational((1 - first_chance) / (targets[from].size() - 1));
        if (to > 0) rows[from][to - 1] += chance;
        rows[from].back() += chance * reward(static_cast<long>(from) + 1, to);
      }
    }
    return expected_rewards(std::move(rows));
  }

  Rational first_chance;
  std::vector<std::vector<int64_t>> targets;
};

TEST(Property, LoopsThatComeBackEqualPlainElimination) {
  for (int seed = 1; seed <= seed_count() / 2 && !HasFailure(); ++seed) {
    const RandomChain chain(seed);
    SCOPED_TRACE(chain.steps());
    const auto cost_at = [](long state) { return Rational(Rational(state - 3) / 2); };
    const std::vector<Rational> wins = chain.solve([](long, int64_t to) { return Rational(to == -1); });
    const Distribution plain = odds_of(chain.steps() + "s");
    EXPECT_EQ(plain.chance_of(lang::Value::integer(-1)), wins.back());
    EXPECT_EQ(plain.chance_of(lang::Value::integer(0)), 1 - wins.back());
    EXPECT_EQ(plain.tallies.at("cost"),
              2 + chain.solve([&](long from, int64_t) { return cost_at(from); }).back());
    if (wins.back() == 0) continue;
    const Rational cost_of_wins =
        chain.solve([&](long from, int64_t) { return Rational(cost_at(from) * wins[from - 1]); }).back();
    EXPECT_EQ(odds_of(chain.steps() + "given s == -1; s").tallies.at("cost"), 2 + cost_of_wins / wins.back());
  }
}

}  // namespace
}  // namespace muster::odds::testing
