// Hills, woods, scrub and the other kinds of ground.
#include <algorithm>
#include <cmath>

#include "aids/map/canvas.h"

namespace muster::aids {
namespace {

using game::Motif;

struct Ground {
  doc::Colour wash, line;
  double spacing = 0;  // between its symbols, in points
};

Ground ground_of(const Sketch::Feature& feature) {
  Ground ground;
  switch (feature.motif) {
    case Motif::field: ground = {page::rgb(0xF4EBC4), page::rgb(0xB09A55)}; break;
    case Motif::marsh: ground = {page::rgb(0xE2EEEA), page::rgb(0x4F8791), 13}; break;
    case Motif::lake: ground = {page::rgb(0xD2E4F0), page::rgb(0x3F7397)}; break;
    case Motif::scrub: ground = {page::rgb(0xE4EAD0), page::rgb(0x6F8B49), 16}; break;
    case Motif::woods: ground = {page::rgb(0xCFE0BC), page::rgb(0x436B39), 13}; break;
    case Motif::rocks: ground = {page::rgb(0xF0EDE4), page::rgb(0x66625C), 12.5}; break;
    case Motif::village: ground = {page::rgb(0xEFE6D8), page::rgb(0x4A423B), 15}; break;
    default: ground = {page::rgb(0xF0E4C6), page::rgb(0xA07A40)};
  }
  if (feature.colour)
    ground = {page::mix(page::white, *feature.colour, 0.25), page::mix(*feature.colour, page::black, 0.2),
              ground.spacing};
  if (!feature.icon.empty()) ground.spacing = 18;
  return ground;
}

// One point is the middle of a blob, and two are its ends. More are its outline.
Points rough_outline(const Canvas& canvas, const Sketch::Feature& feature) {
  constexpr int corners = 10;
  Points points = canvas.places(feature);
  if (points.size() > 2) return points;
  const bool stretched = points.size() == 2;
  const Length across = stretched ? distance_between(points[0], points[1]) : canvas.size(feature.width, 60);
  const Length deep = stretched       ? canvas.size(feature.width, 36)
                      : feature.depth ? canvas.size(feature.depth, 0)
                                      : across * 0.75;
  const double degrees = stretched ? degrees_along(points[0], points[1]) : feature.facing.value_or(0);
  const doc::Transform to_map =
      doc::Transform::turn(degrees).then(doc::Transform::move((points.front() + points.back()) * 0.5));
  if (feature.motif == Motif::field) {
    points = {
        {-across / 2, -deep / 2}, {across / 2, -deep / 2}, {across / 2, deep / 2}, {-across / 2, deep / 2}};
  } else {
    Scatter scatter = scatter_for(feature);
    points.clear();
    for (int i = 0; i < corners; ++i) {
      const Point round = doc::Transform::turn(360.0 * i / corners).apply(Point{0.5_pt, 0_pt}) *
                          (0.96 + 0.07 * scatter.next());
      points.push_back({across * round.x.pt(), deep * round.y.pt()});
    }
  }
  for (Point& point : points) point = to_map.apply(point);
  return points;
}

doc::Path boulder(Scatter& scatter) {
  constexpr int corners = 6;
  Points ring;
  const double start = 180 * scatter.next();
  for (int i = 0; i < corners; ++i) {
    const double reach = 0.88 + 0.18 * scatter.next();
    ring.push_back(doc::Transform::turn(start + 360.0 * (i + 0.25 * scatter.next()) / corners)
                       .apply(Point{1_pt * reach, 0_pt}));
  }
  return doc::Path::polygon(ring);
}

// Scalloped, so that it cannot be taken for a boulder in grey.
doc::Path tree_crown(Scatter& scatter) {
  constexpr int lobes = 6;
  const double start = 180 * scatter.next();
  const auto at = [&](double lobe, Length reach) {
    return doc::Transform::turn(start + 360 * lobe / lobes).apply(Point{reach, 0_pt});
  };
  doc::Path crown;
  crown.move_to(at(0, 0.78_pt));
  for (int i = 0; i < lobes; ++i)
    crown.curve_to(at(i + 0.08, 1.3_pt), at(i + 0.92, 1.3_pt), at(i + 1, 0.78_pt));
  return crown.close();
}

// About two points across, around the origin.
doc::Path symbol_path(Motif motif, Scatter& scatter) {
  doc::Path path;
  switch (motif) {
    case Motif::woods: return tree_crown(scatter);
    case Motif::rocks: return boulder(scatter);
    case Motif::village:
      return doc::Path::rectangle({-0.9_pt, -0.55_pt, 1.8_pt, 1.1_pt})
          .transformed(doc::Transform::turn((scatter.next() > 0.3 ? 90 : 0) + 12 * scatter.next()));
    case Motif::marsh:
      path.move_to({-1_pt, 0.4_pt}).line_to({1_pt, 0.4_pt});
      for (const double lean : {-1, 0, 1})
        path.move_to({0.3_pt * lean, 0.4_pt}).line_to({0.7_pt * lean, -0.6_pt + 0.3_pt * std::abs(lean)});
      return path;
    default:
      return path.move_to({-1_pt, 0.5_pt})
          .curve_to({-1.15_pt, 0_pt}, {-0.8_pt, -0.25_pt}, {-0.5_pt, -0.1_pt})
          .curve_to({-0.4_pt, -0.8_pt}, {0.4_pt, -0.8_pt}, {0.5_pt, -0.1_pt})
          .curve_to({0.8_pt, -0.25_pt}, {1.15_pt, 0_pt}, {1_pt, 0.5_pt})
          .close();
  }
}

class AreaPainter {
 public:
  AreaPainter(Canvas& canvas, const Sketch::Feature& feature)
      : canvas_(canvas), feature_(feature), ground_(ground_of(feature)), scatter_(scatter_for(feature)) {}

  void paint() {
    const Motif motif = feature_.motif;
    const doc::Path edge = trace();
    const bool soft =
        motif == Motif::scrub || motif == Motif::marsh || motif == Motif::rocks || motif == Motif::village;
    // The grid is drawn over the edge of cells, which must still show.
    const double weight = feature_.cells.empty() ? 0.55 : 1.5;
    // Cover on a hillside lets the contours show through.
    canvas_.paint(edge, canvas_.sketch.fills || !soft ? std::optional(ground_.wash) : std::nullopt,
                  soft ? canvas_.pen(ground_.line, weight, {1.4, 1.6}) : canvas_.pen(ground_.line, weight));
    add_name();
    if (motif == Motif::field || (motif == Motif::lake && !canvas_.sketch.fills)) add_furrows(edge);
    for (const Points& outline : outlines_) {
      if (motif == Motif::hill || motif == Motif::ridge) add_contours(outline, edge);
      if (motif == Motif::lake) canvas_.lakes.push_back(outline);
      if (ground_.spacing > 0) add_symbols(outline);
    }
  }

 private:
  // Finds the outlines and holes, and gives the path around them.
  doc::Path trace() {
    if (feature_.cells.empty()) {
      const Points rough = rough_outline(canvas_, feature_);
      const bool straight = feature_.motif == Motif::field;
      outlines_ = {straight ? rough : smooth_points(rough, true)};
      return straight ? doc::Path::polygon(rough) : smooth_path(rough, true);
    }
    doc::Path edge;
    const bool cells_run_clockwise = runs_clockwise(canvas_.corners({}));
    for (Points& outline : canvas_.outlines_of_cells(feature_)) {
      edge.append(doc::Path::polygon(outline));
      (runs_clockwise(outline) == cells_run_clockwise ? outlines_ : holes_).push_back(std::move(outline));
    }
    return edge;
  }

  void add_name() {
    if (feature_.words.empty() || outlines_.empty()) return;
    doc::Lettering lettering =
        canvas_.lettering(feature_.words, Canvas::Voice::place, page::mix(ground_.line, canvas_.ink(), 0.65));
    lettering.letter_spacing = 0.06;
    // Of an area that runs off the map, only what shows counts.
    const Rect frame = canvas_.frame();
    Points shown = std::ranges::max(outlines_, {}, &Points::size);
    for (Point& point : shown)
      point = {std::clamp(point.x, 0_pt, frame.width), std::clamp(point.y, 0_pt, frame.height)};
    const Points ends = canvas_.places(feature_);
    const double degrees =
        feature_.points.size() == 2 ? std::remainder(degrees_along(ends[0], ends[1]), 180) : 0;
    const Rect bounds = bounds_of(shown);
    // A village has no room to spare among its houses.
    Point heart = feature_.motif == Motif::village
                      ? Point{bounds.centre().x, bounds.bottom() + canvas_.fine(6)}
                      : heart_of(shown).first;
    if (std::ranges::any_of(holes_, [&](const Points& hole) { return encloses(hole, heart); }))
      heart = ends.front();
    const size_t labels = canvas_.drawing.labels.size();
    if (bounds.width > 0_pt && bounds.height > 0_pt)
      canvas_.label_within(std::move(lettering), heart, bounds, degrees);
    if (canvas_.drawing.labels.size() == labels) return;
    const doc::Placement& place = canvas_.drawing.labels.back().lettering.place;
    const Point half = doc::Transform::turn(place.degrees)
                           .apply(Point{canvas_.rough_size(feature_.words).width * 0.55, 0_pt});
    clearing_ = {place.at - half, place.at + half};
  }

  void add_contours(const Points& outline, const doc::Path& edge) {
    constexpr size_t contour_work = 20'000;
    if (!canvas_.can_afford(contour_work * feature_.contours)) return;
    const Length depth = heart_of(outline).second;
    for (int level = 1; level < feature_.contours; ++level) {
      const Points contour = inset_outline(outline, depth * (level / (feature_.contours + 0.15)));
      if (contour.empty()) return;
      canvas_.paint(smooth_path(contour, true),
                    page::mix(ground_.wash, ground_.line, 0.42 * level / feature_.contours),
                    canvas_.pen(ground_.line, 0.55));
      doc::Mark& drawn = canvas_.drawing.marks.back();
      if (!holes_.empty()) drawn = doc::Layer{.marks = {drawn}, .clip = edge};
    }
  }

  void add_furrows(const doc::Path& edge) {
    const Rect box = edge.bounds();
    const Points& outline = edge.points();
    const Length reach = distance_between(box.origin(), box.centre());
    const doc::Transform turn = doc::Transform::turn(
        feature_.motif == Motif::field ? degrees_along(outline[0], outline[1]) : 0, box.centre());
    doc::Path furrows;
    for (const Station& station : stations_along(
             {box.centre() - Point{0_pt, reach}, box.centre() + Point{0_pt, reach}}, canvas_.fine(4.5))) {
      if (canvas_.can_afford(100))
        furrows.move_to(station.at - Point{reach, 0_pt}).line_to(station.at + Point{reach, 0_pt});
    }
    canvas_.drawing.marks.emplace_back(
        doc::Layer{.marks = {doc::Shape{.path = furrows.transformed(turn),
                                        .stroke = canvas_.pen(ground_.line, 0.35, {5, 1.5})}},
                   .clip = edge});
  }

  bool has_room(const Points& ring, Point point, Length radius) const {
    const auto is_near = [&](const Points& line, Length reach) { return comes_within(line, point, reach); };
    const auto falls_in = [&](const Points& hole) {
      return !canvas_.can_afford(hole.size()) || encloses(hole, point) || is_near(hole, radius);
    };
    return encloses(ring, point) && !is_near(ring, radius) && !is_near(clearing_, radius + canvas_.fine(3)) &&
           std::ranges::none_of(holes_, falls_in) && !canvas_.is_taken(point, radius);
  }

  // On a jittered lattice, from the top down, so that they look strewn and never touch.
  void add_symbols(Points ring) {
    constexpr size_t symbol_work = 1000;
    ring.push_back(ring.front());
    const Rect box = bounds_of(ring), frame = canvas_.frame();
    const Length gap = std::clamp(std::min(box.width, box.height) / 3.2, canvas_.fine(ground_.spacing * 0.55),
                                  canvas_.fine(ground_.spacing));
    const auto steps = [&](Length from, Length to, Length step) {
      return std::pair(std::lround(std::floor(from / step)), std::lround(std::ceil(to / step)));
    };
    const Point middle = box.centre();
    const auto [first_row, last_row] = steps(std::max(box.y, frame.y) - middle.y,
                                             std::min(box.bottom(), frame.bottom()) - middle.y, gap * 0.86);
    const auto [first, last] =
        steps(std::max(box.x, frame.x) - middle.x, std::min(box.right(), frame.right()) - middle.x, gap);
    doc::Path symbols;
    for (long row = first_row; row <= last_row; ++row) {
      for (long column = first; column <= last && canvas_.can_afford(symbol_work + ring.size()); ++column) {
        const Point at = middle + Point{gap * (column + (row % 2 == 0 ? 0 : 0.5) + 0.2 * scatter_.next()),
                                        gap * (0.86 * row + 0.17 * scatter_.next())};
        const Length radius = gap * (ground_.spacing > 14 ? 0.25 : 0.35) * (1 + 0.2 * scatter_.next());
        const doc::Path symbol = symbol_path(feature_.motif, scatter_);
        if (!has_room(ring, at, radius)) continue;
        if (feature_.icon.empty()) {
          symbols.append(
              symbol.transformed(doc::Transform::scale(radius.pt()).then(doc::Transform::move(at))));
        } else {
          canvas_.drawing.marks.emplace_back(doc::Icon{
              feature_.icon, Rect{at.x, at.y}.inset(-radius * 1.2), ground_.line, {}, feature_.span});
        }
      }
    }
    if (!symbols.empty()) paint_symbols(std::move(symbols));
  }

  void paint_symbols(doc::Path symbols) {
    if (feature_.motif == Motif::village) return canvas_.solid(std::move(symbols), ground_.line);
    const auto fill = feature_.motif == Motif::marsh
                          ? std::nullopt
                          : std::optional(page::mix(ground_.wash, ground_.line, 0.27));
    canvas_.paint(std::move(symbols), fill, canvas_.pen(ground_.line, 0.5));
  }

  Canvas& canvas_;
  const Sketch::Feature& feature_;
  Ground ground_;
  Scatter scatter_;
  std::vector<Points> outlines_, holes_;
  Points clearing_;  // a line that is kept bare for its name
};

}  // namespace

Points area_outline(const Canvas& canvas, const Sketch::Feature& feature) {
  const Points rough = rough_outline(canvas, feature);
  return feature.motif == Motif::field ? rough : smooth_points(rough, true);
}

void draw_area(Canvas& canvas, const Sketch::Feature& feature) { AreaPainter(canvas, feature).paint(); }

}  // namespace muster::aids
