// A table's cells, shaped and measured at one size of text.
#pragma once

#include "layout/table_columns.h"
#include "text/paragraph.h"

namespace muster::layout {

struct ShapedCell {
  const doc::Cell* source = nullptr;
  size_t column = 0, columns = 1;
  std::optional<text::Paragraph> text;
};
using ShapedRow = std::vector<ShapedCell>;

struct ShapedTable {
  ShapedTable(const doc::Table& table, const Setting& surroundings);

  // Its style, ink and alignment, at the table's whole width.
  // Added before words that follow a column of figures, so that "4" and "B" do not read as "4 B".
  Length lead_of(size_t column) const;
  Setting setting_for(const ShapedCell& cell, bool in_header) const;
  // With its padding, which is halved for all but the natural width.
  Widths widths() const;
  Length side_padding() const { return setting.theme().measures.cell_padding * 1.3 * setting.scale; }

  const doc::Table* source;
  Setting setting;
  const Style* header_style;
  std::vector<ShapedRow> header, rows;
  std::vector<ColumnNeeds> columns;
};

// The same table with only its key columns and those from `begin` to `end`.
doc::Table part_of_table(const doc::Table& table, size_t begin, size_t end);

}  // namespace muster::layout
