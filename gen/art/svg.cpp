#include "art/svg.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "art/gallery.h"
#include "art/stand_ins.h"
#include "art/svg_links.h"
#include "art/svg_reader.h"
#include "art/url.h"
#include "base/diagnostic.h"

namespace muster::art {
namespace {

// Each has the host's whole allowance of time.
constexpr size_t most_inner_svgs = 16;
constexpr double inner_svg_side = 1000;  // pixels, where one is under a mask or filter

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

int width_for(Size size, double longer_side) {
  return static_cast<int>(std::ceil(longer_side * std::min(1.0, size.width / size.height)));
}

using SharedImage = std::shared_ptr<const page::Image>;

SharedImage as_drawn(page::Image image) {
  image.is_drawn = true;
  return std::make_shared<const page::Image>(std::move(image));
}

// One file, with the pictures within it. Those are decoded here, since a host's decoder would pass over a
// damaged one in silence.
class SvgFile {
 public:
  SvgFile(const page::AssetFile& file, const host::SvgDecoder& decoder, const SizeCheck& check_size,
          int detail)
      : file_(file), decoder_(decoder), check_size_(check_size), detail_(detail) {}

  page::Image decode() {
    page::Image image = image_from(file_.bytes);
    image.caveat = caveat_;
    return image;
  }

 private:
  // Blank stand-ins will do unless the host has to draw something, which may be made from their pixels.
  page::Image image_from(std::string_view svg) {
    StandIns blanks, likenesses;
    const std::string with_blanks = with_stand_ins(svg, blanks, true);
    const bool has_pictures = with_blanks != svg;
    if (auto image = vectors_from(with_blanks, blanks, !has_pictures)) return std::move(*image);
    return vectors_from(with_stand_ins(svg, likenesses, false), likenesses, true).value_or(page::Image());
  }

  std::string with_stand_ins(std::string_view svg, StandIns& stand_ins, bool are_blank) {
    std::map<std::string_view, std::optional<std::string>> known;
    return with_addresses(svg, [&](const SvgLink& link) -> std::optional<std::string> {
      if (!link.is_picture || !is_data_url(link.address)) return std::nullopt;
      const auto [url, is_new] = known.try_emplace(link.address);
      if (is_new) url->second = stand_in_for(bytes_in(link.address), stand_ins, are_blank);
      return url->second;
    });
  }

  std::optional<std::string> stand_in_for(const std::string& bytes, StandIns& stand_ins, bool is_blank) {
    if (!is_png_or_jpeg(bytes) && !is_svg(bytes)) {
      caveat_ = "holds a picture that is not a PNG, JPEG or SVG, which may be left out";
      return std::nullopt;
    }
    const SharedImage picture = inner_picture(bytes);
    if (!picture->vectors) {
      return is_blank ? stand_ins.add_blank(picture->bitmap.width, picture->bitmap.height, picture)
                      : stand_ins.add({picture, &picture->bitmap}, picture);
    }
    const auto [width, height] = picture->natural_size;
    const int across = width_for({width, height}, inner_svg_side);
    if (is_blank) return stand_ins.add_blank(across, width_for({height, width}, inner_svg_side), picture);
    StandIns unheeded;
    const auto drawn = decoder_.draw(with_stand_ins(bytes, unheeded, false), across);
    return stand_ins.add(std::make_shared<const page::Bitmap>(bitmap_of(accepted(drawn, file_))), picture);
  }

  SharedImage inner_picture(const std::string& bytes) {
    SharedImage& picture = inner_[bytes];
    if (picture) return picture;
    if (is_svg(bytes) && ++inner_svgs_ > most_inner_svgs) {
      throw Error(Code::limit, file_.span,
                  fmt::format("'{}' holds over {} other SVG pictures", file_.name, most_inner_svgs),
                  "import them into it as shapes");
    }
    try {
      picture = std::make_shared<const page::Image>(
          is_svg(bytes) ? image_from(bytes) : decode_raster(bytes, check_size_, Orientation::as_stored));
    } catch (const BadRaster& fault) {
      throw error_of(fault, fmt::format("a picture within '{}'", file_.name), file_.span);
    }
    if (!picture->caveat.empty()) caveat_ = "holds a picture that " + picture->caveat;
    return picture;
  }

  // Null if it cannot be decoded. One that stands for no picture is of the host's own drawing.
  SharedImage bitmap_from_host(const std::string& bytes, const StandIns& stand_ins, bool may_draw) const {
    const SizeCheck check_alone = [&](double width, double height) {
      if (width * height > most_pixels_in_a_picture) check_size_(width, height);
    };
    try {
      page::Image image = decode_raster(bytes, check_alone, Orientation::as_stored);
      if (SharedImage picture = stand_ins.picture_for(image.bitmap)) return picture;
      if (!may_draw) return nullptr;
      check_size_(image.bitmap.width, image.bitmap.height);
      return as_drawn(std::move(image));
    } catch (const BadRaster&) {
      return nullptr;
    }
  }

  // Nothing only if some of it must be drawn, and may not be.
  std::optional<page::Image> vectors_from(std::string_view svg, const StandIns& stand_ins,
                                          bool may_draw) const {
    auto layers = read_plain_svg(
        accepted(decoder_.reduce(svg, detail_), file_),
        [&](const std::string& bytes) { return bitmap_from_host(bytes, stand_ins, may_draw); });
    if (!layers) refuse_svg(file_, host::SvgFault::damaged);
    const Size size = layers->size;
    page::Items items = std::move(layers->below);
    if (!layers->between.empty()) {
      if (!may_draw) return std::nullopt;
      const int width = width_for(size, detail_);
      check_size_(width, std::ceil(width * (size.height / size.width)));
      const SharedImage drawn =
          as_drawn(image_of(bitmap_of(accepted(decoder_.draw(layers->between, width), file_))));
      if (auto picture = trimmed_picture(drawn, {{}, {}, size.width, size.height}))
        items.emplace_back(std::move(*picture));
    }
    page::append_moved(items, std::move(layers->above), {});
    page::Image image{.natural_size = size, .translucent = std::ranges::any_of(items, page::is_translucent)};
    page::for_each_item(items, [&](const page::Item& item, const page::Transform&) {
      if (const auto* picture = std::get_if<page::Picture>(&item)) image.is_drawn |= picture->image->is_drawn;
    });
    image.vectors = std::make_shared<const page::Items>(std::move(items));
    return image;
  }

  const page::AssetFile& file_;
  const host::SvgDecoder& decoder_;
  const SizeCheck& check_size_;
  int detail_;
  std::map<std::string, SharedImage> inner_;  // by their bytes
  size_t inner_svgs_ = 0;
  std::string caveat_;
};

}  // namespace

bool is_svg(std::string_view bytes) {
  const size_t start = bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return start != std::string_view::npos && bytes[start] == '<' &&
         bytes.find("svg") != std::string_view::npos;
}

page::Image decode_svg(const page::AssetFile& file, const host::SvgDecoder& decoder,
                       const SizeCheck& check_size, int detail) {
  return SvgFile(file, decoder, check_size, detail).decode();
}

}  // namespace muster::art
