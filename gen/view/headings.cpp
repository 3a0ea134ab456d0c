#include "view/headings.h"

#include "base/strings.h"

namespace muster::view {
namespace {

std::string link_name_of(std::string_view words) {
  std::string name;
  for (const char c : lower_case(trim(words))) {
    if (c == ' ' || c == '-') name += '-';
    if (is_word_character(c) || static_cast<unsigned char>(c) >= 0x80) name += c;
  }
  return name;
}

}  // namespace

Headings::Headings(game::ItemRange<game::Rule> rules) {
  for (const game::Rule& rule : rules) {
    for (const input::Markup& block : rule.text.markup().children) {
      if (block.kind != input::Markup::Kind::heading) continue;
      std::string words;
      block.walk([&](const input::Markup& node) {
        if (node.kind == input::Markup::Kind::text) words += node.source.text();
      });
      const std::string name = link_name_of(words);
      digest_.add(words, rule.id, rule.audience.digest());
      if (!name.empty() && places_.emplace(name, Place{rule.audience, words}).second)
        addresses_[&block] = "#" + name;
    }
  }
}

const Headings::Place* Headings::find(const std::string& name) const {
  const auto found = places_.find(name);
  return found == places_.end() ? nullptr : &found->second;
}

std::string Headings::address_of(const input::Markup& heading) const {
  const auto found = addresses_.find(&heading);
  return found == addresses_.end() ? "" : found->second;
}

}  // namespace muster::view
