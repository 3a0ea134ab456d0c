#include "art/icons.h"

#include <algorithm>
#include <map>

#include "art/icon_designs.h"
#include "art/unit_symbols.h"
#include "base/strings.h"

namespace muster::art {
namespace {

using page::Path;

struct ParsedIcon {
  const IconDesign* design;
  Path outline, lines, solid;
};

const ParsedIcon* find_icon(std::string_view name) {
  static const auto icons = [] {
    std::map<std::string_view, ParsedIcon> parsed;
    for (const IconDesign& design : icon_designs()) {
      parsed[design.name] = {&design, parse_outline(design.outline), parse_outline(design.lines),
                             parse_outline(design.solid)};
    }
    return parsed;
  }();
  std::string key = lower_case(name);
  std::replace_if(
      key.begin(), key.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
  const auto found = icons.find(key);
  return found == icons.end() ? nullptr : &found->second;
}

// The game-icons.net set has these, or they would be taken for the name of a picture.
bool names_a_picture(std::string_view name) {
  static const std::vector<std::string_view> names = split(
      "anti aircraft gun|arm|bomber|bridge|chemical tank|fuel tank|glider|guards|heavy fighter|helicopter|"
      "hospital|light fighter|missile mech|mortar|parachute|railway|rifle|rocket|scout ship|static|"
      "static guard|submarine|submarine missile|tank|truck|air|art|attack|coast|fighter|foot|fort|fortress|"
      "fuel|guard|gun|guns|heavy|horse|light|medium|mountain|repair|weapons",
      '|');
  return std::ranges::count(names, name_key(name)) > 0;
}

// Empty unless it serves as an icon.
std::string_view symbol_in(std::string_view name) {
  if (lower_case(name).starts_with(unit_symbol_prefix)) {
    name.remove_prefix(unit_symbol_prefix.size());
  } else if (names_a_picture(name)) {
    return {};
  }
  return is_unit_symbol(name) ? name : "";
}

}  // namespace

const std::vector<std::string>& icon_names() {
  static const auto names = [] {
    std::vector<std::string> all;
    for (const IconDesign& design : icon_designs()) all.emplace_back(design.name);
    for (const std::string& name : unit_symbol_names())
      all.push_back((names_a_picture(name) ? std::string(unit_symbol_prefix) : "") +
                    replace_all(name, " ", "_"));
    return all;
  }();
  return names;
}

bool is_icon(std::string_view name) { return find_icon(name) != nullptr || !symbol_in(name).empty(); }

double icon_aspect(std::string_view name) { return symbol_in(name).empty() ? 1 : 1.5; }

page::Items draw_icon(std::string_view name, const Rect& box, page::Colour ink,
                      std::optional<page::Colour> ground) {
  const ParsedIcon* icon = find_icon(name);
  if (!icon) return draw_unit_symbol(symbol_in(name), box, ink, ground);
  const double scale = std::min(box.width, box.height) / 100_pt;
  const Point middle{50_pt, 50_pt};
  const page::Transform place{.xx = scale, .yy = scale, .shift = box.centre() - middle * scale};
  const Length line_width = std::max(Length::points(icon->design->line_width * scale), thinnest_icon_line);
  page::Items items;
  if (!icon->outline.empty()) {
    items.emplace_back(
        page::Shape{icon->outline.transformed(place), ground, page::Stroke{ink, line_width, {}, true}});
  }
  if (!icon->lines.empty()) {
    items.emplace_back(
        page::Shape{icon->lines.transformed(place), {}, page::Stroke{ink, line_width, {}, true}});
  }
  if (!icon->solid.empty()) items.emplace_back(page::Shape{icon->solid.transformed(place), ink, {}, true});
  return items;
}

}  // namespace muster::art
