// Runs a region without rolling its pools, and so makes a term of each of its results. Its parts are in
// execute_expressions.cpp, execute_statements.cpp and execute_loops.cpp.
//
// Both sides of an `if` are run. So what might fail adds its condition to one term, and what might be slow,
// endless or random becomes an action, which waits until it is sure to be reached and its inputs are known.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "odds/budget.h"
#include "odds/pools/lists.h"
#include "odds/pools/region.h"
#include "odds/weighted.h"

namespace muster::odds::pools {

// What a walk asks of the solver.
struct Oracle {
  std::function<Odds(const lang::Expr&, Row frame)> odds_of;
  std::function<size_t(const std::string&)> tally_number;
};

// Dice that are rolled together, or cards that are taken from one deck.
struct Pool {
  struct Face {
    lang::Value value;
    Weight weight;  // on one die, or its copies in the deck
    Term variable;
  };

  bool is_cards = false;
  int64_t size = 0;
  std::vector<Face> faces;  // from high to low
  Span span;
  Term list;
};

class Executor {
 public:
  // Throws Unsuited, as does whatever makes terms.
  Executor(Region& region, Row frame, Direction direction, const Oracle& oracle, Budget& budget);

  Terms& terms() { return terms_; }
  const std::vector<Pool>& pools() const { return pools_; }
  // A tuple: whether the steps fail, or have an action still to come, and then the region's outputs.
  Term root() const { return root_; }
  bool has_actions() const { return !actions_.empty(); }
  // The odds of an action that is ready.
  Odds odds_of(Term action);
  // A term like `old`, with other operands, as simple as they allow.
  Term remade(Term old, Operands operands);

 private:
  struct Path {
    std::vector<Term> slots;
    Term running = yes;    // false once the result is given
    Term guard = yes;      // whether the enclosing conditions hold
    Term instance = zero;  // tells a roll from the same one in another turn or call
  };
  class Closure;
  class Aside;

  void spend(uint64_t work);
  Term reach(const Path& path);
  void fail(Term condition, const Path& path);
  Term checked(Term value, const Path& path);
  Term within(Term instance, Term turn);

  Term evaluate(const lang::Expr& expr, Path& path);
  Term condition(const lang::Expr& expr, Path& path);
  Term lazily(const lang::Expr& expr, Path& path);
  Term operation(const lang::Expr& expr, Path& path);
  Term delegated(const lang::Expr& expr, Path& path);
  bool can_inline(const lang::Expr& call, Operands inputs) const;
  Term inlined(const lang::Expr& call, const Action& action, Operands inputs, const Path& path);
  std::optional<Term> opened_pool(const Action& action, Operands inputs, const Path& path);
  Term pool_term(const lang::Expr& expr, const Weighted& faces, int64_t size);
  Term started(const Action& action, Operands inputs, const Path& path);
  Term action_term(uint32_t label, Operands operands);
  Odds odds_of(const Action& action, Operands inputs);
  uint32_t label_of(const Action& action);

  void execute(const lang::Block& block, Path& path);
  void execute(const lang::Statement& statement, Path& path);
  void give(Term result, Path& path);
  Term added(lang::Op op, Term sum, Term amount, const Path& path);
  Term updated(const lang::Statement& statement, size_t step, Term whole, Path& path);
  Term updated_somewhere(const lang::Statement& statement, Term whole, Term position, Path& path);
  void branch(Term condition, Path& path, const std::function<void(Path&)>& body,
              const std::function<void(Path&)>& otherwise = nullptr);
  void join(Term condition, Path& path, const Path& otherwise);

  void repeat(const lang::Statement& loop, Path& path);
  void each(const lang::Statement& loop, Path& path);
  void loop_while(const lang::Statement& loop, Path& path);
  void take_turn(const lang::Statement& loop, Term item, Term turn, Path& path);
  void loop_over(const lang::Statement& loop, const Sequence& sequence, Path& path);
  bool unrolled(const lang::Statement& loop, const Sequence& sequence, Path& path);
  void fold(const lang::Statement& loop, Term items, const Closure& closure, Path& path);
  Term fold_term(uint32_t label, Term items, Term names);
  Term after_turn(uint32_t label, Term names, Term item, Term turn);
  Term part_term(Term fold, uint32_t label);

  Region& region_;
  const Oracle& oracle_;
  Budget& budget_;
  Terms terms_;
  Term ignored_;  // stands in a slot whose value is not wanted
  Term root_;
  std::vector<Pool> pools_;

  Term fails_ = no;
  std::array<Term, 2> anchors_{zero, zero};  // the latest readings of pools
  bool may_open_pools_ = true;
  unsigned probes_ = 0;  // how many are in progress
  uint64_t statements_left_;
  std::vector<const lang::Routine*> inlined_;

  std::vector<const Action*> actions_;  // by label
  std::vector<const lang::Statement*> loops_;
  std::unordered_map<uint32_t, Term> turns_;
};

}  // namespace muster::odds::pools
