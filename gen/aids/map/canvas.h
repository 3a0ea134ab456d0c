// The surface on which a map's features are drawn.
#pragma once

#include "aids/map/geometry.h"
#include "aids/map/sketch.h"

namespace muster::aids {

class Canvas {
 public:
  // The part of the ground that shows, in the map's units.
  struct Window {
    game::MapPoint top_left;
    double width = 0, height = 0;
  };

  // `unit` is the size of one of the map's units on paper. `detail` scales symbols, lines and lettering.
  Canvas(const Sketch& drawn, Length unit, double detail, std::optional<Window> window = {});

  const Sketch& sketch;
  doc::Drawing drawing;
  std::vector<doc::Label> numbers;  // of hexes, which give way to every other label
  std::vector<Rect> yards;          // obstacles that a unit may stand inside
  std::vector<Rect> units;          // those drawn so far
  std::vector<Points> lakes;        // those drawn so far, where rivers lose their banks

  Rect frame() const { return {0_pt, 0_pt, drawing.size.width, drawing.size.height}; }
  Point place(game::MapPoint point) const {
    return {unit_ * (point.x - window_.top_left.x), unit_ * (window_.top_left.y - point.y)};
  }
  // A feature's points, or the middles of its cells. A road or river that ends in an outer cell runs off the
  // map.
  Points places(const game::Feature& feature) const;
  Points corners(game::Cell cell) const;
  std::vector<Points> outlines_of_cells(const game::Feature& feature) const;
  // A size that the author may have given, or else so many points of detail.
  Length size(std::optional<double> given, double otherwise) const {
    return given ? unit_ * *given : fine(otherwise);
  }
  Length fine(double points) const { return Length::points(points * detail_); }
  Length width_of_line(const game::Feature& feature) const;
  doc::Colour paper() const { return sketch.fills ? page::rgb(0xFAF5E4) : page::white; }
  doc::Colour ink() const { return sketch.colours.ink; }

  // Without fills, a filled shape is white, so that it still hides what lies beneath.
  void paint(doc::Path path, std::optional<doc::Colour> fill, std::optional<doc::Stroke> stroke = {});
  void solid(doc::Path path, doc::Colour colour) {
    drawing.marks.emplace_back(doc::Shape{std::move(path), colour});
  }
  void stroke(doc::Path path, doc::Stroke stroke) { paint(std::move(path), {}, std::move(stroke)); }
  doc::Stroke pen(doc::Colour colour, double width, const std::vector<double>& dash = {}) const;

  enum class Voice { place, order };  // italic for the ground, small capitals for the troops
  doc::Lettering lettering(const doc::Text& text, Voice voice, doc::Colour colour) const;
  // Labels a thing from whichever side is clear.
  void label_beside(doc::Lettering lettering, const Rect& thing);
  void label_along(doc::Lettering lettering, const Points& line, Length offset);
  void label_within(doc::Lettering lettering, Point heart, const Rect& bounds, double degrees = 0);
  // Text is measured only when the page is laid out, so this is a guess.
  Size rough_size(const doc::Text& text) const;

  // Whether a symbol here would sit on a road, a river or a marker.
  bool is_taken(Point point, Length radius) const;
  bool has_marker_near(Point point, Length radius) const;
  bool meets_other_water(const Sketch::Feature& feature, Point point) const;
  // The line of one of these motifs that passes nearest, if any comes close.
  std::optional<std::pair<Station, Length>> line_near(Point point,
                                                      std::initializer_list<game::Motif> motifs) const;
  // Whether there is still time for so much more decoration. A map that runs out is drawn plainer.
  bool can_afford(size_t work) { return (work_ += work) < most_work; }

 private:
  struct Line {
    const Sketch::Feature* feature;
    Points points;
    Length width;
    Rect bounds;
  };

  std::optional<Point> way_off(game::Cell cell, game::Cell from) const;
  // Prefers those of its places that are off the roads and rivers.
  void add_label(doc::Lettering lettering, std::vector<doc::Placement> places);
  void keep_label(doc::Lettering lettering, std::vector<doc::Placement> places);

  static constexpr size_t most_work = 40'000'000;

  Window window_;
  Length unit_;
  double detail_;
  std::vector<Line> lines_;
  Points markers_;
  mutable size_t work_ = 0;
};

// Seeded by the feature's own shape, so that adding or hiding another one changes nothing in it.
Scatter scatter_for(const game::Feature& feature);
// Walls and wire run straight between their points; roads and rivers curve.
bool is_curved(game::Motif motif);

// What a feature covers, or its line.
Points outline_of(const Canvas& canvas, const Sketch::Feature& feature);
Points area_outline(const Canvas& canvas, const Sketch::Feature& feature);
Points work_outline(const Canvas& canvas, const Sketch::Feature& feature);

// The paper, and all the sketch's features on it. `numbered` is whether each cell shows its reference.
void draw_features(Canvas& canvas, bool numbered);
void draw_north(Canvas& canvas);
// Only where it hides nothing.
void draw_cartouche(Canvas& canvas, const doc::Room& room);
// Takes the canvas's drawing, clipped to its frame, since roads and hills may run off the edge.
doc::Drawing framed(Canvas& canvas, const doc::Stroke& edge);
inline constexpr Length scale_strip = 17_pt;
// In a strip under the frame.
void add_scale_bar(const Sketch& sketch, Length unit, const Rect& frame, doc::Drawing& drawing);

void draw_area(Canvas& canvas, const Sketch::Feature& feature);
// All casings of a kind are drawn before any of their middles, so that junctions are open.
void draw_watercourse(Canvas& canvas, const Sketch::Feature& feature, bool casing);
void draw_line(Canvas& canvas, const Sketch::Feature& feature, bool casing);
void draw_work(Canvas& canvas, const Sketch::Feature& feature);
void draw_marker(Canvas& canvas, const Sketch::Feature& feature);

}  // namespace muster::aids
