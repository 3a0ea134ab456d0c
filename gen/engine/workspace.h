// The engine's whole boundary. The command line, the studio and the tests use nothing else.
#pragma once

#include "engine/formats.h"
#include "engine/options.h"
#include "engine/outline.h"
#include "engine/results.h"
#include "host/host.h"

namespace muster::engine {

struct LoadedKit;
class Builder;

// A kit on a host. Calls may come in any order. Each first looks whether a file that it read has changed, and
// then does again only the work that rests on the change: results are those that a new workspace would give.
// A fault in the kit is a finding, and never thrown. Not for sharing between threads.
class Workspace {
 public:
  // With no `host.kit`, it answers questions about plain dice.
  explicit Workspace(host::Host host, Options options = {});
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  void set_options(Options options);
  void set_monitor(Monitor monitor);

  // Questions, as the umpire would put them. Of the kit's own findings, they give only the errors.

  // The errors that stop every question.
  Diagnostics load();
  // As much as could be read, errors or no. Nothing if a whole file is unreadable.
  std::optional<Outline> outline();
  // Likewise, for one item.
  std::optional<AxisOutline> table_axis(const std::string& id, lang::Along along);
  std::optional<RosterOutline> roster(const std::string& id, const std::string& faction);
  // The errors of load(), and the faults of some steps.
  Diagnostics check_steps(const std::string& steps);
  // Exact, unless `sampling` is given or the table asks to be estimated.
  Result<Odds> odds(const std::string& steps, const std::optional<odds::Sampling>& sampling = std::nullopt);
  Result<OddsTable> odds_table(const std::string& id,
                               const std::optional<odds::Sampling>& sampling = std::nullopt);
  // Tries each value, since a figure need not rise or fall steadily with it.
  Result<Solution> solve(const SolveRequest& request);
  Diagnostics roll(const RollRequest& request, const TakeRoll& take);
  // How often each result comes in those same rolls.
  Result<odds::Distribution> roll_totals(const RollRequest& request);
  // What the house rules change, largest first.
  Result<std::vector<ChangedItem>> diff();

  // Pages. A program that calls none of these need not link the typesetting libraries.

  // Every finding, those of layout included. With a format or a print shop, also those of exporting.
  Diagnostics check(const Format* format = nullptr);
  // In the order of the packs. Lays nothing out, and so finds less than check().
  Result<std::vector<AidInfo>> aids();
  // The first of those, if it is for everyone. It checks nothing, and so is far quicker.
  std::optional<AidInfo> first_aid();
  // One aid, without the work of the others. Gives only the errors that stop it.
  Result<std::shared_ptr<const page::Volume>> pages(const AidName& name);
  // As that audience sees it, whatever errors the rest of the kit has.
  std::optional<MapOutline> map(const std::string& id, const std::string& audience);
  // Checks the kit and, unless that refuses it, exports it.
  Rendering render(const RenderRequest& request, const FileSink& sink);

  // Whether a call now would find a file changed since the last.
  bool has_changed() const;
  std::vector<Dependency> dependencies() const;
  // Pages that outlast an edit keep their old spans. This gives the same text's place now, if it has one.
  std::optional<Span> locate(const Span& span) const;

 private:
  LoadedKit& current_kit();
  Result<Trial> try_constant(const SolveRequest& request, const lang::Axis& axis, const lang::Value& value);
  Builder& builder();

  host::Host host_;
  Options options_;
  Monitor monitor_;
  std::unique_ptr<view::Allowance> allowance_;
  view::Answers answers_;
  std::unique_ptr<LoadedKit> kit_;
  std::shared_ptr<Builder> builder_;  // shared, so that its destructor is linked only with builder()
};

}  // namespace muster::engine
