#include "engine/print/export.h"

#include "aids/composer.h"
#include "aids/quotes.h"
#include "check/secret_words.h"
#include "engine/print/jobs.h"
#include "engine/print/tables.h"
#include "impose/sharing.h"

namespace muster::engine {
namespace {

constexpr const char* pack_name = "pack";

// The studio's kits may be called anything.
std::string file_name_from(std::string name) {
  std::ranges::replace_if(
      name,
      [](char c) {
        return static_cast<unsigned char>(c) < ' ' ||
               std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos;
      },
      '-');
  name.erase(0, name.find_first_not_of(". "));
  return name.empty() ? "kit" : name;
}

}  // namespace

Export::Export(const RenderRequest& request, const FileSink& sink, view::Model& model, const Design& design,
               const host::Files& own, std::string kit_name)
    : request_(request),
      format_(*request.format),
      sink_(sink),
      model_(model),
      design_(design),
      own_(own),
      kit_name_(std::move(kit_name)),
      viewers_(game::viewers_of(model.whole())) {}

bool Export::wants_single(const aids::Entry& aid) const {
  return std::holds_alternative<PageExporter*>(format_.exporter) && request_.wants(aid.maker->kind) &&
         is_for(aid.audience) && !aid.maker->opens_pack;
}

bool Export::wants_packs() const {
  if (std::holds_alternative<DocumentExporter*>(format_.exporter)) return true;
  const bool has_only_packs = !std::holds_alternative<PageExporter*>(format_.exporter);
  return request_.wants(pack_name) && (is_usual() || has_only_packs || !request_.kinds.empty());
}

// A format that makes one file of all the documents takes the kinds that are asked for.
bool Export::leaves_out(const aids::Entry& aid) const {
  return std::holds_alternative<DocumentExporter*>(format_.exporter) && !request_.wants(pack_name) &&
         !request_.wants(aid.maker->kind);
}

// Null unless the whole game is wanted.
TableExporter* Export::table_exporter() const {
  TableExporter* const* own = std::get_if<TableExporter*>(&format_.exporter);
  return !request_.wants(pack_name) ? nullptr : own != nullptr ? *own : format_.with_table;
}

Need Export::need_of(const aids::Entry& aid) const {
  if (table_exporter() != nullptr && is_on_table(aid) &&
      (is_for(aid.audience) || aid.audience == game::public_id))
    return Need::pages;
  if (std::holds_alternative<TableExporter*>(format_.exporter)) return Need::nothing;
  if (leaves_out(aid)) return Need::nothing;
  const bool is_packed = wants_packs() && (is_for(aid.audience) || aid.audience == game::public_id);
  if (std::holds_alternative<ViewExporter*>(format_.exporter) || !(is_packed || wants_single(aid)))
    return Need::nothing;
  return std::holds_alternative<PageExporter*>(format_.exporter) ? Need::pages : Need::document;
}

// On paper the secrets come first, under their cover.
Export::Job Export::job_for(Pack pack) const {
  Job job{pack_name, pack.audience, pack_name};
  if (std::holds_alternative<PageExporter*>(format_.exporter)) {
    pack = for_paper(std::move(pack), model_.whole().kit, *game::find_id(viewers_, job.audience));
    if (pack.cover != nullptr) job.parts.push_back(pack.cover);
    job.parts.insert(job.parts.end(), pack.own.begin(), pack.own.end());
    job.secret_parts = job.parts.size();
  } else {
    pack.common.insert(pack.common.end(), pack.own.begin(), pack.own.end());
    std::erase_if(pack.common, [&](const MadeAid* aid) { return leaves_out(aid->task->entry); });
  }
  job.parts.insert(job.parts.end(), pack.common.begin(), pack.common.end());
  return job;
}

// Packs reuse what was drawn for their parts, so they come last.
std::vector<Export::Job> Export::jobs_for(const std::vector<MadeAid>& aids) const {
  std::vector<Job> jobs;
  if (std::holds_alternative<TableExporter*>(format_.exporter)) return jobs;
  // Each audience's decks are numbered by themselves, so that no number tells of another's secrets.
  constexpr size_t decks_for_each_audience = 100;
  std::map<std::string, size_t> next_deck;
  for (const game::Viewer& viewer : viewers_)
    next_deck.emplace(viewer.id, next_deck.size() * decks_for_each_audience);
  for (const MadeAid& aid : aids) {
    const aids::Entry& entry = aid.task->entry;
    const bool may_be_deck = entry.maker->kind == "deck" || entry.maker->kind == "roster";
    const size_t deck_number = may_be_deck ? next_deck[entry.audience]++ : 0;
    if (wants_single(entry))
      jobs.push_back({std::string(entry.maker->kind), entry.audience, entry.stem, {&aid}, 0, deck_number});
  }
  for (Pack& pack : packs_of(aids)) {
    if (wants_packs() && is_for(pack.audience)) jobs.push_back(job_for(std::move(pack)));
  }
  std::erase_if(jobs, [](const Job& job) { return job.parts.empty(); });
  return jobs;
}

output::Pages Export::pages_for(const Job& job) const {
  impose::Volumes secret, common;
  for (size_t n = 0; n < job.parts.size(); ++n)
    (n < job.secret_parts ? secret : common).push_back(job.parts[n]->volume);
  if (job.kind != pack_name)
    return {.stem = job.stem, .parts = std::move(common), .deck_number = job.deck_number};
  if (is_usual()) {
    secret = impose::share_sheets(secret);
    common = impose::share_sheets(common);
  }
  output::Pages pages{job.stem, secret, model_.whole().kit.title + ": " + model_.whole().words.pack,
                      secret.size()};
  pages.parts.insert(pages.parts.end(), common.begin(), common.end());
  return pages;
}

output::Sink Export::sink_for(const Job& job, Diagnostics& diagnostics) const {
  return [this, &job, &diagnostics](output::File file) {
    const std::string format(format_.name);
    const std::string path = job.audience + "/" + (is_usual() ? "" : format + "/") + file.name;
    // Pages were searched as they were laid out. Anything else that does not give its words is searched
    // whole.
    const bool is_of_pages = std::holds_alternative<PageExporter*>(format_.exporter);
    const game::Viewer& viewer = *game::find_id(viewers_, job.audience);
    if ((file.words || !is_of_pages) && check::keeps_words_from(model_.whole(), viewer)) {
      Diagnostics leaks;
      check::check_secret_words(model_.whole(), viewer, path, file.words ? *file.words : file.bytes, leaks);
      if (leaks.has_errors()) return diagnostics.merge(leaks);
    }
    sink_({path, job.kind, job.audience, format, file.pages, host::Bytes::of(std::move(file.bytes))});
  };
}

DocumentPack Export::documents_of(const Job& job) const {
  const game::Game& whole = model_.whole();
  DocumentPack pack{
      {}, aids::curled(whole.kit.title), {}, design_.theme().colours.accent, whole.words, design_, own_};
  for (const MadeAid* part : job.parts) pack.documents.push_back(&*part->document);
  if (job.audience == game::public_id) return pack;
  const game::Item* own = whole.get(game::kinds::player, job.audience);
  if (own == nullptr) own = whole.get(game::kinds::side, job.audience);
  pack.audience =
      aids::filled(whole.words.eyes_only, own != nullptr ? aids::curled(own->name()) : whole.words.umpire);
  // The audience's own documents come last, in their side's colour.
  if (own != nullptr) pack.accent = pack.documents.back()->accent.value_or(pack.accent);
  return pack;
}

void Export::write_job(const Job& job, output::Cache& cache, Diagnostics& diagnostics) const {
  if (DocumentExporter* const* exporter = std::get_if<DocumentExporter*>(&format_.exporter))
    return (*exporter)(documents_of(job), sink_for(job, diagnostics), diagnostics);
  const auto write = [&](const output::Pages& pages) {
    std::get<PageExporter*>(format_.exporter)(pages, request_.options, cache, sink_for(job, diagnostics),
                                              diagnostics);
  };
  const output::Pages pages = pages_for(job);
  write(pages);
  if (pages.pack_title || !pages.parts.at(0)->cut_lines) return;
  // A shop lays out its own sheets, and a press has cards one to a page.
  const bool has_sheets = !request_.options.shop && !(format_.is_cmyk && !pages.parts[0]->cards.empty());
  if (has_sheets) write({job.stem + "-cut", {pages.parts[0]->cut_lines}});
}

void Export::write_table(const Pack& pack, output::Cache& cache, Diagnostics& diagnostics) const {
  const game::Viewer& viewer = *game::find_id(viewers_, pack.audience);
  const auto write = [&](TableExporter& exporter, const char* kind, page::Table table) {
    const Job job{kind, pack.audience};
    table.stem = file_name_from(kit_name_);
    if (!diagnostics.has_errors()) exporter(table, request_.options, cache, sink_for(job, diagnostics));
  };
  if (TableExporter* exporter = table_exporter())
    write(*exporter, pack_name, table_for(pack, viewer, model_, design_, diagnostics));
  if (format_.with_boards != nullptr && request_.wants("map") && !request_.options.shop)
    write(*format_.with_boards, "map", boards_for(viewer, model_, design_, diagnostics));
}

// In turn, since views share their engines.
Diagnostics Export::write_views(ViewExporter& exporter) const {
  view::Record record;
  for (const game::Viewer& viewer : viewers_) {
    if (!wants_packs() || !is_for(viewer.id)) continue;
    const std::shared_ptr<view::Projection> projection = model_.project(viewer);
    view::View view(*projection, record);
    record.findings.attempt([&] { exporter(view, sink_for({pack_name, viewer.id}, record.findings)); });
  }
  return record.findings;
}

Diagnostics Export::write(const std::vector<MadeAid>& aids, const host::Executor& executor,
                          const Monitor& monitor, output::Cache& cache) const {
  if (ViewExporter* const* exporter = std::get_if<ViewExporter*>(&format_.exporter))
    return write_views(**exporter);
  const std::vector<Job> jobs = jobs_for(aids);
  const auto write_one = [&](size_t index, Diagnostics& own) { write_job(jobs[index], cache, own); };
  Diagnostics findings;
  for (const Diagnostics& found :
       run_jobs(executor, monitor, Monitor::Stage::export_files, jobs.size(), write_one))
    findings.merge(found);
  // In turn, since views share their engines, and a board's picture is large.
  for (const Pack& pack : packs_of(aids)) {
    if (monitor.should_stop && monitor.should_stop()) throw Stopped();
    if (is_for(pack.audience)) findings.attempt([&] { write_table(pack, cache, findings); });
  }
  return findings;
}

}  // namespace muster::engine
