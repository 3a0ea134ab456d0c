#include <fmt/format.h>

#include <iostream>
#include <map>

#include "base/strings.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/print/output_folder.h"
#include "cli/session.h"
#include "system/disk_files.h"
#include "system/machine.h"
#include "system/watcher.h"

namespace muster::cli {
namespace {

void refuse_namesakes(const std::vector<std::filesystem::path>& kits) {
  std::map<std::string, std::filesystem::path> seen;
  for (const std::filesystem::path& kit : kits) {
    const std::string name = kit_name(kit);
    const auto [earlier, added] = seen.emplace(lower_case(name), kit);
    if (added) continue;
    throw Error(Code::duplicate, {},
                fmt::format("'{}' and '{}' are both called '{}', so one would replace the other",
                            earlier->second.native(), kit.native(), name),
                "rename one, or build them into different folders with -o");
  }
}

engine::RenderRequest request_for(const BuildOptions& options) {
  const engine::Format* format = engine::format_named(options.check.format);
  engine::RenderRequest request{.format = format,
                                .kinds = options.kinds,
                                .options = {.dpi = options.dpi, .ink_limit = options.ink_limit},
                                .strict = options.check.strict};
  const bool may_be_cmyk = format != nullptr ? format->is_cmyk : !options.check.pages.shop.empty();
  if (!may_be_cmyk || options.profile.empty()) return request;
  const auto bytes = system::read_file(options.profile);
  if (!bytes) {
    throw Error(Code::missing_file, {},
                fmt::format("cannot read the colour profile '{}'", options.profile.native()),
                "give the .icc file that your print shop supplies");
  }
  request.options.profile = {options.profile, *bytes};
  return request;
}

// One kit, which may be built again and again.
class Build {
 public:
  Build(const BuildOptions& options, const std::filesystem::path& kit)
      : options_(options),
        kit_(kit),
        name_(kit_name(kit)),
        folder_(options.output / name_),
        session_(system::machine(), with_path(options.check.kit, kit), options.check.pages) {}

  Exit run() {
    Diagnostics findings;
    std::optional<std::vector<engine::ListedFile>> files;
    session_.restart_progress();
    findings.attempt([&] { files = write(findings); });
    session_.clear_progress();
    // Accepted findings are old news to whoever is building; `check` lists them.
    for (const Diagnostic& finding : findings.sorted()) {
      if (finding.severity != Severity::note || severity_of(finding.code) != Severity::warning)
        report(finding);
    }
    if (files) {
      std::cout << printable(name_) << ": " << summary_of_files(*files) << std::endl;
    } else {
      report_unread_files(kit_, findings);
      std::cerr << fmt::format("{}: {}, so nothing was written\n", printable(name_), summary_of(findings));
    }
    return files ? Exit::done : failure_for(findings);
  }

  void wait_for_change(system::Watcher& watcher) {
    engine::Workspace& workspace = session_.workspace();
    // A build that could not start has read nothing yet.
    if (workspace.dependencies().empty()) workspace.load();
    std::set<std::filesystem::path> paths;
    for (const auto& [files, path] : workspace.dependencies())
      paths.insert(static_cast<const system::DiskFiles*>(files)->root() / path);
    for (watcher.follow(paths); !workspace.has_changed(); watcher.follow(paths)) watcher.wait();
  }

 private:
  static KitOptions with_path(KitOptions kit, const std::filesystem::path& path) {
    kit.path = path;
    return kit;
  }

  // Gives the files of this build, or nothing if the earlier output was left as it was.
  std::optional<std::vector<engine::ListedFile>> write(Diagnostics& findings) {
    const engine::RenderRequest request = request_for(options_);
    OutputFolder output(folder_);
    engine::Rendering rendering =
        session_.workspace().render(request, [&](engine::OutputFile file) { output.add(std::move(file)); });
    findings = std::move(rendering.findings);
    if (!rendering.is_complete) return std::nullopt;
    const auto is_superseded = [&](const engine::ListedFile& old) {
      return old.format == rendering.format && request.wants(old.kind);
    };
    return output.commit(is_superseded, rendering.exposures, findings);
  }

  std::string summary_of_files(const std::vector<engine::ListedFile>& files) const {
    if (files.empty()) {
      const engine::Format* format = engine::format_named(options_.check.format);
      if (format != nullptr && format->is_selective)
        return fmt::format("nothing of that kind to print ({}: {})", format->name, format->help);
      return options_.kinds.empty() ? "nothing to print" : "nothing of that kind to print";
    }
    // A pack repeats the pages of the other files.
    const bool only_packs = std::ranges::all_of(files, [](const auto& file) { return file.kind == "pack"; });
    size_t pages = 0;
    for (const engine::ListedFile& file : files) pages += file.kind != "pack" || only_packs ? file.pages : 0;
    return fmt::format("{}, {}, in {}/", counted(files.size(), "file"), counted(pages, "page"),
                       printable(folder_.native()));
  }

  const BuildOptions& options_;
  std::filesystem::path kit_;
  std::string name_;
  std::filesystem::path folder_;
  Session session_;
};

[[noreturn]] void build_on_every_save(const BuildOptions& options) {
  Build build(options, options.kits.front());
  system::Watcher watcher;
  std::cerr << "Watching for changes. Press Ctrl-C to stop.\n";
  for (;; build.wait_for_change(watcher)) build.run();
}

}  // namespace

Exit run(const BuildOptions& options) {
  if (options.watch && std::filesystem::exists(options.kits.front())) build_on_every_save(options);
  refuse_namesakes(options.kits);
  Exit worst = Exit::done;
  for (const std::filesystem::path& kit : options.kits) worst = std::max(worst, Build(options, kit).run());
  return worst;
}

}  // namespace muster::cli
