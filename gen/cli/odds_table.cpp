#include <fmt/format.h>

#include <array>

#include "base/strings.h"
#include "base/utf8.h"
#include "cli/json_text.h"
#include "cli/odds_output.h"
#include "cli/odds_text.h"

namespace muster::cli {
namespace {

using Show = game::OddsTable::Show;

std::string_view show_name(Show show) {
  static constexpr std::array<std::string_view, 4> names = {"mean", "chance", "outcomes", "at_least"};
  return names[static_cast<size_t>(show)];
}

std::string column_heading(const check::OddsGrid& grid, const lang::Value& value) {
  return value.is_none() ? std::string(show_name(grid.show)) : heading_of(grid.columns, value);
}

std::string axis_json(const check::OddsGrid::Axis& axis) {
  return fmt::format(R"({{"name": {}, "values": {}}})", axis.name.empty() ? "null" : json_string(axis.name),
                     json_of(axis.values));
}

template <typename Write>
std::string cells_json(const check::OddsGrid& grid, Write write) {
  std::vector<std::string> rows;
  for (const std::vector<Rational>& row : grid.cells) {
    std::vector<std::string> cells;
    for (const Rational& cell : row) cells.push_back(write(cell));
    rows.push_back("\n  [" + join(cells, ", ") + "]");
  }
  return "[" + join(rows, ",") + "\n ]";
}

std::string caption_of(const game::OddsTable& table, const check::OddsGrid& grid) {
  const std::string what = grid.show == Show::outcomes   ? "The chance of each result"
                           : grid.show == Show::at_least ? "The chance of at least each result"
                           : grid.show == Show::chance   ? "The chance"
                           : table.tally                 ? "Mean " + table.tally.id
                                                         : "The mean";
  return grid.columns.name.empty() ? what : fmt::format("{}, with {} across", what, grid.columns.name);
}

}  // namespace

std::string figure_text(const Rational& figure, bool is_chance, std::optional<int> places) {
  return is_chance ? percent_text(figure, places.value_or(1)) : decimal_text(figure, places.value_or(2));
}

std::string heading_of(const check::OddsGrid::Axis& axis, const lang::Value& value) {
  if (value.is_none()) return "";
  if (axis.modifiers.empty()) return label_of(value);
  std::vector<std::string> ids;
  for (const lang::Value& id : value.items()) ids.push_back(label_of(id));
  return ids.empty() ? "none" : join(ids, " + ");
}

void write_chart(std::ostream& out, const game::OddsTable& table, const check::OddsGrid& grid) {
  out << printable(table.name()) << '\n' << caption_of(table, grid) << "\n\n";
  std::vector<std::vector<std::string>> lines = {{grid.rows.name}};
  for (const lang::Value& value : grid.columns.values) lines[0].push_back(column_heading(grid, value));
  for (size_t row = 0; row < grid.cells.size(); ++row) {
    lines.push_back({heading_of(grid.rows, grid.rows.values[row])});
    for (const Rational& cell : grid.cells[row])
      lines.back().push_back(figure_text(cell, grid.show != Show::mean, table.places));
  }
  write_columns(out, lines, grid.rows.values[0].is_number() ? "r" : "l");
}

void write_json(std::ostream& out, const game::OddsTable& table, const check::OddsGrid& grid) {
  out << "{\"id\": " << json_string(table.id) << ", \"title\": " << json_string(table.name())
      << ", \"show\": " << json_string(show_name(grid.show)) << ",\n \"rows\": " << axis_json(grid.rows)
      << ",\n \"columns\": " << axis_json(grid.columns) << ",\n \"cells\": "
      << cells_json(grid, [](const Rational& cell) { return '"' + cell.get_str() + '"'; })
      << ",\n \"decimals\": "
      << cells_json(grid, [](const Rational& cell) { return fmt::format("{}", approximate(cell)); }) << "}\n";
}

void write_csv(std::ostream& out, const check::OddsGrid& grid) {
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
