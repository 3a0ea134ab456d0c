// A quick reference: finds the columns, size of text and order of blocks that best fill its sides.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "layout/blocks.h"
#include "layout/documents.h"
#include "layout/page_frame.h"

namespace muster::layout {
namespace {

// Of the theme's sizes. Text stops at its own floors on the way down, and only the spaces go on shrinking.
constexpr double least_scale = 0.62, comfortable_scale = 0.84, most_scale = 1.4;
// Another arrangement must allow text this much larger to be preferred to the plain one.
constexpr double worthwhile_gain = 1.07;
constexpr Length usual_column = 88_mm, most_air = 5_pt, most_added_gap = 24_pt;

struct Arrangement {
  size_t sides = 1, columns = 1;
  bool reorder = false;  // later blocks may move up into gaps
  bool split = false;    // blocks may run from one column into the next
  double scale = 1;
  Length air;
};

struct Packing {
  Arrangement arrangement;
  std::vector<Slices> blocks;
  std::vector<Slice*> slices;
  Pagination pagination;
  Diagnostics findings;
  bool fits = false;
};

// Fills each column with the earliest blocks that it has room for.
void fill_gaps(std::vector<Slices>& blocks, const ColumnRoom& room) {
  std::vector<Length> heights;
  for (const Slices& block : blocks) heights.push_back(height_of(block));
  std::vector<Slices> ordered;
  for (size_t column = 0; column < room.columns * room.most_pages; ++column) {
    Length left = column < room.columns ? room.first_height : room.height;
    const size_t first = ordered.size();
    for (size_t n = 0; n < blocks.size(); ++n) {
      if (blocks[n].empty()) continue;
      const Length needed =
          heights[n] +
          (ordered.size() > first ? gap_between(ordered.back().back(), blocks[n].front()) : 0_pt);
      if (needed > left) continue;
      left -= needed;
      ordered.push_back(std::exchange(blocks[n], {}));
    }
  }
  for (Slices& block : blocks) {
    if (!block.empty()) ordered.push_back(std::move(block));
  }
  blocks = std::move(ordered);
}

class Fitter {
 public:
  Fitter(const doc::Fitted& fitted, const PageFrame& frame) : fitted_(fitted), frame_(frame) {}

  // The best that fits; failing that, the tightest.
  Packing choose() const {
    const size_t sides = std::clamp(fitted_.sides, 1, 8);
    Packing best;
    for (size_t used = 1; used <= sides; ++used) {
      best = best_on(used, false);
      if (best.fits && best.arrangement.scale >= comfortable_scale) break;
    }
    if (!best.fits) best = best_on(sides, true);
    if (!best.fits) return best;
    Arrangement airy = best.arrangement;
    return largest(std::move(best), 0, most_air.pt(), 4, [&](double air) {
      airy.air = Length::points(air);
      return airy;
    });
  }

 private:
  Packing pack(const Arrangement& arrangement) const {
    Packing packing{.arrangement = arrangement};
    Setting setting = frame_.setting(arrangement.columns).reporting_to(packing.findings);
    setting.scale = arrangement.scale;
    setting.air = arrangement.air;
    setting.height = setting.height * std::min(1.0, arrangement.scale);
    // A card is read in glances, for which even word spaces do more than an even edge.
    Style body = *setting.style;
    if (body.align == Align::justify) body.align = Align::left;
    setting.style = &body;
    const ColumnRoom room = frame_.room(arrangement.columns, arrangement.sides);
    Length height;
    for (const doc::Blocks& blocks : fitted_.blocks) {
      Slices block = set_blocks(blocks, setting);
      if (block.empty()) continue;
      if (!arrangement.split) keep_together(block);
      block.back().keep_with_next = false;
      for (Slice& slice : block) slice.refit = nullptr;
      space_around(block, block_gap(setting) * 1.5, {});
      height += height_of(block);
      if (height > room.height * static_cast<double>(room.columns * room.most_pages)) return packing;
      packing.blocks.push_back(std::move(block));
    }
    if (arrangement.reorder) fill_gaps(packing.blocks, room);
    for (Slices& block : packing.blocks) {
      for (Slice& slice : block) packing.slices.push_back(&slice);
    }
    packing.pagination = paginate(packing.slices, room, packing.findings);
    packing.fits = packing.pagination.complete && packing.pagination.too_tall.empty() &&
                   (arrangement.split || !packing.pagination.broke_a_keep);
    return packing;
  }

  // Searches from a value that gives `fitting` up to `most` for the largest whose arrangement still fits.
  Packing largest(Packing fitting, double value, double most, int steps,
                  const std::function<Arrangement(double)>& arrange) const {
    if (Packing packing = pack(arrange(most)); packing.fits) return packing;
    for (int step = 0; step < steps; ++step) {
      const double middle = (value + most) / 2;
      Packing packing = pack(arrange(middle));
      (packing.fits ? value : most) = middle;
      if (packing.fits) fitting = std::move(packing);
    }
    return fitting;
  }

  Packing largest_scale(Arrangement arrangement, double least) const {
    const auto at_scale = [&](double scale) {
      arrangement.scale = scale;
      return arrangement;
    };
    Packing smallest = pack(at_scale(least));
    return smallest.fits ? largest(std::move(smallest), least, most_scale, 6, at_scale) : std::move(smallest);
  }

  Packing best_on(size_t sides, bool split) const {
    const auto usual =
        static_cast<size_t>(std::max(1.0, std::round(frame_.body(0).width / usual_column - 0.1)));
    const size_t columns = fitted_.columns > 0 ? std::min<size_t>(fitted_.columns, usual + 2) : usual;
    Packing best = largest_scale({.sides = sides, .columns = columns, .split = split}, least_scale);
    const auto consider = [&](size_t other_columns, bool reorder) {
      const double to_beat = best.fits ? best.arrangement.scale * worthwhile_gain : least_scale;
      if (to_beat > (reorder ? 1.15 : 1)) return;
      Packing other = largest_scale(
          {.sides = sides, .columns = other_columns, .reorder = reorder, .split = split}, to_beat);
      if (other.fits) best = std::move(other);
    };
    if (fitted_.columns <= 0) consider(columns + 1, false);
    consider(columns, true);
    if (fitted_.columns <= 0) consider(columns + 1, true);
    // Too little to fill the columns even at the largest size: wider ones will hold it better.
    if (fitted_.columns <= 0 && columns > 1 && best.fits && best.arrangement.scale == most_scale) {
      Packing wider = largest_scale({.sides = sides, .columns = columns - 1, .split = split}, 1.1);
      if (wider.fits) best = std::move(wider);
    }
    return best;
  }

  const doc::Fitted& fitted_;
  const PageFrame& frame_;
};

// Widens the gaps between the blocks of each column, so that the columns end together at the foot.
void spread_blocks(Packing& packing, const PageFrame& frame) {
  std::set<const Slice*> starts;
  for (const Slices& block : packing.blocks) starts.insert(&block.front());
  for (size_t index = 0; index < packing.pagination.pages.size(); ++index) {
    const std::vector<ColumnFill>& fills = packing.pagination.pages[index];
    for (const ColumnFill& fill : fills) {
      if (fill.top < fills.back().top) continue;
      std::vector<size_t> gaps;
      for (size_t n = fill.begin + 1; n < fill.end; ++n) {
        if (starts.contains(packing.slices[n])) gaps.push_back(n);
      }
      const Length spare = frame.body(index).height - fill.top - fill.height;
      for (const size_t n : gaps) {
        packing.slices[n]->space_above = gap_between(*packing.slices[n - 1], *packing.slices[n]) +
                                         std::min(spare / static_cast<double>(gaps.size()), most_added_gap);
      }
    }
  }
}

}  // namespace

std::vector<page::Page> lay_out_fitted(const doc::Fitted& fitted, Size page_size, Context& context,
                                       Diagnostics& diagnostics) {
  const PageFrame frame(context, page_size, doc::Flow::Opening::masthead, diagnostics);
  Packing packing = Fitter(fitted, frame).choose();
  diagnostics.merge(packing.findings);
  if (!packing.fits) {
    diagnostics.add(
        Code::overflow, context.document.span,
        fmt::format("'{}' does not fit on {}, even with its tables at 8 pt", context.document.name,
                    fitted.sides > 1 ? fmt::format("{} sides", fitted.sides) : "one side"),
        fitted.sides > 1 ? "leave out some of its blocks"
                         : "leave out some of its blocks, or give it two sides");
    return {};
  }
  spread_blocks(packing, frame);
  return frame.make_pages(packing.slices, packing.pagination, packing.arrangement.columns);
}

}  // namespace muster::layout
