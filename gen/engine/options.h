// How a workspace is set up and watched over.
#pragma once

#include <functional>

#include "doc/document.h"
#include "game/load.h"

namespace muster::engine {

// How the user's printer turns a sheet over. These take the place of what the kit says.
struct Duplex {
  std::optional<doc::Pieces::Backs> flip;
  Point back_offset;
  bool calibrate = false;

  bool operator==(const Duplex&) const = default;
};

// How pages are set. Changing any of it lays every page out again.
struct PageSetup {
  std::string paper, theme;  // empty for the kit's own
  Duplex duplex;
  std::string shop;  // empty for none

  bool operator==(const PageSetup&) const = default;
};

// Findings about the paper or the shop that was asked for are in files of these names.
inline constexpr const char *asked_paper = "(paper)", *asked_shop = "(shop)";
inline bool is_about_setup(const Diagnostic& finding) {
  return finding.span && (finding.span.file->name == asked_paper || finding.span.file->name == asked_shop);
}

struct Options {
  game::KitSource kit;
  double max_work = 1;  // multiplies the work and memory allowed
  PageSetup pages;
};

// Either may be null. They are called many times a second, on any thread but never on two at once.
struct Monitor {
  enum class Stage { odds, layout, export_files };

  // Told the share that is done or, for odds, the share of a question's budget that is spent.
  std::function<void(Stage, double)> progress;
  // Once it gives true, the call in hand throws Stopped. The workspace can still be used.
  std::function<bool()> should_stop;
};

}  // namespace muster::engine
