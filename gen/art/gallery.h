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

// Safe to share between threads.
class Gallery {
 public:
  explicit Gallery(std::shared_ptr<const host::SvgDecoder> svg) : svg_(std::move(svg)) {}

  // Throws an Error, at `span` if the file has no place of its own, unless it is a sound PNG, JPEG or SVG.
  std::shared_ptr<const page::Image> load(const page::Asset& file, const Span& span);

 private:
  struct Entry {
    std::shared_ptr<const page::Image> image;
    std::optional<Diagnostic> fault;
  };

  page::Image decode(const page::Asset& file);

  std::shared_ptr<const host::SvgDecoder> svg_;
  std::mutex mutex_;
  std::map<page::Asset, Entry> entries_;
  double pixels_ = 0;
  std::optional<Diagnostic> slow_svg_;
};

}  // namespace muster::art
