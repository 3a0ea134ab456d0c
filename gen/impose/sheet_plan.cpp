#include "impose/sheet_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace muster::impose {
namespace {

using layout::tolerance;

constexpr Length block_spacing = 8_mm, fold_clearance = 4_mm;
// Backs run this far past the outside of a block, so that a printer's drift leaves no white edge there.
constexpr Length back_overrun = 1.5_mm;
constexpr size_t rows_in_a_strip = 2;

struct Area {
  Rect box;
  LegendSide legend = LegendSide::bottom;
  bool mirror_across = true;
};

struct GridFit {
  bool turned = false;
  Size cell;  // with the bleed
  size_t columns = 0, rows = 0;

  size_t count() const { return columns * rows; }
};

GridFit fit_grid(Size piece, Length bleed, const Rect& area) {
  const auto fit = [&](bool turned) {
    const Size cell{(turned ? piece.height : piece.width) + bleed * 2,
                    (turned ? piece.width : piece.height) + bleed * 2};
    const auto times = [](Length room, Length each) {
      return static_cast<size_t>(std::max(0.0, (room + tolerance) / std::max(each, 1_mm)));
    };
    return GridFit{turned, cell, times(area.width, cell.width), times(area.height, cell.height)};
  };
  return fit(true).count() > fit(false).count() ? fit(true) : fit(false);
}

// From the roomiest margins to the tightest. All are symmetrical, so that backs fall within them too.
std::vector<Area> possible_areas(const doc::Pieces& pieces, Size paper, bool folded) {
  // With bleed, the only guides for cutting are the marks, so they must be where a printer can reach.
  const Length tight = pieces.bleed > 0_pt ? printer_margin + 2_mm : printer_margin;
  const auto within = [&](Length x, Length y) {
    return Rect{x, y, paper.width - x * 2, paper.height - y * 2};
  };
  const bool across = pieces.backs != doc::Pieces::Backs::short_edge;
  std::vector<Area> areas = {{within(legend_margin, legend_margin), LegendSide::bottom, across},
                             {within(tight, legend_margin), LegendSide::bottom, across},
                             {within(legend_margin, tight), LegendSide::left, across}};
  if (!folded) return areas;
  std::vector<Area> halves;
  for (const Area& area : areas) {
    const Rect& box = area.box;
    halves.push_back({{box.x, box.y, box.width / 2 - fold_clearance, box.height}, area.legend, true});
    halves.push_back({{box.x, box.y, box.width, box.height / 2 - fold_clearance}, area.legend, false});
  }
  return halves;
}

// The pieces of each size, each as often as it is printed.
std::vector<std::vector<size_t>> copies_by_size(const doc::Pieces& pieces) {
  std::vector<std::vector<size_t>> groups;
  std::map<std::pair<Length, Length>, size_t> group_of_size;
  for (size_t n = 0; n < pieces.pieces.size(); ++n) {
    const doc::Piece& piece = pieces.pieces[n];
    if (piece.count == 0 || !piece.front) continue;
    const auto [entry, is_new] =
        group_of_size.try_emplace({piece.front->size.width, piece.front->size.height}, groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].insert(groups[entry->second].end(), piece.count, n);
  }
  return groups;
}

class GridPlanner {
 public:
  GridPlanner(const doc::Pieces& pieces, const Rect& area)
      : pieces_(pieces), area_(area), y_(area.bottom()) {}

  void add(std::span<const size_t> copies) {
    const doc::Piece& first = pieces_.pieces[copies[0]];
    const GridFit fit = fit_grid(first.front->size, bleed(), area_);
    if (fit.count() == 0) reject_too_large(first, area_.inset(bleed()));
    const bool in_strips = pieces_.kind == doc::Pieces::Kind::counters;
    while (!copies.empty()) {
      if (y_ + fit.cell.height > area_.bottom() + tolerance) {
        sheets.emplace_back();
        y_ = area_.y +
             (in_strips ? 0_pt : (area_.height - fit.cell.height * static_cast<double>(fit.rows)) / 2);
      }
      const auto room = std::max<size_t>(
          1, static_cast<size_t>((area_.bottom() + tolerance - y_) / std::max(fit.cell.height, 1_mm)));
      const size_t count =
          std::min(copies.size(), fit.columns * (in_strips ? std::min(room, rows_in_a_strip) : room));
      add_block(copies.first(count), fit);
      copies = copies.subspan(count);
    }
  }

  std::vector<Sheet> sheets;

 private:
  Length bleed() const { return std::clamp(pieces_.bleed, 0_pt, page::shop_bleed); }

  void add_block(std::span<const size_t> copies, const GridFit& fit) {
    const size_t columns = std::min(fit.columns, copies.size()),
                 rows = (copies.size() + columns - 1) / columns;
    const auto times = [](Length length, size_t count) { return length * static_cast<double>(count); };
    CutBlock block{{area_.x + (area_.width - times(fit.cell.width, fit.columns)) / 2, y_,
                    times(fit.cell.width, columns), times(fit.cell.height, rows)}};
    for (size_t n = 0; n < copies.size(); ++n) {
      const size_t column = n % columns, row = n / columns;
      const Rect cell{block.box.x + times(fit.cell.width, column), y_ + times(fit.cell.height, row),
                      fit.cell.width, fit.cell.height};
      const Rect box = cell.inset(bleed());
      const auto overrun = [&](bool outside) {
        return outside ? std::max(0_pt, back_overrun - bleed()) : 0_pt;
      };
      const Length left = overrun(column == 0), top = overrun(row == 0);
      const Rect back_reach{cell.x - left, cell.y - top,
                            cell.width + left + overrun(column + 1 == columns || n + 1 == copies.size()),
                            cell.height + top + overrun(n + columns >= copies.size())};
      const Size size = pieces_.pieces[copies[n]].front->size;
      sheets.back().slots.push_back(
          {copies[n], {{}, {}, size.width, size.height}, box, fit.turned, cell, back_reach});
      if (row == 0) add_cuts(block.upright_cuts, box.x, box.right());
      if (column == 0) add_cuts(block.level_cuts, box.y, box.bottom());
    }
    y_ = block.box.bottom() + block_spacing;
    sheets.back().blocks.push_back(std::move(block));
  }

  static void add_cuts(std::vector<Length>& cuts, Length first, Length second) {
    if (cuts.empty() || first > cuts.back() + tolerance) cuts.push_back(first);
    cuts.push_back(second);
  }

  const doc::Pieces& pieces_;
  Rect area_;
  Length y_;
};

// How many sheets it would take, were each filled. Where a piece does not fit at all, very many.
double sheets_needed(const doc::Pieces& pieces, const std::vector<std::vector<size_t>>& groups,
                     const Rect& area) {
  double sheets = 0;
  for (const auto& copies : groups) {
    const size_t each = fit_grid(pieces.pieces[copies[0]].front->size, pieces.bleed, area).count();
    sheets += each == 0 ? 1e9 : static_cast<double>(copies.size()) / static_cast<double>(each);
  }
  // A deck keeps one arrangement however few cards it has, so that a reprint matches.
  return pieces.kind == doc::Pieces::Kind::cards ? sheets : std::ceil(sheets);
}

}  // namespace

void reject_too_large(const doc::Piece& piece, const Rect& area) {
  throw Error(Code::overflow, piece.span,
              fmt::format("'{}' is {:.0f} × {:.0f} mm, and a sheet has room for {:.0f} × {:.0f} mm",
                          piece.name, piece.front->size.width.mm(), piece.front->size.height.mm(),
                          area.width.mm(), area.height.mm()),
              "make it smaller, or use a larger paper");
}

SheetPlan plan_sheets(const doc::Pieces& pieces, Size paper, bool folded) {
  const std::vector<Area> areas = possible_areas(pieces, paper, folded);
  if (pieces.kind == doc::Pieces::Kind::tools) {
    const Area& area = areas[folded ? 2 : 1];
    return {pack_tools(pieces, area.box), area.legend, area.mirror_across};
  }
  const auto groups = copies_by_size(pieces);
  const Area& area = *std::min_element(areas.begin(), areas.end(), [&](const Area& a, const Area& b) {
    return sheets_needed(pieces, groups, a.box) < sheets_needed(pieces, groups, b.box);
  });
  GridPlanner planner(pieces, area.box);
  for (const auto& copies : groups) planner.add(copies);
  return {std::move(planner.sheets), area.legend, area.mirror_across};
}

}  // namespace muster::impose
