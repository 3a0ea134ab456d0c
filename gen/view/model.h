// A loaded game, and each audience's projection of it.
#pragma once

#include "game/game.h"
#include "odds/engine.h"
#include "view/allowance.h"
#include "view/answers.h"
#include "view/headings.h"
#include "view/numbering.h"

namespace muster::view {

class Model;

// What the audiences that see the same rules and forces share.
struct Compiled {
  game::Items forces;  // its units and unit types, with their stats worked out
  std::optional<odds::Engine> engine;
  Record record;  // of compiling, and of working out those stats
  Digest names;
  Digest digest;
};

// The game without what one audience may not see. Tasks read it through a View.
class Projection {
 public:
  Projection(Model& model, game::Viewer viewer);
  Projection(const Projection&) = delete;
  Projection& operator=(const Projection&) = delete;

  Model& model() const { return model_; }
  const game::Viewer& viewer() const { return viewer_; }
  const game::Items& items() const { return items_; }
  odds::Engine& engine() const { return *compiled_->engine; }
  const lang::Library& library() const { return engine().library(); }
  const Record& record() const { return compiled_->record; }
  const Headings& headings();
  const Numbering& numbering();
  std::vector<const game::Item*> select(const game::Kind* kind, Selector selector) const;

  Digest digest_of(const Read& read);
  // Whether a task that made these reads would do just the same here.
  bool agrees_with(const Reads& reads);

 private:
  void compile();
  void make_library(Diagnostics& faults);
  Digest work_out_digest(const Read& read);
  Digest digest_of_selection(const Read& read) const;
  Digest digest_of_definition(const std::string& id) const;

  Model& model_;
  game::Viewer viewer_;
  game::Items items_;
  std::shared_ptr<Compiled> compiled_;
  std::optional<Headings> headings_;
  std::optional<Numbering> numbering_;
  Reads digests_;
};

// The allowance and the answers outlive it, and serve the next one too. Not for sharing between threads.
class Model {
 public:
  // Makes only the umpire's projection, which is all that a question about the odds needs.
  Model(game::Game whole, Allowance& allowance, Answers& answers);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  const game::Game& whole() const { return whole_; }
  Allowance& allowance() const { return allowance_; }
  Answers& answers() const { return answers_; }

  // Null while it is being made.
  Projection* umpire() const { return umpire_.get(); }
  Projection& everyone();
  // Only those two are kept, so that memory does not grow with the number of audiences.
  std::shared_ptr<Projection> project(const game::Viewer& viewer);

 private:
  friend class Projection;

  game::Game whole_;
  Allowance& allowance_;
  Answers& answers_;
  std::map<Digest, std::weak_ptr<Compiled>> compiled_;
  std::shared_ptr<Projection> umpire_, everyone_;
};

}  // namespace muster::view
