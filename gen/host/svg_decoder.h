// Reads SVG pictures, which takes a library and a way to stop it that differ from host to host.
//
// The engine first has a picture reduced, and turns the result into vectors itself. Only if some of it cannot
// be vectors, such as a blur, does it then have that part drawn.
#pragma once

#include <string>
#include <string_view>
#include <variant>

namespace muster::host {

// A few bytes of SVG can take hours to draw, so a host that can stop a call does so after this long.
inline constexpr int most_svg_seconds = 5;

enum class SvgFault {
  damaged,
  too_costly,   // it ran out of time or memory
  unavailable,  // the host could not start its decoder
};

// Rows from the top, with no padding. A pixel is four bytes: red, green, blue and alpha, with each colour
// already multiplied by the alpha. Where nothing is drawn it is transparent.
struct SvgPixels {
  int width = 0, height = 0;
  std::string rgba;
};

// Safe to share between threads. A picture is given no address, and must be able to read nothing outside
// itself but `data:` URLs. This one decodes nothing.
class SvgDecoder {
 public:
  virtual ~SvgDecoder() = default;

  // The same picture as plain SVG, such as Cairo's SVG surface or resvg's toString() writes: style sheets are
  // applied, and text and basic shapes have become paths. The root's `width` and `height` are the picture's
  // natural size, in CSS pixels unless they have a unit. If it makes bitmaps of some parts, they are as fine
  // as `detail` pixels along the picture's longer side.
  virtual std::variant<std::string, SvgFault> reduce(std::string_view /*svg*/, int /*detail*/) const {
    return SvgFault::unavailable;
  }

  // The whole picture, `width` pixels wide and as high as its proportions make it.
  virtual std::variant<SvgPixels, SvgFault> draw(std::string_view /*svg*/, int /*width*/) const {
    return SvgFault::unavailable;
  }
};

}  // namespace muster::host
