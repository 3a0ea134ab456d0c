#include "art/icons.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "art/icon_designs.h"
#include "base/strings.h"

namespace muster::art {
namespace {

using page::Path;

// Thinner lines than this break up on a laser printer.
constexpr Length thinnest_icon_line = 0.45_pt;

struct ParsedIcon {
  const IconDesign* design;
  Path outline, lines, solid;
};

Path parse_outline(std::string_view commands) {
  static const std::map<char, size_t> arguments = {{'M', 2}, {'L', 2}, {'C', 6}, {'O', 3}, {'R', 5}};
  Path path;
  char command = 'M';
  std::vector<Length> n;
  for (const std::string_view word : split(commands, ' ')) {
    if (word.empty()) continue;
    if (is_letter(word[0])) {
      command = word[0];
      if (command == 'Z') path.close();
      continue;
    }
    const double number = std::strtod(std::string(word).c_str(), nullptr);
    n.push_back(Length::points(number));
    if (n.size() < arguments.at(command)) continue;
    if (command == 'M') path.move_to({n[0], n[1]});
    if (command == 'L') path.line_to({n[0], n[1]});
    if (command == 'C') path.curve_to({n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]});
    if (command == 'O') path.append(Path::circle({n[0], n[1]}, n[2]));
    if (command == 'R') path.append(Path::rectangle({n[0], n[1], n[2], n[3]}, n[4]));
    n.clear();
  }
  return path;
}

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
  const auto found = icons.find(key == "armor" ? "armour" : key);
  return found == icons.end() ? nullptr : &found->second;
}

}  // namespace

const std::vector<std::string>& icon_names() {
  static const auto names = [] {
    std::vector<std::string> all;
    for (const IconDesign& design : icon_designs()) all.emplace_back(design.name);
    return all;
  }();
  return names;
}

bool is_icon(std::string_view name) { return find_icon(name) != nullptr; }

double icon_aspect(std::string_view name) {
  const ParsedIcon* icon = find_icon(name);
  return icon ? icon->design->width / 100 : 1;
}

page::Items draw_icon(std::string_view name, const Rect& box, page::Colour ink,
                      std::optional<page::Colour> ground) {
  const ParsedIcon* icon = find_icon(name);
  if (!icon) return {};
  const double scale = std::min(box.width.pt() / icon->design->width, box.height.pt() / 100);
  const Point middle{Length::points(icon->design->width / 2), 50_pt};
  const page::Transform place{.xx = scale, .yy = scale, .shift = box.centre() - middle * scale};
  const Length line_width = std::max(Length::points(icon->design->line_width * scale), thinnest_icon_line);
  const bool is_unit = icon->design->width > 100;
  page::Items items;
  if (!icon->outline.empty()) {
    items.emplace_back(
        page::Shape{icon->outline.transformed(place), ground, page::Stroke{ink, line_width, {}, !is_unit}});
  }
  if (!icon->lines.empty()) {
    items.emplace_back(
        page::Shape{icon->lines.transformed(place), {}, page::Stroke{ink, line_width, {}, true}});
  }
  if (!icon->solid.empty()) items.emplace_back(page::Shape{icon->solid.transformed(place), ink, {}, true});
  return items;
}

}  // namespace muster::art
