#include "aids/map/spreading.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"

namespace muster::aids {
namespace {

// What a unit takes with its name. The unit stands at the top of it.
struct Berth {
  Size whole, unit;
  bool is_choosy = true;  // it keeps off lines and whatever else is drawn
};

bool suits(Canvas& canvas, const Points& outline, const Berth& berth, Point centre) {
  const Rect box{centre.x - berth.unit.width / 2, centre.y - berth.unit.height / 2, berth.unit.width,
                 berth.unit.height};
  const std::vector<Rect>& obstacles = canvas.drawing.obstacles;
  for (const Point corner : {box.origin(), Point{box.right(), box.y}, Point{box.x, box.bottom()},
                             Point{box.right(), box.bottom()}}) {
    if (!encloses(outline, corner)) return false;
  }
  if (!berth.is_choosy || !canvas.can_afford(obstacles.size() + 4 * outline.size())) return true;
  return !canvas.is_taken(centre, berth.unit.height * 0.6) &&
         std::ranges::none_of(obstacles, [&](const Rect& other) { return other.overlaps(box); });
}

// The most open lattice that has enough of them.
std::optional<Points> berths_within(Canvas& canvas, const Points& outline, const Berth& berth, size_t count) {
  constexpr double most_places = 20'000;
  const Rect room = page::intersection(bounds_of(outline), canvas.frame());
  const double most_across = std::floor(room.width / berth.whole.width),
               most_down = std::floor(room.height / berth.whole.height);
  const double spare = most_across * most_down / static_cast<double>(count);
  for (double air = std::sqrt(spare); spare >= 1; air = std::max(air * 0.92, 1.0)) {
    const double down = std::max(std::floor(most_down / air), 1.0);
    const double across =
        std::min(most_across, std::ceil(most_across * most_down / (air * air) / down - 1e-9));
    if (across * down > most_places) break;
    Points places;
    for (int row = 0; row < down; ++row) {
      for (int column = 0; column < across; ++column) {
        const Point centre{room.x + room.width * ((column + 0.5) / across),
                           room.y + room.height * ((row + 0.5) / down) -
                               (berth.whole.height - berth.unit.height) / 2 + canvas.em(1)};
        if (suits(canvas, outline, berth, centre)) places.push_back(centre);
      }
    }
    if (places.size() >= count) {
      Points chosen;
      for (size_t i = 0; i < count; ++i) chosen.push_back(places[(2 * i + 1) * places.size() / (2 * count)]);
      return chosen;
    }
    if (air == 1) break;
  }
  return std::nullopt;
}

// At the space that is nearest its middle.
doc::Text on_two_lines(doc::Text name) {
  if (name.runs.size() != 1) return name;
  std::string& text = name.runs[0].text;
  const size_t middle = text.size() / 2, before = text.rfind(' ', middle), after = text.find(' ', middle);
  const size_t at = before == std::string::npos || after - middle < middle - before ? after : before;
  if (at != std::string::npos) text[at] = '\n';
  return name;
}

Size with_names(const Canvas& canvas, Size unit, const std::vector<doc::Text>& names) {
  Size words;
  for (const doc::Text& name : names) {
    const std::string text = doc::plain_text(name);
    if (text.empty()) continue;
    const std::vector<std::string_view> lines = split(text, '\n');
    for (const std::string_view line : lines)
      words.width = std::max(words.width, canvas.rough_size(std::string(line)).width);
    words.height =
        std::max(words.height, canvas.em(9.5) * static_cast<double>(lines.size()) + canvas.em(2.5));
  }
  return {std::max(unit.width + canvas.em(4), words.width), unit.height + words.height + canvas.em(3)};
}

}  // namespace

Spread spread_within(Canvas& canvas, const Points& outline, Size unit, std::vector<doc::Text> names) {
  const size_t count = names.size();
  std::vector<doc::Text> folded;
  std::ranges::transform(names, std::back_inserter(folded), on_two_lines);
  for (const bool is_choosy : {true, false}) {
    for (const std::vector<doc::Text>* form : {&names, &folded}) {
      if (auto centres =
              berths_within(canvas, outline, {with_names(canvas, unit, *form), unit, is_choosy}, count))
        return {std::move(*centres), *form};
    }
  }
  // The names must then find places of their own.
  for (const double scale : {1.0, 0.8, 0.6, 0.45, 0.3}) {
    const Size small{unit.width * scale, unit.height * scale};
    if (auto centres =
            berths_within(canvas, outline, {{small.width * 1.2, small.height * 1.25}, small, false}, count))
      return {std::move(*centres), std::move(names), scale};
  }
  return {Points(count, heart_of(outline).first), std::move(names)};
}

}  // namespace muster::aids
