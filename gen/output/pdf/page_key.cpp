// Each struct is taken apart by a structured binding, so that a new field fails to compile until it is added
// here.
#include "output/pdf/page_key.h"

#include <type_traits>

namespace muster::output {
namespace {

// Types with no padding, whose bytes therefore say all and no more.
template <typename Type, typename... Others>
constexpr bool is_among = (std::is_same_v<Type, Others> || ...);
template <typename Type>
concept Packed = std::is_arithmetic_v<Type> || std::is_enum_v<Type> ||
    is_among<Type, Length, Point, Size, Rect, page::Transform, page::Colour, page::Glyph>;

class PageKeyWriter {
 public:
  template <typename... Parts>
  void all(const Parts&... parts) {
    (add(parts), ...);
  }

  PageKey finish() { return std::move(key_); }

 private:
  template <Packed Value>
  void add(const Value& value) {
    key_.bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  template <Packed Value>
  void add(const std::vector<Value>& values) {
    add(values.size());
    if (!values.empty())
      key_.bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value));
  }

  void add(const std::string& text) {
    add(text.size());
    key_.bytes += text;
  }

  template <typename Value>
  void add(const std::optional<Value>& value) {
    add(value.has_value());
    if (value) add(*value);
  }

  template <typename Value>
  void add(const std::shared_ptr<const Value>& shared) {
    add(reinterpret_cast<uintptr_t>(shared.get()));
    if (shared) key_.pins.emplace_back(shared);
  }

  void add(const page::Items& items) {
    key_.bytes.reserve(items.size() * 96);
    for (const page::Item& item : items) {
      add(static_cast<uint8_t>(item.index()));
      std::visit([&](const auto& kind) { add(kind); }, item.kind());
    }
  }

  void add(const page::Path& path) { all(path.verbs(), path.points()); }

  void add(const page::Stroke& stroke) {
    const auto& [colour, width, dash, round, exact] = stroke;
    const auto [cap, join, mitre_limit, dash_offset] = stroke.style();
    all(colour, width, dash, cap, join, mitre_limit, dash_offset);
  }

  void add(const page::Shape& shape) {
    const auto& [path, fill, stroke, even_odd, opacity, gradient] = shape;
    all(path, fill, stroke, even_odd, opacity, gradient);
  }

  void add(const page::GlyphRun& run) {
    const auto& [font, size, colour, origin, width, text, glyphs, right_to_left, hyphenated, source,
                 element] = run;
    all(font, size, colour, origin, width, text, glyphs, right_to_left);
  }

  void add(const page::Picture& picture) {
    const auto& [image, box, file] = picture;
    all(image, box);
  }

  void add(const page::Group& group) {
    const auto& [items, transform, clip, even_odd, opacity, provenance] = group;
    all(items, transform, clip, even_odd, opacity);
  }

  void add(const page::Link& link) {
    const auto& [box, target] = link;
    all(box, target);
  }

  void add(const page::Anchor& anchor) {
    const auto& [at, name, bookmark, level] = anchor;
    all(at, name, bookmark, level);
  }

  void add(const page::TickBox& tick) {
    const auto& [box] = tick;
    add(box);
  }

  PageKey key_;
};

}  // namespace

PageKey page_key(const page::Items& items, Size size, const Rect& sheet, uint64_t state,
                 const std::vector<Passage>& passages) {
  PageKeyWriter writer;
  writer.all(items, size, sheet, passages, state);
  return writer.finish();
}

}  // namespace muster::output
