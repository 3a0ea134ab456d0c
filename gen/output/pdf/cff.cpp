#include "output/pdf/cff.h"

namespace muster::output {
namespace {

// Past the end, it reads zeros.
struct CffCursor {
  std::string_view bytes;
  size_t at = 0;

  size_t take(size_t length) {
    size_t value = 0;
    for (; length > 0; --length, ++at)
      value = value << 8 | (at < bytes.size() ? static_cast<uint8_t>(bytes[at]) : 0);
    return value;
  }

  // Steps over an INDEX, and gives all its data.
  std::string_view take_index() {
    const size_t count = take(2), offset_size = count > 0 ? take(1) : 0;
    at += count * offset_size;
    const size_t end = take(offset_size), start = at;
    if (end == 0 || start > bytes.size()) return {};
    at += end - 1;
    return bytes.substr(start, end - 1);
  }
};

// The offset of the charset if the top dictionary is that of a CID-keyed font, and otherwise 0.
size_t find_cid_charset(std::string_view top_dictionary) {
  constexpr size_t escape = 12, charset = 15, last_operator = 21, registry = 30;
  constexpr size_t two_bytes = 28, four_bytes = 29, real = 30, first_of_two = 247;
  size_t operand = 0, offset = 0;
  bool is_cid_keyed = false;
  for (CffCursor cursor{top_dictionary}; cursor.at < top_dictionary.size();) {
    const size_t first = cursor.take(1);
    if (first == escape) {
      is_cid_keyed = cursor.take(1) == registry || is_cid_keyed;
    } else if (first == charset) {
      offset = operand;
    } else if (first == two_bytes || first == four_bytes) {
      operand = cursor.take(first == two_bytes ? 2 : 4);
    } else if (first == real) {
      while (cursor.at < top_dictionary.size() && (cursor.take(1) & 15) != 15) {
      }
    } else if (first > last_operator) {
      operand = first < first_of_two ? first - 139 : (first - first_of_two) * 256 + cursor.take(1) + 108;
    }
  }
  return is_cid_keyed ? offset : 0;
}

}  // namespace

std::vector<uint16_t> cids_in(std::string_view cff, size_t glyph_count) {
  CffCursor cursor{cff, 2};
  cursor.at = cursor.take(1);
  cursor.take_index();  // the font's name
  cursor.at = find_cid_charset(cursor.take_index());
  if (cursor.at <= 2) return {};
  // The format is also how many bytes say how far each range runs on.
  const size_t format = cursor.take(1);
  std::vector<uint16_t> cids = {0};
  while (cids.size() < glyph_count) {
    const size_t first = cursor.take(2), more = cursor.take(format);
    for (size_t n = 0; n <= more && cids.size() < glyph_count; ++n)
      cids.push_back(static_cast<uint16_t>(first + n));
  }
  return cids;
}

}  // namespace muster::output
