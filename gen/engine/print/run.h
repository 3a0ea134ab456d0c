// One pass over a kit: its checks, and each audience's aids.
#pragma once

#include "check/acceptance.h"
#include "engine/kit.h"
#include "engine/print/builder.h"
#include "engine/results.h"

namespace muster::engine {

struct MadeAid {
  std::shared_ptr<AidTask> task;
  std::shared_ptr<const page::Volume> volume;  // if it was wanted
  std::optional<doc::Document> document;       // likewise
};

// What is wanted of an aid, beyond its findings.
enum class Need { nothing, document, pages };
using Needs = std::function<Need(const aids::Entry&)>;

// Tasks run in a fixed order, and their records are merged in that order whether they ran now or earlier.
// Call one of the three functions, once.
class Run {
 public:
  // The kit must have a model.
  Run(const host::Host& host, const Options& options, const Monitor& monitor, LoadedKit& kit,
      Builder& builder);

  // Gives the aids that have content: the public's first, and each audience's together.
  std::vector<MadeAid> everything(const Needs& needs);
  // Gives it, if there is such an aid, with as little else as can be.
  std::vector<MadeAid> only(const AidName& name);
  // Gives the public's first aid, if it has any, and lays nothing out.
  std::vector<MadeAid> first();

  Diagnostics& findings() { return findings_; }

 private:
  struct Unprinted {
    size_t index = 0;  // in made_
    game::Viewer viewer;
    aids::Aid aid;
  };

  bool holds(Task& task, view::Projection& projection);
  void perform(Task& task, view::Projection& projection, const std::function<void(view::View&)>& work);
  void take(const view::Record& record);
  void check_mechanics();
  void visit(const game::Viewer& viewer, const Needs& needs);
  bool is_current(AidTask& task, view::Projection& projection, Need need);
  std::optional<aids::Aid> compose(AidTask& task, view::Projection& projection, const aids::Plan& plan);
  void make(view::Projection& projection, const aids::Maker& maker, const aids::Plan& plan,
            const Needs& needs);
  void lay_out();

  const host::Host& host_;
  const Monitor& monitor_;
  LoadedKit& kit_;
  view::Model& model_;
  Builder& builder_;
  Diagnostics findings_;
  view::Usage usage_;
  size_t characters_left_;
  bool is_over_limit_ = false;
  check::Coverage coverage_ = check::Coverage::complete;
  aids::Catalogue catalogue_;
  Digest catalogue_digest_;
  std::set<TaskKey> visited_;
  std::vector<MadeAid> made_;
  std::vector<Unprinted> unprinted_;
  size_t unprinted_characters_ = 0;
};

}  // namespace muster::engine
