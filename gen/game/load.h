#pragma once

#include <deque>
#include <optional>

#include "base/source_map.h"
#include "game/game.h"
#include "input/folder.h"

namespace muster::game {

// A file that is laid over a kit.
struct Overlay {
  std::shared_ptr<const host::Files> folder;  // the files that it names are looked for here first
  std::string file;
  std::string shown;            // its path, as the user gave it
  bool is_in_kit_root = false;  // it is then laid over the kit's other files, not merged with them
  std::string prefix;           // before the names of its folder's files, in findings
};

// Which of a host's files make up a kit, and how house rules change it.
struct KitSource {
  std::string name = "kit";  // its title, unless it gives one
  std::string shown = ".";   // its path, as the user gave it
  std::string file;          // the kit's one file, or empty for every .toml file in the root
  std::vector<Overlay> overlays;
  std::vector<SourceText> settings;  // each "NAME=VALUE"
};

// The files behind one load.
struct Reading {
  // Files that are as they were in an `earlier` reading are shared with it.
  Reading(std::shared_ptr<const host::Files> files, const KitSource& source, const Reading* earlier);

  bool has_changed() const;

  input::Folder kit;
  std::deque<input::Folder> overlays;  // beside the source's
  SourceMap map;
};

// Reports every fault that reading shows. Gives nothing if a whole file is unreadable, since whatever it
// defines would then seem to be missing.
std::optional<Game> load_game(const KitSource& source, Reading& reading, Diagnostics& diagnostics);

}  // namespace muster::game
