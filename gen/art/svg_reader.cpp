#include "art/svg_reader.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "art/raster.h"
#include "art/svg_cost.h"
#include "art/svg_paint.h"
#include "art/svg_values.h"
#include "art/url.h"

namespace muster::art {
namespace {

using page::Items;
using page::Path;
using page::Transform;

// References and patterns can multiply a few bytes without end.
constexpr double most_svg_steps = 2e6, most_pattern_tiles = 2500;
constexpr int deepest_svg = 100;
// A PDF names each gradient, bitmap and translucent group in a dictionary, which has room for 4,095.
constexpr int most_svg_resources = 2000;

// Where an element is read: what it inherits, and the part of its coordinates that can be seen.
struct SvgPlace {
  const SvgStyle* style = nullptr;
  Rect view;
  int depth = 0;
};

bool is_definition(const XmlElement& element) {
  constexpr std::string_view names[] = {"defs",    "clipPath",       "mask",           "filter",
                                        "pattern", "linearGradient", "radialGradient", "symbol",
                                        "title",   "desc",           "metadata"};
  return std::ranges::count(names, element.name) > 0;
}

// Whether its children can be drawn one at a time with the same result.
bool is_plain_group(const XmlElement& element) {
  return element.name == "g" && std::ranges::all_of(element.attributes, [](const auto& attribute) {
           return attribute.first != "opacity" && attribute.first != "mask" && attribute.first != "filter" &&
                  attribute.first != "mix-blend-mode";
         });
}

Rect box_of(const XmlElement& element) {
  return {svg_length(element.get("x", "0")), svg_length(element.get("y", "0")),
          svg_length(element.get("width")), svg_length(element.get("height"))};
}

Path outline_of(const XmlElement& element) {
  if (element.name == "path") return svg_path(element.get("d"));
  if (element.name != "rect" || !element.get("rx", element.get("ry")).empty()) throw NotVector();
  return Path::rectangle(box_of(element));
}

void add_group(page::Group group, Items items, Items& to) {
  if (items.empty() || group.opacity == 0) return;
  if (group.clip.empty() && group.opacity == 1 && group.transform.only_moves()) {
    page::append_moved(to, std::move(items), group.transform.shift);
    return;
  }
  group.items = std::make_shared<const Items>(std::move(items));
  to.emplace_back(std::move(group));
}

class SvgReader {
 public:
  SvgReader(const XmlElement& root, const InnerPicture& inner_picture)
      : root_(root), inner_picture_(inner_picture) {
    index(root);
  }

  SvgLayers read() {
    SvgLayers layers{.size = {svg_extent(root_.get("width")), svg_extent(root_.get("height"))}};
    const Rect whole{{}, {}, layers.size.width, layers.size.height};
    const std::vector<double> view = svg_numbers(root_.get("viewBox"));
    const Transform fit = view.size() == 4
                              ? svg_fit({1_pt * view[0], 1_pt * view[1], 1_pt * view[2], 1_pt * view[3]},
                                        whole, root_.get("preserveAspectRatio"))
                              : Transform::scale(0.75);
    const auto layer = [&](Filter filter) {
      filter_ = filter;
      steps_ = resources_ = 0;
      const SvgStyle style{root_};
      Items items, fitted;
      for (const XmlElement& child : root_.children)
        read_part(child, {&style, fit.inverse().apply(whole)}, items);
      add_group({.transform = fit}, std::move(items), fitted);
      return fitted;
    };
    layers.below = layer(Filter::all);
    if (!hard_begin_) return layers;
    layers.below = layer(Filter::below);
    layers.above = layer(Filter::above);
    const char* copied = root_.source.data();
    copy_hard_parts(root_, copied, layers.between);
    layers.between.append(copied, root_.source.data() + root_.source.size());
    return layers;
  }

 private:
  enum class Filter { all, below, above };

  static const char* end_of(const XmlElement& element) {
    return element.source.data() + element.source.size();
  }
  bool is_below(const XmlElement& element) const { return end_of(element) <= hard_begin_; }
  bool is_above(const XmlElement& element) const { return element.source.data() >= hard_end_; }

  void index(const XmlElement& element) {
    if (const std::string_view id = element.get("id"); !id.empty()) by_id_.emplace(id, &element);
    for (const XmlElement& child : element.children) index(child);
  }

  const XmlElement& target_of(std::string_view reference) const {
    const auto found = by_id_.find(svg_reference(reference));
    if (found == by_id_.end()) throw NotVector();
    return *found->second;
  }

  void spend(double steps) {
    if ((steps_ += steps) > most_svg_steps) throw NotVector();
  }

  void count_resource() {
    if (++resources_ > most_svg_resources) throw NotVector();
  }

  // Copies the text, less the parts that are vectors.
  void copy_hard_parts(const XmlElement& parent, const char*& copied, std::string& text) const {
    for (const XmlElement& child : parent.children) {
      if (is_definition(child)) continue;
      if (is_below(child) || is_above(child)) {
        text.append(copied, child.source.data());
        copied = end_of(child);
      } else if (is_plain_group(child)) {
        copy_hard_parts(child, copied, text);
      }
    }
  }

  // A part of the picture proper, rather than of a definition. One that cannot be vectors is noted.
  void read_part(const XmlElement& element, const SvgPlace& place, Items& items) {
    const bool divides = is_plain_group(element);
    if (!divides && filter_ != Filter::all &&
        !(filter_ == Filter::below ? is_below(element) : is_above(element)))
      return;
    try {
      read_element(element, place, items, divides);
    } catch (const NotVector&) {
      if (filter_ != Filter::all) return;
      hard_begin_ = hard_begin_ ? std::min(hard_begin_, element.source.data()) : element.source.data();
      hard_end_ = end_of(element);
    }
  }

  void read_element(const XmlElement& element, const SvgPlace& outer, Items& items, bool in_parts = false) {
    if (is_definition(element)) return;
    spend(1);
    if (outer.depth > deepest_svg || !element.get("filter").empty() ||
        element.get("mix-blend-mode", "normal") != "normal" || !element.get("comp-op").empty())
      throw NotVector();
    page::Group group{.transform = svg_transform(element.get("transform")),
                      .opacity = svg_opacity(element.get("opacity")) * mask_opacity(element)};
    if (group.opacity < 1 || element.name == "image") count_resource();
    const SvgStyle style{element, outer.style};
    SvgPlace place{&style, group.transform.inverse().apply(outer.view), outer.depth + 1};
    if (const std::string_view clip = element.get("clip-path"); !clip.empty()) {
      clip_with(target_of(clip), style, group);
      if (group.clip.empty()) return;
      place.view = page::intersection(place.view, group.clip.bounds());
    }
    Items inner;
    if (element.name == "g") {
      for (const XmlElement& child : element.children)
        in_parts ? read_part(child, place, inner) : read_element(child, place, inner);
    } else if (element.name == "use") {
      read_use(element, place, inner);
    } else if (style.get("visibility", "visible") == "visible") {
      element.name == "image" ? read_image(element, inner) : read_shape(outline_of(element), place, inner);
    }
    add_group(std::move(group), std::move(inner), items);
  }

  // Cairo writes a group's opacity as a mask of one translucent rectangle over everything.
  float mask_opacity(const XmlElement& element) const {
    if (element.get("mask").empty()) return 1;
    const std::vector<XmlElement>& mask = target_of(element.get("mask")).children;
    if (mask.size() != 1 || mask[0].get("filter") != "url(#alpha)" || mask[0].children.size() != 1)
      throw NotVector();
    const XmlElement& sheet = mask[0].children[0];
    if (sheet.name != "rect" || !sheet.get("fill").starts_with("rgb(")) throw NotVector();
    return svg_opacity(sheet.get("fill-opacity"));
  }

  // A clip is one outline, so several can be joined only if they lie apart.
  void clip_with(const XmlElement& clip, const SvgStyle& style, page::Group& group) {
    if (clip.get("clipPathUnits") == "objectBoundingBox" || !clip.get("clip-path").empty()) throw NotVector();
    std::vector<Rect> taken;
    for (const XmlElement& child : clip.children) {
      const Path outline = outline_of(child).transformed(
          svg_transform(child.get("transform")).then(svg_transform(clip.get("transform"))));
      spend(static_cast<double>(outline.points().size() + taken.size()) / 16);
      const bool even_odd = child.get("clip-rule", style.get("clip-rule")) == "evenodd";
      const Rect bounds = outline.bounds();
      if (!child.get("clip-path").empty() || (!taken.empty() && even_odd != group.even_odd) ||
          std::ranges::any_of(taken, [&](const Rect& other) { return other.overlaps(bounds); })) {
        throw NotVector();
      }
      taken.push_back(bounds);
      group.even_odd = even_odd;
      group.clip.append(outline);
    }
  }

  void read_use(const XmlElement& use, SvgPlace place, Items& items) {
    const XmlElement& target = target_of(use.get("href"));
    const Point offset{svg_length(use.get("x", "0")), svg_length(use.get("y", "0"))};
    place.view = place.view.moved(offset * -1);
    Items inner;
    // Cairo's glyphs are symbols.
    if (target.name == "symbol" && !target.get("viewBox").empty()) throw NotVector();
    for (const XmlElement& element :
         target.name == "symbol" ? std::span(target.children) : std::span(&target, 1))
      read_element(element, place, inner);
    page::append_moved(items, std::move(inner), offset);
  }

  void read_image(const XmlElement& element, Items& items) {
    const Rect box = box_of(element);
    auto known = images_.find(&element);
    if (known == images_.end()) {
      const std::string_view address = element.get("href");
      const auto image = is_data_url(address) ? inner_picture_(bytes_in(address)) : nullptr;
      if (!image) throw NotVector();
      const Rect own{{}, {}, image->natural_size.width, image->natural_size.height};
      const Rect placed = svg_fit(own, box, element.get("preserveAspectRatio")).apply(own);
      known = images_.emplace(&element, trimmed_picture(image, placed)).first;
    }
    if (!known->second) return;
    const bool overflows = !box.inset(-0.01_pt).contains(known->second->box);
    add_group({.clip = overflows ? Path::rectangle(box) : Path()}, {*known->second}, items);
  }

  void read_shape(Path outline, const SvgPlace& place, Items& items) {
    if (outline.empty()) return;
    spend(static_cast<double>(outline.points().size()) / 16);
    const SvgStyle& style = *place.style;
    page::Shape line{.stroke = svg_stroke(style), .opacity = svg_opacity(style.get("stroke-opacity"))};
    if (line.stroke) line.path = outline;
    const bool line_is_under = style.get("paint-order").starts_with("stroke");
    if (line.stroke && line_is_under) items.emplace_back(line);
    if (const std::string_view paint = style.get("fill", "#000"); paint != "none") {
      fill_shape({.path = std::move(outline),
                  .even_odd = style.get("fill-rule") == "evenodd",
                  .opacity = svg_opacity(style.get("fill-opacity"))},
                 paint, place, items);
    }
    if (line.stroke && !line_is_under) items.emplace_back(std::move(line));
  }

  void fill_shape(page::Shape shape, std::string_view paint, const SvgPlace& place, Items& items) {
    if (!paint.starts_with("url(")) {
      shape.fill = svg_colour(paint);
    } else if (const XmlElement& server = target_of(paint); server.name != "pattern") {
      count_resource();
      fill_with_gradient(shape, server);
    } else {
      Items tiles = tiles_of(server, page::intersection(shape.path.bounds(), place.view), place.depth);
      return add_group({.clip = std::move(shape.path), .even_odd = shape.even_odd, .opacity = shape.opacity},
                       std::move(tiles), items);
    }
    if (shape.opacity > 0) items.emplace_back(std::move(shape));
  }

  // Those that cover the area. Cairo also writes a single bitmap this way.
  Items tiles_of(const XmlElement& pattern, const Rect& area, int depth) {
    const Rect tile = box_of(pattern), own{{}, {}, tile.width, tile.height};
    if (pattern.get("patternUnits") != "userSpaceOnUse" || !pattern.get("viewBox").empty() ||
        pattern.get("patternContentUnits") == "objectBoundingBox" ||
        std::min(tile.width, tile.height) <= 0_pt) {
      throw NotVector();
    }
    const Transform to_area =
        Transform::move(tile.origin()).then(svg_transform(pattern.get("patternTransform")));
    const Rect cover = to_area.inverse().apply(area);
    constexpr double rounding = 1e-3;
    const double left = std::floor(cover.x / tile.width + rounding),
                 top = std::floor(cover.y / tile.height + rounding);
    const double columns = std::ceil(cover.right() / tile.width - rounding) - left,
                 rows = std::ceil(cover.bottom() / tile.height - rounding) - top;
    if (columns < 1 || rows < 1) return {};
    if (!(columns * rows <= most_pattern_tiles)) throw NotVector();
    const double before = steps_;
    Items content, tiles;
    for (const XmlElement& child : pattern.children) read_element(child, {nullptr, own, depth + 1}, content);
    spend((steps_ - before) * columns * rows);
    page::Group copy = page::group_of(std::move(content), {}, Path::rectangle(own));
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        copy.transform =
            Transform::move({tile.width * (left + column), tile.height * (top + row)}).then(to_area);
        tiles.emplace_back(copy);
      }
    }
    return tiles;
  }

  const XmlElement& root_;
  const InnerPicture& inner_picture_;
  std::map<std::string_view, const XmlElement*> by_id_;
  std::map<const XmlElement*, std::optional<page::Picture>> images_;
  Filter filter_ = Filter::all;
  double steps_ = 0;
  int resources_ = 0;
  const char *hard_begin_ = nullptr, *hard_end_ = nullptr;  // the text of the parts that cannot be vectors
};

}  // namespace

std::optional<SvgLayers> read_plain_svg(std::string_view text, const InnerPicture& inner_picture) {
  const auto root = parse_xml(text);
  if (!root || root->name != "svg") return std::nullopt;
  try {
    SvgLayers layers = SvgReader(*root, inner_picture).read();
    if (std::min(layers.size.width, layers.size.height) <= 0_pt) return std::nullopt;
    if (are_too_costly(layers.below, layers.size) || are_too_costly(layers.above, layers.size))
      return SvgLayers{.size = layers.size, .between = std::string(text)};
    return layers;
  } catch (const NotVector&) {
    return std::nullopt;
  }
}

std::optional<page::Picture> trimmed_picture(const std::shared_ptr<const page::Image>& image,
                                             const Rect& box) {
  if (!image->translucent || image->vectors) return page::Picture{image, box};
  const page::Bitmap& whole = image->bitmap;
  const auto row_at = [&](int y) { return whole.pixels.begin() + static_cast<ptrdiff_t>(y) * whole.width; };
  int left = whole.width, top = whole.height, right = 0, bottom = 0;
  for (int y = 0; y < whole.height; ++y) {
    for (int x = 0; x < whole.width; ++x) {
      if (row_at(y)[x] == 0) continue;
      left = std::min(left, x);
      right = std::max(right, x + 1);
      top = std::min(top, y);
      bottom = y + 1;
    }
  }
  if (right == 0) return std::nullopt;
  if (right - left == whole.width && bottom - top == whole.height) return page::Picture{image, box};
  page::Bitmap part{right - left, bottom - top};
  for (int y = top; y < bottom; ++y)
    part.pixels.insert(part.pixels.end(), row_at(y) + left, row_at(y) + right);
  const Length across = box.width / whole.width, down = box.height / whole.height;
  const Rect place{box.x + across * left, box.y + down * top, across * part.width, down * part.height};
  page::Image trimmed = image_of(std::move(part));
  trimmed.is_drawn = image->is_drawn;
  return page::Picture{std::make_shared<const page::Image>(std::move(trimmed)), place};
}

}  // namespace muster::art
