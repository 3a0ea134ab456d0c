#include "cli/odds_text.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::cli {

std::string csv_of(const lang::Value& value) {
  if (value.is_numeric()) return to_text(value);
  std::string text = label_of(value);
  const std::string_view start = trim(value.is_text() ? value.as_text() : text).substr(0, 1);
  if (start.find_first_of("=+-@") == 0) text.insert(0, "'");
  return text.find_first_of(",;\" ") == std::string::npos ? text
                                                          : '"' + replace_all(text, "\"", "\"\"") + '"';
}

std::string bar_of(double share) {
  constexpr int longest = 40;
  static constexpr std::array<std::string_view, 8> eighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto length = static_cast<size_t>(std::lround(share * longest * 8));
  std::string bar;
  for (size_t i = 0; i < length / 8; ++i) bar += "█";
  return bar.append(eighths[length % 8]);
}

std::vector<Band> bands_of(const odds::Distribution& odds, bool is_numeric) {
  constexpr size_t most_unfolded = 60;
  const std::vector<odds::Outcome>& all = odds.outcomes;
  const Integer slight = is_numeric && all.size() > most_unfolded ? Integer(odds.total / 10'000) : Integer(0);
  Band low;
  Band high;
  size_t first = 0;
  size_t end = all.size();
  for (; low.ways + all[first].weight < slight; ++first) low.ways += all[first].weight;
  for (; high.ways + all[end - 1].weight < slight; --end) high.ways += all[end - 1].weight;
  const auto stretch = [&](size_t from, size_t to) {
    return label_of(all[from].value) + (from == to ? "" : " to " + label_of(all[to].value));
  };
  std::vector<Band> bands;
  if (first > 0) bands.push_back({stretch(0, first - 1), low.ways});
  for (size_t i = first; i < end; ++i) bands.push_back({stretch(i, i), all[i].weight});
  if (end < all.size()) bands.push_back({stretch(end, all.size() - 1), high.ways});
  return bands;
}

void write_columns(std::ostream& out, const std::vector<std::vector<std::string>>& rows,
                   std::string_view alignment) {
  // One very long cell must not pad every other line to its length.
  constexpr size_t widest = 60;
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], std::min(count_characters(row[i]), widest));
  }
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string padding(widths[i] - std::min(count_characters(row[i]), widths[i]), ' ');
      line += (i < alignment.size() && alignment[i] == 'l' ? row[i] + padding : padding + row[i]) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    out << line << '\n';
  }
}

}  // namespace muster::cli
