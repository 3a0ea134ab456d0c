// Sampled odds: an estimate, or the totals of some rolls.
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "cli/odds_output.h"
#include "cli/odds_text.h"

namespace muster::cli {
namespace {

using Lines = std::vector<std::vector<std::string>>;

uint64_t runs_in(const odds::Distribution& odds) { return odds.total.get_ui(); }

std::string estimated_mean(const Rational& mean, const odds::Confidence& confidence) {
  const int places = estimate_places(confidence, false);
  return fmt::format("{} ({})", view::estimate_text(mean, false, places),
                     range_text(confidence, false, places));
}

}  // namespace

// One place more than is sure, since the interval stands beside it.
int estimate_places(const odds::Confidence& confidence, bool is_chance) {
  constexpr int usual_places = 2;
  return confidence.margin() == 0 ? usual_places
                                  : odds::places_within(confidence.margin() * (is_chance ? 100 : 1)) + 1;
}

std::string range_text(const odds::Confidence& confidence, bool is_chance, int places) {
  const auto text = [&](double number) {
    return decimal_text(Rational(number) * (is_chance ? 100 : 1), places);
  };
  return fmt::format("{} to {}{}", text(confidence.low), text(confidence.high), is_chance ? "%" : "");
}

std::string sampling_text(const odds::Sampling& sampling) {
  return fmt::format("Estimated from {} runs, with seed {}.", view::runs_text(sampling.runs), sampling.seed);
}

void write_estimate_chart(std::ostream& out, const odds::Distribution& odds, const odds::Sampling& sampling) {
  const std::optional<Rational> mean = odds.mean();
  const std::vector<Band> bands = bands_of(odds, mean.has_value());
  const Integer& most = std::ranges::max_element(bands, {}, &Band::ways)->ways;
  const int places = estimate_places(odds::confidence_in_chance(Rational(1, 2), sampling.runs), true);
  Lines lines = {{"Result", "Chance", "95% interval", "At least"}};
  Integer rest = odds.total;
  for (const Band& band : bands) {
    const Rational share = Rational(band.ways) / odds.total;
    lines.push_back({band.label, view::estimate_text(share, true, places),
                     range_text(odds::confidence_in_chance(share, sampling.runs), true, places),
                     view::estimate_text(Rational(rest) / odds.total, true, places),
                     bar_of(approximate(band.ways, most))});
    rest -= band.ways;
  }
  write_columns(out, lines, mean ? "rrrrl" : "lrrrl");
  lines.clear();
  if (const auto confidence = odds::confidence_in_mean(odds); mean && confidence)
    lines.push_back({"Mean", estimated_mean(*mean, *confidence)});
  for (const auto& [name, tally] : odds.tallies)
    lines.push_back({"Mean " + name, estimated_mean(tally, odds::confidence_in_tally(odds, name))});
  out << '\n';
  write_columns(out, lines, "ll");
  out << sampling_text(sampling) << '\n';
}

void write_estimate_csv(std::ostream& out, const odds::Distribution& odds) {
  out << "value,count,decimal,at_least,low,high\n";
  Integer rest = odds.total;
  for (const odds::Outcome& outcome : odds.outcomes) {
    const odds::Confidence confidence = odds::confidence_in_chance(odds.chance(outcome), runs_in(odds));
    out << fmt::format("{},{},{},{},{},{}\n", csv_of(outcome.value), outcome.weight.get_ui(),
                       approximate(outcome.weight, odds.total), approximate(rest, odds.total), confidence.low,
                       confidence.high);
    rest -= outcome.weight;
  }
}

void write_roll_summary(std::ostream& out, const odds::Distribution& totals) {
  const std::optional<Rational> mean = totals.mean();
  const std::vector<Band> bands = bands_of(totals, mean.has_value());
  const Integer& most = std::ranges::max_element(bands, {}, &Band::ways)->ways;
  Lines lines = {{"Result", "Rolls", "Share"}};
  for (const Band& band : bands) {
    lines.push_back({band.label, band.ways.get_str(), percent_text(Rational(band.ways) / totals.total, 1),
                     bar_of(approximate(band.ways, most))});
  }
  write_columns(out, lines, mean ? "rrrl" : "lrrl");
  lines = {{"Rolls", std::to_string(runs_in(totals))}};
  if (mean) lines.push_back({"Mean", short_decimal(*mean)});
  for (const auto& [name, tally] : totals.tallies)
    lines.push_back(
        {"Tally of " + name,
         fmt::format("{} in all, {} a roll", short_decimal(tally * totals.total), short_decimal(tally))});
  out << '\n';
  write_columns(out, lines, "ll");
}

}  // namespace muster::cli
