// The roads, rivers and walls on a canvas, filed by where they pass.
#pragma once

#include "aids/map/geometry.h"
#include "aids/map/sketch.h"

namespace muster::aids {

class LineIndex {
 public:
  struct Stretch {
    const Sketch::Feature* feature = nullptr;
    Point from, to;
    Length width;
  };

  explicit LineIndex(const Rect& frame);
  // Gives the work that it took.
  size_t add(const Sketch::Feature& feature, const Points& line, Length width);
  // Visits, perhaps more than once, every stretch whose edge comes within reach, until a visit returns true.
  bool any_near(Point point, Length reach, const std::function<bool(const Stretch&)>& visit) const;

 private:
  struct Range {
    size_t left = 0, right = 0, top = 0, bottom = 0;
  };
  // What lies beyond the frame is filed at its edge.
  Range range_of(const Rect& box) const;

  Rect frame_;
  size_t side_;
  std::vector<Stretch> stretches_;
  std::vector<std::vector<uint32_t>> buckets_;
};

}  // namespace muster::aids
