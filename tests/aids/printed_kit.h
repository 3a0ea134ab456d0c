// A kit's aids as laid-out pages, whose geometry a test can read.
#pragma once

#include "aids/aid.h"
#include "build/kit_theme.h"
#include "check/checked.h"
#include "support/printing.h"

namespace muster::test {

// Any warning or error fails the test.
class PrintedKit {
 public:
  explicit PrintedKit(const build::Request& request) { lay_out(request); }
  explicit PrintedKit(const std::string& toml) {
    const Scratch scratch;
    lay_out({.source = {scratch.write("kit.toml", toml)}});
  }

  // By "audience/stem".
  const std::map<std::string, page::Volume>& volumes() const { return volumes_; }
  const page::Page& page(const std::string& stem, size_t index = 0) const {
    return volumes_.at("public/" + stem).pages.at(index);
  }
  std::string text(const std::string& name) const { return page::plain_text(volumes_.at(name)); }

 private:
  void lay_out(const build::Request& request) {
    Diagnostics found;
    input::Folder folder(request.source.folder());
    odds::Budget budget;
    game::Game game = game::load_game(request.source, folder, found).value();
    look_ = build::load_look(request, game.kit, folder, found);
    check::Checked checked(std::move(game), budget, found);
    std::vector<check::View*> views;
    for (const game::Viewer& viewer : checked.whole().viewers()) views.push_back(&checked.view_for(viewer));
    printer_.emplace(system::machine(), look_.theme, look_.paper, found);
    for (const aids::Aid& aid : aids::make_aids(views, look_.theme))
      volumes_[aid.audience + "/" + aid.stem] = printer_->print(aid.document, found);
    for (const Diagnostic& finding : found.all()) ADD_FAILURE() << render(finding);
  }

  build::Look look_;
  std::optional<impose::Printer> printer_;
  std::map<std::string, page::Volume> volumes_;
};

}  // namespace muster::test
