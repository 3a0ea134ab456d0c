#include "base/hint.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/strings.h"

namespace muster {
namespace {

// Insertions, deletions, replacements and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> before(b.size() + 1), above(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    std::swap(before, above);
    std::swap(above, row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], before[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

Hint did_you_mean(std::string_view typed, const std::vector<std::string>& candidates, Hint otherwise) {
  constexpr size_t longest_name = 64;
  if (typed.size() > longest_name) return otherwise;
  const std::string lowered = lower_case(typed);
  size_t least = std::clamp<size_t>((typed.size() + 1) / 3, 1, 3) + 1;
  const std::string* nearest = nullptr;
  for (const std::string& candidate : candidates) {
    if (candidate.size() >= typed.size() + least || typed.size() >= candidate.size() + least) continue;
    const size_t distance = edit_distance(lowered, lower_case(candidate));
    if (distance < least && distance < typed.size()) {
      least = distance;
      nearest = &candidate;
    }
  }
  if (nearest == nullptr) return otherwise;
  return {fmt::format("did you mean '{}'?", *nearest), {std::string(typed), *nearest}};
}

bool is_misspelling(std::string_view typed, const std::vector<std::string>& candidates) {
  return !did_you_mean(typed, candidates).empty();
}

}  // namespace muster
