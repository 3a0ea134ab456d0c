// A workspace's checks, pages and files.
#include <fmt/format.h>

#include "engine/print/export.h"
#include "engine/workspace.h"

namespace muster::engine {
namespace {

// Gives the findings, which `work` may add to. It is not called unless the kit could be read.
Diagnostics with_run(const host::Host& host, const Options& options, const Monitor& monitor, LoadedKit& kit,
                     Builder& builder, const std::function<void(Run&)>& work) {
  Diagnostics findings = kit.findings;
  if (!host.kit)
    findings.add(Code::missing_file, {}, "there is no kit to print", {"start one", Control::new_kit});
  if (!host.kit || !kit.model) return findings;
  findings.attempt([&] {
    Run run(host, options, monitor, kit, builder);
    work(run);
    findings = std::move(run.findings());
  });
  return findings;
}

}  // namespace

Builder& Workspace::builder() {
  if (!builder_) builder_ = std::make_shared<Builder>(host_);
  return *builder_;
}

Diagnostics Workspace::check() {
  return with_run(host_, options_, monitor_, current_kit(), builder(),
                  [](Run& run) { run.everything([](const aids::Entry&) { return Need::pages; }); });
}

Result<std::vector<AidInfo>> Workspace::aids() {
  std::vector<AidInfo> all;
  Diagnostics findings = with_run(host_, options_, monitor_, current_kit(), builder(), [&](Run& run) {
    for (const MadeAid& made : run.everything([](const aids::Entry&) { return Need::nothing; })) {
      const aids::Entry& entry = made.task->entry;
      all.push_back({{entry.audience, entry.stem}, std::string(entry.maker->kind), made.task->title});
    }
  });
  if (findings.has_errors()) return {std::move(findings)};
  return {std::move(findings), std::move(all)};
}

Result<std::shared_ptr<const page::Volume>> Workspace::pages(const AidName& name) {
  std::shared_ptr<const page::Volume> volume;
  Diagnostics errors = with_run(host_, options_, monitor_, current_kit(), builder(), [&](Run& run) {
                         for (const MadeAid& made : run.only(name))
                           volume = made.volume ? made.volume : volume;
                       }).errors();
  if (!volume && !errors.has_errors()) {
    errors.add(Code::unknown_name, {}, fmt::format("'{}' has no aid '{}'", name.audience, name.stem),
               "choose one of those that the kit prints");
  }
  if (errors.has_errors()) return {std::move(errors)};
  return {{}, std::move(volume)};
}

Rendering Workspace::render(const RenderRequest& request, const FileSink& sink) {
  LoadedKit& kit = current_kit();
  Diagnostics findings = with_run(host_, options_, monitor_, kit, builder(), [&](Run& run) {
    const Export files(request, sink, *kit.model);
    const std::vector<MadeAid> aids =
        run.everything([&](const aids::Entry& aid) { return files.need_of(aid); });
    if (is_refused(run.findings(), request.strict)) return;
    Diagnostics exported = files.write(aids, *host_.executor, monitor_, builder().exports);
    relocate(exported, kit.reading.map);
    run.findings().merge(exported);
  });
  const bool is_complete = !is_refused(findings, request.strict);
  return {std::move(findings), is_complete};
}

}  // namespace muster::engine
