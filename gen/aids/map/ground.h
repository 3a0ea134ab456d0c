// What the painters of the different kinds of ground share.
#pragma once

#include "aids/map/canvas.h"

namespace muster::aids {

struct Ground {
  doc::Colour wash, line;
  double spacing = 0;  // between its symbols, in points
};

// Light falls from the top left, so shadows lie this way, in degrees clockwise from the x axis.
inline constexpr double shadow_degrees = 45;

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
  void add(Point at, Length radius, Scatter scatter);
  doc::Marks finish() &&;

 private:
  const Canvas& canvas_;
  const Sketch::Feature& feature_;
  Ground ground_;
  doc::Path shadows_, bodies_, shading_;
  doc::Marks icons_;
};

}  // namespace muster::aids
