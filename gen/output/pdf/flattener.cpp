#include "output/pdf/flattener.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace muster::output {
namespace {

constexpr double coarsest_patch_dpi = 300, finest_patch_dpi = 600;
constexpr double most_patch_pixels = 40e6, longest_patch_side = 30'000;

}  // namespace

void Flattener::enter(const page::Group& group) {
  levels_.push_back(
      {&group, 0, levels_.empty() ? group.transform : group.transform.then(levels_.back().to_page)});
}

page::Items Flattener::drawn_under(const Rect& place) const {
  page::Items inner;
  for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
    const bool is_innermost = level == levels_.rbegin();
    page::Items items;
    for (const page::Item& item :
         std::span(*level->group->items).first(level->reached - (is_innermost ? 0 : 1))) {
      const auto ink = page::ink_bounds(item);
      if (ink && level->to_page.apply(*ink).overlaps(place)) items.push_back(item);
    }
    items.insert(items.end(), inner.begin(), inner.end());
    // The patch is clipped as it is placed. Clipping it here too would leave a pale fringe.
    page::Group copy = *level->group;
    copy.items = std::make_shared<const page::Items>(std::move(items));
    copy.clip = {};
    inner = {std::move(copy)};
  }
  return inner;
}

std::optional<page::Picture> Flattener::patch(Rect area, std::optional<int> pixels_across) {
  const page::Transform to_page = levels_.back().to_page, from_page = to_page.inverse();
  const double inch = to_page.magnification() / 72;  // to a unit of the area
  const double dpi = std::clamp(pixels_across ? *pixels_across / (area.width.pt() * inch) : finest_patch_dpi,
                                coarsest_patch_dpi, finest_patch_dpi);
  for (const Level& level : levels_) {
    const page::Path& clip = level.group->clip;
    if (!clip.empty()) area = page::intersection(area, level.to_page.then(from_page).apply(clip.bounds()));
  }
  if (area.width <= 0_pt || area.height <= 0_pt) return std::nullopt;
  const double aspect = area.height / area.width;
  const double most_width =
      std::min({std::sqrt(most_patch_pixels / aspect), longest_patch_side, longest_patch_side / aspect});
  const double width = std::ceil(std::min(area.width.pt() * inch * dpi, most_width)),
               height = std::min(std::ceil(width * aspect), longest_patch_side);
  const page::Transform to_pixels =
      from_page.then(page::Transform::move(area.origin() * -1))
          .then({.xx = width / area.width.pt(), .yy = height / area.height.pt()});
  page::Image image{.bitmap = {static_cast<int>(width), static_cast<int>(height)}};
  image.inks = rasterise_inks(drawn_under(to_page.apply(area)), to_pixels, image.bitmap.width,
                              image.bitmap.height, *store_.inks(), store_.plates);
  return page::Picture{std::make_shared<const page::Image>(std::move(image)), area};
}

}  // namespace muster::output
