#include "layout/table_columns.h"

#include <algorithm>
#include <numeric>

namespace muster::layout {
namespace {

Length sum_of(const std::vector<Length>& widths) {
  return std::accumulate(widths.begin(), widths.end(), Length());
}

// Widens the narrowest columns first, each up to its limit, until they fill the room or all reach their
// limits.
void level_up(std::vector<Length>& widths, const std::vector<Length>& limits, Length room) {
  const auto at_level = [&](Length level) {
    std::vector<Length> raised = widths;
    for (size_t n = 0; n < raised.size(); ++n) raised[n] = std::max(raised[n], std::min(level, limits[n]));
    return raised;
  };
  Length low, high = room;
  if (sum_of(at_level(high)) <= room) low = high;
  while (high - low > tolerance / 10) {
    const Length middle = (low + high) / 2;
    (sum_of(at_level(middle)) <= room ? low : high) = middle;
  }
  widths = at_level(low);
}

// Columns of figures look best at one width.
std::vector<Length> even_limits(const std::vector<ColumnNeeds>& columns, std::vector<Length> widths) {
  const auto holds_figures = [&](size_t n) {
    return n > 0 && columns[n].column.align != Align::left && columns[n].column.stretch <= 0;
  };
  Length widest;
  for (size_t n = 0; n < columns.size(); ++n) widest = std::max(widest, holds_figures(n) ? widths[n] : 0_pt);
  for (size_t n = 0; n < columns.size(); ++n) {
    if (holds_figures(n)) widths[n] = std::min(widest, widths[n] * 3);
  }
  return widths;
}

}  // namespace

Widths total_of(const std::vector<ColumnNeeds>& columns) {
  Widths total;
  for (const ColumnNeeds& needs : columns) {
    total.least += needs.body.least;
    total.comfortable += needs.body.comfortable;
    total.natural += std::max(needs.body.natural, needs.heading);
  }
  return total;
}

std::vector<Length> share_width(const std::vector<ColumnNeeds>& columns, Length room) {
  const auto each = [&](auto width_of) {
    std::vector<Length> widths;
    for (const ColumnNeeds& needs : columns) widths.push_back(width_of(needs));
    return widths;
  };
  std::vector<Length> widths(columns.size());
  level_up(widths, each([](const ColumnNeeds& needs) { return needs.body.least; }), room);
  level_up(widths, each([](const ColumnNeeds& needs) { return needs.body.natural; }), room);
  level_up(widths, each([](const ColumnNeeds& needs) { return needs.heading; }), room);
  double stretch = 0;
  for (const ColumnNeeds& needs : columns) stretch += std::max(needs.column.stretch, 0.0);
  level_up(widths, even_limits(columns, widths), stretch > 0 ? (room + sum_of(widths)) / 2 : room);
  const Length spare = room - sum_of(widths);
  for (size_t n = 0; n < columns.size(); ++n) {
    widths[n] += spare * (stretch > 0 ? std::max(columns[n].column.stretch, 0.0) / stretch
                                      : 1.0 / static_cast<double>(columns.size()));
  }
  return widths;
}

}  // namespace muster::layout
