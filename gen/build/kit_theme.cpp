#include "build/kit_theme.h"

#include "base/strings.h"
#include "system/machine.h"

namespace muster::build {
namespace {

page::Asset read_asset(input::Folder& folder, const std::string& path, const Span& span) {
  return std::make_shared<const page::AssetFile>(page::AssetFile{path, *folder.read_bytes(path, span), span});
}

theme::KitFiles read_kit_files(input::Folder& folder, Diagnostics& diagnostics) {
  theme::KitFiles files;
  for (const std::string subfolder : {"", "templates/"}) {
    for (const std::string& name : folder.list("layouts/" + subfolder)) {
      if (!lower_case(name).ends_with(".toml")) continue;
      diagnostics.attempt([&] {
        files.layouts.emplace(subfolder + name, folder.read_text("layouts/" + subfolder + name, {}));
      });
    }
  }
  for (const std::string& name : folder.list("fonts")) {
    const std::string lowered = lower_case(name);
    if (!lowered.ends_with(".ttf") && !lowered.ends_with(".otf") && !lowered.ends_with(".ttc")) continue;
    diagnostics.attempt([&] { files.fonts.push_back(read_asset(folder, "fonts/" + name, {})); });
  }
  files.read_picture = [&folder](const std::string& path, const Span& span) {
    return read_asset(folder, path, span);
  };
  return files;
}

SourceText chosen(const std::string& asked, const SourceText& kits_own, const char* otherwise) {
  if (!asked.empty()) return {asked, {}};
  return kits_own.empty() ? SourceText(otherwise, {}) : kits_own;
}

}  // namespace

Look load_look(const Request& request, const game::Kit& kit, input::Folder& folder,
               Diagnostics& diagnostics) {
  const SourceText theme = chosen(request.theme, kit.theme, "period");
  const SourceText paper = chosen(request.paper, kit.paper, "a4");
  Look look{theme::load_theme(theme.text(), theme.span(), *system::machine().own,
                              read_kit_files(folder, diagnostics), diagnostics)};
  if (!diagnostics.attempt([&] { look.paper = look.theme.paper(paper.text(), paper.span()); }))
    look.paper = look.theme.paper("a4");
  return look;
}

}  // namespace muster::build
