// Steps with every name resolved: what the engine and the sampler run.
#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/source.h"
#include "lang/library.h"
#include "lang/value.h"

namespace muster::lang {

// A place in a frame, which holds the values of one call's names.
using Slot = uint32_t;
// Set once the call has its result.
inline constexpr Slot result_slot = 0;
// Holds a value from one statement to the next.
inline constexpr Slot scratch_slot = 1;
inline constexpr Slot first_name_slot = 2;
// Larger than the limit on names, which leaves the engine room for slots of its own.
using SlotSet = std::bitset<1024>;

// The order of the groups matters to the functions below.
enum class Op : uint8_t {
  constant,  // `value`
  name,      // `slot`; `value` is the name
  hoisted,   // `slot`, worked out beforehand by the engine
  no_value,  // the end of a path that gives nothing

  // Functions of their operands alone.
  list,
  record,  // each field of `value` holds the position of its operand
  field,   // `value` is its name
  index,
  range,
  negate,
  invert,
  add,
  subtract,
  multiply,
  divide,
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
  within,
  function,  // `function`. The rest of this group are those that the solver treats specially
  total,
  length,
  min,
  max,
  highest,
  lowest,
  matches,  // count(LIST, value)

  // The first operand decides which of the others is evaluated.
  both,
  either,
  choose,

  call,   // `callee`
  table,  // these three: `item`
  modifiers,
  shift,

  dice,  // count, faces, and how many are kept
  chance,
  pick,
  draw,  // the cards and how many; `value` is the deck's name
  deal,
  open_deal,  // these three and `open_cursor` are the engine's own: see odds/dealing.h and odds/cursor.h
  step_deal,
  step_cursor,
  // The second operand is evaluated many times. For `explode` it is the first. A `count` whose first operand
  // turns out to be a list is `matches`.
  count,
  sum,
  pool,
  explode,
  open_cursor,
};

inline bool is_comparison(Op op) { return op >= Op::equal && op <= Op::at_least; }
inline bool is_choice(Op op) { return op >= Op::both && op <= Op::choose; }
inline bool is_roll(Op op) { return op >= Op::dice; }
inline bool is_repetition(Op op) { return op >= Op::count; }

struct DiceStyle {
  enum class Keep : uint8_t { all, highest, lowest };

  Keep keep = Keep::all;
  bool explodes = false;
  bool tens_and_units = false;  // d66
};

struct Function;

struct Expr {
  Op op = Op::constant;
  bool rolls = false;  // it may roll, or call something that rolls, tallies or has a `given`
  DiceStyle dice;
  Slot slot = 0;
  size_t item = 0;
  const Routine* callee = nullptr;
  const Function* function = nullptr;  // if it calls a built-in one
  Value value;
  std::vector<Expr> operands;
  Span span;
};

// What an expression is known to give without running it, or `none`.
Value::Kind evident_kind(const Expr& expr);

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum class Kind : uint8_t {
    assign,      // slot = value. To assign the result slot is to return
    accumulate,  // slot += value or -= value, by `op`. An empty slot counts as nothing yet
    update,      // the part of the slot at `path` is set (`op` is constant), added to or taken from
    branch,
    repeat,
    each,
    loop,
    given,
    tally,
  };

  Kind kind = Kind::assign;
  Op op = Op::constant;
  bool rolls = false;
  Slot slot = 0;
  Expr value;              // or the condition, count or list
  std::vector<Expr> path;  // positions and field names; none rolls
  Block body, otherwise;
  std::vector<Slot> reads;  // of a loop: the names that can steer it
  std::string name;         // of a tally
  Span span;
};

// Visits each statement, and then those inside it.
template <typename Statements, typename Visit>
void for_each_statement(Statements& block, const Visit& visit) {
  for (auto& statement : block) {
    visit(statement);
    for_each_statement(statement.body, visit);
    for_each_statement(statement.otherwise, visit);
  }
}

struct Routine {
  std::string id;  // empty unless it is a procedure
  Span span;
  std::vector<std::string> parameters;
  std::vector<Slot> parameter_slots;
  std::vector<std::string> slot_names;  // empty for slots that the author did not name
  Block body;
  // Blocks inside `count` and its like, which run as calls of their own.
  std::vector<std::unique_ptr<Routine>> inner;
  unsigned height = 0;  // of its syntax tree
  const std::vector<Value>* order = nullptr;

  // These cover the inner routines too, but not the procedures that it calls.
  std::vector<Reference> references;
  std::vector<std::string> tallies;
  bool has_given = false;
  bool has_default_explosion = false;

  bool rolls = false;  // as for an expression
};

}  // namespace muster::lang
