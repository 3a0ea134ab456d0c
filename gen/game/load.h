#pragma once

#include <filesystem>
#include <optional>

#include "game/game.h"
#include "input/folder.h"

namespace muster::game {

struct KitSource {
  std::filesystem::path path;                   // a folder, or one .toml file
  std::vector<std::filesystem::path> overlays;  // --with
  std::vector<std::string> settings;            // --set NAME=VALUE

  // The folder's name, or the file's stem.
  std::string name() const;
  // The folder outside which the kit reads nothing.
  std::filesystem::path folder() const;
  // The .toml files there, in the order in which they are merged.
  std::vector<std::string> files_in_folder() const;
};

// Reports every fault that reading shows. Gives nothing if a whole file is unreadable, since whatever it
// defines would then seem to be missing. `folder` is rooted at source.folder().
std::optional<Game> load_game(const KitSource& source, input::Folder& folder, Diagnostics& diagnostics);

}  // namespace muster::game
