#include <fmt/format.h>

#include "base/strings.h"
#include "base/utf8.h"
#include "cli/odds_output.h"
#include "cli/odds_text.h"

namespace muster::cli {
namespace {

using Show = game::OddsTable::Show;

std::string column_heading(const view::OddsGrid& grid, const lang::Value& value) {
  return value.is_none() ? std::string(view::name_of(grid.show)) : heading_of(grid.columns, value);
}

std::string caption_of(const engine::OddsTable& table) {
  const view::OddsGrid& grid = table.grid;
  const std::string what = grid.show == Show::outcomes   ? "The chance of each result"
                           : grid.show == Show::at_least ? "The chance of at least each result"
                           : grid.show == Show::chance   ? "The chance"
                           : !table.tally.empty()        ? "Mean " + table.tally
                                                         : "The mean";
  return grid.columns.name.empty() ? what : fmt::format("{}, with {} across", what, grid.columns.name);
}

}  // namespace

std::string figure_text(const Rational& figure, bool is_chance, std::optional<int> places) {
  return is_chance ? percent_text(figure, places.value_or(1)) : decimal_text(figure, places.value_or(2));
}

void write_table_chart(std::ostream& out, const engine::OddsTable& table) {
  const view::OddsGrid& grid = table.grid;
  out << printable(table.title) << '\n' << caption_of(table) << "\n\n";
  const bool is_chance = grid.show != Show::mean;
  const int places = view::places_of_estimate(grid, table.places);
  std::vector<std::vector<std::string>> lines = {{grid.rows.name}};
  for (const std::string& label : table.column_labels)
    lines[0].push_back(grid.columns.values[0].is_none() ? std::string(view::name_of(grid.show)) : label);
  for (size_t row = 0; row < grid.cells.size(); ++row) {
    lines.push_back({table.row_labels[row]});
    for (const Rational& cell : grid.cells[row])
      lines.back().push_back(grid.sampling ? view::estimate_text(cell, is_chance, places)
                                           : figure_text(cell, is_chance, table.places));
  }
  write_columns(out, lines, grid.rows.values[0].is_number() ? "r" : "l");
  if (grid.sampling) out << '\n' << sampling_text(*grid.sampling) << '\n';
}

void write_table_csv(std::ostream& out, const view::OddsGrid& grid) {
  const auto heading = [](const lang::Value& value, const std::string& text) {
    return csv_of(value.is_numeric() ? value : lang::Value::text(text));
  };
  out << grid.rows.name;
  for (const lang::Value& value : grid.columns.values)
    out << ',' << heading(value, column_heading(grid, value));
  for (size_t row = 0; row < grid.cells.size(); ++row) {
    out << '\n' << heading(grid.rows.values[row], heading_of(grid.rows, grid.rows.values[row]));
    for (const Rational& cell : grid.cells[row]) out << fmt::format(",{}", approximate(cell));
  }
  out << '\n';
}

}  // namespace muster::cli
