#include "art/svg.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "art/svg_reader.h"
#include "art/xml.h"
#include "base/diagnostic.h"
#include "base/strings.h"

namespace muster::art {
namespace {

constexpr double drawn_side = 2000;  // pixels, of the longer side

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

page::Bitmap bitmap_of(const host::SvgPixels& drawn) {
  page::Bitmap bitmap{drawn.width, drawn.height,
                      std::vector<uint32_t>(static_cast<size_t>(drawn.width) * drawn.height)};
  for (size_t n = 0; n < std::min(bitmap.pixels.size(), drawn.rgba.size() / 4); ++n) {
    const auto byte = [&](size_t at) -> uint32_t { return static_cast<uint8_t>(drawn.rgba[n * 4 + at]); };
    bitmap.pixels[n] = byte(3) << 24 | byte(0) << 16 | byte(1) << 8 | byte(2);
  }
  return bitmap;
}

std::string first_linked_picture(std::string_view svg) {
  for (size_t at = 0; (at = svg.find("<image", at)) != std::string_view::npos;) {
    const size_t end = svg.find('>', at);
    const std::string tag = std::string(svg.substr(at, end - at)) + "/>";
    const auto image = parse_xml(tag);
    const std::string_view address = image ? trim(image->get("href")) : "";
    if (!address.empty() && !address.starts_with("data:")) return std::string(address);
    at = end;
  }
  return {};
}

}  // namespace

bool is_svg(std::string_view bytes) {
  const size_t start = bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return start != std::string_view::npos && bytes[start] == '<' &&
         bytes.find("svg") != std::string_view::npos;
}

page::Image decode_svg(const page::Asset& file, const host::SvgDecoder& decoder,
                       const SizeCheck& check_size) {
  auto layers = read_plain_svg(accepted(decoder.reduce(file->bytes), *file), check_size);
  if (!layers) refuse_svg(*file, host::SvgFault::damaged);
  const Size size = layers->size;
  page::Items items = std::move(layers->below);
  if (!layers->between.empty()) {
    const double width = std::ceil(drawn_side * std::min(1.0, size.width / size.height));
    check_size(width, std::ceil(width * (size.height / size.width)));
    const host::SvgPixels drawn = accepted(decoder.draw(layers->between, static_cast<int>(width)), *file);
    if (auto picture = trimmed_picture(image_of(bitmap_of(drawn)), {{}, {}, size.width, size.height}))
      items.emplace_back(std::move(*picture));
  }
  page::append_moved(items, std::move(layers->above), {});
  const bool translucent = std::ranges::any_of(items, page::is_translucent);
  return {.natural_size = size,
          .vectors = std::make_shared<const page::Items>(std::move(items)),
          .translucent = translucent,
          .lost_link = first_linked_picture(file->bytes)};
}

}  // namespace muster::art
