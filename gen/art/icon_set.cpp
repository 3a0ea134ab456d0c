#include "art/icon_set.h"

#include <algorithm>
#include <charconv>

#include "base/strings.h"

namespace muster::art {
namespace {

constexpr Length packed_grid = 1024_pt;
enum class PackedVerb : char { move, line, curve, close, smooth };

// A damaged file gives a wrong outline, and nothing worse.
class PackedIcon {
 public:
  explicit PackedIcon(std::string_view bytes) : rest_(bytes) {}

  page::Path outline() {
    const size_t count = varint();
    const std::string_view verbs = rest_.substr(0, count);
    rest_.remove_prefix(verbs.size());
    page::Path path;
    for (const char byte : verbs) {
      const auto verb = path.empty() ? PackedVerb::move : static_cast<PackedVerb>(byte);
      if (verb == PackedVerb::move) path.move_to(point());
      if (verb == PackedVerb::line) path.line_to(point());
      if (verb == PackedVerb::close) path.close();
      if (verb != PackedVerb::curve && verb != PackedVerb::smooth) continue;
      const Point first = verb == PackedVerb::curve ? point() : pen_ = pen_ + step_, second = point();
      path.curve_to(first, second, point());
    }
    return path;
  }

 private:
  uint32_t varint() {
    uint32_t value = 0;
    for (int shift = 0; shift < 28 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      value |= (byte & 0x7FU) << shift;
      if (byte < 0x80) break;
    }
    return value;
  }

  Length distance() {
    const uint32_t value = varint(), size = (value + 1) / 2;
    return Length::points(size) * (value % 2 == 0 ? 1 : -1);
  }

  Point point() {
    step_.x = distance();
    step_.y = distance();
    return pen_ = pen_ + step_;
  }

  std::string_view rest_;
  Point pen_, step_;
};

}  // namespace

const std::map<std::string_view, std::string_view>& IconSet::index() const {
  std::call_once(is_read_, [this] {
    file_ = own_->read("icons/game-icons.bin").value_or(host::Bytes());
    const size_t end = file_.view.find('\n');
    if (end == std::string_view::npos) return;
    std::string_view rest = file_.view.substr(end + 1);
    for (const std::string_view entry : split(file_.view.substr(0, end), ',')) {
      const size_t gap = entry.find_first_of(" =");
      if (gap == std::string_view::npos) continue;
      size_t length = 0;
      std::from_chars(entry.data() + gap + 1, entry.data() + entry.size(), length);
      const bool is_alias = entry[gap] == '=';
      index_.emplace(entry.substr(0, gap), is_alias ? index_[entry.substr(gap + 1)] : rest.substr(0, length));
      if (!is_alias) rest.remove_prefix(std::min(length, rest.size()));
    }
  });
  return index_;
}

std::vector<std::string> IconSet::names() const {
  std::vector<std::string> all;
  for (const auto& entry : index()) all.emplace_back(entry.first);
  return all;
}

std::optional<page::Path> IconSet::outline(std::string_view name, const Rect& box) const {
  const std::string key = replace_all(replace_all(lower_case(name), "_", "-"), " ", "-");
  const auto found = index().find(std::string_view(key).substr(key.starts_with(prefix) ? prefix.size() : 0));
  if (found == index().end()) return std::nullopt;
  const Length side = std::min(box.width, box.height);
  return PackedIcon(found->second)
      .outline()
      .transformed({.xx = side / packed_grid,
                    .yy = side / packed_grid,
                    .shift = box.centre() - Point{side, side} * 0.5});
}

}  // namespace muster::art
