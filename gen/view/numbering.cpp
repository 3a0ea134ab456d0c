#include "view/numbering.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace muster::view {
namespace {

using input::Markup;

struct Outlined {
  const void* heading = nullptr;
  int level = 1;
  std::string typed_number;
};

// "4.2" of "4.2 Fire", and likewise "4", "4." and "[4.2]". Empty if there is none.
std::string typed_number(const Markup& heading) {
  constexpr size_t most_digits = 2;
  const Markup* first = &heading;
  while (!first->empty()) first = &first->children.front();
  if (first->kind != Markup::Kind::text) return {};
  const std::string& words = first->source.text();
  const std::string number = words.substr(0, words.find(' '));
  const size_t start = number.starts_with('[') || number.starts_with('(') ? 1 : 0;
  const size_t digits = std::min(number.find_first_not_of("0123456789", start), number.size()) - start;
  const bool is_number = digits > 0 && digits <= most_digits &&
                         number.find_first_not_of("0123456789.:)]", start) == std::string::npos;
  return is_number && number.size() < words.size() ? number : "";
}

// "2 Player games" and "7.62 Rifles" start with numbers too, but a book's own start low and are many.
bool carry_own_numbers(const std::vector<Outlined>& book) {
  std::vector<std::string> numbers;
  size_t listed = 0;
  for (const Outlined& heading : book) {
    if (!heading.typed_number.empty()) numbers.push_back(heading.typed_number);
    listed += heading.level < 3 ? 1 : 0;
  }
  if (numbers.empty()) return false;
  const auto is_pointed = [](const std::string& number) { return !std::ranges::all_of(number, is_digit); };
  const std::string& first = numbers[0];
  const bool starts_low =
      first == "1" || first.starts_with("1.") || first.starts_with("0.") || first.starts_with("[1");
  if (numbers.size() == 1) return starts_low && is_pointed(first);
  return starts_low || (numbers.size() * 2 > listed && std::ranges::all_of(numbers, is_pointed));
}

// A rule at the lowest level that has no title can only be known by its number.
bool looks_like_a_case(const game::Rule& rule) {
  return rule.level == 3 && rule.title.empty() && !rule.id.empty();
}

class CaseCounter {
 public:
  std::string next(int level, int deepest) {
    if (level > deepest) return {};
    ++counts_.at(level - 1);
    std::fill(counts_.begin() + level, counts_.end(), 0);
    return counts_[0] == 0 ? "" : fmt::format("{}", fmt::join(counts_.begin(), counts_.begin() + level, "."));
  }

 private:
  std::array<int, 3> counts_{};
};

void add_outline(const game::Rule& rule, bool has_cases, std::vector<Outlined>& book,
                 std::map<std::string, const void*>& showers) {
  constexpr std::string_view show = "show ";
  const bool is_headed = has_heading(rule, has_cases);
  if (is_headed) book.push_back({&rule, rule.level, typed_number(rule.title.markup())});
  HeadingLevels levels;
  rule.text.markup().walk([&](const Markup& node) {
    if (node.kind == Markup::Kind::heading)
      book.push_back({&node, levels.next(node, is_headed ? rule.level : 0), typed_number(node)});
    const std::string& text = node.source.text();
    if (node.kind != Markup::Kind::placeholder || !text.starts_with(show) || !rule.audience.is_everyone())
      return;
    const auto numbered = std::find_if(book.rbegin(), book.rend(),
                                       [&](const Outlined& above) { return has_cases || above.level < 3; });
    if (numbered != book.rend())
      showers.emplace(trim(std::string_view(text).substr(show.size())), numbered->heading);
  });
}

}  // namespace

Numbering::Numbering(game::ItemRange<game::Rule> rules, const game::Kit& kit, const game::Words& words) {
  using Style = game::Kit::Numbering;
  const auto is_public_case = [](const game::Rule& rule) {
    return rule.audience.is_everyone() && looks_like_a_case(rule);
  };
  has_cases_ = kit.numbering ? kit.numbering == Style::cases : std::ranges::any_of(rules, is_public_case);
  std::array<std::vector<Outlined>, 2> books;
  for (const game::Rule& rule : rules) {
    if (rule.print) add_outline(rule, has_cases_, books.at(rule.audience.is_everyone() ? 0 : 1), showers_);
    digest_.add(rule.id);
  }
  for (const std::vector<Outlined>& book : books) {
    const bool are_typed = kit.numbering != Style::sections && carry_own_numbers(book);
    const std::string pattern = has_cases_ && &book != books.data() ? words.secret_case : "{}";
    CaseCounter counter;
    for (const Outlined& heading : book) {
      const std::string counted =
          kit.numbering == Style::none ? "" : counter.next(heading.level, has_cases_ ? 3 : 2);
      const Entry entry = are_typed         ? Entry{heading.typed_number, !heading.typed_number.empty()}
                          : counted.empty() ? Entry()
                                            : Entry{replace_all(pattern, "{}", counted)};
      digest_.add(entry.number);
      entries_[heading.heading] = entry;
    }
  }
  for (const auto& shower : showers_) digest_.add(shower.first, at(shower.second).number);
  for (const game::Rule& rule : rules) digest_.add(of(rule).number);
}

Numbering::Entry Numbering::at(const void* heading) const {
  const auto found = entries_.find(heading);
  return found == entries_.end() ? Entry() : found->second;
}

std::string Numbering::showing(const std::string& id) const {
  const auto found = showers_.find(id);
  return found == showers_.end() ? "" : at(found->second).number;
}

}  // namespace muster::view
