#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "cli/odds_output.h"
#include "cli/odds_text.h"
#include "engine/json.h"
#include "odds/count.h"
#include "odds/reducer.h"

namespace muster::cli {
namespace {

constexpr size_t bytes_a_write = 1 << 16;
constexpr int chart_places = 2;

void write_if_full(std::ostream& out, std::string& text) {
  if (text.size() < bytes_a_write) return;
  out << text;
  text.clear();
}

void foresee_writing(const odds::Distribution& odds, uint64_t work_each, const odds::Budget& budget,
                     const Span& place) {
  double work = 0;
  // Fractions with many different denominators have a mean with very many digits.
  double fraction_words = 0;
  for (const odds::Outcome& outcome : odds.outcomes) {
    work += static_cast<double>(work_each + 10 * outcome.value.bytes());
    if (outcome.value.is_number() && !outcome.value.is_small()) {
      fraction_words += outcome.value.rational().get_den() > 1000 ? 0.02 : 0;
      work += 1000 + 20 * fraction_words;
    }
  }
  budget.foresee(work, 0, place);
}

// Close enough to round to any places that are shown, and exactly 0 or 1 only if the chance is.
Rational near_chance(const Integer& ways, const Integer& total) {
  constexpr long scale = 1'000'000'000;
  Integer units;
  Integer rest = ways * scale;
  mpz_tdiv_qr(units.get_mpz_t(), rest.get_mpz_t(), rest.get_mpz_t(), total.get_mpz_t());
  return Rational(2 * units + sgn(rest)) / (2 * scale);
}

// "12.2446 (15869/1296)"
std::string mean_text(const Rational& mean) {
  constexpr unsigned long largest_shown = 1'000'000;
  const bool adds_nothing = mean.get_den() == 1 || mean.get_den() > largest_shown;
  return short_decimal(mean) + (adds_nothing ? "" : " (" + mean.get_str() + ")");
}

std::string square_root_text(const Rational& number) {
  constexpr long scale = 1'000'000;
  return short_decimal(Rational(sqrt(Integer(number * scale * scale))) / scale);
}

void write_summary(std::ostream& out, const odds::Distribution& odds, const std::optional<Rational>& mean) {
  std::vector<std::vector<std::string>> lines;
  if (mean) {
    lines.push_back({"Mean", mean_text(*mean)});
    lines.push_back({"Spread", square_root_text(odds.variance().value_or(0)) + " (standard deviation)"});
  }
  for (const auto& [name, tally] : odds.tallies) lines.push_back({"Mean " + name, mean_text(tally)});
  if (!lines.empty()) out << '\n';
  write_columns(out, lines, "ll");
}

}  // namespace

void write_odds_chart(std::ostream& out, const odds::Distribution& odds, const odds::Budget& budget,
                      const Span& place) {
  constexpr unsigned long largest_exact_total = 100'000'000;
  constexpr double bytes_a_line = 500;
  foresee_writing(odds, 6000 + 20 * odds::words_in(odds.total), budget, place);
  budget.foresee(0, bytes_a_line * static_cast<double>(odds.outcomes.size()), place);
  const std::optional<Rational> mean = odds.mean();
  const std::vector<Band> bands = bands_of(odds, mean.has_value());
  const Integer& most = std::ranges::max_element(bands, {}, &Band::ways)->ways;
  const bool is_exact = odds.total <= largest_exact_total;
  std::vector<std::vector<std::string>> rows = {{"Result", is_exact ? "Exactly" : "", "Chance", "At least"}};
  Integer rest = odds.total;
  for (const Band& band : bands) {
    rows.push_back({band.label, is_exact ? Rational(Rational(band.ways) / odds.total).get_str() : "",
                    percent_text(near_chance(band.ways, odds.total), chart_places),
                    percent_text(near_chance(rest, odds.total), chart_places),
                    bar_of(approximate(band.ways, most))});
    rest -= band.ways;
  }
  write_columns(out, rows, mean ? "rrrrl" : "lrrrl");
  write_summary(out, odds, mean);
}

void write_odds_json(std::ostream& out, const odds::Distribution& odds, const odds::Budget& budget,
                     const Span& place) {
  foresee_writing(odds, odds::Reducer(odds.total).work_each(), budget, place);
  engine::write_odds_json(odds, [&](std::string_view text) { out << text; });
}

void write_odds_csv(std::ostream& out, const odds::Distribution& odds, const odds::Budget& budget,
                    const Span& place) {
  odds::Reducer reducer(odds.total);
  foresee_writing(odds, reducer.work_each(), budget, place);
  std::string text = "value,p,decimal,at_least\n";
  Integer rest = odds.total;
  for (const odds::Outcome& outcome : odds.outcomes) {
    text += csv_of(outcome.value) + ',';
    reducer.append(text, outcome.weight);
    fmt::format_to(std::back_inserter(text), ",{},{}\n",
                   approximate(reducer.numerator(), reducer.denominator()), approximate(rest, odds.total));
    rest -= outcome.weight;
    write_if_full(out, text);
  }
  out << text;
}

}  // namespace muster::cli
