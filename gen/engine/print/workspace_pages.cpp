// A workspace's checks, pages and files.
#include <fmt/format.h>

#include "check/acceptance.h"
#include "engine/print/export.h"
#include "engine/print/map_outline.h"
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

// With its format settled, and the shop's requirements among its options.
RenderRequest for_shop(RenderRequest request, const std::optional<page::Shop>& shop, Diagnostics& findings) {
  request.options.shop = shop;
  if (!request.format) request.format = shop ? format_named(shop->format) : all_formats().data();
  if (shop && !request.format->is_for_shops) {
    findings.add(Code::type, SourceText::standalone(asked_shop, shop->name).span(),
                 fmt::format("the format '{}' is not for a print shop", request.format->name),
                 fmt::format("{} takes the format '{}'", shop->title, shop->format));
  }
  return request;
}

// The run has already said which acceptances are stale.
void add_exporters_findings(const Diagnostics& exported, const game::Game& whole, Diagnostics& findings) {
  const Diagnostics judged = check::with_acceptances(exported.all(), whole, check::Coverage::partial);
  for (const Diagnostic& finding : judged.all()) {
    if (finding.code != Code::stale_accept) findings.add(finding);
  }
}

AidInfo info_of(const MadeAid& made) {
  const aids::Entry& entry = made.task->entry;
  return {{entry.audience, entry.stem}, std::string(entry.maker->kind), made.task->title};
}

}  // namespace

Builder& Workspace::builder() {
  if (!builder_) builder_ = std::make_shared<Builder>(host_);
  return *builder_;
}

Diagnostics Workspace::check(const Format* format) {
  if (format != nullptr || !options_.pages.shop.empty())
    return render({format}, [](const OutputFile&) {}).findings;
  return with_run(host_, options_, monitor_, current_kit(), builder(),
                  [](Run& run) { run.everything([](const aids::Entry&) { return Need::pages; }); });
}

Result<std::vector<AidInfo>> Workspace::aids() {
  std::vector<AidInfo> all;
  Diagnostics findings = with_run(host_, options_, monitor_, current_kit(), builder(), [&](Run& run) {
    for (const MadeAid& made : run.everything([](const aids::Entry&) { return Need::nothing; })) {
      if (!made.task->entry.maker->opens_pack) all.push_back(info_of(made));
    }
  });
  if (findings.has_errors()) return {std::move(findings)};
  return {std::move(findings), std::move(all)};
}

std::optional<AidInfo> Workspace::first_aid() {
  std::optional<AidInfo> first;
  with_run(host_, options_, monitor_, current_kit(), builder(), [&](Run& run) {
    for (const MadeAid& made : run.first()) first = info_of(made);
  });
  return first;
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

std::optional<MapOutline> Workspace::map(const std::string& id, const std::string& audience) {
  std::optional<MapOutline> outline;
  LoadedKit& kit = current_kit();
  with_run(host_, options_, monitor_, kit, builder(), [&](Run& /*run*/) {
    const std::vector<game::Viewer> viewers = game::viewers_of(kit.model->whole());
    const game::Viewer* viewer = game::find_id(viewers, audience);
    if (viewer == nullptr) return;
    const std::shared_ptr<view::Projection> projection = kit.model->project(*viewer);
    view::Record unheard;
    view::View view(*projection, unheard);
    if (const game::Map* map = view.get(game::kinds::map, id))
      outline = map_outline(view, *map, *builder().design);
  });
  return outline;
}

Rendering Workspace::render(const RenderRequest& asked, const FileSink& sink) {
  LoadedKit& kit = current_kit();
  Rendering rendering;
  rendering.findings = with_run(host_, options_, monitor_, kit, builder(), [&](Run& run) {
    const RenderRequest request = for_shop(asked, builder().design->shop(), run.findings());
    const Export files(request, sink, *kit.model, *builder().design, *host_.own, options_.kit.name);
    const std::vector<MadeAid> aids =
        run.everything([&](const aids::Entry& aid) { return files.need_of(aid); });
    if (is_refused(run.findings(), request.strict)) return;
    Diagnostics exported = files.write(aids, *host_.executor, monitor_, builder().exports);
    relocate(exported, kit.reading.map);
    add_exporters_findings(exported, kit.model->whole(), run.findings());
    rendering.format = request.format->name;
    rendering.exposures = exposures_of(kit.model->whole());
  });
  rendering.is_complete = !is_refused(rendering.findings, asked.strict);
  return rendering;
}

}  // namespace muster::engine
