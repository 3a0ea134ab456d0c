// Formulas in how many dice of each pool show each face. Equal formulas are one term, so that the states of a
// walk which leave the same question open can merge.
//
// The order in which terms are made affects the work that is counted, so no two inputs of one call may both
// make some: compilers evaluate them in different orders.
#pragma once

#include <cstdint>
#include <exception>
#include <limits>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "lang/routine.h"

namespace muster::odds::pools {

// Thrown where the steps do not suit a walk. The solver then lists their pools.
struct Unsuited : std::exception {};

// A whole number, or the index of a node among some Terms.
class Term {
 public:
  static constexpr int64_t largest = (int64_t{1} << 30) - 1;

  constexpr Term() = default;
  static constexpr Term node(uint32_t index) { return Term(static_cast<int32_t>(index * 2)); }
  static constexpr Term from_bits(int64_t bits) { return Term(static_cast<int32_t>(bits)); }
  static constexpr Term of(int64_t whole) {
    if (whole > largest || whole < -largest) throw Unsuited();
    return Term(static_cast<int32_t>(whole * 2 + 1));
  }

  bool is_whole() const { return (bits_ & 1) != 0; }
  int64_t whole() const { return bits_ >> 1; }
  uint32_t index() const { return static_cast<uint32_t>(bits_) >> 1; }
  int32_t bits() const { return bits_; }
  friend auto operator<=>(Term, Term) = default;

 private:
  constexpr explicit Term(int32_t bits) : bits_(bits) {}

  int32_t bits_ = 0;
};

using Operands = std::span<const Term>;

// What an empty slot holds, and what a faulty operation gives.
inline constexpr Term unset = Term::node(0);
inline constexpr Term no = Term::node(1);
inline constexpr Term yes = Term::node(2);
inline constexpr Term empty_list = Term::node(3);
inline constexpr Term zero = Term::of(0);
inline constexpr Term one = Term::of(1);
inline Term term_of(bool truth) { return truth ? yes : no; }

// Each with its operands.
enum class Form : uint8_t {
  constant,
  variable,  // how many dice of a pool show a face: the pool's number and its size
  hole,      // whatever a name holds as a turn of a loop starts

  sum,       // a term and its coefficient, and so on
  shifted,   // a term, and a constant to add
  product,   // two terms
  greatest,  // these four: any number of terms
  least,
  all,
  any,
  at_least,  // these two: a term and a constant
  equal_to,
  negation,
  choice,  // the condition, then the two values

  is_true,  // these four: a term of any sort
  is_unset,
  is_boolean,
  is_known,

  list,      // its length, then a value and how often it comes, and so on
  record,    // a record with the same names, then the fields
  shuffled,  // a list whose order is not known, or a value that depends on that order
  run,       // a value, how often it comes, and the next run or the empty list
  item,      // a position and a run

  operation,  // the label's expression of the operands
  action,     // a roll, call, lookup or tally: see Executor
  tuple,
  fold,  // the turns of a loop that are still to come: a run or a list, and a tuple of its names
  part,  // of a fold
};

// What a term is sure to give. Only `unknown` may turn out to be unset.
enum class Sort : uint8_t { whole, boolean, number, list, other, unknown };

struct Bounds {
  static constexpr double endless = std::numeric_limits<double>::infinity();

  double low = -endless;
  double high = endless;
};

// The order in which a walk takes the faces.
enum class Direction { down, up };

class Terms {
 public:
  static constexpr size_t most_pools = 16;
  static constexpr uint32_t no_rank = std::numeric_limits<uint32_t>::max();

  explicit Terms(Direction direction);

  // Makes the term as it is given. algebra.h and lists.h simplify first.
  Term make(Form form, Operands operands, Sort sort, Bounds bounds = {}, uint32_t label = 0);
  Term make(Form form, std::initializer_list<Term> operands, Sort sort, Bounds bounds = {},
            uint32_t label = 0) {
    return make(form, Operands(operands.begin(), operands.size()), sort, bounds, label);
  }
  Term constant(const lang::Value& value);
  // Variables are numbered by their labels, from 0.
  Term variable(size_t pool, int64_t size, int64_t most);
  Term hole(unsigned level, uint32_t number, Sort sort);
  // Notes that an action waits for nothing more.
  void set_ready(Term action) { nodes_[action.index()].ready = action; }
  uint32_t label_of(const lang::Expr& expr);
  // Says when the walk reaches each variable.
  void set_ranks(std::span<const uint32_t> ranks);

  Direction direction() const { return direction_; }
  size_t size() const { return nodes_.size(); }
  Form form(Term term) const { return node(term).form; }
  bool is_constant(Term term) const { return form(term) == Form::constant; }
  lang::Value value(Term constant) const;
  uint32_t label(Term term) const { return node(term).label; }
  const lang::Expr& expression(Term operation) const { return *expressions_[label(operation)]; }
  // Good for as long as the terms are.
  Operands operands(Term term) const { return {node(term).operands, node(term).arity}; }
  Sort sort(Term term) const { return term.is_whole() ? Sort::whole : node(term).sort; }
  Bounds bounds(Term term) const;

  // Each of these looks through the whole of the term.
  uint32_t first_rank(Term term) const { return node(term).first_rank; }
  bool reads_pool(Term term, size_t pool) const { return (node(term).pools >> pool & 1) != 0; }
  unsigned hole_level(Term term) const { return node(term).hole_level; }
  bool is_shuffled(Term term) const { return node(term).is_shuffled; }
  // The earliest action that is ready, or `unset`.
  Term ready(Term term) const { return node(term).ready; }

 private:
  struct Node {
    Form form = Form::constant;
    Sort sort = Sort::unknown;
    uint8_t hole_level = 0;
    bool is_shuffled = false;
    uint16_t pools = 0;
    uint16_t height = 0;
    uint32_t label = 0;
    uint32_t arity = 0;
    uint32_t first_rank = no_rank;
    Term ready;
    int32_t low = 0, high = 0;
    const Term* operands = nullptr;
  };

  const Node& node(Term term) const { return nodes_[term.is_whole() ? 0 : term.index()]; }
  Term add(Node made, Operands operands, Bounds bounds);
  const Term* stored(Operands operands);
  void grow_index();

  Direction direction_;
  std::vector<Node> nodes_;
  std::vector<std::vector<Term>> pages_;  // of operands, none of which ever moves
  std::vector<uint64_t> index_;           // open addressing: a node's hash, then its index
  std::vector<lang::Value> values_;
  std::unordered_map<lang::Value, Term, lang::ValueHash> constants_;
  std::vector<const lang::Expr*> expressions_;
  std::unordered_map<const lang::Expr*, uint32_t> expression_labels_;
  uint32_t variables_ = 0;
  lang::Metered memory_;
};

}  // namespace muster::odds::pools
