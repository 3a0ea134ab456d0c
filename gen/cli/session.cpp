#include "cli/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "base/utf8.h"
#include "system/disk_files.h"
#include "system/machine.h"

namespace muster::cli {
namespace {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

// The folder outside which the kit reads nothing.
fs::path folder_of(const fs::path& kit) {
  return is_folder(kit) || !real_path(kit).has_filename() ? kit : real_path(kit).parent_path();
}

game::KitSource source_of(const KitOptions& kit) {
  if (kit.path.empty()) return {};
  game::KitSource source{kit_name(kit.path), kit.path,
                         is_folder(kit.path) ? "" : real_path(kit.path).filename()};
  for (const fs::path& overlay : kit.overlays) {
    const fs::path real = real_path(overlay);
    source.overlays.push_back({std::make_shared<system::DiskFiles>(real.parent_path()), real.filename(),
                               overlay, real == real_path(folder_of(kit.path) / real.filename())});
  }
  for (const std::string& setting : kit.settings)
    source.settings.push_back(SourceText::standalone("--set", setting));
  return source;
}

host::Host with_kit(host::Host host, const fs::path& kit) {
  if (!kit.empty()) host.kit = std::make_shared<system::DiskFiles>(folder_of(kit));
  return host;
}

std::string_view activity_of(engine::Monitor::Stage stage) {
  switch (stage) {
    case engine::Monitor::Stage::odds: return "Working out the odds; share of the limit used";
    case engine::Monitor::Stage::layout: return "Laying out pages";
    case engine::Monitor::Stage::export_files: break;
  }
  return "Writing files";
}

bool has_unknown_name(const Diagnostics& findings) {
  return std::ranges::count(findings.all(), Code::unknown_name, &Diagnostic::code) > 0;
}

}  // namespace

std::string kit_name(const fs::path& kit) {
  std::error_code failed;
  fs::path full = fs::absolute(kit, failed).lexically_normal();
  if (!full.has_filename()) full = full.parent_path();
  const std::string name = is_folder(kit) ? full.filename() : full.stem();
  return name.find_first_not_of('.') == std::string::npos ? "kit" : name;
}

Session::Session(host::Host host, const KitOptions& kit, engine::PageSetup pages)
    : workspace_(with_kit(std::move(host), kit.path), {source_of(kit), kit.max_work, std::move(pages)}) {
  workspace_.set_monitor(
      {[this](engine::Monitor::Stage stage, double share) { progress_.show(activity_of(stage), share); }});
}

bool Session::report(const Diagnostics& findings) {
  progress_.clear();
  cli::report(findings);
  return !findings.has_errors();
}

// Plain dice need no kit, so a faulty one cannot stop them. Files without a kit.toml may be no kit at all, so
// they count only if the steps need them and they are sound.
std::unique_ptr<Session> open_for_question(KitOptions kit, const std::optional<std::string>& steps) {
  // Questions need no fonts or pictures.
  const host::Host host{.executor = system::executor(), .stack = system::stack()};
  const bool is_optional = kit.path.empty() && steps && kit.overlays.empty() && kit.settings.empty();
  auto bare = std::make_unique<Session>(host, KitOptions{.max_work = kit.max_work});
  if (kit.path.empty()) kit.path = ".";
  std::error_code ignored;
  const bool is_a_guess = is_optional && !fs::exists("kit.toml", ignored);
  if (is_a_guess && !has_unknown_name(bare->workspace().check_steps(*steps))) return bare;
  auto session = std::make_unique<Session>(host, kit);
  if (!is_optional || !session->workspace().load().has_errors()) return session;
  return is_a_guess || !bare->workspace().check_steps(*steps).has_errors() ? std::move(bare)
                                                                           : std::move(session);
}

Exit failure_for(const Diagnostics& findings) {
  return std::ranges::any_of(findings.all(), engine::is_about_setup) ? Exit::usage : Exit::failed;
}

void report_unread_files(const fs::path& kit, const Diagnostics& diagnostics) {
  if (kit.filename() != "kit.toml" || !has_unknown_name(diagnostics)) return;
  if (input::Folder(std::make_shared<system::DiskFiles>(folder_of(kit))).list("", {".toml"}).size() < 2)
    return;
  const std::string folder = kit.has_parent_path() ? kit.parent_path() : ".";
  std::cerr << fmt::format("Only kit.toml was read. To read the files beside it too, name its folder: {}\n",
                           printable(folder));
}

}  // namespace muster::cli
