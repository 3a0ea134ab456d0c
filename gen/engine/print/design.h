// All that a kit's pages share: its theme, paper, print shop, fonts and pictures.
#pragma once

#include "aids/composer.h"
#include "engine/options.h"
#include "impose/printer.h"

namespace muster::engine {

class Design {
 public:
  Design(const host::Host& host, const game::Game& game, PageSetup setup);
  Design(const Design&) = delete;
  Design& operator=(const Design&) = delete;

  // Whether it is just what would be made now. If so, its findings are moved to their present places.
  bool suits(const game::Game& game, const PageSetup& setup, const SourceMap& map);

  const theme::Theme& theme() const { return theme_; }
  const std::map<std::string, page::Asset>& pictures() const { return pictures_; }
  std::optional<Size> natural_size(const page::Asset& picture) const {
    return printer_->natural_size(picture);
  }
  const impose::Printer& printer() const { return *printer_; }
  const std::optional<page::Shop>& shop() const { return shop_; }
  const Diagnostics& findings() const { return findings_; }
  const std::shared_ptr<input::Folder>& folder() const { return folder_; }

  // The catalogue must outlive them.
  aids::Supplies supplies(const aids::Catalogue& catalogue, size_t characters_left) const;
  // Whichever of its settings takes the fewest pages. Several threads may call this at once.
  page::Volume print(aids::Aid aid, Diagnostics& diagnostics) const;

 private:
  Digest game_;
  PageSetup setup_;
  std::shared_ptr<input::Folder> folder_;
  Diagnostics findings_;
  theme::Theme theme_;
  std::optional<page::Shop> shop_;
  std::optional<impose::Printer> printer_;
  std::map<std::string, page::Asset> pictures_;
};

// Moves findings to where their text now is. Returns whether all of it is still there.
bool relocate(Diagnostics& findings, const SourceMap& map);

}  // namespace muster::engine
