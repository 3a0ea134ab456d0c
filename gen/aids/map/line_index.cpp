#include "aids/map/line_index.h"

#include <algorithm>

namespace muster::aids {

LineIndex::LineIndex(const Rect& frame)
    : frame_(frame),
      side_(static_cast<size_t>(std::clamp(std::max(frame.width, frame.height) / 36_pt, 1.0, 128.0))),
      buckets_(side_ * side_) {}

LineIndex::Range LineIndex::range_of(const Rect& box) const {
  const auto index = [&](Length offset, Length whole) {
    const double place = offset / whole * static_cast<double>(side_);
    return place > 0 ? static_cast<size_t>(std::min(place, static_cast<double>(side_ - 1))) : 0;
  };
  return {index(box.x - frame_.x, frame_.width), index(box.right() - frame_.x, frame_.width),
          index(box.y - frame_.y, frame_.height), index(box.bottom() - frame_.y, frame_.height)};
}

size_t LineIndex::add(const Sketch::Feature& feature, const Points& line, Length width) {
  size_t work = 0;
  for (size_t i = 1; i < line.size(); ++i) {
    const Range range = range_of(bounds_of({line[i - 1], line[i]}).inset(-width / 2));
    for (size_t row = range.top; row <= range.bottom; ++row) {
      for (size_t column = range.left; column <= range.right; ++column, ++work)
        buckets_[row * side_ + column].push_back(static_cast<uint32_t>(stretches_.size()));
    }
    stretches_.push_back({&feature, line[i - 1], line[i], width});
  }
  return work;
}

bool LineIndex::any_near(Point point, Length reach, const std::function<bool(const Stretch&)>& visit) const {
  const Range range = range_of(Rect{point.x, point.y}.inset(-reach));
  for (size_t row = range.top; row <= range.bottom; ++row) {
    for (size_t column = range.left; column <= range.right; ++column) {
      for (const uint32_t index : buckets_[row * side_ + column]) {
        if (visit(stretches_[index])) return true;
      }
    }
  }
  return false;
}

}  // namespace muster::aids
