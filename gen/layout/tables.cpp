// Fits a table to the page, and sets its rows.
#include <algorithm>
#include <utility>

#include "layout/blocks.h"
#include "layout/prose.h"
#include "layout/table_cells.h"

namespace muster::layout {
namespace {

// A table up to this share of a column is never split.
constexpr double share_kept_whole = 0.36;

class RowSetter {
 public:
  explicit RowSetter(const ShapedTable& table)
      : table_(table), setting_(table.setting), theme_(setting_.theme()) {
    const auto count = static_cast<double>(table.columns.size());
    const Length spare = setting_.width - total_of(table.columns).comfortable;
    padding_ = std::clamp(spare / count / 2, table.side_padding() / 2, table.side_padding());
    edges_.emplace_back();
    for (const Length width :
         share_width(table.columns, std::max(setting_.width - padding_ * 2 * count, 1_pt))) {
      edges_.push_back(edges_.back() + width + padding_ * 2);
    }
  }

  Slices set_all() const {
    Slices slices;
    for (const ShapedRow& row : table_.header)
      slices.push_back(set_row(row, true, &row == &table_.header.back(), slices.empty()));
    std::shared_ptr<const Slice> header;
    if (!slices.empty()) {
      Slice whole = stacked(std::move(slices));
      whole.keep_with_next = !table_.rows.empty();
      header = std::make_shared<const Slice>(whole);
      slices = {std::move(whole)};
    }
    const size_t count = table_.rows.size();
    for (size_t n = 0; n < count; ++n) {
      Slice row = set_row(table_.rows[n], false, n % 2 == 0, slices.empty());
      row.header = header;
      row.keep_with_next = n + 1 < count && (n == 0 || n + 2 == count ||
                                             std::ranges::binary_search(table_.source->heading_rows, n));
      slices.push_back(std::move(row));
    }
    return slices;
  }

 private:
  Rect box_of(const ShapedCell& cell, Length height) const {
    const Length width = edges_[cell.column + cell.columns] - edges_[cell.column];
    return {setting_.from_start(edges_[cell.column], width), {}, width, height};
  }

  Slice set_cell(const ShapedCell& cell, bool in_header,
                 const std::shared_ptr<const page::Element>& row) const {
    Setting own = table_.setting_for(cell, in_header)
                      .narrowed(box_of(cell, {}).width - padding_ * 2 - table_.lead_of(cell.column));
    own.element = std::make_shared<const page::Element>(
        page::Element{in_header ? page::Role::header_cell : page::Role::cell, 0, row,
                      static_cast<uint32_t>(cell.column), static_cast<uint32_t>(cell.columns)});
    Slices slices = cell.text ? set_lines(*cell.text, own) : Slices();
    append(slices, set_blocks(cell.source->blocks, own));
    return stacked(std::move(slices));
  }

  // `marked` is the last row of the header, or every other row of the body.
  Slice set_row(const ShapedRow& row, bool in_header, bool marked, bool is_first) const {
    const Length line = setting_.text_size() * setting_.style->line_height;
    const Length padding = theme_.measures.cell_padding * 0.9 * setting_.scale + setting_.air / 2;
    Slices cells;
    cells.reserve(row.size());
    Length tallest = line;
    bool has_blocks = false;
    const auto element = setting_.within(page::Role::row).element;
    for (const ShapedCell& cell : row) {
      tallest = std::max(tallest, cells.emplace_back(set_cell(cell, in_header, element)).height);
      has_blocks = has_blocks || !cell.source->blocks.empty();
    }
    const Length least = in_header ? 0_pt : table_.source->min_row_height;
    Slice slice{.height = std::max(tallest + padding * (in_header && !marked ? 1 : 2), least)};
    slice.items.reserve(row.size() + 2);
    paint_ground(row, !in_header && marked, slice);
    for (size_t n = 0; n < row.size(); ++n) {
      // Wrapped text hangs from the top of its row, and headings stand on the bottom of theirs.
      const Length spare = tallest - cells[n].height;
      const Length drop = in_header ? spare : !has_blocks && tallest > line * 1.8 ? 0_pt : spare / 2;
      page::move_items(cells[n].items,
                       {box_of(row[n], {}).x + padding_ +
                            (setting_.context->right_to_left ? 0_pt : table_.lead_of(row[n].column)),
                        (slice.height - tallest) / 2 + drop});
      std::move(cells[n].items.begin(), cells[n].items.end(), std::back_inserter(slice.items));
    }
    draw_rules(row, in_header, marked, is_first, slice);
    return slice;
  }

  void paint_ground(const ShapedRow& row, bool striped, Slice& slice) const {
    if (!theme_.fills) return;
    if (striped && is_striped())
      slice.items.emplace_back(filled({{}, {}, setting_.width, slice.height}, theme_.colours.tint));
    for (const ShapedCell& cell : row) {
      if (cell.source->fill) slice.items.emplace_back(filled(box_of(cell, slice.height), *cell.source->fill));
    }
  }

  // Stripes would muddle a table whose own fills mean something.
  bool is_striped() const {
    if (!striped_) {
      const auto has_fill = [](const doc::Row& row) {
        return std::any_of(row.begin(), row.end(),
                           [](const doc::Cell& cell) { return cell.fill.has_value(); });
      };
      const auto& rows = table_.source->rows;
      striped_ = theme_.measures.striped_tables && theme_.fills && !table_.source->grid &&
                 std::none_of(rows.begin(), rows.end(), has_fill);
    }
    return *striped_;
  }

  void draw_rules(const ShapedRow& row, bool in_header, bool marked, bool is_first, Slice& slice) const {
    const bool grid = table_.source->grid;
    const Length thickness = grid ? std::max(theme_.measures.table_rule, 0.4_pt) : theme_.measures.table_rule;
    if (thickness <= 0_pt || (!grid && (in_header ? !marked : is_striped()))) return;
    const Colour colour =
        grid || in_header ? page::mix(theme_.colours.rule, theme_.colours.muted, 0.6) : theme_.colours.rule;
    page::Shape rules =
        horizontal_rule({{}, slice.height - thickness / 2}, setting_.width, colour, thickness);
    if (grid) {
      const auto upright = [&](Length edge) {
        const Length x = std::clamp(setting_.from_start(edge, {}), thickness / 2,
                                    std::max(setting_.width - thickness / 2, thickness));
        rules.path.move_to({x, {}}).line_to({x, slice.height});
      };
      if (is_first) rules.path.move_to({{}, thickness / 2}).line_to({setting_.width, thickness / 2});
      for (const ShapedCell& cell : row) upright(edges_[cell.column]);
      for (size_t n = row.empty() ? 0 : row.back().column + row.back().columns; n < edges_.size(); ++n)
        upright(edges_[n]);
    }
    slice.items.emplace_back(std::move(rules));
  }

  const ShapedTable& table_;
  const Setting& setting_;
  const theme::Theme& theme_;
  Length padding_;
  std::vector<Length> edges_;  // of the columns, from the side at which lines begin
  mutable std::optional<bool> striped_;
};

// At the setting's size if that is comfortable, and otherwise smaller, down to the floor for tables.
ShapedTable shape_to_fit(const doc::Table& table, const Setting& setting) {
  ShapedTable shaped(table, setting);
  const Length needed = shaped.widths().comfortable;
  if (needed <= setting.width) return shaped;
  Setting smaller = setting;
  smaller.scale = std::max(setting.scale * (setting.width / needed) * 0.995,
                           std::min(setting.scale, shaped.setting.floor / shaped.setting.style->size));
  return {table, smaller};
}

// Where each part of a table that is too wide must end. The parts are made about equally wide.
std::vector<size_t> ends_of_parts(const ShapedTable& table, size_t keys) {
  const auto width_of = [&](size_t n) {
    return table.columns[n].body.comfortable + table.side_padding() * 1.5;
  };
  Length room = table.setting.width, total;
  for (size_t n = 0; n < table.columns.size(); ++n) n < keys ? room -= width_of(n) : total += width_of(n);
  room = std::max(room, table.setting.width / 3);
  const Length even_share = total / std::ceil(total / room);
  std::vector<size_t> ends;
  Length used;
  for (size_t n = keys; n < table.columns.size(); ++n) {
    if (used > 0_pt && (used + width_of(n) > room || used >= even_share - tolerance)) {
      ends.push_back(n);
      used = {};
    }
    used += width_of(n);
  }
  ends.push_back(table.columns.size());
  return ends;
}

Slices set_rows(const ShapedTable& shaped) {
  Slices slices = RowSetter(shaped).set_all();
  if (height_of(slices) <= shaped.setting.height * share_kept_whole) keep_together(slices);
  space_around(slices, block_gap(shaped.setting) * 0.4, block_gap(shaped.setting));
  return slices;
}

Slices set_in_parts(const ShapedTable& shaped) {
  const size_t keys = std::min(shaped.source->key_columns, shaped.columns.size() - 1);
  Slices slices;
  size_t begin = keys;
  for (const size_t end : ends_of_parts(shaped, keys)) {
    const doc::Table part = part_of_table(*shaped.source, std::exchange(begin, end), end);
    append(slices, set_rows(ShapedTable(part, shaped.setting)));
  }
  return slices;
}

}  // namespace

Slices set_table(const doc::Table& table, const Setting& setting) {
  const ShapedTable shaped = shape_to_fit(table, setting);
  if (shaped.columns.empty()) return {};
  const Widths needed = shaped.widths();
  if (needed.comfortable > setting.width + tolerance && setting.wide_width > setting.width) {
    Slices slices = set_table(table, setting.widened());
    for (Slice& slice : slices) slice.wide = true;
    return slices;
  }
  // One very long word is broken, rather than have the table come apart around it.
  Length excess;
  for (const ColumnNeeds& column : shaped.columns)
    excess += std::max(0_pt, column.body.least - setting.width / 3);
  Slices slices = needed.least - excess > setting.width + tolerance ? set_in_parts(shaped) : set_rows(shaped);
  Setting caption = setting;
  caption.align.reset();
  add_caption(slices, table.caption, caption);
  space_around(slices, {}, block_gap(setting));
  const page::SourceId source = setting.source_of(table.span);
  for (Slice& slice : slices) slice.source = source;
  return slices;
}

Widths widths_of(const doc::Table& table, const Setting& setting) {
  return ShapedTable(table, setting).widths();
}

}  // namespace muster::layout
