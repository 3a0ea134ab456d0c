#include "layout/icons.h"

#include <fmt/format.h>

#include <algorithm>

#include "art/icons.h"
#include "art/unit_symbols.h"
#include "base/strings.h"
#include "layout/drawing.h"

namespace muster::layout {
namespace {

page::Asset own_icon(const std::string& name, const Setting& setting) {
  const auto found = setting.theme().icons.find(name_key(name));
  return found == setting.theme().icons.end() ? nullptr : found->second;
}

bool is_black_and_white(const page::Items& items) {
  bool is_plain = true;
  page::for_each_item(items, [&](const page::Item& item, const page::Transform&) {
    const auto is_bare = [](Colour colour) { return colour == page::black || colour == page::white; };
    const auto* shape = std::get_if<page::Shape>(&item);
    is_plain = is_plain && shape != nullptr && !shape->gradient &&
               is_bare(shape->fill.value_or(page::black)) &&
               (!shape->stroke || is_bare(shape->stroke->colour));
  });
  return is_plain;
}

page::Items recoloured(page::Items items, Colour ink, Colour paper) {
  for (page::Item& item : items) {
    if (auto* group = std::get_if<page::Group>(&item))
      group->items = std::make_shared<const page::Items>(recoloured(*group->items, ink, paper));
    auto* shape = std::get_if<page::Shape>(&item);
    if (shape != nullptr && shape->fill) shape->fill = shape->fill == page::black ? ink : paper;
    if (shape != nullptr && shape->stroke)
      shape->stroke->colour = shape->stroke->colour == page::black ? ink : paper;
  }
  return items;
}

// One that is drawn in black takes the colour of its place, as the built-in icons do.
page::Items set_own_icon(const page::Asset& file, const doc::Icon& icon, const Setting& setting) {
  const auto image = load_picture(file, icon.span, setting);
  if (!image || icon.box.width <= 0_pt || icon.box.height <= 0_pt) return {};
  const Size natural = image->natural_size;
  const double scale = std::min(icon.box.width / natural.width, icon.box.height / natural.height);
  const Point corner = icon.box.centre() - Point{natural.width, natural.height} * (scale / 2);
  const page::Picture picture =
      place_picture(file, {corner.x, corner.y, natural.width * scale, natural.height * scale}, setting);
  if (!image->vectors || image->translucent || !is_black_and_white(*image->vectors)) return {picture};
  const Colour paper = icon.ground.value_or(icon.colour == page::white ? setting.accent : page::white);
  return recoloured({page::vectors_of(picture)}, icon.colour, paper);
}

// The set's names are of several words, so one of those is as likely to be typed as a slip is.
Hint icon_hint(const std::string& name, const Setting& setting) {
  constexpr size_t most_offered = 12;
  std::vector<std::string> names = setting.context->resources.icon_set.names(), alike;
  if (names.empty()) return "the game-icons.net set is not installed; build Muster again with ./run";
  if (art::is_unit_symbol(name)) alike.push_back(std::string(art::unit_symbol_prefix) + name);
  for (const std::string& other : names) {
    if (alike.size() < most_offered &&
        ("-" + other + "-").find("-" + lower_case(name) + "-") != std::string::npos)
      alike.push_back(other);
  }
  names.insert(names.begin(), art::icon_names().begin(), art::icon_names().end());
  for (const auto& own : setting.theme().icons) names.push_back(own.first);
  if (!alike.empty()) return "try " + join_words(alike, "or");
  const Hint symbol = name.find(' ') != std::string::npos ? art::guess_unit_symbol(name) : Hint();
  return did_you_mean(name, names,
                      !symbol.empty()
                          ? symbol
                          : "use a built-in icon or one from game-icons.net, or add yours under [icons]");
}

page::Items report_unknown(const doc::Icon& icon, std::string_view what, Hint hint, const Setting& setting) {
  setting.diagnostics->add(Code::unknown_name, icon.span ? icon.span : setting.context->document.span,
                           fmt::format("there is no {} called '{}'", what, icon.name), std::move(hint));
  return {};
}

std::optional<page::Items> set_shared_icon(const doc::Icon& icon, const Setting& setting) {
  if (art::is_icon(icon.name)) return art::draw_icon(icon.name, icon.box, icon.colour, icon.ground);
  if (auto outline = setting.context->resources.icon_set.outline(icon.name, icon.box))
    return page::Items{page::Shape{std::move(*outline), icon.colour}};
  return std::nullopt;
}

page::Items set_unit_symbol(doc::Icon icon, const Setting& setting) {
  if (art::is_unit_symbol(icon.name))
    return art::draw_unit_symbol(icon.name, icon.box, icon.colour, icon.ground);
  if (art::icon_aspect(icon.name) > 1) return *set_shared_icon(icon, setting);
  page::Items items = art::draw_unit_symbol("unit", icon.box, icon.colour, icon.ground);
  icon.box = icon.box.inset((icon.box.height - std::min(icon.box.height, icon.box.width / 1.5) * 0.76) / 2);
  if (auto inside = set_shared_icon(icon, setting)) {
    page::append_moved(items, std::move(*inside), {});
    return items;
  }
  const Hint guess = art::guess_unit_symbol(icon.name);
  return report_unknown(
      icon, "unit symbol",
      guess.empty() ? R"(name an arm and any modifiers, as in "armour" or "airborne infantry", or any icon)"
                    : guess,
      setting);
}

page::Items set_echelon(const doc::Icon& icon, const Setting& setting) {
  return art::is_echelon(icon.name) ? art::draw_echelon(icon.name, icon.box, icon.colour)
                                    : report_unknown(icon, "echelon", art::echelon_hint(icon.name), setting);
}

}  // namespace

double icon_aspect(const std::string& name, const Setting& setting) {
  const page::Asset file = own_icon(name, setting);
  const auto image = load_picture(file, {}, setting);
  return image ? std::clamp(image->natural_size.width / image->natural_size.height, 0.3, 3.0)
               : art::icon_aspect(name);
}

page::Items set_icon(const doc::Icon& icon, const Setting& setting) {
  if (setting.theme().icons.contains(name_key(icon.name)))
    return set_own_icon(own_icon(icon.name, setting), icon, setting);
  if (icon.role == doc::Icon::Role::echelon) return set_echelon(icon, setting);
  if (icon.role == doc::Icon::Role::unit_symbol) return set_unit_symbol(icon, setting);
  auto items = set_shared_icon(icon, setting);
  return items ? std::move(*items) : report_unknown(icon, "icon", icon_hint(icon.name, setting), setting);
}

}  // namespace muster::layout
