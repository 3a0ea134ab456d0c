// Reads SVG pictures, which takes a library and a way to stop it that differ from host to host.
#pragma once

namespace muster::host {

class SvgDecoder {
 public:
  virtual ~SvgDecoder() = default;
};

}  // namespace muster::host
