#include "aids/cover_art.h"

#include <algorithm>
#include <array>
#include <numbers>

#include "aids/map/figure.h"
#include "base/overloaded.h"

namespace muster::aids {
namespace {

// A map is mostly pale, so its tones are spread towards the dark end.
doc::Colour in_tone(doc::Colour own, doc::Colour colour, doc::Colour highlight) {
  const double light = page::lightness(own), share = light * light * light;
  return share < 0.4 ? page::mix(page::mix(colour, page::black, 0.55), colour, share / 0.4)
                     : page::mix(colour, highlight, (share - 0.4) / 0.6);
}

// Without its words, which a crop would cut through.
doc::Marks tinted(const doc::Marks& marks, const std::function<doc::Colour(doc::Colour)>& tone) {
  doc::Marks kept;
  for (const doc::Mark& mark : marks) {
    std::visit(
        Overloaded{[&](doc::Shape shape) {
                     if (shape.fill) shape.fill = tone(*shape.fill);
                     if (shape.stroke) shape.stroke->colour = tone(shape.stroke->colour);
                     kept.emplace_back(std::move(shape));
                   },
                   [&](doc::Icon icon) {
                     icon.colour = tone(icon.colour);
                     if (icon.ground) icon.ground = tone(*icon.ground);
                     kept.emplace_back(std::move(icon));
                   },
                   [&](const doc::Layer& layer) {
                     kept.emplace_back(doc::Layer{tinted(layer.marks, tone), layer.transform, layer.clip});
                   },
                   [&](const doc::Picture& picture) { kept.emplace_back(picture); },
                   [](const doc::Lettering&) {}, [](const doc::TextBox&) {}},
        mark.kind());
  }
  return kept;
}

// The map is drawn small and enlarged, which makes its signs bold.
BoxArt map_crop(Composer& composer, game::Map map, doc::Colour colour) {
  std::erase_if(map.features, [](const game::Feature& feature) { return !game::is_terrain(feature.motif); });
  const auto is_on_cells = [](const game::Feature& feature) { return !feature.cells.empty(); };
  if (std::ranges::none_of(map.features, is_on_cells)) map.grid = {};
  const doc::Colour highlight = page::mix(composer.colours().tint, composer.colours().middling, 0.35);
  const bool fills = composer.theme().fills;
  const bool marks = std::exchange(composer.context.marks, false);
  const auto draw = map_figure(composer, map, 1).draw;
  composer.context.marks = marks;
  return [=](const Rect& box) {
    const doc::Drawing drawing = draw({{170_mm, 170_mm}});
    const Rect whole = drawing.frame.value_or(Rect{{}, {}, drawing.size.width, drawing.size.height});
    const double scale = std::max(box.width / whole.width, box.height / whole.height) * 1.12;
    const doc::Transform placing = doc::Transform::move(whole.centre() * -1)
                                       .then(doc::Transform::scale(scale))
                                       .then(doc::Transform::move(box.centre()));
    const auto tone = [&](doc::Colour own) { return fills ? in_tone(own, colour, highlight) : own; };
    doc::Marks art = {doc::Shape{doc::Path::rectangle(box), tone(page::white)},
                      doc::Layer{tinted(drawing.marks, tone), placing}};
    return doc::Marks{doc::Layer{std::move(art), {}, doc::Path::rectangle(box)}};
  };
}

doc::Path hexagon_about(Point centre, Length radius) {
  const Length half = radius * (std::numbers::sqrt3 / 2);
  const std::array corners = {centre + Point{-radius, {}},       centre + Point{-radius / 2, -half},
                              centre + Point{radius / 2, -half}, centre + Point{radius, {}},
                              centre + Point{radius / 2, half},  centre + Point{-radius / 2, half}};
  return doc::Path::polygon(corners);
}

}  // namespace

BoxArt hex_field(doc::Colour colour, bool fills) {
  return [=](const Rect& box) {
    const Length radius = box.width / 16, across = radius * 1.5, down = radius * std::numbers::sqrt3;
    doc::Marks hexes;
    for (int column = 0; across * (column - 1) < box.width; ++column) {
      for (int row = 0; down * (row - 1) < box.height; ++row) {
        const Point centre{box.x + across * column, box.y + down * (row + column % 2 * 0.5)};
        // Paler towards the top, and mottled by a fixed rule so that it is the same each time.
        const int mottle = (column * column * 7 + row * row * 3 + column * row * 5) % 11;
        const double paleness = 0.34 * (1 - std::min(1.0, down * row / box.height)) + mottle * 0.014;
        hexes.emplace_back(
            doc::Shape{hexagon_about(centre, radius),
                       fills ? std::optional(page::mix(colour, page::white, paleness)) : std::nullopt,
                       doc::Stroke{page::mix(colour, page::white, fills ? 0.5 : 0.7), 0.5_pt}});
      }
    }
    return doc::Marks{doc::Layer{std::move(hexes), {}, doc::Path::rectangle(box)}};
  };
}

BoxArt cover_art(Composer& composer, const game::Cover& cover, doc::Colour colour) {
  if (!cover.image.empty()) {
    return [file = composer.picture(cover.image.text()), span = cover.image.span()](const Rect& box) {
      return doc::Marks{doc::Picture{file, box, true, span}};
    };
  }
  view::View& view = composer.view();
  const game::Item* map = cover.map ? view.find(cover.map, {&kinds::map}) : nullptr;
  for (const game::Map& any : view.all(kinds::map)) {
    if (map == nullptr && !cover.map && any.prints() && !any.features.empty()) map = &any;
  }
  return map != nullptr ? map_crop(composer, *map->as(kinds::map), colour)
                        : hex_field(colour, composer.theme().fills);
}

}  // namespace muster::aids
