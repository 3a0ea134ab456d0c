// What the painters of the different kinds of ground share.
#pragma once

#include "aids/map/canvas.h"

namespace muster::aids {

struct Ground {
  doc::Colour wash, line;
  double spacing = 0;  // between its symbols, in points
};

Ground ground_of(const Sketch::Feature& feature);
// Ruled across an area, at so many degrees.
void draw_furrows(Canvas& canvas, const doc::Path& edge, double degrees, doc::Colour colour);

// Light falls from the top left, so shadows lie this way, in degrees clockwise from the x axis.
inline constexpr double shadow_degrees = 45;

// A wedge that points down a slope to its foot, and is heavier on the side away from the light.
doc::Path hachure(const Canvas& canvas, Point foot, double degrees_up, Length length);
// Contours and hachures within the outline of a hill or ridge.
doc::Marks relief_of(Canvas& canvas, const Sketch::Feature& feature, const Ground& ground,
                     const Points& outline);

// Trees, boulders, peaks and the like, gathered into a few paths.
class Symbols {
 public:
  Symbols(const Canvas& canvas, const Sketch::Feature& feature, const Ground& ground)
      : canvas_(canvas), feature_(feature), ground_(ground) {}

  // As a share of the gap between them.
  double radius() const;
  // A town's houses all stand at these degrees.
  void add(Point at, Length radius, Scatter scatter, double degrees = 0);
  doc::Marks finish() &&;

 private:
  // A board has so many trees that each shadow is only a dab of a broad pen.
  bool has_round_shadows() const { return feature_.motif == game::Motif::woods && canvas_.has_hexes(); }

  const Canvas& canvas_;
  const Sketch::Feature& feature_;
  Ground ground_;
  doc::Path shadows_, bodies_, shading_;
  doc::Marks icons_;
  std::optional<Length> least_radius_;  // of the trees that have those
};

}  // namespace muster::aids
