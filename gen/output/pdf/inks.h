// Screen colours into the four inks of a press.
#pragma once

#include <array>
#include <map>
#include <mutex>

#include "output/output.h"
#include "output/pdf/objects.h"

namespace muster::output {

// Cyan, magenta, yellow and black, each from 0 to 255.
using Cmyk = std::array<uint8_t, 4>;
inline constexpr Cmyk solid_black = {0, 0, 0, 255};

// Safe to share between threads.
class Inks {
 public:
  // Throws unless the profile can be read and is for CMYK.
  Inks(const Options& options, const host::Files& own);

  bool are_for(const Options& options) const;
  // Blacks and greys take black ink alone, so that small text needs no registration.
  Cmyk of(page::Colour colour) const;
  // Four bytes to a pixel, as if each were opaque. A picture in CMYK keeps its inks, and one with no colour
  // takes black alone. One drawn from shapes keeps its greys in black too, where a photograph would show
  // bands.
  std::string of(const page::Image& image) const;
  // Black that overprints adds to the inks beneath it, which could pass a limit.
  bool lets_black_overprint() const { return !options_.most_ink(); }
  // What tells a print shop which press the file is for.
  const PdfEntries& output_intent() const { return intent_; }

 private:
  std::shared_ptr<void> make_transform(unsigned flags) const;
  Cmyk within_limit(Cmyk inks) const;

  Options options_;
  std::shared_ptr<void> profile_, colour_transform_;
  PdfEntries intent_;
  int limit_;  // in the units of Cmyk
  mutable std::mutex mutex_;
  mutable std::shared_ptr<void> picture_transform_;
  mutable std::map<uint32_t, Cmyk> known_;
};

}  // namespace muster::output
