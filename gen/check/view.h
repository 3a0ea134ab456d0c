// One audience's game, with its odds.
#pragma once

#include <map>
#include <set>

#include "check/definitions.h"
#include "check/headings.h"
#include "check/matches.h"
#include "odds/engine.h"

namespace muster::check {

class View;

// What the views of one kit share.
struct Context {
  const game::Game& whole;
  odds::Budget& budget;
  Diagnostics& diagnostics;
  View* umpire = nullptr;
  // The id of every item that prose, an odds table, an example or the like has named so far.
  std::set<std::string> mentioned;
  MatchChecker matches;
};

// An item that a link or a placeholder names.
struct Target {
  game::Kind kind;
  const game::Item* item;
};

// A question that fails is reported here and gives nothing, so the caller just leaves its answer out. One
// that needs something hidden from the viewer fails with `secret-leak`. Not for sharing between threads.
class View {
 public:
  View(Context& context, game::Viewer viewer);
  View(const View&) = delete;
  View& operator=(const View&) = delete;

  const game::Game& game() const { return game_; }
  const game::Viewer& viewer() const { return viewer_; }
  const lang::Library& library() const { return engine_->library(); }
  odds::Engine& engine() { return *engine_; }
  Diagnostics& diagnostics() const { return context_.diagnostics; }
  // Whether it belongs in this viewer's own files, which add to the public ones.
  bool owns(const game::Audience& audience) const { return viewer_.is_public() || !audience.is_everyone(); }

  std::optional<lang::Program> compile(const SourceText& steps,
                                       const std::vector<std::string>& parameters = {});
  std::optional<lang::Axis> compile_axis(const SourceText& text);
  std::optional<odds::Distribution> odds_of(const SourceText& steps, const Scope& scope = {});
  // For steps that roll nothing.
  std::optional<lang::Value> value_of(const SourceText& steps, const Scope& scope = {});
  std::optional<Rational> number_of(const SourceText& steps, const Scope& scope = {});

  // Runs `question`, and reports the Error that it throws. If the umpire could have answered it, the fault is
  // that it needs a secret. Returns whether it finished.
  bool ask(const Span& place, const std::function<void(View&)>& question);

  const Headings& headings() const { return headings_; }
  bool has(const std::string& id, const std::vector<game::Kind>& kinds) const;
  // The first item of that id among the kinds.
  std::optional<Target> find(const game::Name& name, const std::vector<game::Kind>& kinds);
  // Reports each reference to a hidden item. Returns whether there was none.
  bool admit(const std::vector<lang::Reference>& references);

 private:
  void report_leak(const std::string& what, const Span& place, const game::Audience* audience = nullptr);
  void report_compile_faults(const Diagnostics& faults, bool umpire_can_compile);

  Context& context_;
  game::Viewer viewer_;
  game::Game game_;
  Headings headings_{game_.rules};
  std::map<std::pair<game::Kind, std::string>, const game::Item*> visible_, hidden_;
  std::optional<odds::Engine> engine_;
};

std::vector<std::string> names_of(const Scope& scope);
std::vector<lang::Value> values_of(const Scope& scope);

}  // namespace muster::check
