#include "base/length.h"

#include <array>
#include <string>
#include <utility>

#include "base/exact.h"
#include "base/strings.h"

namespace muster {

std::optional<Length> parse_length(std::string_view text) {
  static constexpr auto units = std::to_array<std::pair<std::string_view, Length>>({{"pt", 1_pt},
                                                                                    {"mm", 1_mm},
                                                                                    {"cm", 10_mm},
                                                                                    {"in", 1_in},
                                                                                    {"inch", 1_in},
                                                                                    {"inches", 1_in},
                                                                                    {"\"", 1_in},
                                                                                    {"″", 1_in},
                                                                                    {"ft", 12_in}});
  // Far beyond any table, and small enough that sums of lengths stay finite.
  constexpr int largest = 1'000'000;
  const std::string lowered = lower_case(trim(text));
  for (const auto& [name, unit] : units) {
    if (!lowered.ends_with(name)) continue;
    const auto number = parse_rational(lowered.substr(0, lowered.size() - name.size()));
    if (number && abs(*number) <= largest) return unit * number->get_d();
  }
  return std::nullopt;
}

}  // namespace muster
