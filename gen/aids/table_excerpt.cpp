#include "aids/table_excerpt.h"

#include <algorithm>

#include "aids/exhibits.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

using Readings = std::vector<ExampleStep::Reading>;

// The places that were read, and as many of those about the first as make up `wanted`.
std::set<size_t> places_about(const Readings& readings, size_t ExampleStep::Reading::*place, size_t count,
                              size_t wanted) {
  wanted = std::min(wanted, count);
  const size_t centre = readings[0].*place;
  const size_t first = std::min(centre - std::min(centre, wanted / 2), count - wanted);
  std::set<size_t> places;
  for (size_t i = 0; i < wanted; ++i) places.insert(first + i);
  for (const ExampleStep::Reading& reading : readings) places.insert(reading.*place);
  return places;
}

std::set<size_t> excerpt_columns(const game::Table& table, const Readings& readings) {
  constexpr size_t most_columns = 5;
  const size_t count = table.cells[0].size();
  std::set<size_t> columns = places_about(readings, &ExampleStep::Reading::column, count,
                                          table.rule.is_two_way() ? most_columns : count);
  std::erase_if(columns, [&](size_t column) { return column < table.hidden.size() && table.hidden[column]; });
  return columns;
}

doc::Row excerpt_header(Composer& composer, const game::Table& table, const std::set<size_t>& columns) {
  const lang::Table& rule = table.rule;
  const auto heading = [&](size_t index, const std::string& otherwise) {
    return index < table.headings.size() ? composer.text(table.headings[index]) : doc::Text(otherwise);
  };
  doc::Row header = {{heading(0, rule.roll.empty() ? "" : composer.words().roll)}};
  for (const size_t column : columns) {
    header.push_back({rule.is_two_way()     ? doc::Text(readable(rule.columns[column].text))
                      : rule.fields.empty() ? heading(1, composer.words().result)
                                            : heading(column + 1, title_from_id(rule.fields[column]))});
  }
  return header;
}

doc::Text excerpt_cell(Composer& composer, const game::Table& table, size_t row, size_t column) {
  const lang::Cell& cell = table.rule.rows[row].cells[column];
  const std::string rolled = dice_notation(cell.roll);
  const std::string words = !cell.value.is_none() ? composer.value(cell.value, table.cells[row][column].typed)
                            : rolled.empty()      ? composer.words().roll
                                                  : rolled;
  composer.spend(cell_cost + words.size(), cell.span);
  return {words, cell.span};
}

}  // namespace

doc::Table table_excerpt(Composer& composer, const Readings& readings) {
  constexpr size_t rows_shown = 3;
  const game::Table& table = *readings[0].table;
  const std::set<size_t> columns = excerpt_columns(table, readings);
  doc::Table excerpt{.columns = std::vector<doc::Column>(columns.size() + 1, {doc::Align::centre, 1}),
                     .header = {excerpt_header(composer, table, columns)},
                     .span = table.span};
  // The mark is a dark ground and bold type, so that it survives a grey printer.
  const auto marked = [&](doc::Text text, bool is_read) {
    return is_read ? doc::Cell{.text = std::move(text), .fill = composer.accent(), .bold = true}
                   : doc::Cell{.text = std::move(text), .ink = composer.colours().muted};
  };
  for (const ExampleStep::Reading& reading : readings) {
    const auto column = columns.find(reading.column);
    if (!table.rule.is_two_way() || column == columns.end()) continue;
    doc::Cell& head = excerpt.header[0][1 + std::distance(columns.begin(), column)];
    head = marked(std::move(head.text), true);
  }
  for (const size_t row :
       places_about(readings, &ExampleStep::Reading::row, table.cells.size(), rows_shown)) {
    const auto is_read = [&](std::optional<size_t> column) {
      return std::ranges::any_of(readings, [&](const ExampleStep::Reading& reading) {
        return reading.row == row && (!column || !table.rule.is_two_way() || reading.column == *column);
      });
    };
    doc::Row& cells = excerpt.rows.emplace_back();
    cells.push_back(marked(readable(table.rule.rows[row].key.text), is_read(std::nullopt)));
    for (const size_t column : columns)
      cells.push_back(marked(excerpt_cell(composer, table, row, column), is_read(column)));
  }
  return excerpt;
}

}  // namespace muster::aids
