#include "output/screen.h"

#include <algorithm>
#include <cmath>

#include "output/pdf/page_key.h"
#include "output/raster.h"

namespace muster::output {
namespace {

// One step of drawing a page: an item, or the start or end of a group.
struct PaintStep {
  std::string key;
  std::optional<Rect> reach;  // on the page
};

// Errs on the large side, for swashes, stacked accents and mitred corners.
std::optional<Rect> reach_of(const page::Item& leaf) {
  const std::optional<Rect> ink = page::ink_bounds(leaf);
  if (!ink) return std::nullopt;
  if (const auto* run = std::get_if<page::GlyphRun>(&leaf)) return ink->inset(-run->size);
  const auto* shape = std::get_if<page::Shape>(&leaf);
  if (shape == nullptr || !shape->stroke) return ink;
  return ink->inset(-shape->stroke->width * shape->stroke->style().mitre_limit);
}

void widen(std::optional<Rect>& all, const std::optional<Rect>& more) {
  if (more) all = page::united(*more, all.value_or(*more));
}

std::string step_key(page::Item item) {
  page::Items one;
  one.push_back(std::move(item));
  return page_key(one, {}, {}, 0).bytes;
}

// Gives the reach of them all.
std::optional<Rect> add_paint_steps(const page::Items& items, const page::Transform& to_page,
                                    std::vector<PaintStep>& steps) {
  std::optional<Rect> all;
  for (const page::Item& item : items) {
    if (const auto* group = std::get_if<page::Group>(&item)) {
      const size_t start = steps.size();
      page::Group frame = *group;
      frame.items = nullptr;
      steps.push_back({step_key(std::move(frame))});
      const std::optional<Rect> reach = add_paint_steps(*group->items, group->transform.then(to_page), steps);
      steps[start].reach = reach;
      steps.push_back({"", reach});
      widen(all, reach);
    } else if (const std::optional<Rect> reach = reach_of(item)) {
      steps.push_back({step_key(item), to_page.apply(*reach)});
      widen(all, steps.back().reach);
    }
  }
  return all;
}

// Around every step between those that the two pages start with and end with.
std::optional<Rect> changed_area(const page::Page& before, const page::Page& after) {
  std::vector<PaintStep> old_steps, new_steps;
  add_paint_steps(before.items, {}, old_steps);
  add_paint_steps(after.items, {}, new_steps);
  const auto same = [](const PaintStep& a, const PaintStep& b) { return a.key == b.key; };
  const auto [old_first, new_first] =
      std::mismatch(old_steps.begin(), old_steps.end(), new_steps.begin(), new_steps.end(), same);
  const auto [old_last, new_last] = std::mismatch(old_steps.rbegin(), std::reverse_iterator(old_first),
                                                  new_steps.rbegin(), std::reverse_iterator(new_first), same);
  std::optional<Rect> area;
  const auto add = [&](const PaintStep& step) { widen(area, step.reach); };
  std::for_each(old_first, old_last.base(), add);
  std::for_each(new_first, new_last.base(), add);
  return area;
}

page::Items items_reaching(const Rect& area, const page::Items& items, const page::Transform& to_page) {
  page::Items near;
  for (const page::Item& item : items) {
    if (const auto* group = std::get_if<page::Group>(&item)) {
      page::Items inner = items_reaching(area, *group->items, group->transform.then(to_page));
      if (inner.empty()) continue;
      page::Group part = *group;
      part.items = std::make_shared<const page::Items>(std::move(inner));
      near.emplace_back(std::move(part));
    } else if (const auto reach = reach_of(item); reach && to_page.apply(*reach).overlaps(area)) {
      near.push_back(item);
    }
  }
  return near;
}

}  // namespace

Screen::Screen() : painter_(std::make_unique<CairoPainter>()) {}
Screen::~Screen() = default;

Patch Screen::draw(const page::Page& page, int width, const page::Page* before) {
  const double scale = width / page.size.width.pt();
  Patch patch{width, static_cast<int>(std::clamp(std::round(page.size.height.pt() * scale), 1.0, 1e9))};
  const bool is_whole = before == nullptr || before->size != page.size;
  const std::optional<Rect> area =
      is_whole ? Rect{{}, {}, page.size.width, page.size.height} : changed_area(*before, page);
  if (!area) return patch;
  // Smoothing colours a pixel or two beyond an edge.
  constexpr double spare = 2;
  const auto pixel = [&](Length at, double more, int most) {
    return static_cast<int>(std::clamp<double>(std::round(at.pt() * scale + more), 0, most));
  };
  patch.left = pixel(area->x, -spare, width);
  patch.top = pixel(area->y, -spare, patch.page_height);
  const int across = pixel(area->right(), spare, width) - patch.left;
  const int down = pixel(area->bottom(), spare, patch.page_height) - patch.top;
  if (across == 0 || down == 0) return patch;
  const auto to_pixels = page::Transform::scale(scale).then(
      page::Transform::move({Length::points(-patch.left), Length::points(-patch.top)}));
  const page::Items near =
      is_whole ? page::Items()
               : items_reaching(area->inset(Length::points(-3 * spare / scale)), page.items, {});
  painter_->tidy();
  patch.bitmap = rasterise(is_whole ? page.items : near, to_pixels, across, down, *painter_);
  return patch;
}

}  // namespace muster::output
