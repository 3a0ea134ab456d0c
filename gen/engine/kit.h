#pragma once

#include "game/load.h"
#include "view/model.h"

namespace muster::engine {

// One reading of a kit, which lasts until one of its files changes.
struct LoadedKit {
  // With no files, it is a kit with nothing in it.
  LoadedKit(const std::shared_ptr<const host::Files>& files, const game::KitSource& source,
            const LoadedKit* earlier, view::Allowance& allowance, view::Answers& answers);

  bool has_changed() const;

  game::Reading reading;
  // The theme's files are read later, and only for pages.
  std::shared_ptr<input::Folder> theme_folder;
  Diagnostics findings;              // of reading and compiling
  std::optional<view::Model> model;  // unless a whole file is unreadable
  bool is_outdated = false;          // by new options
};

}  // namespace muster::engine
