#include "layout/table_cells.h"

#include <algorithm>
#include <utility>

#include "layout/blocks.h"
#include "layout/prose.h"

namespace muster::layout {
namespace {

constexpr size_t widest_span = 1'000;

size_t span_of(const doc::Cell& cell) { return std::clamp<size_t>(cell.columns, 1, widest_span); }

// A cell that spans columns widens them equally, where together they are too narrow for it. If some of them
// ask to stretch, it widens only those.
void spread_over(std::vector<ColumnNeeds>& columns, const ShapedCell& cell, const Widths& widths) {
  const std::span spanned = std::span(columns).subspan(cell.column, cell.columns);
  const auto stretches = [](const ColumnNeeds& needs) { return needs.column.stretch > 0; };
  const auto stretching = static_cast<size_t>(std::ranges::count_if(spanned, stretches));
  const auto sharers = static_cast<double>(stretching > 0 ? stretching : spanned.size());
  for (Length Widths::*kind : {&Widths::least, &Widths::comfortable, &Widths::natural}) {
    Length lacking = widths.*kind;
    for (const ColumnNeeds& needs : spanned) lacking -= needs.body.*kind;
    for (ColumnNeeds& needs : spanned) {
      if (lacking > 0_pt && (stretching == 0 || stretches(needs))) needs.body.*kind += lacking / sharers;
    }
  }
}

void shape_rows(ShapedTable& table, bool in_header,
                std::vector<std::pair<const ShapedCell*, Widths>>& spanning) {
  const std::vector<doc::Row>& source = in_header ? table.source->header : table.source->rows;
  std::vector<ShapedRow>& rows = in_header ? table.header : table.rows;
  rows.reserve(source.size());
  for (const doc::Row& cells : source) {
    ShapedRow& row = rows.emplace_back();
    row.reserve(cells.size());
    size_t column = 0;
    for (const doc::Cell& cell : cells) {
      ShapedCell& shaped = row.emplace_back(ShapedCell{&cell, column, span_of(cell)});
      column += shaped.columns;
      if (table.columns.size() < column) table.columns.resize(column);
      const Setting setting = table.setting_for(shaped, in_header);
      Widths widths = widths_of(cell.blocks, setting);
      if (!cell.text.empty())
        widths.include(widths_of(shaped.text.emplace(shape_text(cell.text, setting)), setting));
      ColumnNeeds& needs = table.columns[shaped.column];
      if (in_header && shaped.columns == 1) needs.heading = std::max(needs.heading, widths.natural);
      if (in_header) widths = {widths.least, widths.least, widths.least};
      if (shaped.columns == 1) {
        needs.body.include(widths);
      } else {
        spanning.emplace_back(&shaped, widths);
      }
    }
  }
}

std::vector<doc::Row> part_of_rows(const std::vector<doc::Row>& rows, size_t keys, size_t begin, size_t end) {
  std::vector<doc::Row> parts;
  for (const doc::Row& row : rows) {
    doc::Row& part = parts.emplace_back();
    size_t column = 0;
    for (const doc::Cell& cell : row) {
      const size_t first = std::exchange(column, column + span_of(cell));
      const auto overlap = [&](size_t from, size_t to) {
        return std::max(std::min(column, to), std::max(first, from)) - std::max(first, from);
      };
      if (const size_t kept = overlap(0, keys) + overlap(begin, end)) part.emplace_back(cell).columns = kept;
      if (column >= end) break;
    }
  }
  return parts;
}

}  // namespace

ShapedTable::ShapedTable(const doc::Table& table, const Setting& surroundings)
    : source(&table),
      setting(surroundings.styled("table")),
      header_style(&surroundings.theme().style("table_head")) {
  // On a card, a table shrinks with the rest of the text.
  if (!setting.splits_word) setting.floor = std::max(setting.floor, theme::smallest_table_text);
  std::vector<std::pair<const ShapedCell*, Widths>> spanning;
  shape_rows(*this, true, spanning);
  shape_rows(*this, false, spanning);
  for (size_t n = 0; n < columns.size(); ++n) {
    if (n < table.columns.size()) columns[n].column = table.columns[n];
    const Length least =
        std::max(std::min(columns[n].column.min_width, setting.width), setting.text_size() * 0.6);
    columns[n].body.include({least, least, least});
    columns[n].body = columns[n].body.plus(lead_of(n));
    columns[n].heading += lead_of(n);
  }
  for (const auto& [cell, widths] : spanning) spread_over(columns, *cell, widths);
}

Length ShapedTable::lead_of(size_t column) const {
  const std::vector<doc::Column>& given = source->columns;
  const bool follows_figures = column > 0 && column < given.size() && given[column].align == Align::left &&
                               given[column - 1].align == Align::right;
  return follows_figures && !source->grid ? setting.text_size() * 0.8 : 0_pt;
}

Setting ShapedTable::setting_for(const ShapedCell& cell, bool in_header) const {
  const doc::Cell& given = *cell.source;
  Setting own = setting;
  if (in_header) own.style = header_style;
  own.align = given.align.value_or(cell.column < source->columns.size() ? source->columns[cell.column].align
                                                                        : Align::left);
  own.bold = given.bold;
  const bool is_filled = given.fill && own.theme().fills;
  if (given.ink && (is_filled || page::lightness(*given.ink) < 0.7)) {
    own.ink = given.ink;
  } else if (is_filled) {
    own.ink = page::legible_on(*given.fill, own.theme().colours.ink);
  }
  return own;
}

Widths ShapedTable::widths() const {
  const Length padding = side_padding() * static_cast<double>(columns.size());
  Widths total = total_of(columns).plus(padding);
  total.natural += padding;
  return total;
}

doc::Table part_of_table(const doc::Table& table, size_t begin, size_t end) {
  const size_t keys = std::min(table.key_columns, begin);
  doc::Table part{.header = part_of_rows(table.header, keys, begin, end),
                  .rows = part_of_rows(table.rows, keys, begin, end),
                  .min_row_height = table.min_row_height,
                  .grid = table.grid};
  for (size_t n = 0; n < std::min(end, table.columns.size()); ++n) {
    if (n < keys || n >= begin) part.columns.push_back(table.columns[n]);
  }
  return part;
}

}  // namespace muster::layout
