#include "art/svg.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/diagnostic.h"

namespace muster::art {
namespace {

constexpr double drawn_side = 2000;  // pixels

[[noreturn]] void refuse_svg(const page::AssetFile& file, host::SvgFault fault) {
  if (fault == host::SvgFault::unavailable) {
    throw Error(Code::output, file.span, fmt::format("cannot start the SVG decoder for '{}'", file.name),
                "install Muster again, or export the picture as a PNG");
  }
  if (fault == host::SvgFault::too_costly) {
    throw Error(Code::limit, file.span,
                fmt::format("'{}' takes over {} seconds or 1 GiB to draw", file.name, host::most_svg_seconds),
                "take out its blurs and other filters, or export it as a PNG");
  }
  throw Error(Code::type, file.span,
              fmt::format("the picture '{}' is damaged, or too intricate to draw", file.name),
              "open it in a drawing program and save it again as plain SVG, or as a PNG");
}

template <typename Answer>
Answer accepted(std::variant<Answer, host::SvgFault> answer, const page::AssetFile& file) {
  if (const auto* fault = std::get_if<host::SvgFault>(&answer)) refuse_svg(file, *fault);
  return std::get<Answer>(std::move(answer));
}

Length root_length(const std::string& svg, const std::string& key) {
  return Length::points(0.75 * std::strtod(svg.c_str() + svg.find(key) + key.size(), nullptr));
}

}  // namespace

bool is_svg(std::string_view bytes) {
  const size_t start = bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return start != std::string_view::npos && bytes[start] == '<' &&
         bytes.find("svg") != std::string_view::npos;
}

page::Image decode_svg(const page::Asset& file, const host::SvgDecoder& decoder) {
  const std::string plain = accepted(decoder.reduce(file->bytes), *file);
  const Size size{root_length(plain, " width=\""), root_length(plain, " height=\"")};
  const double width = std::ceil(drawn_side * std::min(1.0, size.width / size.height));
  const host::SvgPixels drawn = accepted(decoder.draw(file->bytes, static_cast<int>(width)), *file);
  page::Bitmap bitmap{drawn.width, drawn.height};
  for (size_t at = 0; at + 3 < drawn.rgba.size(); at += 4) {
    const auto byte = [&](size_t n) -> uint32_t { return static_cast<uint8_t>(drawn.rgba[at + n]); };
    bitmap.pixels.push_back(byte(3) << 24 | byte(0) << 16 | byte(1) << 8 | byte(2));
  }
  return {.file = file, .natural_size = size, .bitmap = std::move(bitmap)};
}

}  // namespace muster::art
