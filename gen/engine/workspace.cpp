#include "engine/workspace.h"

#include "engine/kit.h"

namespace muster::engine {

Workspace::Workspace(host::Host host, Options options)
    : host_(std::move(host)),
      options_(std::move(options)),
      allowance_(std::make_unique<view::Allowance>(options_.max_work, host_.stack, host_.executor)) {}

Workspace::~Workspace() = default;

void Workspace::set_options(Options options) {
  if (kit_) kit_->is_outdated = true;
  if (options.max_work != options_.max_work) {
    // What passed under one limit may not under another.
    builder_.reset();
    kit_.reset();
    answers_ = {};
    allowance_ = std::make_unique<view::Allowance>(options.max_work, host_.stack, host_.executor);
    set_monitor(monitor_);
  }
  options_ = std::move(options);
}

void Workspace::set_monitor(Monitor monitor) {
  monitor_ = std::move(monitor);
  allowance_->budget().stop_when(monitor_.should_stop);
  allowance_->budget().on_progress([this](double share) {
    if (monitor_.progress) monitor_.progress(Monitor::Stage::odds, share);
  });
}

LoadedKit& Workspace::current_kit() {
  allowance_->start_run();
  if (!kit_ || kit_->has_changed())
    kit_ = std::make_unique<LoadedKit>(host_.kit, options_.kit, kit_.get(), *allowance_, answers_);
  return *kit_;
}

bool Workspace::has_changed() const {
  return !kit_ || kit_->has_changed() || (kit_->theme_folder && kit_->theme_folder->has_changed());
}

std::vector<Dependency> Workspace::dependencies() const {
  std::vector<Dependency> all;
  if (!kit_) return all;
  const auto add = [&](const input::Folder& folder) {
    for (const std::string& path : folder.paths()) all.push_back({&folder.files(), path});
  };
  add(kit_->reading.kit);
  for (const input::Folder& overlay : kit_->reading.overlays) add(overlay);
  if (kit_->theme_folder) add(*kit_->theme_folder);
  return all;
}

std::optional<Span> Workspace::locate(const Span& span) const {
  return kit_ ? kit_->reading.map.current(span) : span;
}

}  // namespace muster::engine
