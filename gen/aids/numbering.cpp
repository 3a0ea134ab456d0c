#include "aids/numbering.h"

#include <algorithm>

#include "base/strings.h"

namespace muster::aids {
namespace {

// "4.2" of "4.2 Fire", and likewise "4", "4." and "[4.2]". Empty if there is none.
std::string own_number(const doc::Heading& heading) {
  constexpr size_t most_digits = 2;
  if (heading.text.empty()) return {};
  const std::string words = doc::plain_text(heading.text), &first = heading.text.runs[0].text;
  const std::string number = words.substr(0, words.find(' '));
  const size_t start = number.starts_with('[') || number.starts_with('(') ? 1 : 0;
  const size_t digits = std::min(number.find_first_not_of("0123456789", start), number.size()) - start;
  const bool is_number = digits > 0 && digits <= most_digits &&
                         number.find_first_not_of("0123456789.:)]", start) == std::string::npos;
  return is_number && number.size() < words.size() && first.starts_with(number) ? number : "";
}

// "2 Player games" and "7.62 Rifles" start with numbers too, but a book's own start low and are many.
bool carry_own_numbers(const std::vector<doc::Heading*>& headings) {
  std::vector<std::string> numbers;
  for (const doc::Heading* heading : headings) {
    if (std::string number = own_number(*heading); !number.empty()) numbers.push_back(std::move(number));
  }
  const auto is_pointed = [](const std::string& number) { return !std::ranges::all_of(number, is_digit); };
  const auto listed = static_cast<size_t>(std::ranges::count(headings, true, &doc::Heading::listed));
  if (numbers.empty()) return false;
  const std::string& first = numbers[0];
  const bool starts_low =
      first == "1" || first.starts_with("1.") || first.starts_with("0.") || first.starts_with("[1");
  if (numbers.size() == 1) return starts_low && is_pointed(first);
  return starts_low || (numbers.size() * 2 > listed && std::ranges::all_of(numbers, is_pointed));
}

}  // namespace

void settle_numbering(doc::Blocks& content, std::optional<game::Kit::Numbering> asked) {
  std::vector<doc::Heading*> headings;
  for (doc::Block& block : content) {
    if (auto* heading = std::get_if<doc::Heading>(&block.kind())) headings.push_back(heading);
  }
  const bool are_own = asked != game::Kit::Numbering::sections && carry_own_numbers(headings);
  if (!are_own && asked != game::Kit::Numbering::none) return;
  for (doc::Heading* heading : headings) {
    heading->number = are_own ? own_number(*heading) : "";
    if (!heading->number.empty()) heading->text.runs[0].text.erase(0, heading->number.size() + 1);
  }
}

}  // namespace muster::aids
