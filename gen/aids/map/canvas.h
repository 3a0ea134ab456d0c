// The surface on which a map's features are drawn.
#pragma once

#include <set>

#include "aids/map/line_index.h"

namespace muster::aids {

class Canvas {
 public:
  // The part of the ground that shows, in the map's units.
  struct Window {
    game::MapPoint top_left;
    double width = 0, height = 0;
  };

  // `unit` is the size of one of the map's units on paper. `detail` scales symbols, lines and lettering,
  // but never so far that they outgrow a hex.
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
  Rect place_box(const game::MapBox& box) const {
    return bounds_of(
        {place(game::MapPoint{box.west, box.north}), place(game::MapPoint{box.east, box.south})});
  }
  Rect ground() const { return place_box(sketch.map.ground()); }
  bool has_hexes() const { return sketch.map.grid.has_hexes(); }
  Length cell_size() const { return unit_ * sketch.map.grid.size; }
  // The corners of the block of cells that show, with so many more all round. It may reach past the grid.
  std::pair<game::Cell, game::Cell> cells_in_view(int spare) const;
  // A feature's points, or the middles of its cells. A road or river that ends at the edge of the grid runs
  // off the map.
  Points places(const game::Feature& feature) const;
  Points corners(game::Cell cell) const;
  std::vector<Points> outlines_of_cells(const game::Feature& feature) const;
  // A size that the author may have given, or else so many points of detail.
  Length size(std::optional<double> given, double otherwise) const {
    return given ? unit_ * *given : fine(otherwise);
  }
  Length fine(double points) const { return Length::points(points * detail_); }
  // The same for lettering, which must stay legible among small hexes.
  Length em(double points) const { return Length::points(points * lettering_); }
  Length width_of_line(const game::Feature& feature) const;
  doc::Colour paper() const {
    return sketch.fills ? sketch.paper.value_or(page::rgb(0xFAF5E4)) : page::white;
  }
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
  // Prefers those of its places that are off the roads and rivers.
  void add_label(doc::Lettering lettering, std::vector<doc::Placement> places);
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
  bool can_afford(size_t work) { return (work_ += work) < most_work_; }

 private:
  std::optional<Point> way_off(game::Cell cell, game::Cell from) const;
  void run_on(const game::Feature& feature, game::MapPoint end, game::MapPoint before, Points& points) const;
  void keep_off_roads(const game::Feature& railway, Points& points) const;
  void keep_label(doc::Lettering lettering, std::vector<doc::Placement> places);

  Window window_;
  Length unit_;
  double detail_, lettering_;
  LineIndex lines_;
  Points markers_;  // from left to right
  std::set<game::Cell> water_;
  std::set<game::Hexside> road_steps_;
  size_t most_work_;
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
// The terrain from one motif up to, but without, another.
void draw_terrain(Canvas& canvas, game::Motif from, game::Motif until);
void draw_grid(Canvas& canvas);
void number_cells(Canvas& canvas);
// Squares are named from the top. If nothing names them, they start from the corner that distances do.
double first_row_height(const Sketch& sketch);
void draw_north(Canvas& canvas);
doc::Marks north_point(const Sketch& sketch, Point centre, double scale);
// Only where it hides nothing.
void draw_cartouche(Canvas& canvas, const doc::Room& room);
// Takes the canvas's drawing, clipped to its frame, since roads and hills may run off the edge.
doc::Drawing framed(Canvas& canvas, const std::optional<doc::Stroke>& edge);
void make_grey(doc::Marks& marks);
inline constexpr Length scale_strip = 17_pt;
// In a strip under the frame.
void add_scale_bar(const Sketch& sketch, Length unit, const Rect& frame, doc::Drawing& drawing);

void draw_area(Canvas& canvas, const Sketch::Feature& feature);
// For ground that fills hexes, or runs along hexsides.
void draw_hex_area(Canvas& canvas, const Sketch::Feature& feature);
void draw_hexside_area(Canvas& canvas, const Sketch::Feature& feature);
// All casings of a kind are drawn before any of their middles, so that junctions are open.
void draw_watercourse(Canvas& canvas, const Sketch::Feature& feature, bool casing);
void draw_line(Canvas& canvas, const Sketch::Feature& feature, bool casing);
void draw_work(Canvas& canvas, const Sketch::Feature& feature);
void draw_marker(Canvas& canvas, const Sketch::Feature& feature);
Points zone_outline(const Canvas& canvas, const Sketch::Feature& zone);
// Points along +x, with its tip at the origin.
void draw_pointer(Canvas& canvas, const Points& shape, Point tip, double degrees, doc::Colour colour);
// Moves a point until a box of twice that size around it is inside the frame.
Point kept_inside(const Canvas& canvas, Point at, Size half);

}  // namespace muster::aids
