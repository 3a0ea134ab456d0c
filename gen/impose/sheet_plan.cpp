#include "impose/sheet_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "page/piece_outline.h"

namespace muster::impose {
namespace {

using layout::tolerance;

constexpr Length fold_clearance = 4_mm;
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
  Size cell;                     // with the bleed
  size_t columns = 0, rows = 0;  // of a block, at most
  size_t across = 1, down = 1;   // blocks on a sheet
  bool is_staggered = false;     // every second row is half a cell to the right

  size_t count() const { return columns * rows * across * down; }
  Length block_width(size_t cells) const {
    return cell.width * (static_cast<double>(cells) + (is_staggered ? 0.5 : 0));
  }
};

bool is_for_die(const doc::Pieces& pieces) { return pieces.cutting.tool == Cutting::Tool::die; }
Length bleed_of(const doc::Pieces& pieces) { return std::clamp(pieces.bleed, 0_pt, page::shop_bleed); }

size_t times_within(Length room, Length each) {
  return static_cast<size_t>(std::max(0.0, (room + tolerance) / std::max(each, 1_mm)));
}

GridFit fit_grid(Size piece, const doc::Pieces& pieces, const Rect& area, bool turned) {
  const Rect box = page::grown(pieces.shape, {{}, {}, piece.width, piece.height}, bleed_of(pieces));
  GridFit fit{turned, turned ? Size{box.height, box.width} : box.size()};
  // Hexagons that touch only at their corners can be parted by straight cuts, from edge to edge.
  fit.is_staggered = is_hexagon(pieces.shape) && !is_for_die(pieces) && pieces.bleed <= 0_pt;
  const Cutting& cutting = pieces.cutting;
  if (cutting.columns == 0) {
    fit.columns = times_within(area.width - fit.block_width(0), fit.cell.width);
    fit.rows = times_within(area.height, fit.cell.height);
    return fit;
  }
  fit.columns = cutting.columns;
  fit.rows = cutting.rows;
  fit.across = times_within(area.width + cutting.gutter, fit.block_width(fit.columns) + cutting.gutter);
  fit.down = times_within(area.height + cutting.gutter,
                          fit.cell.height * static_cast<double>(fit.rows) + cutting.gutter);
  return fit;
}

// Hexagons lie with their flats level.
GridFit fit_grid(Size piece, const doc::Pieces& pieces, const Rect& area) {
  if (is_hexagon(pieces.shape)) return fit_grid(piece, pieces, area, pieces.shape == PieceShape::pointy_hex);
  const GridFit upright = fit_grid(piece, pieces, area, false), turned = fit_grid(piece, pieces, area, true);
  return turned.count() > upright.count() ? turned : upright;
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
  // Its registration marks need the widest.
  if (is_for_die(pieces)) areas.resize(1);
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
    const GridFit fit = fit_grid(first.front->size, pieces_, area_);
    if (fit.count() == 0) reject(first, fit);
    const Length gutter = pieces_.cutting.gutter;
    const bool is_counters = pieces_.kind == doc::Pieces::Kind::counters;
    const bool is_fixed = pieces_.cutting.columns > 0;
    const Length block_height = times(fit.cell.height, fit.rows),
                 pitch = fit.block_width(fit.columns) + gutter;
    const bool in_strips = is_counters && !is_fixed && !is_for_die(pieces_) && !fit.is_staggered;
    while (!copies.empty()) {
      if (y_ + (is_fixed ? block_height : fit.cell.height) > area_.bottom() + tolerance) {
        sheets.emplace_back();
        const Length spare = area_.height + gutter - times(block_height + gutter, fit.down);
        y_ = area_.y + (is_counters && !is_for_die(pieces_) ? 0_pt : spare / 2);
      }
      const size_t room = std::max<size_t>(1, times_within(area_.bottom() - y_, fit.cell.height));
      const size_t rows = std::min(room, in_strips ? rows_in_a_strip : fit.rows);
      const Length left = area_.x + (area_.width + gutter - times(pitch, fit.across)) / 2, top = y_;
      for (size_t n = 0; n < fit.across && !copies.empty(); ++n) {
        const size_t count = std::min(copies.size(), fit.columns * rows);
        add_block(copies.first(count), fit, {left + times(pitch, n), top});
        copies = copies.subspan(count);
      }
    }
  }

  std::vector<Sheet> sheets;

 private:
  static Length times(Length length, size_t count) { return length * static_cast<double>(count); }
  Length bleed() const { return bleed_of(pieces_); }

  [[noreturn]] void reject(const doc::Piece& piece, const GridFit& fit) const {
    const size_t columns = times_within(area_.width - fit.block_width(0), fit.cell.width),
                 rows = times_within(area_.height, fit.cell.height);
    if (columns == 0 || rows == 0) reject_too_large(piece, area_.inset(bleed()));
    throw Error(Code::overflow, piece.span,
                fmt::format("a block of {} × {} does not fit on a sheet, which has room for {} × {}",
                            fit.columns, fit.rows, columns, rows),
                "make the block smaller, or use a larger paper");
  }

  void add_block(std::span<const size_t> copies, const GridFit& fit, Point corner) {
    const size_t columns = std::min(fit.columns, copies.size()),
                 rows = (copies.size() + columns - 1) / columns;
    CutBlock block{{corner.x, corner.y, rows > 1 ? fit.block_width(columns) : times(fit.cell.width, columns),
                    times(fit.cell.height, rows)}};
    const Size size = pieces_.pieces[copies[0]].front->size;
    const Size cut = fit.turned ? Size{size.height, size.width} : size;
    const Point margin{(fit.cell.width - cut.width) / 2, (fit.cell.height - cut.height) / 2};
    for (size_t n = 0; n < copies.size(); ++n) {
      const size_t column = n % columns, row = n / columns;
      const Length indent = fit.is_staggered && row % 2 == 1 ? fit.cell.width / 2 : 0_pt;
      const Rect cell{corner.x + indent + times(fit.cell.width, column),
                      corner.y + times(fit.cell.height, row), fit.cell.width, fit.cell.height};
      const Rect box{cell.x + margin.x, cell.y + margin.y, cut.width, cut.height};
      const auto overrun = [&](bool outside) {
        return outside ? std::max(0_pt, back_overrun - bleed()) : 0_pt;
      };
      const Length left = overrun(column == 0), top = overrun(row == 0);
      const Rect back_reach{cell.x - left, cell.y - top,
                            cell.width + left + overrun(column + 1 == columns || n + 1 == copies.size()),
                            cell.height + top + overrun(n + columns >= copies.size())};
      sheets.back().slots.push_back({copies[n],
                                     {{}, {}, size.width, size.height},
                                     box,
                                     fit.turned,
                                     is_for_die(pieces_) ? back_reach : cell,
                                     back_reach});
      if (row == 0 && !is_hexagon(pieces_.shape)) add_cuts(block.upright_cuts, box.x, box.right());
      if (column == 0) add_cuts(block.level_cuts, box.y, box.bottom());
    }
    y_ = std::max(y_, block.box.bottom() + pieces_.cutting.gutter);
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
    const size_t each = fit_grid(pieces.pieces[copies[0]].front->size, pieces, area).count();
    sheets += each == 0 ? 1e9 : static_cast<double>(copies.size()) / static_cast<double>(each);
  }
  // A deck or a die keeps one arrangement however few pieces there are, so that a reprint matches.
  return pieces.kind == doc::Pieces::Kind::cards || is_for_die(pieces) ? sheets : std::ceil(sheets);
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
  return {std::move(planner.sheets), area.legend, area.mirror_across, area.box};
}

}  // namespace muster::impose
