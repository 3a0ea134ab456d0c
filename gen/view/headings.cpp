#include "view/headings.h"

#include <utility>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::view {
namespace {

// Turkish has two kinds of I, whose capitals and small letters pair otherwise. Here all four are one.
std::string link_name_of(std::string_view words) {
  constexpr char32_t dot_above = 0x307;
  const auto is_sign = [](char32_t c) {
    return c < 0xC0 || (c >= 0x2000 && c < 0x2C00) || c >= 0x1F000 || c == U'×' || c == 0xFE0F ||
           c == dot_above;
  };
  std::string name;
  for (size_t at = 0; at < words.size();) {
    const char32_t c = small_letter(next_character(words, at));
    if (c == ' ' || c == '-') name += '-';
    if (c < 0x80 ? is_word_character(static_cast<char>(c)) : !is_sign(c))
      append_utf8(name, c == U'ı' ? U'i' : c == U'ς' ? U'σ' : c);
  }
  return name;
}

}  // namespace

Headings::Headings(game::ItemRange<game::Rule> rules) {
  for (const game::Rule& rule : rules) {
    // An anchor belongs to its own heading, or else the next.
    std::vector<std::string> anchors;
    for (const input::Markup& block : rule.text.markup().children) {
      for (const input::Markup& node : block.children) {
        if (node.kind == input::Markup::Kind::anchor) anchors.push_back(node.source.text());
      }
      if (block.kind == input::Markup::Kind::heading) add(rule, block, std::exchange(anchors, {}));
    }
  }
}

void Headings::add(const game::Rule& rule, const input::Markup& heading,
                   const std::vector<std::string>& anchors) {
  std::string words;
  heading.walk([&](const input::Markup& node) {
    if (node.kind == input::Markup::Kind::text) words += node.source.text();
  });
  std::string name = link_name_of(trim(words));
  digest_.add(words, rule.id, rule.audience.digest(), join(anchors, " "));
  if (name.empty()) return;
  if (const size_t earlier = repeats_[name]++; earlier > 0) name += "-" + std::to_string(earlier);
  const Place place{rule.audience, std::string(trim(words)), "#" + name, &heading};
  if (!places_.emplace(name, place).second) return;
  addresses_[&heading] = place.address;
  for (const std::string& anchor : anchors) places_.emplace(link_name_of(anchor), place);
}

const Headings::Place* Headings::find(const std::string& name) const {
  const auto found = places_.find(link_name_of(input::percent_decoded(name)));
  return found == places_.end() ? nullptr : &found->second;
}

std::string Headings::address_of(const input::Markup& heading) const {
  const auto found = addresses_.find(&heading);
  return found == addresses_.end() ? "" : found->second;
}

}  // namespace muster::view
