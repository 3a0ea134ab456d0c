// Screen colours into the four inks of a press.
#pragma once

#include <array>
#include <map>

#include "output/output.h"

namespace muster::output {

// Cyan, magenta, yellow and black, each from 0 to 255.
using Cmyk = std::array<uint8_t, 4>;
inline constexpr Cmyk solid_black = {0, 0, 0, 255};

class Inks {
 public:
  // Throws unless the profile can be read and is for CMYK.
  Inks(const Options& options, const host::Files& own);

  // Blacks and greys take black ink alone, so that small text needs no registration.
  Cmyk of(page::Colour colour);
  // Four bytes to a pixel. Flat artwork keeps its greys in black ink too; a photograph would show bands.
  std::string of(const page::Bitmap& opaque, bool is_flat_artwork);

  const std::string& profile_bytes() const { return profile_bytes_; }
  std::string profile_name() const;

 private:
  std::shared_ptr<void> make_transform(unsigned flags) const;
  Cmyk within_limit(Cmyk inks) const;

  std::string profile_bytes_;
  std::shared_ptr<void> profile_, colour_transform_, picture_transform_;
  int limit_;  // in the units of Cmyk
  std::map<uint32_t, Cmyk> known_;
};

}  // namespace muster::output
