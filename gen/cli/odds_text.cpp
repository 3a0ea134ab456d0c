#include "cli/odds_text.h"

#include <algorithm>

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
