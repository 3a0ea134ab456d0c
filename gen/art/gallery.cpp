#include "art/gallery.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "art/raster.h"
#include "art/svg.h"

namespace muster::art {
namespace {

// In steps, so that one drawing serves many sizes.
int svg_detail_for(Size printed) {
  constexpr double dpi = 300, step = 500, most_pixels = 16e6, longest_side = 12'000;
  const auto [shorter, longer] = std::minmax(printed.width, printed.height);
  const double most = std::min(std::sqrt(most_pixels * (longer / std::max(shorter, 1_pt))), longest_side);
  return static_cast<int>(std::min(std::ceil(longer.in() * dpi / step), std::floor(most / step)) * step);
}

}  // namespace

std::shared_ptr<const page::Image> Gallery::load(const page::Asset& file, const Span& span) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[file->name];
  if (entry.file.lock() != file) {
    const size_t digest = std::hash<std::string>()(file->bytes);
    entry.file = file;
    // A fault may lie with the rest of the kit, so it is not kept for another build.
    if (!entry.image || entry.digest != digest || entry.size != file->bytes.size()) {
      entry = {.file = file, .size = file->bytes.size(), .digest = digest};
      decode(file, entry);
    }
  }
  if (!entry.fault) return entry.image;
  Diagnostic fault = *entry.fault;
  if (!fault.span) fault.span = span;
  throw Error(fault);
}

std::shared_ptr<const page::Image> Gallery::sharpened(const page::Asset& file, Size printed) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_.at(file->name);
  const int detail = svg_detail_for(printed);
  if (!entry.image->is_drawn || detail <= usual_svg_detail) return entry.image;
  const auto [sharper, is_new] = entry.sharper.try_emplace(detail, entry.image);
  if (!is_new) return sharper->second;
  const SizeCheck check_size = [&](double width, double height) {
    count_pixels(*file, width, height, entry);
  };
  const double pixels = entry.pixels;
  try {
    sharper->second = std::make_shared<const page::Image>(decode_svg(*file, *svg_, check_size, detail));
  } catch (const Error&) {
    entry.pixels = pixels;
  }
  return sharper->second;
}

void Gallery::decode(const page::Asset& file, Entry& entry) {
  try {
    entry.image = std::make_shared<const page::Image>(decode_bytes(file, entry));
  } catch (const Error& error) {
    entry.fault = error.diagnostic;
    entry.pixels = 0;
    // Only the slow picture itself is not tried again: the others may pass once it has been mended.
    if (error.diagnostic.code == Code::limit && slow_svg_.lock() != file) entry.file.reset();
  }
}

page::Image Gallery::decode_bytes(const page::Asset& file, Entry& entry) {
  const SizeCheck check_size = [&](double width, double height) {
    count_pixels(*file, width, height, entry);
  };
  if (is_png_or_jpeg(file->bytes)) {
    try {
      return decode_raster(file->bytes, check_size);
    } catch (const BadRaster& fault) {
      throw error_of(fault, fmt::format("the picture '{}'", file->name), file->span);
    }
  }
  if (!is_svg(file->bytes)) {
    throw Error(Code::type, file->span, fmt::format("'{}' is not a PNG, JPEG or SVG picture", file->name),
                "open it in a drawing program and export it as one of those");
  }
  // The build has failed already, and must not spend five seconds more on each of many such files.
  const page::Asset slow = slow_svg_.lock();
  if (slow && slow->span.file == file->span.file && slow->name != file->name) {
    if (const auto& fault = entries_[slow->name].fault) throw Error(*fault);
  }
  try {
    return decode_svg(*file, *svg_, check_size);
  } catch (const Error& error) {
    if (error.diagnostic.code == Code::limit) slow_svg_ = file;
    throw;
  }
}

void Gallery::count_pixels(const page::AssetFile& file, double width, double height, Entry& entry) {
  if (width * height > most_pixels_in_a_picture) {
    throw Error(Code::limit, file.span,
                fmt::format("'{}' is {} × {} pixels, and a picture may have at most 100 megapixels",
                            file.name, width, height),
                "scale it down: 300 pixels to each printed inch is enough");
  }
  entry.pixels += width * height;
  const auto is_over = [&] {
    double pixels = 0;
    for (const auto& [name, other] : entries_) pixels += other.pixels;
    return pixels > most_pixels_in_a_kit;
  };
  if (is_over()) forget_dropped_files();
  if (is_over()) {
    throw Error(Code::limit, file.span,
                fmt::format("with '{}', the kit's pictures have over 250 megapixels", file.name),
                "scale them down: 300 pixels to each printed inch is enough");
  }
}

void Gallery::forget_dropped_files() {
  std::erase_if(entries_, [](const auto& named) { return named.second.file.expired(); });
}

}  // namespace muster::art
