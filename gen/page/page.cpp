#include "page/page.h"

#include <algorithm>
#include <cmath>

#include "base/overloaded.h"

namespace muster::page {
namespace {

void move_shape(Shape& shape, Point offset) {
  shape.path.move_by(offset);
  if (!shape.gradient) return;
  Gradient moved = *shape.gradient;
  moved.transform.shift = moved.transform.shift + offset;
  shape.gradient = std::make_shared<const Gradient>(std::move(moved));
}

// Joins runs into words. A run that starts where the last one ended goes on with the same word.
class TextGatherer {
 public:
  void add_page(const Page& page) {
    for_each_item(page.items, [&](const Item& item, const Transform& transform) {
      if (const auto* run = std::get_if<GlyphRun>(&item)) add_run(*run, transform);
    });
  }
  void add_words(std::string_view words) { text_.append(" ").append(words); }

  std::string finish() const {
    std::string words;
    for (const char c : text_) {
      if (c != ' ' || (!words.empty() && words.back() != ' ')) words += c;
    }
    if (words.ends_with(' ')) words.pop_back();
    return words;
  }

 private:
  void add_run(const GlyphRun& run, const Transform& transform) {
    const Point left = transform.apply(run.origin),
                right = transform.apply(run.origin + Point{run.width, {}});
    const Point gap = (run.right_to_left ? right : left) - end_;
    const bool adjoins = std::abs(gap.x.pt()) + std::abs(gap.y.pt()) < 0.1;
    if (!adjoins && !in_word_) text_ += ' ';
    text_.append(run.text, 0, run.text.size() - (run.hyphenated ? 1 : 0));
    in_word_ = run.hyphenated;
    end_ = run.right_to_left ? left : right;
  }

  std::string text_;
  Point end_;
  bool in_word_ = false;
};

}  // namespace

Group group_of(Items items, const Transform& transform, Path clip) {
  return {std::make_shared<const Items>(std::move(items)), transform, std::move(clip)};
}

Group element_group(Items items, std::shared_ptr<const Element> element) {
  Group group = group_of(std::move(items));
  group.provenance = std::make_shared<const Provenance>(Provenance{std::move(element)});
  return group;
}

Group vectors_of(const Picture& picture) {
  const Size size = picture.image->natural_size;
  return {picture.image->vectors,
          {.xx = picture.box.width / size.width,
           .yy = picture.box.height / size.height,
           .shift = picture.box.origin()},
          Path::rectangle({{}, {}, size.width, size.height})};
}

double dpi_of(const Picture& picture, const Transform& to_page, bool drawn_only) {
  const Image& image = *picture.image;
  double least = HUGE_VAL;
  if (!image.vectors) {
    if (drawn_only && !image.is_drawn) return least;
    return image.bitmap.width / (picture.box.width.in() * std::hypot(to_page.xx, to_page.yx));
  }
  const auto visit = [&](const Item& item, const Transform& transform) {
    if (const auto* inner = std::get_if<Picture>(&item))
      least = std::min(least, dpi_of(*inner, transform, drawn_only));
  };
  for_each_item(*image.vectors, visit, vectors_of(picture).transform.then(to_page));
  return least;
}

bool is_grey(const Bitmap& bitmap, int tolerance) {
  return std::ranges::all_of(bitmap.pixels, [&](uint32_t pixel) {
    const Colour colour = rgb(pixel);
    const auto [low, high] = std::minmax({colour.red, colour.green, colour.blue});
    return high - low <= tolerance;
  });
}

bool is_translucent(const Item& item) {
  if (const auto* shape = std::get_if<Shape>(&item)) return shape->opacity < 1;
  if (const auto* picture = std::get_if<Picture>(&item)) return picture->image->translucent;
  const auto* group = std::get_if<Group>(&item);
  return group && (group->opacity < 1 || std::ranges::any_of(*group->items, is_translucent));
}

void move_items(Items& items, Point offset) {
  for (Item& item : items) {
    std::visit(Overloaded{[&](Shape& shape) { move_shape(shape, offset); },
                          [&](GlyphRun& run) { run.origin = run.origin + offset; },
                          [&](Group& group) { group.transform.shift = group.transform.shift + offset; },
                          [&](Anchor& anchor) { anchor.at = anchor.at + offset; },
                          [&](auto& boxed) { boxed.box = boxed.box.moved(offset); }},
               item.kind());
  }
}

void append_moved(Items& to, Items items, Point offset) {
  move_items(items, offset);
  if (to.capacity() == 0) {
    to = std::move(items);
  } else {
    to.insert(to.end(), std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
  }
}

void for_each_item(const Items& items, const std::function<void(const Item&, const Transform&)>& visit,
                   const Transform& transform) {
  for (const Item& item : items) {
    if (const auto* group = std::get_if<Group>(&item)) {
      for_each_item(*group->items, visit, group->transform.then(transform));
    } else {
      visit(item, transform);
    }
  }
}

Rect bounds_of(const GlyphRun& run) {
  return {run.origin.x, run.origin.y - run.size * 0.7, run.width, run.size * 0.85};
}

std::optional<Rect> ink_bounds(const Item& item) {
  if (const auto* shape = std::get_if<Shape>(&item)) {
    if (shape->path.empty()) return std::nullopt;
    return shape->path.bounds().inset(shape->stroke ? -shape->stroke->width / 2 : 0_pt);
  }
  if (const auto* run = std::get_if<GlyphRun>(&item)) return bounds_of(*run).inset(-run->size * 0.2);
  if (const auto* picture = std::get_if<Picture>(&item)) return picture->box;
  const auto* group = std::get_if<Group>(&item);
  if (!group) return std::nullopt;
  if (!group->clip.empty()) return group->transform.apply(group->clip.bounds());
  std::optional<Rect> all;
  for (const Item& inner : *group->items) {
    if (const auto bounds = ink_bounds(inner)) all = united(*bounds, all.value_or(*bounds));
  }
  return all ? std::optional(group->transform.apply(*all)) : std::nullopt;
}

std::string plain_text(const Page& page) {
  TextGatherer gatherer;
  gatherer.add_page(page);
  return gatherer.finish();
}

std::string plain_text(const Volume& volume) {
  TextGatherer gatherer;
  const auto& pages = volume.reading_order();
  for (const Page& page : pages) gatherer.add_page(page);
  gatherer.add_words(volume.title);
  for (const Page& page : pages) {
    for_each_item(page.items, [&](const Item& item, const Transform&) {
      if (const auto* anchor = std::get_if<Anchor>(&item)) gatherer.add_words(anchor->bookmark);
      const auto* link = std::get_if<Link>(&item);
      if (link && !link->target.starts_with('#')) gatherer.add_words(link->target);
    });
  }
  return gatherer.finish();
}

}  // namespace muster::page
