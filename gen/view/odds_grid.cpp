#include "view/odds_grid.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::view {
namespace {

using lang::Value;
using Show = game::OddsTable::Show;

constexpr size_t most_cells = 10'000;

void check_cell_count(size_t cells, const game::OddsTable& table) {
  if (cells <= most_cells) return;
  throw Error(Code::limit, table.span, fmt::format("'{}' is over the limit of 10,000 cells", table.id),
              "use fewer rows or columns, as in 5..45 by 5");
}

std::optional<OddsGrid::Axis> axis_of(View& view, const SourceText& text) {
  if (text.empty()) return OddsGrid::Axis();
  const auto axis = view.compile_axis(text);
  if (!axis) return std::nullopt;
  std::vector<Value> values;
  if (axis->has_values()) values = view.values_along(*axis, most_cells);
  if (values.empty())
    throw Error(Code::type, text.span(), "this axis has no values", R"(write it like "range in 5..45 by 5")");
  return OddsGrid::Axis{axis->name, axis->modifiers != nullptr ? axis->modifiers->id : "", std::move(values)};
}

Show natural_form(const game::OddsTable& table, const odds::Distribution& first) {
  if (table.tally) return Show::mean;
  if (first.is_boolean()) return Show::chance;
  return table.columns.values.empty() ? Show::outcomes : Show::mean;
}

void fill_outcomes(OddsGrid& grid, const std::vector<odds::Distribution>& rows,
                   const std::vector<Value>& order, const game::OddsTable& table) {
  // True and 1 are one outcome when some rows give booleans and others numbers.
  const bool all_boolean = std::ranges::all_of(rows, &odds::Distribution::is_boolean);
  const auto plain = [&](const Value& value) {
    return value.is_boolean() && !all_boolean ? Value::number(value.rational()) : value;
  };
  std::map<Value, size_t> column_of;
  for (const odds::Distribution& row : rows) {
    for (const odds::Outcome& outcome : row.outcomes) column_of[plain(outcome.value)];
    check_cell_count(rows.size() * column_of.size(), table);
  }
  std::vector<Value>& outcomes = grid.columns.values;
  outcomes.clear();
  for (const auto& entry : column_of) outcomes.push_back(entry.first);
  odds::sort_values(outcomes, order);
  for (size_t i = 0; i < outcomes.size(); ++i) column_of[outcomes[i]] = i;
  grid.ordered = !order.empty();
  for (const odds::Distribution& row : rows) {
    std::vector<Rational>& cells = grid.cells.emplace_back(outcomes.size());
    for (const odds::Outcome& outcome : row.outcomes)
      cells[column_of[plain(outcome.value)]] = row.chance(outcome);
    for (size_t i = cells.size() - 1; grid.show == Show::at_least && i > 0; --i) cells[i - 1] += cells[i];
  }
}

Scope arguments_at(const OddsGrid& grid, const Value& row, const Value& column) {
  Scope scope;
  if (!row.is_none()) scope.push_back({grid.rows.name, row});
  if (!column.is_none()) scope.push_back({grid.columns.name, column});
  return scope;
}

// A cell that cannot reach the tally counts none of it, but some cell must.
void fill_figures(OddsGrid& grid, const std::vector<odds::Distribution>& all, const game::OddsTable& table) {
  const bool tallied =
      std::ranges::any_of(all, [&](const auto& odds) { return odds.tallies.contains(table.tally.id); });
  for (size_t i = 0; i < all.size(); ++i) {
    if (i % grid.columns.values.size() == 0) grid.cells.emplace_back();
    grid.cells.back().push_back(grid.show == Show::chance ? chance_of_true(all[i], table.of.span())
                                : tallied && !all[i].tallies.contains(table.tally.id)
                                    ? Rational(0)
                                    : mean_of(all[i], table.tally, table.of.span()));
  }
}

void fill_confidence(OddsGrid& grid, const std::vector<odds::Distribution>& all,
                     const game::OddsTable& table) {
  auto odds = all.begin();
  for (const std::vector<Rational>& row : grid.cells) {
    std::vector<odds::Confidence>& confidence = grid.confidence.emplace_back();
    for (const Rational& cell : row) {
      confidence.push_back(grid.show != Show::mean ? odds::confidence_in_chance(cell, odds->total.get_ui())
                           : table.tally           ? odds::confidence_in_tally(*odds++, table.tally.id)
                                         : odds::confidence_in_mean(*odds++).value_or(odds::Confidence()));
    }
  }
}

odds::Distribution odds_of_cell(View& view, const Question& question, const Scope& scope,
                                const OddsGrid& grid) {
  if (grid.sampling) return view.estimate(question, values_of(scope), *grid.sampling);
  try {
    return view.solve(question, values_of(scope));
  } catch (odds::TooLarge& refusal) {
    refusal.diagnostic.hint.text.insert(0, "give the table `estimate = true`; or ");
    throw;
  }
}

std::optional<OddsGrid> compute_grid(View& view, const game::OddsTable& table,
                                     const std::optional<odds::Sampling>& sampling) {
  const auto rows = axis_of(view, table.rows.values);
  const auto columns = axis_of(view, table.columns.values);
  if (!rows || !columns) return std::nullopt;
  if (!rows->name.empty() && rows->name == columns->name) {
    throw Error(Code::duplicate, table.columns.values.span(),
                fmt::format("both axes are called '{}'", rows->name), "rename one");
  }
  check_cell_count(rows->values.size() * columns->values.size(), table);
  OddsGrid grid{.rows = *rows, .columns = *columns, .sampling = sampling};
  const auto question =
      view.compile(table.of, names_of(arguments_at(grid, rows->values[0], columns->values[0])));
  if (!question) return std::nullopt;
  std::vector<odds::Distribution> all;
  size_t outcomes = 0;
  for (const Value& row : rows->values) {
    for (const Value& column : columns->values) {
      all.push_back(odds_of_cell(view, *question, arguments_at(grid, row, column), grid));
      constexpr double bytes_an_outcome = 48;
      outcomes += all.back().outcomes.size() * (1 + mpz_size(all.back().total.get_mpz_t()) / 6);
      view.allowance().budget().foresee(0, bytes_an_outcome * outcomes, table.span);
    }
  }
  grid.show = table.show.value_or(natural_form(table, all.front()));
  if (game::is_by_outcome(grid.show)) {
    fill_outcomes(grid, all, view.order_of(*question), table);
  } else {
    fill_figures(grid, all, table);
  }
  if (sampling) fill_confidence(grid, all, table);
  return grid;
}

// What only a page can show, such as an icon, stands as its name.
std::string placeholder_text(View& view, const SourceText& typed, const Scope& scope) {
  using Kind = Placeholder::Kind;
  const Placeholder placeholder = view.placeholder(typed);
  const Kind kind = placeholder.kind;
  const SourceText& steps = placeholder.argument;
  if (kind == Kind::value) {
    const std::optional<Value> value = view.value_of(steps, scope);
    return value ? heading_of({}, *value) : "";
  }
  if (kind != Kind::percent && kind != Kind::mean) return steps.text();
  const auto figure = view.ask(steps.span(), [&](View& asked) -> std::optional<std::string> {
    const auto odds = asked.odds_of(steps, scope);
    if (!odds) return std::nullopt;
    return kind == Kind::percent ? percent_text(chance_of_true(*odds, steps.span()), 0)
                                 : short_decimal(mean_of(*odds, {}, steps.span()), 2);
  });
  return figure.value_or("");
}

std::string label_text(View& view, const game::Prose& label, const Scope& scope) {
  std::string text;
  label.markup().walk([&](const input::Markup& node) {
    if (node.kind == input::Markup::Kind::text) text += node.source.text();
    if (node.kind == input::Markup::Kind::placeholder) text += placeholder_text(view, node.source, scope);
  });
  return printable(text);
}

}  // namespace

std::string_view name_of(Show show) {
  return game::kinds::odds.keys->find("show")->choices[static_cast<size_t>(show)].front();
}

std::string heading_of(const OddsGrid::Axis& axis, const lang::Value& value) {
  if (value.is_none()) return "";
  if (value.is_record() && value.field_names()->is_titled) return lang::label_of(*value.field("title"));
  if (axis.modifiers.empty()) return lang::label_of(value);
  std::vector<std::string> ids;
  for (const lang::Value& id : value.items()) ids.push_back(lang::label_of(id));
  return ids.empty() ? "none" : join(ids, " + ");
}

std::vector<std::string> labels_of(View& view, const OddsGrid::Axis& axis, const game::Prose& label) {
  std::vector<std::string> labels;
  for (const Value& value : axis.values) {
    labels.push_back(label.empty() || value.is_none()
                         ? heading_of(axis, value)
                         : label_text(view, label, {{axis.name.empty() ? "outcome" : axis.name, value}}));
  }
  return labels;
}

std::optional<OddsGrid> work_out_grid(View& view, const game::OddsTable& table,
                                      std::optional<odds::Sampling> sampling) {
  if (table.broken) return std::nullopt;
  if (!sampling && table.estimate) sampling = odds::Sampling{.runs = static_cast<uint64_t>(table.runs)};
  return view.ask(table.of.span(), [&](View& asked) { return compute_grid(asked, table, sampling); });
}

// A chance is judged at its least sure, so that one which never came does not seem known to many places.
int places_of_estimate(const OddsGrid& grid, std::optional<int> wanted) {
  constexpr int most_unasked = 2;
  double margin = 0;
  for (const std::vector<odds::Confidence>& row : grid.confidence) {
    for (const odds::Confidence& cell : row) margin = std::max(margin, cell.margin());
  }
  if (grid.show != Show::mean && grid.sampling)
    margin = 100 * odds::confidence_in_chance(Rational(1, 2), grid.sampling->runs).margin();
  return std::min(odds::places_within(margin), wanted.value_or(most_unasked));
}

std::string estimate_text(const Rational& figure, bool is_chance, int places) {
  if (!is_chance) return "≈" + decimal_text(figure, places);
  const Rational slight(1, 1'000'000'000'000L);
  const std::string text = percent_text(std::clamp(figure, slight, Rational(1 - slight)), places);
  return is_digit(text[0]) ? "≈" + text : text;
}

std::string runs_text(uint64_t runs) {
  std::string digits = std::to_string(runs);
  for (size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

Rational chance_of_true(const odds::Distribution& odds, const Span& place) {
  if (odds.is_boolean()) return odds.chance_of(Value::boolean(true));
  throw Error(Code::type, place,
              fmt::format("a chance needs something true or false, and this can be {}",
                          lang::brief_text(odds.outcomes.back().value)),
              "compare it with something, as in hits >= 1");
}

Rational mean_of(const odds::Distribution& odds, const game::Name& tally, const Span& place) {
  if (tally) {
    if (const auto found = odds.tallies.find(tally.id); found != odds.tallies.end()) return found->second;
    std::vector<std::string> names;
    for (const auto& entry : odds.tallies) names.push_back(entry.first);
    throw Error(Code::unknown_name, tally.span, fmt::format("these steps keep no tally '{}'", tally.id),
                names.empty() ? fmt::format("add the step: tally {}", tally.id)
                              : "they keep " + join_words(names, "and"));
  }
  if (odds.is_boolean()) return chance_of_true(odds, place);
  if (const auto mean = odds.mean()) return *mean;
  throw Error(Code::type, place,
              fmt::format("only numbers have a mean, and this can be {}",
                          lang::brief_text(odds.outcomes.back().value)),
              "pick one field, as in result.dead, or ask for a chance");
}

}  // namespace muster::view
