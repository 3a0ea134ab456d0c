#include "art/svg_cost.h"

#include <algorithm>
#include <cmath>

namespace muster::art {
namespace {

constexpr double most_dashes = 1e6, most_coats = 2000;

double area_of(const Rect& box) { return std::max(box.width.pt(), 0.0) * std::max(box.height.pt(), 0.0); }

// Through its control points. It may be too short by half, since nothing closes its outlines.
double length_of(const page::Path& path) {
  double length = 0;
  const Point* at = path.points().data();
  for (const page::Path::Verb verb : path.verbs()) {
    if (verb == page::Path::Verb::move) ++at;
    const int count = verb == page::Path::Verb::curve ? 3 : verb == page::Path::Verb::line ? 1 : 0;
    for (int n = 0; n < count; ++n, ++at) length += std::sqrt(dot(at[0] - at[-1], at[0] - at[-1]));
  }
  return length;
}

struct DrawingCost {
  double dashes = 0, painted = 0;  // the second is in square points

  void add_line(const page::Shape& shape, const page::Stroke& stroke, double scale, double seen) {
    const double length = length_of(shape.path);
    painted += std::min(seen, (length + stroke.width.pt()) * stroke.width.pt() * scale);
    Length period;
    for (const Length dash : stroke.dash) period += std::max(dash, page::shortest_dash);
    if (period > 0_pt) dashes += length / period.pt() * static_cast<double>(stroke.dash.size());
  }

  void add(const page::Items& items, const page::Transform& transform, const Rect& view) {
    for (const page::Item& item : items) {
      if (const auto* group = std::get_if<page::Group>(&item)) {
        add_group(*group, transform, view);
      } else if (const auto* picture = std::get_if<page::Picture>(&item);
                 picture && picture->image->vectors) {
        add_group(page::vectors_of(*picture), transform, view);
      } else if (const auto ink = page::ink_bounds(item)) {
        const double seen = area_of(page::intersection(transform.apply(*ink), view));
        const auto* shape = std::get_if<page::Shape>(&item);
        if (!shape || shape->fill || shape->gradient) painted += seen;
        if (shape && shape->stroke)
          add_line(*shape, *shape->stroke, std::pow(transform.magnification(), 2), seen);
      }
    }
  }

  void add_group(const page::Group& group, const page::Transform& outer, Rect view) {
    const page::Transform transform = group.transform.then(outer);
    if (!group.clip.empty()) view = page::intersection(view, transform.apply(group.clip.bounds()));
    // A translucent group is drawn on a sheet of its own, as large as its clip.
    if (group.opacity < 1) painted += area_of(view) / 2;
    if (++visits <= most_visits) add(*group.items, transform, view);
    visits += group.items->size();
  }

  static constexpr size_t most_visits = 8'000'000;
  size_t visits = 0;
};

}  // namespace

bool are_too_costly(const page::Items& items, Size size) {
  const Rect whole{{}, {}, size.width, size.height};
  DrawingCost cost;
  cost.add(items, {}, whole);
  return !(cost.dashes <= most_dashes && cost.painted <= most_coats * area_of(whole) &&
           cost.visits <= DrawingCost::most_visits);
}

}  // namespace muster::art
