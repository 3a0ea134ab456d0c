// A kit's pictures, each decoded once and within the limits.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "base/diagnostic.h"
#include "host/svg_decoder.h"
#include "page/assets.h"

namespace muster::art {

inline constexpr double most_pixels_in_a_picture = 100e6, most_pixels_in_a_kit = 250e6;

// Safe to share between threads, and to keep from one build to the next: a file is decoded again only if its
// bytes have changed.
class Gallery {
 public:
  explicit Gallery(std::shared_ptr<const host::SvgDecoder> svg) : svg_(std::move(svg)) {}

  // Throws an Error, at `span` if the file has no place of its own, unless it is a sound PNG, JPEG or SVG.
  std::shared_ptr<const page::Image> load(const page::Asset& file, const Span& span);
  // A picture that has been loaded. Whatever of an SVG cannot be vectors is drawn again to suit this size, as
  // far as the limits allow.
  std::shared_ptr<const page::Image> sharpened(const page::Asset& file, Size printed);

 private:
  struct Entry {
    std::weak_ptr<const page::AssetFile> file;  // as it was last given
    size_t size = 0, digest = 0;                // of its bytes
    double pixels = 0;
    std::shared_ptr<const page::Image> image;
    std::map<int, std::shared_ptr<const page::Image>> sharper;  // by detail
    std::optional<Diagnostic> fault;
  };

  void decode(const page::Asset& file, Entry& entry);
  page::Image decode_bytes(const page::Asset& file, Entry& entry);
  void count_pixels(const page::AssetFile& file, double width, double height, Entry& entry);
  void forget_dropped_files();

  std::shared_ptr<const host::SvgDecoder> svg_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;  // by name
  std::weak_ptr<const page::AssetFile> slow_svg_;
};

}  // namespace muster::art
