#include "layout/columns.h"

#include <algorithm>

#include "layout/setting.h"

namespace muster::layout {
namespace {

// A figure shrinks to no less than this share of its height to stay on a page.
constexpr double least_refit = 0.6;
// Kept clear under a heading that spans the columns, for the first lines of those columns.
constexpr Length room_after_heading = 60_pt;
constexpr Length space_between_bands = 16_pt;
// The share of a page's height that may be left empty at the foot of one column.
constexpr double largest_hole = 0.25;
// Balanced columns may be this much longer, if they then end between paragraphs.
constexpr Length worth_a_clean_break = 42_pt;

// Where a column may end: between blocks, also within a paragraph or table, or against any keep.
enum class Ends { between_blocks, at_good_places, anywhere };

class Paginator {
 public:
  Paginator(const std::vector<Slice*>& slices, const ColumnRoom& room, Diagnostics& diagnostics)
      : slices_(slices), room_(room), diagnostics_(diagnostics) {}

  Pagination run() {
    result_.pages.emplace_back();
    for (size_t begin = 0; begin < slices_.size() && result_.complete;) {
      if (slices_[begin]->ends_page) {
        page_has_ended_ = !result_.pages.back().empty();
        ++begin;
        continue;
      }
      size_t end = begin + 1;
      while (end < slices_.size() && !slices_[end]->ends_page && slices_[end]->wide == slices_[begin]->wide)
        ++end;
      place_band(begin, end);
      begin = end;
    }
    return std::move(result_);
  }

 private:
  Length page_height() const { return result_.pages.size() == 1 ? room_.first_height : room_.height; }

  Length space_before(size_t index, size_t first) const {
    if (index > first) return gap_between(*slices_[index - 1], *slices_[index]);
    return slices_[index]->header ? slices_[index]->header->height : 0_pt;
  }

  bool may_end_after(size_t n, size_t end, Length spare, Ends ends) const {
    const Slice& slice = *slices_[n];
    if (ends == Ends::anywhere) return true;
    if (n + 1 < end)
      return !slice.keep_with_next &&
             (ends != Ends::between_blocks || gap_between(slice, *slices_[n + 1]) > 0_pt);
    const bool leads_to_next_band = end < slices_.size() && !slices_[end]->ends_page && slice.wide;
    return !(slice.keep_with_next && leads_to_next_band && spare < room_after_heading);
  }

  // As much as fits and ends at such a place, which may be nothing.
  ColumnFill fill(size_t begin, size_t end, Length height, Ends ends = Ends::at_good_places) const {
    ColumnFill longest{.begin = begin, .end = begin}, preferred = longest;
    Length used;
    for (size_t n = begin; n < end; ++n) {
      used += space_before(n, begin) + slices_[n]->height;
      if (used > height + tolerance) break;
      if (!may_end_after(n, end, height - used, ends)) continue;
      longest = {.begin = begin, .end = n + 1, .height = used};
      if (!slices_[n]->prefers_next || n + 1 == end) preferred = longest;
    }
    const bool leaves_hole = longest.height - preferred.height > room_.height * largest_hole;
    return ends == Ends::anywhere || leaves_hole ? longest : preferred;
  }

  void refit_figure(size_t begin, size_t end, Length height, bool is_fresh) {
    const ColumnFill fitting = fill(begin, end, height, Ends::anywhere);
    if (fitting.end == end || !slices_[fitting.end]->refit) return;
    Slice& figure = *slices_[fitting.end];
    const Length left = height - fitting.height - space_before(fitting.end, begin);
    const bool must = is_fresh && fill(begin, end, height).end == begin;
    if (left < figure.height * (must ? least_refit / 2 : least_refit)) return;
    Slice smaller = figure.refit(left, diagnostics_);
    if (smaller.height > left + tolerance) return;
    // Anchors that were added to the figure stay with it.
    std::erase_if(figure.items,
                  [](const page::Item& item) { return !std::holds_alternative<page::Anchor>(item); });
    page::append_moved(figure.items, std::move(smaller.items), {});
    figure.height = smaller.height;
  }

  // In a column that nothing better can follow, something must go.
  ColumnFill force(size_t begin, size_t end, Length height) {
    ColumnFill forced = fill(begin, end, height, Ends::anywhere);
    // A later page is taller than the first, and may hold this whole.
    const Ends ends = forced.end == begin ? Ends::anywhere : Ends::at_good_places;
    if (height < room_.height && fill(begin, end, room_.height, ends).end > begin)
      return {.begin = begin, .end = begin};
    result_.broke_a_keep = true;
    if (forced.end > begin) return forced;
    result_.too_tall.push_back(begin);
    return {.begin = begin, .end = begin + 1, .height = height};
  }

  std::vector<ColumnFill> fill_columns(size_t begin, size_t end, Length height, Ends ends) const {
    std::vector<ColumnFill> fills;
    while (fills.size() < room_.columns && begin < end) {
      fills.push_back(fill(begin, end, height, ends));
      begin = fills.back().end;
    }
    return fills;
  }

  // Makes the columns as short as will hold the same slices, if that is under `height`, which it returns.
  Length shorten(std::vector<ColumnFill>& fills, Length height, Ends ends) const {
    const size_t begin = fills.front().begin, end = fills.back().end;
    for (Length too_low; height - too_low > 0.5_pt;) {
      const Length middle = (too_low + height) / 2;
      std::vector<ColumnFill> trial = fill_columns(begin, end, middle, ends);
      const bool holds_all = trial.back().end == end;
      (holds_all ? height : too_low) = middle;
      if (holds_all) fills = std::move(trial);
    }
    return height;
  }

  void balance(std::vector<ColumnFill>& fills, Length height) const {
    const Length shortest = shorten(fills, height, Ends::at_good_places);
    std::vector<ColumnFill> clean = fills;
    shorten(clean, std::min(height, shortest + worth_a_clean_break), Ends::between_blocks);
    if (clean.size() >= fills.size()) fills = std::move(clean);
  }

  // Something that would not fit has left the last column far shorter than the first.
  bool is_lopsided(const std::vector<ColumnFill>& fills) const {
    if (fills.empty()) return false;
    const Length last = fills.size() < room_.columns ? 0_pt : fills.back().height;
    return fills.front().height - last > room_.height * largest_hole;
  }

  bool start_page() {
    result_.complete = result_.pages.size() < room_.most_pages;
    if (result_.complete) result_.pages.emplace_back();
    used_ = {};
    page_has_ended_ = false;
    return result_.complete;
  }

  // Slices that all span the columns, or none of which do.
  void place_band(size_t begin, size_t end) {
    const size_t columns = slices_[begin]->wide ? 1 : room_.columns;
    while (begin < end) {
      if (page_has_ended_ && !start_page()) return;
      const bool is_fresh = result_.pages.back().empty();
      const Length top =
          is_fresh ? 0_pt
                   : used_ + std::max(gap_between(*slices_[begin - 1], *slices_[begin]), space_between_bands);
      const Length height = page_height() - top;
      std::vector<ColumnFill> fills;
      while (fills.size() < columns && begin < end) {
        refit_figure(begin, end, height, is_fresh);
        ColumnFill next = fill(begin, end, height);
        if (next.end == begin && is_fresh) next = force(begin, end, height);
        if (next.end == begin) break;
        fills.push_back(next);
        begin = next.end;
      }
      if (columns > 1 && (begin == end || is_lopsided(fills))) balance(fills, height);
      for (size_t column = 0; column < fills.size(); ++column) {
        fills[column].column = column;
        fills[column].top = top;
        used_ = std::max(used_, top + fills[column].height);
        result_.pages.back().push_back(fills[column]);
      }
      page_has_ended_ = begin < end;
    }
  }

  const std::vector<Slice*>& slices_;
  const ColumnRoom& room_;
  Diagnostics& diagnostics_;
  Pagination result_;
  Length used_;
  bool page_has_ended_ = false;
};

// A plate goes before the page that it opens, and after any other, so that it leaves no hole in the text.
void add_plates(const std::vector<Slice*>& slices, Pagination& pagination) {
  std::vector<std::vector<ColumnFill>> pages;
  for (std::vector<ColumnFill>& fills : pagination.pages) {
    std::vector<std::vector<ColumnFill>> after;
    bool has_text = fills.empty() || pages.empty();
    for (const ColumnFill& fill : fills) {
      for (size_t n = fill.begin; n < fill.end; ++n) {
        if (slices[n]->plate)
          (has_text ? after : pages).push_back({{.begin = n, .end = n, .is_plate = true}});
        has_text = has_text || !slices[n]->plate;
      }
    }
    if (has_text) pages.push_back(std::move(fills));
    pages.insert(pages.end(), after.begin(), after.end());
  }
  pagination.pages = std::move(pages);
}

}  // namespace

Pagination paginate(const std::vector<Slice*>& slices, const ColumnRoom& room, Diagnostics& diagnostics) {
  Pagination pagination = Paginator(slices, room, diagnostics).run();
  if (std::ranges::any_of(slices, [](const Slice* slice) { return slice->plate != nullptr; }))
    add_plates(slices, pagination);
  return pagination;
}

}  // namespace muster::layout
