// What a machine may have installed besides Muster's own files.
#pragma once

#include "host/files.h"

namespace muster::host {

// One face of a font file. Only the host that gave the path can read it.
struct InstalledFont {
  std::string path;
  unsigned index = 0;

  auto operator<=>(const InstalledFont&) const = default;
};

// Safe to share between threads. This one has nothing, which is what a browser offers.
//
// It is asked only for what the kit and Muster's own files lack, so it may be slow to start. Lists keep their
// order from run to run, so that the same fonts always give the same pages.
class Installed {
 public:
  virtual ~Installed() = default;

  // Case does not matter.
  virtual std::vector<InstalledFont> fonts_of_family(const std::string& /*family*/) const { return {}; }
  // Those nearest to an upright face of that weight come first.
  virtual std::vector<InstalledFont> fonts_with(char32_t /*character*/, bool /*bold*/) const { return {}; }
  virtual std::optional<Bytes> read(const InstalledFont& /*font*/) const { return std::nullopt; }

  // A libhyphen dictionary in UTF-8, for a language such as "pl" or "pt-BR".
  virtual std::optional<Bytes> hyphenation_patterns(const std::string& /*language*/) const {
    return std::nullopt;
  }
};

}  // namespace muster::host
