// Slopes: tinted contours, and hachures that are heavier on the side away from the light.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "aids/map/ground.h"

namespace muster::aids {
namespace {

// Each is a wedge that comes to a point at the foot of the slope, and stops short of the slope opposite.
void add_hachures(Canvas& canvas, Points ring, Length longest, Scatter& scatter, doc::Path& hachures) {
  const double inward = runs_clockwise(ring) ? 90 : -90;
  ring.push_back(ring.front());
  Points tops;  // of the last few
  const auto is_crowded = [&](Point at) {
    return std::ranges::any_of(tops,
                               [&](Point other) { return distance_between(at, other) < canvas.fine(1.4); });
  };
  const Rect shown = canvas.frame().inset(-longest);
  const std::vector<Station> feet = stations_along(ring, canvas.fine(2.5));
  // They follow the general run of the slope, so that neighbours do not cross.
  const size_t count = feet.size(),
               span = std::min(static_cast<size_t>(longest / canvas.fine(3.2)) + 1, count / 5);
  for (size_t index = 0; index < count; ++index) {
    const Station& foot = feet[index];
    Length length = longest * (0.88 + 0.12 * scatter.next());
    if (!shown.contains({foot.at.x, foot.at.y}) || !canvas.can_afford(4 * ring.size())) continue;
    const double degrees =
        degrees_along(feet[(index + count - span) % count].at, feet[(index + span) % count].at) + inward;
    const Point way = step_along(degrees, 1_pt);
    for (int tries = 0; tries < 8 && comes_within(ring, foot.at + way * length.pt(), length * 0.8); ++tries)
      length = length * 0.8;
    // Where a slope turns, they would run together, so some stop short.
    for (int tries = 0; tries < 4 && is_crowded(foot.at + way * length.pt()); ++tries) length = length * 0.68;
    if (tops.size() > 12) tops.erase(tops.begin());
    tops.push_back(foot.at + way * length.pt());
    hachures.append(hachure(canvas, foot.at, degrees, length));
  }
}

}  // namespace

doc::Path hachure(const Canvas& canvas, Point foot, double degrees_up, Length length) {
  const double shade = 0.5 - 0.5 * std::cos((degrees_up - shadow_degrees) * std::numbers::pi / 180);
  const Point top = foot + step_along(degrees_up, 1_pt) * length.pt(),
              side = step_along(degrees_up + 90, canvas.fine(0.2 + 0.42 * shade));
  return doc::Path::polygon(Points{foot, top + side, top - side});
}

doc::Marks relief_of(Canvas& canvas, const Sketch::Feature& feature, const Ground& ground,
                     const Points& outline) {
  constexpr size_t contour_work = 20'000;
  if (!canvas.can_afford(contour_work * feature.contours)) return {};
  // A hill rises in steps to a flat top. A ridge rises in one sweep to its crest.
  const bool is_ridge = feature.motif == game::Motif::ridge;
  const Length depth = heart_of(outline).second, step = depth / (feature.contours + 0.15);
  Scatter scatter = scatter_for(feature);
  doc::Marks marks;
  doc::Path hachures;
  add_hachures(canvas, outline,
               is_ridge ? std::min(depth * 0.86, canvas.fine(30)) : std::min(step * 0.9, canvas.fine(12)),
               scatter, hachures);
  for (int level = 1; level < feature.contours; ++level) {
    const Points contour = inset_outline(outline, step * level);
    if (contour.empty()) break;
    doc::Shape& tint = std::get<doc::Shape>(marks.emplace_back(doc::Shape{smooth_path(contour, true)}));
    if (canvas.sketch.fills) tint.fill = page::mix(ground.wash, ground.line, 0.3 * level / feature.contours);
    if (is_ridge) continue;
    tint.stroke = canvas.pen(page::mix(ground.wash, ground.line, 0.6), 0.3);
    if (level + 1 < feature.contours)
      add_hachures(canvas, smooth_points(contour, true), std::min(step * 0.9, canvas.fine(12)), scatter,
                   hachures);
  }
  std::erase_if(marks, [](const doc::Mark& mark) {
    return !std::get<doc::Shape>(mark).fill && !std::get<doc::Shape>(mark).stroke;
  });
  if (!hachures.empty())
    marks.emplace_back(
        doc::Layer{.marks = {doc::Shape{std::move(hachures), page::mix(ground.line, canvas.ink(), 0.2)}},
                   .gives_way = canvas.fine(1.5)});
  return marks;
}

}  // namespace muster::aids
