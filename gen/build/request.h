// What a build is asked for.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "game/load.h"

namespace muster::build {

struct FormatOptions {
  std::string name = "pdf";  // pdf, press, png, svg or tts
  int dpi = 300;
  std::filesystem::path profile;
  std::optional<int> ink_limit;
};

// How the user's printer turns a sheet over. These take the place of what the kit says.
struct DuplexOptions {
  std::optional<game::PieceSet::Duplex> flip;
  Point back_offset;
  bool calibrate = false;
};

struct Request {
  game::KitSource source;
  double max_work = 1;
  std::string paper, theme;        // empty for the kit's own
  std::vector<std::string> kinds;  // empty for all
  FormatOptions format;
  DuplexOptions duplex;
  bool strict = false;  // warnings stop a build, as errors do
  // Told what is being done and the share of it that is finished. Never called on two threads at once.
  std::function<void(std::string_view, double)> progress = [](std::string_view, double) {};

  bool wants(std::string_view kind) const;
  bool is_refused_by(const Diagnostics& diagnostics) const;
};

}  // namespace muster::build
