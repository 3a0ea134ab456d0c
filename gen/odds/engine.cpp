#include "odds/engine.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/operations.h"
#include "odds/axis_values.h"
#include "odds/solver.h"
#include "odds/summary.h"
#include "odds/sums.h"
#include "odds/totals.h"

namespace muster::odds {

using lang::Value;

struct Engine::State {
  State(lang::Library library, Budget& budget) : solver(std::move(library), budget) {}

  const Summary& summary(const lang::Program& program) {
    auto found = summaries.find(program.routine());
    if (found == summaries.end()) {
      found =
          summaries.emplace(program.routine(), summarise(*program.routine(), solver.library().items())).first;
    }
    return found->second;
  }

  Odds answer(const lang::Program& program, Row arguments) {
    const Summary& reached = summary(program);
    return solver.answer(*program.routine(), arguments, reached.has_given && !reached.tallies.empty());
  }

  // Also keeps alive every routine that the solver knows by its address.
  std::map<std::shared_ptr<const lang::Routine>, Summary> summaries;
  Solver solver;
};

namespace {

// Booleans among numbers become numbers.
Odds without_stray_booleans(Odds odds) {
  bool has_boolean = false;
  bool has_number = false;
  for (size_t i = 0; i < odds->size(); ++i) {
    has_boolean |= odds->value(i).is_boolean();
    has_number |= odds->value(i).is_number();
  }
  if (!has_boolean || !has_number) return odds;
  Weighted merged(1, odds->total());
  for (size_t i = 0; i < odds->size(); ++i) {
    merged.at(odds->value(i).is_boolean() ? lang::number_of(odds->value(i), {}) : odds->value(i)) +=
        odds->weight(i);
  }
  return share(std::move(merged));
}

// The first order that lists all the text among the outcomes, or else the likeliest.
const std::vector<Value>* order_for(const std::vector<Outcome>& outcomes, const Summary& summary) {
  if (summary.orders.empty() || std::ranges::none_of(outcomes, holds_text, &Outcome::value)) return nullptr;
  for (const std::vector<Value>* order : summary.orders) {
    lang::meter.work += order->size() * outcomes.size();
    const auto is_listed = [&](const Outcome& outcome) {
      return !outcome.value.is_text() || std::ranges::find(*order, outcome.value) != order->end();
    };
    if (std::ranges::all_of(outcomes, is_listed)) return order;
  }
  return summary.orders[0];
}

// All but the tallies.
Distribution outcomes_of(const Weighted& odds, const Summary& summary, Budget& budget, const Span& place) {
  budget.spend(300 + odds.size() * (100 + 2 * odds.total().words()), place);
  Distribution result{.total = odds.total().integer(),
                      .uses_default_explosion = summary.has_default_explosion};
  result.outcomes.reserve(odds.size());
  for (const size_t i : ascending_order(odds))
    result.outcomes.push_back({odds.value(i), odds.weight(i).ways.integer()});
  if (const std::vector<Value>* order = order_for(result.outcomes, summary)) {
    const Ranking ranking(*order);
    std::ranges::sort(result.outcomes, [&](const Outcome& a, const Outcome& b) {
      return ranking.compare(a.value, b.value) < 0;
    });
  }
  return result;
}

Distribution distribution_of(Totals totals, uint64_t runs, const Summary& summary, Budget& budget,
                             const Span& place) {
  totals.results.set_total(runs);
  Distribution result =
      outcomes_of(*without_stray_booleans(share(std::move(totals.results))), summary, budget, place);
  for (const std::string& name : summary.tallies) {
    const Totals::Tally& tally = totals.tallies[name];
    const Rational& mean = result.tallies[name] = tally.sum / result.total;
    result.tally_variances[name] = tally.squares / result.total - mean * mean;
  }
  return result;
}

}  // namespace

Engine::Engine(lang::Library library, Budget& budget)
    : state_(std::make_unique<State>(std::move(library), budget)) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

const lang::Library& Engine::library() const { return state_->solver.library(); }
Budget& Engine::budget() const { return state_->solver.budget(); }

Distribution Engine::distribution(const lang::Program& program, const std::vector<Value>& arguments) {
  const Odds odds = without_stray_booleans(state_->answer(program, arguments));
  const Summary& summary = state_->summary(program);
  Distribution result = outcomes_of(*odds, summary, budget(), program.span());
  const size_t words = odds->total().words();
  Weight tallies;
  for (size_t i = 0; i < odds->size(); ++i) {
    if (odds->weight(i).has_tallies()) tallies.add_tallies(odds->weight(i), 1);
  }
  for (const std::string& name : summary.tallies) {
    const size_t number = state_->solver.tally_number(name);
    budget().spend(gcd_work(words, words), program.span());
    result.tallies[name] =
        number < tallies.tallies().size() ? Rational(tallies.tallies()[number] / result.total) : 0;
  }
  return result;
}

Distribution Engine::estimate(const lang::Program& program, const std::vector<Value>& arguments,
                              const Sampling& sampling, const host::Executor& executor) {
  return distribution_of(estimated_totals(library(), program, arguments, sampling, executor, budget()),
                         sampling.runs, state_->summary(program), budget(), program.span());
}

Distribution Engine::totals_of_rolls(const lang::Program& program, uint64_t runs, DiceSource& dice) {
  return distribution_of(rolled_totals(library(), program, runs, dice, budget()), runs,
                         state_->summary(program), budget(), program.span());
}

Value Engine::value(const lang::Program& program, const std::vector<Value>& arguments) {
  const Odds odds = state_->answer(program, arguments);
  if (odds->size() == 1) return odds->value(0);
  throw Error(Code::type, program.span(),
              fmt::format("this needs one value, but depends on a roll: it could be {} or {}",
                          lang::brief_text(odds->value(0)), lang::brief_text(odds->value(1))));
}

std::vector<Value> Engine::values_of(const lang::Axis& axis, size_t most) {
  const AxisValues values(axis, *this);
  if (values.size() > static_cast<double>(most)) {
    throw Error(Code::limit, axis.span,
                fmt::format("'{}' has more values than the limit of {}", axis.name, most),
                "take bigger steps, as in 5..45 by 5, or list the values that matter");
  }
  std::vector<Value> all;
  if (values.size() == 0) return all;
  std::vector<uint64_t> options(values.choices().size());
  do {
    budget().spend(50, axis.span);
    all.push_back(values.at(options));
  } while (next_combination(options, values.choices()));
  return all;
}

const std::vector<Value>& Engine::order_of(const lang::Program& program) const {
  static const std::vector<Value> none;
  const Summary& summary = state_->summary(program);
  return summary.orders.empty() ? none : *summary.orders[0];
}

std::vector<bool> Engine::rows_reached(std::string_view table_id) const {
  const lang::Item* item = library().items().find(table_id);
  return item != nullptr && item->table != nullptr ? state_->solver.rows_reached(*item) : std::vector<bool>();
}

void Engine::forget_rows_reached(std::string_view table_id) {
  const lang::Item* item = library().items().find(table_id);
  if (item != nullptr && item->table != nullptr) state_->solver.forget_rows_reached(*item);
}

}  // namespace muster::odds
