// A kit laid out as `muster build` would, with its pages kept as display lists.
#pragma once

#include "aids/aid.h"
#include "base/strings.h"
#include "check/checked.h"
#include "game/load.h"
#include "support/printing.h"

namespace muster::test {

// Any warning or error fails the test.
class PrintedKit {
 public:
  explicit PrintedKit(const std::string& toml, const std::string& paper = "a4")
      : printer_(system::machine(), test::period_theme(), test::period_theme().paper(paper), findings_) {
    const game::KitSource source{scratch_.write("kit.toml", toml)};
    input::Folder folder(source.folder());
    odds::Budget budget(1);
    check::Checked checked(game::load_game(source, folder, findings_).value(), budget, findings_);
    checked.check_rules();
    std::vector<check::View*> views;
    for (const game::Viewer& viewer : checked.whole().viewers()) views.push_back(&checked.view_for(viewer));
    for (aids::Aid& aid : aids::make_aids(views, test::period_theme()))
      documents_.emplace(aid.audience + "/" + aid.stem, std::move(aid.document));
  }
  PrintedKit(const PrintedKit&) = delete;
  PrintedKit& operator=(const PrintedKit&) = delete;
  ~PrintedKit() {
    for (const Diagnostic& finding : findings_.all()) ADD_FAILURE() << render(finding);
  }

  // Such as "red/map-farm", in alphabetical order.
  std::vector<std::string> files_with(const std::string& part) const {
    std::vector<std::string> names;
    for (const auto& [name, document] : documents_) {
      if (name.find(part) != std::string::npos) names.push_back(name);
    }
    return names;
  }

  page::Volume volume(const std::string& file) { return printer_.print(documents_.at(file), findings_); }
  page::Page first_page(const std::string& file) { return volume(file).pages.at(0); }
  // With ordinary spaces throughout.
  std::string text(const std::string& file) {
    return replace_all(replace_all(page::plain_text(volume(file)), "\u00A0", " "), "\u2002", " ");
  }

 private:
  Scratch scratch_;
  Diagnostics findings_;
  impose::Printer printer_;
  std::map<std::string, doc::Document> documents_;
};

}  // namespace muster::test
