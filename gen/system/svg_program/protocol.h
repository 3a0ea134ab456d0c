// How Muster talks to muster-svg. The picture is its standard input, and the answer its standard output.
//
//   muster-svg reduce DETAIL   writes plain SVG
//   muster-svg draw WIDTH      writes the rows of host::SvgPixels
#pragma once

namespace muster::system {

// The exit status for a picture that cannot be read. One that costs too much ends with a signal.
inline constexpr int svg_is_damaged = 3;

}  // namespace muster::system
