#include "engine/print/design.h"

#include "art/svg_links.h"
#include "base/strings.h"
#include "theme/shop.h"

namespace muster::engine {
namespace {

// Links are read through the folder, so that a change to a linked picture is noticed.
page::Asset asset_of(const std::string& path, const host::Bytes& bytes, const Span& span,
                     input::Folder& folder, Diagnostics& diagnostics) {
  page::AssetFile file{path, std::string(bytes.view), span};
  art::embed_links(
      file, [&](const std::string& linked) { return std::string(folder.read_bytes(linked, span).view); },
      diagnostics);
  return std::make_shared<const page::AssetFile>(std::move(file));
}

theme::KitFiles theme_files_in(input::Folder& folder, bool with_shops, Diagnostics& diagnostics) {
  theme::KitFiles files;
  for (const std::string subfolder : {"", "templates/", "shops/"}) {
    if (subfolder == "shops/" && !with_shops) continue;
    for (const std::string& name : folder.list("layouts/" + subfolder, {".toml"})) {
      diagnostics.attempt([&] {
        files.layouts.emplace(subfolder + name, folder.read_text("layouts/" + subfolder + name, {}));
      });
    }
  }
  files.read_picture = [&folder, &diagnostics](const std::string& path, const Span& span) {
    return asset_of(path, folder.read_bytes(path, span), span, folder, diagnostics);
  };
  for (const std::string& name : folder.list("fonts", {".ttf", ".otf", ".ttc"}))
    diagnostics.attempt([&] { files.fonts.push_back(files.read_picture("fonts/" + name, {})); });
  return files;
}

SourceText chosen(const std::string& asked, const SourceText& kits_own) {
  return asked.empty() ? kits_own : SourceText(asked, {});
}

void suit_printer(doc::Document& document, const Duplex& duplex) {
  auto* pieces = std::get_if<doc::Pieces>(&document.body);
  if (pieces == nullptr) return;
  pieces->backs = duplex.flip.value_or(pieces->backs);
  pieces->back_offset = duplex.back_offset;
  pieces->calibration = duplex.calibrate;
}

}  // namespace

Design::Design(const host::Host& host, const game::Game& game, PageSetup setup)
    : game_(game.digest), setup_(std::move(setup)), folder_(std::make_shared<input::Folder>(host.kit)) {
  const SourceText theme = chosen(setup_.theme, game.kit.theme),
                   paper = setup_.paper.empty() ? game.kit.paper
                                                : SourceText::standalone(asked_paper, setup_.paper);
  const theme::KitFiles files = theme_files_in(*folder_, !setup_.shop.empty(), findings_);
  theme_ = theme::load_theme(theme.text(), theme.span(), *host.own, files, findings_);
  if (!setup_.shop.empty())
    shop_ = theme::load_shop(SourceText::standalone(asked_shop, setup_.shop), *host.own, files, findings_);
  if (shop_) theme_.measures.safe_margin = shop_->page_margin;
  Size size = theme_.paper("a4");
  findings_.attempt([&] { size = theme_.paper(paper.text(), paper.span()); });
  printer_.emplace(host, theme_, size, findings_);
  for (const auto& [path, picture] : game.pictures)
    pictures_[path] = asset_of(path, picture.bytes, picture.span, *folder_, findings_);
  for (const game::Icon& icon : game.all(game::kinds::icon)) {
    const auto picture = pictures_.find(icon.file.text());
    theme_.icons[name_key(icon.id)] = picture != pictures_.end() ? picture->second : nullptr;
  }
}

bool Design::suits(const game::Game& game, const PageSetup& setup, const SourceMap& map) {
  return game.digest == game_ && setup == setup_ && !folder_->has_changed() && relocate(findings_, map);
}

aids::Supplies Design::supplies(const aids::Catalogue& catalogue, size_t characters_left) const {
  return {theme_,
          pictures_,
          catalogue,
          characters_left,
          [this](const page::Asset& picture) { return natural_size(picture); },
          std::bind_front(&impose::Printer::measure, &*printer_)};
}

page::Volume Design::print(aids::Aid aid, Diagnostics& diagnostics) const {
  suit_printer(aid.document, setup_.duplex);
  Diagnostics findings;
  page::Volume best = printer_->print(aid.document, findings);
  for (const doc::Document& alternative : aid.alternatives) {
    if (best.pages.size() == 1 && !findings.has_errors()) break;
    Diagnostics its_findings;
    page::Volume volume = printer_->print(alternative, its_findings);
    if (!findings.has_errors() && (its_findings.has_errors() || volume.pages.size() >= best.pages.size()))
      continue;
    best = std::move(volume);
    findings = std::move(its_findings);
  }
  diagnostics.merge(findings);
  return best;
}

bool relocate(Diagnostics& findings, const SourceMap& map) {
  Diagnostics moved;
  bool are_all_there = true;
  const auto move = [&](Span& span) {
    const std::optional<Span> place = map.current(span);
    are_all_there = are_all_there && place;
    span = place.value_or(span);
  };
  for (Diagnostic finding : findings.all()) {
    move(finding.span);
    move(finding.row);
    for (Span& row : finding.other_rows) move(row);
    moved.add(std::move(finding));
  }
  findings = std::move(moved);
  return are_all_there;
}

}  // namespace muster::engine
