#include "build/pipeline.h"

#include <algorithm>

#include "aids/aid.h"
#include "build/formats.h"
#include "build/kit_theme.h"
#include "build/output_folder.h"
#include "build/parallel.h"
#include "check/checked.h"
#include "check/secrecy.h"
#include "impose/printer.h"
#include "system/machine.h"

namespace muster::build {
namespace {

struct Printed {
  aids::Kind kind;
  std::string audience;
  std::string stem;
  std::shared_ptr<const page::Volume> volume;
};

const std::string& name_of(aids::Kind kind) { return aids::kind_names()[static_cast<size_t>(kind)]; }

bool wants_packs(const Request& request) {
  return request.wants("pack") && (request.format.name == "pdf" || !request.kinds.empty());
}

void suit_printer(doc::Document& document, const DuplexOptions& duplex) {
  auto* pieces = std::get_if<doc::Pieces>(&document.body);
  if (pieces == nullptr) return;
  if (duplex.flip) pieces->backs = static_cast<doc::Pieces::Backs>(*duplex.flip);
  pieces->back_offset = duplex.back_offset;
  pieces->calibration = duplex.calibrate;
}

page::Volume print_aid(const impose::Printer& printer, const aids::Aid& aid, Diagnostics& diagnostics) {
  Diagnostics findings;
  page::Volume best = printer.print(aid.document, findings);
  for (const doc::Document& alternative : aid.alternatives) {
    if (best.pages.size() == 1 && !findings.has_errors()) break;
    Diagnostics its_findings;
    page::Volume volume = printer.print(alternative, its_findings);
    if (!findings.has_errors() && (its_findings.has_errors() || volume.pages.size() >= best.pages.size()))
      continue;
    best = std::move(volume);
    findings = std::move(its_findings);
  }
  diagnostics.merge(findings);
  return best;
}

// One kit on its way through the stages. It keeps alive the fonts and pictures that its pages refer to.
class Job {
 public:
  Job(const Request& request, Diagnostics& diagnostics)
      : request_(request),
        diagnostics_(diagnostics),
        folder_(request.source.folder()),
        budget_(request.max_work, system::stack()) {}

  // Gives the pages of the aids that were asked for.
  std::vector<Printed> lay_out() {
    Diagnostics found;
    std::vector<Printed> printed;
    auto game = game::load_game(request_.source, folder_, found);
    if (game) {
      budget_.on_progress([&](double share) { request_.progress("Working out the odds", share); });
      look_ = load_look(request_, game->kit, folder_, found);
      check::Checked checked(std::move(*game), budget_, found);
      checked.check_rules();
      printed = print(checked.whole(), compose(checked), found);
      checked.conclude(request_.kinds.empty() ? check::Layout::complete : check::Layout::partial);
    }
    diagnostics_.merge(found);
    return printed;
  }

  const std::string& pack_title() const { return pack_title_; }

 private:
  std::vector<aids::Aid> compose(check::Checked& checked) {
    std::vector<check::View*> views;
    for (const game::Viewer& viewer : checked.whole().viewers()) views.push_back(&checked.view_for(viewer));
    std::vector<aids::Aid> made = aids::make_aids(views, look_.theme);
    std::erase_if(made, [&](const aids::Aid& aid) {
      return !wants_packs(request_) && !request_.wants(name_of(aid.kind));
    });
    for (aids::Aid& aid : made) suit_printer(aid.document, request_.duplex);
    pack_title_ = checked.whole().kit.title + ": " + checked.whole().words.pack;
    return made;
  }

  std::vector<Printed> print(const game::Game& whole, std::vector<aids::Aid> made, Diagnostics& found) {
    printer_.emplace(system::machine(), look_.theme, look_.paper, found);
    const std::vector<game::Viewer> viewers = whole.viewers();
    std::vector<Printed> printed(made.size());
    const auto print_one = [&](size_t index, Diagnostics& own) {
      const aids::Aid aid = std::move(made[index]);
      printed[index] = {aid.kind, aid.audience, aid.stem,
                        std::make_shared<const page::Volume>(print_aid(*printer_, aid, own))};
      const game::Viewer& viewer = *game::find_id(viewers, aid.audience);
      if (!check::keeps_words_from(whole, viewer)) return;
      check::check_secret_words(whole, viewer, aid.audience + "/" + aid.stem + ".pdf",
                                page::plain_text(*printed[index].volume), own);
    };
    run_jobs(made.size(), print_one, found,
             [&](double share) { request_.progress("Laying out pages", share); });
    return printed;
  }

  const Request& request_;
  Diagnostics& diagnostics_;
  input::Folder folder_;
  odds::Budget budget_;
  Look look_;
  std::optional<impose::Printer> printer_;
  std::string pack_title_;
};

// One file, or set of files, to write: a single aid, or the parts of a pack.
struct Task {
  aids::Kind kind;
  std::string audience;
  std::string stem;
  std::vector<std::shared_ptr<const page::Volume>> parts;
};

std::vector<Task> tasks_for(const std::vector<Printed>& printed, const Request& request) {
  std::vector<Task> tasks;
  for (const Printed& aid : printed) {
    if (request.wants(name_of(aid.kind))) tasks.push_back({aid.kind, aid.audience, aid.stem, {aid.volume}});
  }
  if (!wants_packs(request)) return tasks;
  // Packs reuse what was drawn for their parts, so they come last. An audience's aids are together, and the
  // public's come first.
  std::vector<std::shared_ptr<const page::Volume>> shared;
  for (const Printed& aid : printed) {
    if (tasks.empty() || tasks.back().kind != aids::Kind::pack || tasks.back().audience != aid.audience)
      tasks.push_back({aids::Kind::pack, aid.audience, "pack", shared});
    tasks.back().parts.push_back(aid.volume);
    if (aid.audience == game::public_id) shared.push_back(aid.volume);
  }
  return tasks;
}

void write_task(const Task& task, const Request& request, const std::string& pack_title,
                const output::Options& options, output::Cache& cache, OutputFolder& output,
                Diagnostics& diagnostics) {
  const std::string& format = request.format.name;
  const std::string folder = format == "pdf" ? task.audience + "/" : task.audience + "/" + format + "/";
  const auto take = [&](output::File file) {
    output.add({folder + file.name, name_of(task.kind), task.audience, format, file.pages},
               std::move(file.bytes));
  };
  output::Pages pages{task.stem, task.parts};
  if (task.kind == aids::Kind::pack) pages.pack_title = pack_title;
  exporter_for(request.format)(pages, options, cache, take, diagnostics);
}

}  // namespace

bool Request::wants(std::string_view kind) const {
  return kinds.empty() || std::ranges::count(kinds, kind) > 0;
}

bool Request::is_refused_by(const Diagnostics& diagnostics) const {
  return diagnostics.has_errors() || (strict && diagnostics.count(Severity::warning) > 0);
}

void check_kit(const Request& request, Diagnostics& diagnostics) {
  diagnostics.attempt([&] { Job(request, diagnostics).lay_out(); });
}

std::optional<std::vector<ListedFile>> build_kit(const Request& request, const std::filesystem::path& folder,
                                                 Diagnostics& diagnostics) {
  std::optional<std::vector<ListedFile>> written;
  diagnostics.attempt([&] {
    OutputFolder output(folder);
    Job job(request, diagnostics);
    const std::vector<Printed> printed = job.lay_out();
    if (request.is_refused_by(diagnostics)) return;
    const std::vector<Task> tasks = tasks_for(printed, request);
    const output::Options options = export_options(request.format);
    output::Cache cache(system::machine());
    run_jobs(
        tasks.size(),
        [&](size_t index, Diagnostics& own) {
          write_task(tasks[index], request, job.pack_title(), options, cache, output, own);
        },
        diagnostics, [&](double share) { request.progress("Writing files", share); });
    if (request.is_refused_by(diagnostics)) return;
    written = output.commit(
        [&](const ListedFile& old) { return old.format == request.format.name && request.wants(old.kind); },
        diagnostics);
  });
  return written;
}

}  // namespace muster::build
