// Estimates, totals of rolls, and solutions. What was sampled is given in decimals, since it is not exact.
#include <fmt/format.h>

#include "engine/json.h"
#include "engine/json/tree.h"

namespace muster::engine {
namespace {

void add_confidence(Json& json, const odds::Confidence& confidence) {
  json["low"] = confidence.low;
  json["high"] = confidence.high;
}

Json sampled_tallies(const odds::Distribution& odds) {
  Json all = Json::object();
  for (const auto& [name, mean] : odds.tallies) {
    all[name] = {{"mean", approximate(mean)}};
    add_confidence(all[name], odds::confidence_in_tally(odds, name));
  }
  return all;
}

// The members that follow the head of the object.
std::string sampled_members(const odds::Distribution& odds) {
  std::string text = "\n \"outcomes\": [";
  for (const odds::Outcome& outcome : odds.outcomes) {
    Json json = {{"value", json_of(outcome.value)},
                 {"count", outcome.weight.get_ui()},
                 {"decimal", approximate(outcome.weight, odds.total)}};
    add_confidence(json, odds::confidence_in_chance(odds.chance(outcome), odds.total.get_ui()));
    text += &outcome == odds.outcomes.data() ? "\n  " : ",\n  ";
    append_json(text, json);
  }
  const std::optional<Rational> mean = odds.mean();
  const odds::Confidence range = odds::confidence_in_mean(odds).value_or(odds::Confidence());
  const auto if_mean = [&](double number) { return text_of(mean ? Json(number) : Json()); };
  return text +
         fmt::format("\n ],\n \"mean\": {}, \"mean_low\": {}, \"mean_high\": {},\n \"tallies\": {}}}\n",
                     if_mean(approximate(mean.value_or(0))), if_mean(range.low), if_mean(range.high),
                     text_of(sampled_tallies(odds)));
}

Json trial_tree(const Trial& trial) {
  Json json = {{"value", json_of(trial.value)}, {"figure", approximate(trial.figure)}};
  if (trial.confidence) {
    add_confidence(json, *trial.confidence);
  } else {
    json["exact"] = trial.figure.get_str();
  }
  return json;
}

}  // namespace

std::string sampling_members(const odds::Sampling& sampling) {
  return fmt::format(R"("estimated": true, "runs": {}, "seed": {})", sampling.runs, sampling.seed);
}

std::string estimate_json(const odds::Distribution& odds, const odds::Sampling& sampling) {
  return "{" + sampling_members(sampling) + "," + sampled_members(odds);
}

std::string roll_summary_json(const odds::Distribution& totals, std::optional<uint64_t> seed) {
  return fmt::format(R"({{"seed": {}, "runs": {},{})", text_of(seed ? Json(*seed) : Json()),
                     totals.total.get_ui(), sampled_members(totals));
}

std::string solution_json(const Solution& solution) {
  Json tried = Json::array();
  for (const Trial& trial : solution.tried) tried.push_back(trial_tree(trial));
  return fmt::format(
      "{{\"name\": {}, \"show\": \"{}\", \"target\": {},{}\n \"best\": {},\n \"tried\": {}}}\n",
      text_of(solution.name), solution.is_chance() ? "chance" : "mean", text_of(approximate(solution.target)),
      solution.sampling ? " " + sampling_members(*solution.sampling) + "," : "",
      text_of(tried[solution.best]), text_of(on_lines(tried, 2, "\n ")));
}

}  // namespace muster::engine
