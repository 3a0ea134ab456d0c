// A quick reference: finds the columns, size of text and order of blocks that best fill its sides.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "layout/blocks.h"
#include "layout/documents.h"
#include "layout/page_frame.h"

namespace muster::layout {
namespace {

// Of the theme's sizes. Text stops at its own floors on the way down, and only the spaces go on shrinking.
constexpr double least_scale = 0.62, comfortable_scale = 0.84, most_scale = 1.4;
// Text grows only while a column holds this many ems.
constexpr double narrowest_ems = 16.5;
// Another arrangement must allow text this much larger to be preferred to the plain one.
constexpr double worthwhile_gain = 1.07;
constexpr Length usual_column = 88_mm, most_air = 6_pt, most_added_gap = 24_pt;

struct Arrangement {
  size_t sides = 1, columns = 1;
  bool reorder = false;  // later blocks may move up into gaps
  bool split = false;    // blocks may run from one column into the next
  double scale = 1;
  std::vector<size_t> order;  // of the blocks, once it is settled
  std::vector<Length> air;    // for the table rows of each block, if any
};

struct Packing {
  Arrangement arrangement;
  std::vector<Slices> blocks;  // in the author's order
  std::vector<Slice*> slices;
  Pagination pagination;
  Diagnostics findings;
  bool fits = false;
};

// The order that fills each column with the earliest blocks that it has room for.
std::vector<size_t> order_without_gaps(const std::vector<Slices>& blocks, const ColumnRoom& room) {
  std::vector<size_t> waiting(blocks.size()), order;
  std::iota(waiting.begin(), waiting.end(), 0);
  for (size_t column = 0; column < room.columns * room.most_pages; ++column) {
    Length left = column < room.columns ? room.first_height : room.height;
    const Slice* last = nullptr;
    std::erase_if(waiting, [&](size_t n) {
      if (blocks[n].empty()) return true;
      const Length needed = height_of(blocks[n]) + (last ? gap_between(*last, blocks[n].front()) : 0_pt);
      if (needed > left) return false;
      left -= needed;
      last = &blocks[n].back();
      order.push_back(n);
      return true;
    });
  }
  order.insert(order.end(), waiting.begin(), waiting.end());
  return order;
}

// The blocks that start in a column.
std::vector<size_t> blocks_in(const ColumnFill& fill, const Packing& packing) {
  const std::set<const Slice*> slices(packing.slices.begin() + fill.begin, packing.slices.begin() + fill.end);
  std::vector<size_t> found;
  for (const size_t n : packing.arrangement.order) {
    if (!packing.blocks[n].empty() && slices.contains(&packing.blocks[n].front())) found.push_back(n);
  }
  return found;
}

// Calls `visit` with the blocks of each column that reaches the foot of a page, and the height that it has
// spare.
void for_each_last_column(const Packing& packing, const PageFrame& frame,
                          const std::function<void(const std::vector<size_t>&, Length)>& visit) {
  for (size_t index = 0; index < packing.pagination.pages.size(); ++index) {
    const std::vector<ColumnFill>& fills = packing.pagination.pages[index];
    for (const ColumnFill& fill : fills) {
      if (fill.top == fills.back().top)
        visit(blocks_in(fill, packing), frame.body(index).height - fill.top - fill.height);
    }
  }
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
    return best.fits ? with_air(std::move(best)) : std::move(best);
  }

 private:
  // Gives most of each column's spare height to its table rows.
  Packing with_air(Packing plain) const {
    Arrangement airy = plain.arrangement;
    airy.air.assign(plain.blocks.size(), 1_pt);
    const Packing probe = pack(airy);
    if (probe.blocks.size() < plain.blocks.size()) return plain;
    airy.air.assign(plain.blocks.size(), 0_pt);
    for_each_last_column(plain, frame_, [&](const std::vector<size_t>& blocks, Length spare) {
      double rows = 0;
      for (const size_t n : blocks) rows += (height_of(probe.blocks[n]) - height_of(plain.blocks[n])).pt();
      for (const size_t n : blocks) airy.air[n] = std::min(spare * 0.7 / std::max(rows, 1.0), most_air);
    });
    Packing packing = pack(airy);
    return packing.fits ? std::move(packing) : std::move(plain);
  }

  Packing pack(const Arrangement& arrangement) const {
    Packing packing{.arrangement = arrangement};
    Setting setting = frame_.setting(arrangement.columns).reporting_to(packing.findings);
    setting.scale = arrangement.scale;
    setting.height = setting.height * std::min(1.0, arrangement.scale);
    // A card is read in glances, for which even word spaces do more than an even edge.
    Style body = *setting.style;
    if (body.align == Align::justify) body.align = Align::left;
    setting.style = &body;
    const ColumnRoom room = frame_.room(arrangement.columns, arrangement.sides);
    Length height;
    for (const doc::Blocks& blocks : fitted_.blocks) {
      if (!arrangement.air.empty()) setting.air = arrangement.air[packing.blocks.size()];
      Slices& block = packing.blocks.emplace_back(set_blocks(blocks, setting));
      if (block.empty()) continue;
      if (!arrangement.split) keep_together(block);
      block.back().keep_with_next = false;
      for (Slice& slice : block) slice.refit = nullptr;
      space_around(block, block_gap(setting) * 1.5, {});
      height += height_of(block);
      if (height > room.height * static_cast<double>(room.columns * room.most_pages)) return packing;
    }
    std::vector<size_t>& order = packing.arrangement.order;
    if (order.empty() && arrangement.reorder) order = order_without_gaps(packing.blocks, room);
    for (size_t n = order.size(); !arrangement.reorder && n < packing.blocks.size(); ++n) order.push_back(n);
    for (const size_t n : order) {
      for (Slice& slice : packing.blocks[n]) packing.slices.push_back(&slice);
    }
    packing.pagination = paginate(packing.slices, room, packing.findings);
    packing.fits = packing.pagination.complete && packing.pagination.too_tall.empty() &&
                   (arrangement.split || !packing.pagination.broke_a_keep);
    return packing;
  }

  double greatest_scale(size_t columns) const {
    const Setting setting = frame_.setting(columns);
    return std::clamp(setting.width / (setting.text_size() * narrowest_ems), comfortable_scale, most_scale);
  }

  Packing largest_scale(Arrangement arrangement, double least) const {
    const double greatest = greatest_scale(arrangement.columns);
    if (least > greatest) return {};
    const auto at_scale = [&](double scale) {
      arrangement.scale = scale;
      return pack(arrangement);
    };
    Packing best = at_scale(least);
    if (!best.fits) return best;
    if (Packing largest = at_scale(greatest); largest.fits) return largest;
    for (double too_large = greatest; too_large - best.arrangement.scale > 0.01;) {
      Packing packing = at_scale((best.arrangement.scale + too_large) / 2);
      if (packing.fits) {
        best = std::move(packing);
      } else {
        too_large = packing.arrangement.scale;
      }
    }
    return best;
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
    if (fitted_.columns <= 0 && columns > 1 && best.fits &&
        best.arrangement.scale == greatest_scale(columns)) {
      Packing wider = largest_scale({.sides = sides, .columns = columns - 1, .split = split},
                                    std::max(best.arrangement.scale * 0.8, comfortable_scale));
      if (wider.fits) best = std::move(wider);
    }
    return best;
  }

  const doc::Fitted& fitted_;
  const PageFrame& frame_;
};

// Widens the gaps between the blocks of each column, so that the columns end together at the foot.
void spread_blocks(Packing& packing, const PageFrame& frame) {
  for_each_last_column(packing, frame, [&](const std::vector<size_t>& blocks, Length spare) {
    for (size_t n = 1; n < blocks.size(); ++n) {
      Slice& first = packing.blocks[blocks[n]].front();
      first.space_above = gap_between(packing.blocks[blocks[n - 1]].back(), first) +
                          std::min(spare / static_cast<double>(blocks.size() - 1), most_added_gap);
    }
  });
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
