// Bridges, fords, buildings and fortifications.
#include <algorithm>

#include "aids/map/canvas.h"

namespace muster::aids {
namespace {

using game::Motif;

// A crossing follows the road that uses it, or else lies square to the water, and spans that water.
Rect draw_crossing(Canvas& canvas, const Sketch::Feature& feature, Point at) {
  const auto river = canvas.line_near(at, {Motif::river, Motif::stream, Motif::ravine});
  const auto road = canvas.line_near(at, {Motif::road, Motif::track, Motif::railway});
  if (road && canvas.has_hexes() && !feature.facing) at = road->first.at;
  const double degrees = feature.facing ? *feature.facing - 90
                         : road         ? road->first.degrees
                         : river        ? river->first.degrees + 90
                                        : 0;
  const Length half = (feature.depth ? canvas.size(feature.depth, 0)
                                     : (river ? river->second : canvas.fine(12)) + canvas.fine(8)) /
                      2;
  const Length side = (feature.width ? canvas.size(feature.width, 0)
                                     : (road ? road->second : canvas.fine(6)) + canvas.fine(2.5)) /
                      2;
  const doc::Transform to_map = doc::Transform::turn(degrees).then(doc::Transform::move(at));
  const Rect deck{-half, -side, half * 2, side * 2};
  const bool bridge = feature.motif == Motif::bridge;
  canvas.paint(doc::Path::rectangle(deck).transformed(to_map), page::rgb(bridge ? 0xEBD9B4 : 0xEAF1F0));
  const Length wing = bridge ? canvas.fine(3.5) : 0_pt;
  doc::Path parapets, planks;
  for (const double edge : {-1, 1}) {
    parapets.move_to({-half - wing, (side + wing) * edge})
        .line_to({-half, side * edge})
        .line_to({half, side * edge})
        .line_to({half + wing, (side + wing) * edge});
  }
  for (const double share : {-0.5, 0.0, 0.5})
    planks.move_to({half * share, -side}).line_to({half * share, side});
  const doc::Colour colour = feature.colour.value_or(canvas.ink());
  if (bridge) canvas.stroke(planks.transformed(to_map), canvas.pen(colour, 0.4));
  canvas.stroke(parapets.transformed(to_map),
                bridge ? canvas.pen(colour, 1.5) : canvas.pen(colour, 1, {1.6, 1.6}));
  return to_map.apply(deck.inset(-wing));
}

// Its own outline if it has one, or else a regular shape of its size, turned to its facing.
Points plan_of(const Canvas& canvas, const Sketch::Feature& feature, Point at) {
  if (feature.points.size() > 2) return canvas.places(feature);
  const Motif motif = feature.motif;
  const Length wide = canvas.size(feature.width, motif == Motif::building     ? 16
                                                 : motif == Motif::blockhouse ? 15
                                                                              : 32);
  const Length deep = feature.depth              ? canvas.size(feature.depth, 0)
                      : motif == Motif::building ? wide * 0.65
                                                 : wide;
  Points plan;
  if (motif == Motif::redoubt) {
    plan = {{0_pt, -0.5_pt}, {0.5_pt, -0.15_pt}, {0.4_pt, 0.4_pt}, {-0.4_pt, 0.4_pt}, {-0.5_pt, -0.15_pt}};
  } else if (motif == Motif::corral) {
    for (int degrees = 0; degrees < 360; degrees += 12)
      plan.push_back(doc::Transform::turn(degrees).apply(Point{0.5_pt, 0_pt}));
  } else {
    plan = {{-0.5_pt, -0.5_pt}, {0.5_pt, -0.5_pt}, {0.5_pt, 0.5_pt}, {-0.5_pt, 0.5_pt}};
  }
  const doc::Transform to_map =
      doc::Transform::turn(feature.facing.value_or(0)).then(doc::Transform::move(at));
  for (Point& point : plan) point = to_map.apply(Point{wide * point.x.pt(), deep * point.y.pt()});
  return plan;
}

// Hachures fall away outside an earthwork, and posts stand on a fence.
doc::Path edge_marks(const Canvas& canvas, Points plan, bool hachures) {
  plan.push_back(plan.front());
  doc::Path marks;
  for (const Station& station : stations_along(plan, canvas.fine(hachures ? 3 : 6))) {
    const Point arm = doc::Transform::turn(station.degrees + 90).apply(Point{canvas.fine(3.6), 0_pt});
    if (!hachures) marks.append(doc::Path::circle(station.at, canvas.fine(0.7)));
    if (hachures)
      marks.move_to(station.at)
          .line_to(encloses(plan, station.at + arm * 0.1) ? station.at - arm : station.at + arm);
  }
  return marks;
}

doc::Path hipped_roof(Points plan) {
  if (distance_between(plan[0], plan[1]) < distance_between(plan[1], plan[2]))
    std::rotate(plan.begin(), plan.begin() + 1, plan.end());
  const Point left = (plan[0] + plan[3]) * 0.5, right = (plan[1] + plan[2]) * 0.5;
  const Point first = left + (right - left) * 0.25, last = left + (right - left) * 0.75;
  return doc::Path::line(first, last)
      .append(doc::Path::polyline(Points{plan[0], first, plan[3]}))
      .append(doc::Path::polyline(Points{plan[1], last, plan[2]}));
}

Rect draw_structure(Canvas& canvas, const Sketch::Feature& feature, Point at) {
  const Points plan = plan_of(canvas, feature, at);
  const doc::Path walls = doc::Path::polygon(plan);
  const doc::Colour colour = feature.colour.value_or(canvas.ink());
  const bool earthwork = feature.motif == Motif::redoubt;
  if (feature.motif == Motif::building || feature.motif == Motif::blockhouse)
    canvas.solid(doc::Path(walls).move_by({canvas.fine(1.3), canvas.fine(1.3)}), colour);
  if (feature.motif == Motif::building) {
    canvas.paint(walls, feature.colour ? page::mix(colour, page::white, 0.55) : page::rgb(0xCF9A7E),
                 canvas.pen(colour, 0.9));
    if (plan.size() == 4) canvas.stroke(hipped_roof(plan), canvas.pen(colour, 0.45));
  } else if (feature.motif == Motif::blockhouse) {
    canvas.paint(walls, page::rgb(0xF3EBD8), canvas.pen(colour, 1.4));
    Points keep = plan;
    for (Point& corner : keep) corner = at + (corner - at) * 0.55;
    canvas.solid(doc::Path::polygon(keep), colour);
  } else {
    canvas.paint(walls, page::rgb(0xF3EBD8), canvas.pen(colour, earthwork ? 1.8 : 0.6));
    if (canvas.can_afford(5000 * plan.size()))
      canvas.stroke(edge_marks(canvas, plan, earthwork), canvas.pen(colour, earthwork ? 0.55 : 1.2));
  }
  return bounds_of(plan).inset(-canvas.fine(earthwork ? 3.6 : 1));
}

// Lets units stand in the newest obstacle. If their names fit in it too, only its walls are in the way.
void open_yard(Canvas& canvas, Points plan) {
  constexpr size_t most_posts = 200;
  std::vector<Rect>& obstacles = canvas.drawing.obstacles;
  const Rect whole = obstacles.back();
  if (std::min(whole.width, whole.height) < canvas.fine(70) || !canvas.can_afford(most_posts * 1000))
    return canvas.yards.push_back(whole);
  obstacles.pop_back();
  plan.push_back(plan.front());
  for (const Station& post : stations_along(plan, std::max(canvas.fine(6), length_of(plan) / most_posts)))
    obstacles.push_back(Rect{post.at.x, post.at.y}.inset(-canvas.fine(2)));
}

}  // namespace

Points work_outline(const Canvas& canvas, const Sketch::Feature& feature) {
  return plan_of(canvas, feature, bounds_of(canvas.places(feature)).centre());
}

void draw_work(Canvas& canvas, const Sketch::Feature& feature) {
  const bool crosses = game::is_crossing(feature.motif);
  const Points places = feature.cells.empty() && feature.hexsides.empty()
                            ? Points{bounds_of(canvas.places(feature)).centre()}
                            : canvas.places(feature);
  doc::Text words = feature.words;
  for (const Point at : places) {
    const Rect box = crosses ? draw_crossing(canvas, feature, at) : draw_structure(canvas, feature, at);

    canvas.label_beside(canvas.lettering(std::exchange(words, {}), Canvas::Voice::place, canvas.ink()), box);
    if (feature.motif == Motif::redoubt || feature.motif == Motif::corral)
      open_yard(canvas, plan_of(canvas, feature, at));
  }
}

}  // namespace muster::aids
