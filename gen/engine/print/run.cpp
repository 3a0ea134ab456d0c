#include "engine/print/run.h"

#include "aids/composer.h"
#include "check/kit.h"
#include "check/secret_words.h"
#include "engine/print/jobs.h"
#include "engine/print/pack.h"

namespace muster::engine {
namespace {

// About 10,000 pages.
constexpr double most_characters = 30e6;
// A document takes more memory than its pages, so only this much waits to be laid out.
constexpr size_t most_unprinted_characters = 2'000'000;

aids::Plans plans_of(const aids::Maker& maker, view::Projection& projection) {
  view::Record unheeded;
  return maker.plan(view::View(projection, unheeded));
}

}  // namespace

Run::Run(const host::Host& host, const Options& options, const Monitor& monitor, LoadedKit& kit,
         Builder& builder)
    : host_(host),
      monitor_(monitor),
      kit_(kit),
      model_(*kit.model),
      builder_(builder),
      findings_(kit.findings),
      characters_left_(static_cast<size_t>(most_characters * model_.allowance().budget().factor())) {
  const game::Game& whole = model_.whole();
  if (std::exchange(builder.game, whole.digest) != whole.digest) {
    builder.mechanics = {};
    builder.examples.clear();
  }
  if (!builder.design || !builder.design->suits(whole, options.pages, kit.reading.map)) {
    builder.aids.clear();
    builder.design.reset();
    builder.design = std::make_unique<Design>(host, whole, options.pages);
  }
  kit.theme_folder = builder.design->folder();
  findings_.merge(builder.design->findings());
  model_.everyone();
}

bool Run::holds(Task& task, view::Projection& projection) {
  return task.is_sound && projection.agrees_with(task.record.reads) &&
         relocate(task.record.findings, kit_.reading.map) && model_.allowance().charge(task.record.work);
}

void Run::perform(Task& task, view::Projection& projection, const std::function<void(view::View&)>& work) {
  if (monitor_.should_stop && monitor_.should_stop()) throw Stopped();
  const view::Allowance& allowance = model_.allowance();
  const uint64_t start = allowance.spent();
  task = {};
  view::View view(projection, task.record);
  task.record.findings.attempt([&] { work(view); });
  task.record.work = allowance.spent() - start;
  task.is_sound = !task.record.findings.has_errors() && !allowance.is_used_up();
}

void Run::take(const view::Record& record) {
  findings_.merge(record.findings);
  usage_.merge(record.usage);
}

void Run::check_mechanics() {
  MechanicsTask& task = builder_.mechanics;
  view::Projection& umpire = *model_.umpire();
  if (!holds(task, umpire)) {
    task.report = {};
    perform(task, umpire, [&](view::View& view) { task.report = check::check_mechanics(view); });
  }
  take(task.record);
  check::check_whole(umpire, task.report, findings_);
}

void Run::visit(const game::Viewer& viewer, const Needs& needs) {
  const std::shared_ptr<view::Projection> projection = model_.project(viewer);
  take(projection->record());
  check::check_leaks(*projection, findings_);
  const TaskKey key{viewer.id, viewer.side, nullptr, "", ""};
  visited_.insert(key);
  Task& examples = builder_.examples[key];
  if (!holds(examples, *projection)) perform(examples, *projection, check::check_examples);
  take(examples.record);
  for (const aids::Maker* maker : aids::all_makers()) {
    for (const aids::Plan& plan : plans_of(*maker, *projection)) make(*projection, *maker, plan, needs);
  }
}

bool Run::is_current(AidTask& task, view::Projection& projection, Need need) {
  const bool has_all =
      !task.has_content || need == Need::nothing ||
      (need == Need::pages && task.volume && relocate(task.layout_findings, kit_.reading.map));
  return has_all && task.characters <= characters_left_ &&
         (!task.entry.maker->reads_catalogue || task.catalogue == catalogue_digest_) &&
         holds(task, projection);
}

std::optional<aids::Aid> Run::compose(AidTask& task, view::Projection& projection, const aids::Plan& plan) {
  static const aids::Catalogue unread;
  const aids::Supplies supplies =
      builder_.design->supplies(task.entry.maker->reads_catalogue ? catalogue_ : unread, characters_left_);
  std::optional<aids::Aid> aid;
  task = {{}, task.entry};
  perform(task, projection, [&](view::View& view) {
    aids::Composer composer(supplies, view);
    view.diagnostics().attempt([&] { aid = plan.compose(composer, plan.subject); });
    task.characters = composer.spent();
  });
  task.has_content = aid.has_value();
  task.title = aid ? aid->title : "";
  if (aid) task.packed = aid->packed;
  task.catalogue = catalogue_digest_;
  return aid;
}

void Run::make(view::Projection& projection, const aids::Maker& maker, const aids::Plan& plan,
               const Needs& needs) {
  // Once the kit is too large, the other aids would only say so again.
  if (is_over_limit_) return;
  const game::Viewer& viewer = projection.viewer();
  const TaskKey key{viewer.id, viewer.side, &maker, plan.stem, plan.subject};
  visited_.insert(key);
  std::shared_ptr<AidTask>& task = builder_.aids[key];
  if (!task) task = std::make_shared<AidTask>(AidTask{{}, {&maker, viewer.id, plan.stem, plan.subject}});
  const Need need = needs(task->entry);
  std::optional<aids::Aid> aid =
      is_current(*task, projection, need) ? std::nullopt : compose(*task, projection, plan);
  take(task->record);
  is_over_limit_ = task->characters > characters_left_;
  if (is_over_limit_) return unprinted_.clear();
  characters_left_ -= task->characters;
  if (!task->has_content) return;
  if (!maker.reads_catalogue && !maker.opens_pack) {
    catalogue_.push_back(task->entry);
    catalogue_digest_.add(viewer.id, maker.kind, plan.stem, plan.subject);
  }
  if (need != Need::pages) coverage_ = check::Coverage::partial;
  made_.push_back({task, need == Need::pages ? task->volume : nullptr});
  if (need == Need::document) made_.back().document = std::move(aid->document);
  if (need != Need::pages || !aid) return;
  unprinted_.push_back({made_.size() - 1, viewer, std::move(*aid)});
  if ((unprinted_characters_ += task->characters) > most_unprinted_characters) lay_out();
}

void Run::lay_out() {
  const game::Game& whole = model_.whole();
  const auto print = [&](size_t index, Diagnostics& own) {
    Unprinted& waiting = unprinted_[index];
    MadeAid& made = made_[waiting.index];
    made.volume = std::make_shared<const page::Volume>(builder_.design->print(std::move(waiting.aid), own));
    if (!check::keeps_words_from(whole, waiting.viewer)) return;
    check::check_secret_words(whole, waiting.viewer, waiting.viewer.id + "/" + made.task->entry.stem + ".pdf",
                              page::plain_text(*made.volume), own);
  };
  std::vector<Diagnostics> findings =
      run_jobs(*host_.executor, monitor_, Monitor::Stage::layout, unprinted_.size(), print);
  for (size_t i = 0; i < findings.size(); ++i) {
    const MadeAid& made = made_[unprinted_[i].index];
    // The design is older than this reading, and so are the places of its pictures.
    relocate(findings[i], kit_.reading.map);
    made.task->volume = findings[i].has_errors() ? nullptr : made.volume;
    made.task->layout_findings = std::move(findings[i]);
  }
  unprinted_.clear();
  unprinted_characters_ = 0;
}

std::vector<MadeAid> Run::everything(const Needs& needs) {
  check_mechanics();
  for (const game::Viewer& viewer : game::viewers_of(model_.whole())) visit(viewer, needs);
  lay_out();
  if (!is_over_limit_ && !findings_.has_errors()) check_pack_choices(model_.whole().kit, made_, findings_);
  for (const MadeAid& made : made_) {
    if (needs(made.task->entry) == Need::pages) findings_.merge(made.task->layout_findings);
  }
  findings_ =
      check::conclude(*model_.umpire(), builder_.mechanics.report, usage_, std::move(findings_), coverage_);
  const auto is_gone = [&](const auto& task) { return !visited_.contains(task.first); };
  std::erase_if(builder_.aids, is_gone);
  std::erase_if(builder_.examples, is_gone);
  return std::move(made_);
}

std::vector<MadeAid> Run::first() {
  const std::shared_ptr<view::Projection> projection =
      model_.project(game::viewers_of(model_.whole()).front());
  for (const aids::Maker* maker : aids::all_makers()) {
    if (maker->reads_catalogue) continue;
    for (const aids::Plan& plan : plans_of(*maker, *projection)) {
      make(*projection, *maker, plan, [](const aids::Entry&) { return Need::nothing; });
      if (!made_.empty()) return std::move(made_);
    }
  }
  return {};
}

std::vector<MadeAid> Run::only(const AidName& name) {
  const auto needs = [&](const aids::Entry& entry) {
    return AidName{entry.audience, entry.stem} == name ? Need::pages : Need::nothing;
  };
  const std::vector<game::Viewer> viewers = game::viewers_of(model_.whole());
  const game::Viewer* viewer = game::find_id(viewers, name.audience);
  if (viewer == nullptr) return {};
  const std::shared_ptr<view::Projection> projection = model_.project(*viewer);
  take(projection->record());
  check::check_leaks(*projection, findings_);
  for (const aids::Maker* maker : aids::all_makers()) {
    for (const aids::Plan& plan : plans_of(*maker, *projection)) {
      if (plan.stem != name.stem) continue;
      if (maker->reads_catalogue) return everything(needs);
      make(*projection, *maker, plan, needs);
    }
  }
  lay_out();
  for (const MadeAid& made : made_) findings_.merge(made.task->layout_findings);
  return std::move(made_);
}

}  // namespace muster::engine
