// What is strewn over the ground. Each is designed about two points across, around the origin.
#include <cmath>

#include "aids/map/ground.h"

namespace muster::aids {
namespace {

using game::Motif;

doc::Path boulder(Scatter& scatter) {
  constexpr int corners = 6;
  Points ring;
  const double start = 180 * scatter.next(), size = 0.82 + 0.2 * scatter.next();
  for (int i = 0; i < corners; ++i) {
    const double reach = size + 0.2 * scatter.next();
    ring.push_back(step_along(start + 360.0 * (i + 0.25 * scatter.next()) / corners, 1_pt * reach));
  }
  return doc::Path::polygon(ring);
}

// Scalloped, so that it cannot be taken for a boulder in grey.
doc::Path tree_crown(Scatter& scatter) {
  const int lobes = scatter.next() > 0 ? 7 : 6;
  const double start = 180 * scatter.next();
  const auto at = [&](double lobe, Length reach) { return step_along(start + 360 * lobe / lobes, reach); };
  doc::Path crown;
  crown.move_to(at(0, 0.8_pt));
  for (int i = 0; i < lobes; ++i) {
    const Length reach = 1.22_pt + 0.12_pt * scatter.next();
    crown.curve_to(at(i + 0.08, reach), at(i + 0.92, reach), at(i + 1, 0.8_pt));
  }
  return crown.close();
}

// In one stroke, so that it gives way to a label as a whole.
doc::Path reeds() {
  doc::Path path;
  path.move_to({-1.1_pt, 0.4_pt});
  for (const double lean : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
    const Point root{0.4_pt * lean, 0.4_pt};
    path.line_to(root).line_to({0.8_pt * lean, -0.7_pt + 0.6_pt * std::abs(lean)}).line_to(root);
  }
  return path.line_to({1.1_pt, 0.4_pt});
}

doc::Path bush() {
  doc::Path path;
  path.move_to({-1_pt, 0.5_pt})
      .curve_to({-1.15_pt, 0_pt}, {-0.8_pt, -0.25_pt}, {-0.5_pt, -0.1_pt})
      .curve_to({-0.4_pt, -0.8_pt}, {0.4_pt, -0.8_pt}, {0.5_pt, -0.1_pt})
      .curve_to({0.8_pt, -0.25_pt}, {1.15_pt, 0_pt}, {1_pt, 0.5_pt});
  return path;
}

// Square, or with a yard cut from one corner.
doc::Path town_block(Scatter& scatter) {
  const Length yard = 0.3_pt * scatter.next();
  const double turn = 90 * std::floor(2 * scatter.next());
  if (scatter.next() < -0.2)
    return doc::Path::rectangle({-0.95_pt, -0.8_pt, 1.9_pt, 1.6_pt}).transformed(doc::Transform::turn(turn));
  return doc::Path::polygon(
             Points{{-1_pt, -1_pt}, {1_pt, -1_pt}, {1_pt, yard}, {yard, yard}, {yard, 1_pt}, {-1_pt, 1_pt}})
      .transformed(doc::Transform::turn(turn));
}

// Seen from the side: its skyline, and the face that is in shadow.
std::pair<doc::Path, doc::Path> peak(Scatter& scatter) {
  const Point top{0.15_pt * scatter.next(), -0.85_pt + 0.15_pt * scatter.next()}, left{-1.15_pt, 0.6_pt},
      right{1.15_pt, 0.6_pt};
  const Point shoulder = (left + top) * 0.5 + Point{0.1_pt, 0.1_pt * scatter.next()},
              notch = (right + top) * 0.5 + Point{-0.06_pt, 0.1_pt * scatter.next()};
  return {doc::Path::polyline(Points{left, shoulder, top, notch, right}),
          doc::Path::polygon(Points{left,
                                    shoulder,
                                    top,
                                    notch,
                                    right,
                                    {0.35_pt, 0.55_pt},
                                    {top.x - 0.12_pt, 0.05_pt},
                                    {top.x + 0.1_pt, -0.3_pt},
                                    top + Point{-0.04_pt, 0.12_pt},
                                    shoulder})};
}

}  // namespace

double Symbols::radius() const {
  if (!feature_.icon.empty()) return 0.3;
  switch (feature_.motif) {
    case Motif::woods:
    case Motif::mountains: return 0.41;
    case Motif::scrub:
    case Motif::village: return 0.26;
    case Motif::town: return 0.38;
    default: return 0.34;
  }
}

void Symbols::add(Point at, Length radius, Scatter scatter, double degrees) {
  if (!feature_.icon.empty())
    return void(icons_.emplace_back(
        doc::Icon{feature_.icon, Rect{at.x, at.y}.inset(-radius), ground_.line, {}, feature_.span}));
  const doc::Transform place = doc::Transform::scale(radius.pt()).then(doc::Transform::move(at));
  doc::Path body;
  switch (feature_.motif) {
    case Motif::woods: body = tree_crown(scatter); break;
    case Motif::rocks: body = boulder(scatter); break;
    case Motif::marsh: body = reeds(); break;
    case Motif::village: {
      const double turn = scatter.next() > 0.3 ? 90 : 0;
      body = doc::Path::rectangle({-0.9_pt, -0.55_pt, 1.8_pt, 1.1_pt})
                 .transformed(doc::Transform::turn(turn + 12 * scatter.next()));
      break;
    }
    case Motif::town: body = town_block(scatter).transformed(doc::Transform::turn(degrees)); break;
    case Motif::mountains: {
      auto faces = peak(scatter);
      body = std::move(faces.first);
      shading_.append(faces.second.transformed(place));
      break;
    }
    default: body = bush();
  }
  body = body.transformed(place);
  bodies_.append(body);
  const Point fall = step_along(shadow_degrees, radius * 0.26);
  if (has_round_shadows()) {
    shadows_.append(doc::Path::line(at + fall, at + fall * 1.3));
    least_radius_ = std::min(least_radius_.value_or(radius), radius);
  } else if (feature_.motif == Motif::woods || feature_.motif == Motif::rocks ||
             feature_.motif == Motif::village) {
    shadows_.append(body.move_by(fall));
  }
}

doc::Marks Symbols::finish() && {
  const Motif motif = feature_.motif;
  const bool fills = canvas_.sketch.fills;
  const doc::Colour fill = !fills && motif != Motif::town ? page::white
                           : motif == Motif::village      ? page::rgb(0xB9694A)
                           : motif == Motif::town         ? page::mix(ground_.wash, ground_.line, 0.72)
                           : motif == Motif::scrub        ? page::mix(ground_.wash, ground_.line, 0.3)
                                                          : page::mix(ground_.wash, page::white, 0.35);
  doc::Marks marks = std::move(icons_);
  if (least_radius_) {
    marks.emplace_back(doc::Shape{.path = std::move(shadows_),
                                  .stroke = doc::Stroke{ground_.line, *least_radius_ * 2.1, {}, true}});
  } else if (!shadows_.empty()) {
    marks.emplace_back(doc::Shape{std::move(shadows_), ground_.line});
  }
  if (!bodies_.empty())
    marks.emplace_back(doc::Shape{std::move(bodies_),
                                  motif == Motif::marsh ? std::nullopt : std::optional(fill),
                                  canvas_.pen(ground_.line, 0.45)});
  if (!shading_.empty()) marks.emplace_back(doc::Shape{std::move(shading_), ground_.line});
  return marks;
}

}  // namespace muster::aids
