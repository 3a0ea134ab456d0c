#include <fmt/format.h>

#include <iostream>
#include <map>

#include "base/strings.h"
#include "base/utf8.h"
#include "build/pipeline.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "cli/watcher.h"

namespace muster::cli {
namespace {

void refuse_namesakes(const std::vector<std::filesystem::path>& kits) {
  std::map<std::string, std::filesystem::path> seen;
  for (const std::filesystem::path& kit : kits) {
    const std::string name = game::KitSource{kit}.name();
    const auto [earlier, added] = seen.emplace(lower_case(name), kit);
    if (added) continue;
    throw Error(Code::duplicate, {},
                fmt::format("'{}' and '{}' are both called '{}', so one would replace the other",
                            earlier->second.native(), kit.native(), name),
                "rename one, or build them into different folders with -o");
  }
}

bool build_one(const BuildOptions& options, const std::filesystem::path& kit) {
  Diagnostics diagnostics;
  Progress progress;
  build::Request request = options.request;
  request.source.path = kit;
  request.progress = [&](std::string_view activity, double share) { progress.show(activity, share); };
  const std::filesystem::path folder = options.output / request.source.name();
  const auto files = build::build_kit(request, folder, diagnostics);
  progress.clear();
  // Accepted findings are old news to whoever is building; `check` lists them.
  for (const Diagnostic& finding : diagnostics.sorted()) {
    if (finding.severity != Severity::note || severity_of(finding.code) != Severity::warning) report(finding);
  }
  const std::string name = printable(request.source.name());
  if (!files) {
    report_unread_files(request.source, diagnostics);
    std::cerr << fmt::format("{}: {}, so nothing was written\n", name, summary_of(diagnostics));
    return false;
  }
  if (files->empty()) {
    const bool is_narrowed = !request.kinds.empty() || request.format.name == "tts";
    std::cout << fmt::format("{}: nothing {}to print", name, is_narrowed ? "of that kind " : "") << std::endl;
    return true;
  }
  // A pack repeats the pages of the other files.
  const bool only_packs = std::ranges::all_of(*files, [](const auto& file) { return file.kind == "pack"; });
  size_t pages = 0;
  for (const build::ListedFile& file : *files) pages += file.kind != "pack" || only_packs ? file.pages : 0;
  std::cout << fmt::format("{}: {}, {}, in {}/", name, counted(files->size(), "file"), counted(pages, "page"),
                           printable(folder.native()))
            << std::endl;
  return true;
}

[[noreturn]] void build_on_every_save(const BuildOptions& options) {
  game::KitSource source = options.request.source;
  source.path = options.kits.front();
  Watcher watcher(source, options.output);
  std::cerr << "Watching for changes. Press Ctrl-C to stop.\n";
  for (;; watcher.wait_for_change()) build_one(options, source.path);
}

}  // namespace

Exit run(const BuildOptions& options) {
  if (options.watch && std::filesystem::exists(options.kits.front())) build_on_every_save(options);
  refuse_namesakes(options.kits);
  bool all_built = true;
  for (const std::filesystem::path& kit : options.kits) all_built = build_one(options, kit) && all_built;
  return all_built ? Exit::done : Exit::failed;
}

}  // namespace muster::cli
