#include "impose/tiles.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "impose/marks.h"
#include "layout/blocks.h"
#include "layout/documents.h"
#include "layout/drawing.h"
#include "layout/page_frame.h"
#include "layout/prose.h"

namespace muster::impose {
namespace {

constexpr Length tile_margin = 10_mm, cross_arm = 2.5_mm;

struct Tiling {
  Size sheet;
  Rect window;  // the part of a sheet that shows the drawing
  Length overlap;
  double columns = 1, rows = 1;

  Size step() const { return {window.width - overlap, window.height - overlap}; }
  // The part of the drawing on one sheet.
  Rect view(int column, int row) const {
    return {step().width * column, step().height * row, window.width, window.height};
  }
};

Tiling tile(Size drawing, Size sheet, Length overlap) {
  Tiling tiling{
      sheet,
      {tile_margin, tile_margin, sheet.width - tile_margin * 2, sheet.height - tile_margin - legend_margin},
      overlap};
  const auto needed = [&](Length whole, Length step) {
    return std::max(1.0, std::ceil((whole - overlap - layout::tolerance) / step));
  };
  tiling.columns = needed(drawing.width, tiling.step().width);
  tiling.rows = needed(drawing.height, tiling.step().height);
  return tiling;
}

// "B3": a letter for the column and a number for the row.
std::string tile_name(int column, int row) { return column_letters(column) + std::to_string(row + 1); }

// Text, or the white halo that is drawn just before it.
bool is_lettering(const page::Items& items, size_t index) {
  const auto is_text = [&](size_t n) {
    return n < items.size() && std::holds_alternative<page::GlyphRun>(items[n]);
  };
  const auto* shape = std::get_if<page::Shape>(&items[index]);
  return is_text(index) ||
         (shape && shape->stroke && shape->stroke->colour == page::white && is_text(index + 1));
}

// Leaves out what a sheet does not show, which would otherwise be in the file once for every sheet. A key to
// the sheets also does without text, and without outlines no larger than its `speck`.
page::Items items_within(const page::Items& items, const Rect& view, std::optional<Length> speck = {}) {
  page::Items kept;
  for (const page::Item& item : items) {
    const auto ink = page::ink_bounds(item);
    if (!ink || !ink->inset(-2_pt).overlaps(view) || (speck && is_lettering(items, &item - items.data())))
      continue;
    if (const auto* group = std::get_if<page::Group>(&item)) {
      const Rect inner = group->transform.inverse().apply(view);
      const auto inner_speck =
          speck ? std::optional(*speck / group->transform.magnification()) : std::nullopt;
      kept.emplace_back(page::group_of(items_within(*group->items, inner, inner_speck), group->transform,
                                       group->clip.cut_short(inner.inset(-2_pt))));
    } else if (const auto* shape = std::get_if<page::Shape>(&item)) {
      page::Shape part = page::cropped(*shape, view.inset(-2_pt));
      if (speck)
        part.path = part.path.outlines_where(
            [&](const Rect& box) { return std::max(box.width, box.height) > *speck; });
      if (!part.path.empty()) kept.emplace_back(std::move(part));
    } else {
      kept.push_back(item);
    }
  }
  return kept;
}

// Seams run down the middle of the overlaps. Both sheets of a seam have a cross at the same places on it.
page::Shape seam_crosses(const Tiling& tiling, int column, int row, Size drawing, page::Colour ink) {
  page::Shape crosses{.stroke = page::Stroke{ink, 0.35_pt}};
  const auto add = [&](Point at) {
    crosses.path.move_to(at - Point{cross_arm, cross_arm}).line_to(at + Point{cross_arm, cross_arm});
    crosses.path.move_to(at + Point{-cross_arm, cross_arm}).line_to(at + Point{cross_arm, -cross_arm});
  };
  const Rect view = tiling.view(column, row);
  const Length width = std::min(view.width, drawing.width - view.x),
               height = std::min(view.height, drawing.height - view.y);
  for (const double share : {0.15, 0.85}) {
    for (const int seam : {column, column + 1}) {
      if (seam > 0 && seam < tiling.columns)
        add({tiling.view(seam, row).x + tiling.overlap / 2, view.y + height * share});
    }
    for (const int seam : {row, row + 1}) {
      if (seam > 0 && seam < tiling.rows)
        add({view.x + width * share, tiling.view(column, seam).y + tiling.overlap / 2});
    }
  }
  return crosses;
}

page::Page print_tile(const Tiling& tiling, int column, int row, const page::Items& artwork, Size drawing,
                      const layout::Setting& sheet) {
  const Rect view = tiling.view(column, row);
  page::Items shown = items_within(artwork, view);
  shown.emplace_back(seam_crosses(tiling, column, row, drawing, sheet.theme().colours.ink));
  page::Page page{tiling.sheet};
  page.items.emplace_back(page::group_of(std::move(shown),
                                         page::Transform::move(tiling.window.origin() - view.origin()),
                                         page::Path::rectangle(view)));
  std::vector<Length> upright, level;
  if (column > 0) upright.push_back(tiling.window.x + tiling.overlap / 2);
  if (row > 0) level.push_back(tiling.window.y + tiling.overlap / 2);
  page.items.emplace_back(cut_marks(tiling.window, upright, level, sheet));
  page::append_moved(page.items, sheet_legend({tile_name(column, row)}, LegendSide::bottom, sheet), {});
  return page;
}

// The sheets as they lie once trimmed, over a small copy of the drawing.
layout::Slice key_diagram(const Tiling& tiling, const page::Items& artwork, Size drawing,
                          const layout::Setting& room) {
  const double scale = std::min(room.width / drawing.width, room.height / drawing.height);
  const Rect whole{{}, {}, drawing.width, drawing.height};
  doc::Drawing grid{.size = {drawing.width * scale, drawing.height * scale}};
  const Length label_size =
      std::min(std::min(tiling.step().width, tiling.step().height) * scale * 0.28, 16_pt);
  for (int row = 0; row < tiling.rows; ++row) {
    for (int column = 0; column < tiling.columns; ++column) {
      const Rect seams = tiling.view(column, row).inset(tiling.overlap / 2);
      const Length x = column > 0 ? seams.x : 0_pt, y = row > 0 ? seams.y : 0_pt;
      const Rect box = page::Transform::scale(scale).apply(
          Rect{x, y, (column + 1 < tiling.columns ? seams.right() : drawing.width) - x,
               (row + 1 < tiling.rows ? seams.bottom() : drawing.height) - y});
      grid.marks.emplace_back(
          doc::Shape{.path = page::Path::rectangle(box), .stroke = doc::Stroke{room.accent, 0.7_pt}});
      if (std::min(box.width, box.height) < 14_pt) continue;
      const Length size = std::min(label_size, box.width * 0.5);
      grid.marks.emplace_back(doc::Lettering{.text = tile_name(column, row),
                                             .place = {box.centre()},
                                             .style = "aside",
                                             .size = size,
                                             .colour = room.accent,
                                             .halo = page::white});
    }
  }
  layout::Slice slice{.height = grid.size.height, .space_above = 10_pt};
  slice.items.emplace_back(page::group_of(items_within(artwork, whole, 2_pt / scale),
                                          page::Transform::scale(scale), page::Path::rectangle(whole)));
  page::append_moved(slice.items, layout::set_drawing(grid, room), {});
  page::move_items(slice.items, {(room.width - grid.size.width) / 2, {}});
  return slice;
}

page::Page print_key(const doc::Tiled& tiled, const Tiling& tiling, const page::Items& artwork,
                     const layout::Setting& paper) {
  const layout::PageFrame frame(*paper.context, {paper.width, paper.height}, doc::Flow::Opening::masthead,
                                *paper.diagnostics);
  layout::Setting room = frame.setting(1);
  layout::Slices slices = layout::set_text(paper.context->document.words.assembly, room);
  layout::Slices legend = layout::set_blocks(tiled.legend, room);
  layout::space_around(legend, 8_pt, {});
  room.height = std::max(room.height - layout::height_of(slices) - layout::height_of(legend) - 20_pt, 72_pt);
  slices.push_back(key_diagram(tiling, artwork, tiled.drawing->size, room));
  layout::append(slices, std::move(legend));
  layout::Slice all = layout::stacked(std::move(slices));
  return frame.make_pages({&all}, {.pages = {{{.end = 1}}}}, 1).front();
}

}  // namespace

std::vector<page::Page> print_tiles(const doc::Tiled& tiled, const layout::Setting& paper) {
  if (!tiled.drawing) return {};
  const Size drawing = tiled.drawing->size, upright{paper.width, paper.height};
  const Length overlap = std::clamp(tiled.overlap, 0_pt, 40_mm);
  const Tiling tall = tile(drawing, upright, overlap), wide = tile(drawing, layout::turned(upright), overlap);
  const Tiling& tiling = wide.columns * wide.rows < tall.columns * tall.rows ? wide : tall;
  layout::check_page_count(tiling.columns * tiling.rows + 1, paper.context->document);

  const page::Items artwork = layout::set_drawing(*tiled.drawing, paper);
  std::vector<page::Page> pages;
  if (tiling.columns * tiling.rows > 1) pages.push_back(print_key(tiled, tiling, artwork, paper));
  const layout::Setting sheet = layout::Setting::of(*paper.context, *paper.diagnostics, tiling.sheet);
  for (int row = 0; row < tiling.rows; ++row) {
    const page::Items strip = items_within(
        artwork, page::united(tiling.view(0, row), tiling.view(static_cast<int>(tiling.columns), row)));
    for (int column = 0; column < tiling.columns; ++column) {
      pages.push_back(print_tile(tiling, column, row, strip, drawing, sheet));
    }
  }
  return pages;
}

std::vector<page::Page> print_poster(const doc::Tiled& tiled, const layout::Setting& paper) {
  constexpr Length inset = 5.5_mm;
  const doc::Document& document = paper.context->document;
  const Size size = tiled.drawing->size;
  doc::Drawing footer{size};
  const auto add = [&](const doc::Text& words, Length x, doc::Align align) {
    footer.marks.emplace_back(
        doc::Lettering{.text = words,
                       .place = {{x, size.height - inset}, align},
                       .style = "footer",
                       .colour = paper.theme().colours.ink,
                       .halo = tiled.has_border ? std::nullopt : std::optional(page::white)});
  };
  add(document.footer, inset * 2, doc::Align::left);
  if (!document.footer_note.empty()) add(document.footer_note, size.width - inset * 2, doc::Align::right);
  page::Page page{size, layout::set_drawing(*tiled.drawing, paper)};
  page::append_moved(page.items, layout::set_drawing(footer, paper), {});
  return {std::move(page)};
}

}  // namespace muster::impose
