#include "layout/labels.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace muster::layout {
namespace {

constexpr size_t grid_side = 64;
constexpr Length label_clearance = 0.6_pt, frame_clearance = 2_pt;
constexpr int search_rings = 14, search_directions = 12;
// Beyond this, one place is as bad as another.
constexpr size_t hopeless_crowding = 8;

std::array<Point, 4> corners_of(const Rect& box, const page::Transform& transform) {
  return {transform.apply(box.origin()), transform.apply(Point{box.right(), box.y}),
          transform.apply(Point{box.right(), box.bottom()}), transform.apply(Point{box.x, box.bottom()})};
}

// Whether a line along one of `a`'s sides passes between the two.
bool side_separates(const std::array<Point, 4>& a, const std::array<Point, 4>& b) {
  for (size_t side = 0; side < 2; ++side) {
    const Point axis = a[side + 1] - a[side];
    const auto along = [&](Point point) { return dot(point, axis); };
    const auto [low, high] = std::minmax({along(b[0]), along(b[1]), along(b[2]), along(b[3])});
    if (high <= along(a[side]) || low >= along(a[side + 1])) return true;
  }
  return false;
}

Rect box_of(Size size) { return {{}, {}, size.width, size.height}; }

}  // namespace

page::Transform transform_for(const doc::Placement& place, Size size) {
  const double across = place.align == doc::Align::centre ? 0.5 : place.align == doc::Align::right ? 1 : 0;
  const double down = place.vertical == doc::VerticalAlign::middle   ? 0.5
                      : place.vertical == doc::VerticalAlign::bottom ? 1
                                                                     : 0;
  return page::Transform::move(place.at - Point{size.width * across, size.height * down})
      .then(page::Transform::turn(place.degrees, place.at));
}

LabelPlacer::LabelPlacer(const Rect& frame) : frame_(frame), cells_(grid_side * grid_side) {}

std::vector<size_t> LabelPlacer::cells_under(const Rect& box) const {
  const auto index = [](Length offset, Length whole) {
    const double place = offset / whole * grid_side;
    return place > 0 ? static_cast<size_t>(std::min(place, grid_side - 1.0)) : 0;
  };
  std::vector<size_t> cells;
  for (size_t row = index(box.y - frame_.y, frame_.height);
       row <= index(box.bottom() - frame_.y, frame_.height); ++row) {
    for (size_t column = index(box.x - frame_.x, frame_.width);
         column <= index(box.right() - frame_.x, frame_.width); ++column) {
      cells.push_back(row * grid_side + column);
    }
  }
  return cells;
}

void LabelPlacer::block(const Rect& box, const page::Transform& transform) {
  for (const size_t cell : cells_under(transform.apply(box))) cells_[cell].push_back(blocked_.size());
  blocked_.push_back(corners_of(box, transform));
}

size_t LabelPlacer::crowding(const doc::Placement& place, Size size, size_t enough) const {
  const page::Transform transform = transform_for(place, size);
  const Rect box = box_of(size).inset(-label_clearance);
  return frame_.contains(transform.apply(box)) ? touching(box, transform, enough) : enough;
}

bool LabelPlacer::covers(const Rect& box) const { return touching(box, {}, 1) > 0; }

size_t LabelPlacer::touching(const Rect& box, const page::Transform& transform, size_t enough) const {
  const Corners corners = corners_of(box, transform);
  std::vector<size_t> touched;
  for (const size_t cell : cells_under(transform.apply(box))) {
    for (const size_t other : cells_[cell]) {
      if (side_separates(corners, blocked_[other]) || side_separates(blocked_[other], corners)) continue;
      if (std::find(touched.begin(), touched.end(), other) == touched.end()) touched.push_back(other);
      if (touched.size() >= enough) return enough;
    }
  }
  return touched.size();
}

doc::Placement LabelPlacer::within_frame(doc::Placement place, Size size) const {
  const Rect box = transform_for(place, size).apply(box_of(size)), room = frame_.inset(frame_clearance);
  place.at.x += std::max(room.x - box.x, std::min(room.right() - box.right(), 0_pt));
  place.at.y += std::max(room.y - box.y, std::min(room.bottom() - box.bottom(), 0_pt));
  return place;
}

LabelPlacer::Choice LabelPlacer::search_around(const doc::Placement& wanted, Size size) const {
  doc::Placement best = within_frame(wanted, size);
  size_t least = crowding(best, size, hopeless_crowding);
  const Length step = std::min(size.height, 12_pt) * 0.45;
  for (int ring = 1; ring <= search_rings && least > 0; ++ring) {
    for (int direction = 0; direction < search_directions && least > 0; ++direction) {
      const double angle = 2 * std::numbers::pi * direction / search_directions;
      doc::Placement place = wanted;
      place.at = place.at + Point{step * 1.3 * std::sin(angle), -step * std::cos(angle)} * ring;
      place = within_frame(place, size);
      if (const size_t count = crowding(place, size, least); count < least) {
        least = count;
        best = place;
      }
    }
  }
  const Rect box = transform_for(best, size).apply(box_of(size));
  const Point nearest{std::clamp(wanted.at.x, box.x, box.right()),
                      std::clamp(wanted.at.y, box.y, box.bottom())};
  const bool is_far =
      std::hypot((nearest.x - wanted.at.x).pt(), (nearest.y - wanted.at.y).pt()) > size.height.pt() * 1.2;
  return {best, is_far ? page::Path::line(wanted.at, nearest) : page::Path()};
}

std::optional<LabelPlacer::Choice> LabelPlacer::place(const doc::Label& label, Size size) {
  const auto is_clear = [&](const doc::Placement& place) { return crowding(place, size, 1) == 0; };
  Choice choice{.place = label.lettering.place};
  if (!is_clear(choice.place)) {
    const auto other = std::find_if(label.alternatives.begin(), label.alternatives.end(), is_clear);
    if (other == label.alternatives.end() && label.optional) return std::nullopt;
    choice = other != label.alternatives.end() ? Choice{.place = *other}
                                               : search_around(label.lettering.place, size);
  }
  block(box_of(size), transform_for(choice.place, size));
  return choice;
}

}  // namespace muster::layout
