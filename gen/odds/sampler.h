// Plays steps through once, die by die, as a person at the table would.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lang/routine.h"
#include "odds/budget.h"
#include "odds/dice_source.h"

namespace muster::odds {

// One thing that happened.
struct Event {
  enum class Kind {
    dice,       // name "3d6"; inputs: the faces, as thrown; result: what they came to
    chance,     // inputs: the chance, then the d100 if one decided it; result: true or false
    pick,       // inputs: the position; result: the item
    cards,      // name: the deck; inputs: the cards, as drawn; result: the list
    table,      // name: the table; inputs: the keys; row, column; result
    modifiers,  // name: the set; inputs: the base and the list of ids; result
    call,       // name: the procedure; labels and inputs: its arguments; result. Its own events follow it
    named,      // name: a name that was set; result: its new value
    tally,      // name: the tally; result: what was added
    again,      // a `given` did not hold, so the call starts again
  };

  Kind kind = Kind::dice;
  size_t depth = 0;  // how many calls it lies within
  std::string name;
  std::vector<std::string> labels;
  std::vector<lang::Value> inputs;
  std::string row, column;  // keys, as typed
  lang::Value result;
};

// How a value was reached: an expression or a statement, with all that was run within it, in order. It points
// into the program and its library.
struct Working {
  const lang::Expr* expr = nullptr;
  const lang::Statement* statement = nullptr;
  std::string name;   // that the statement sets, or of the table or modifiers that the expression reads
  lang::Value value;  // of the expression, or of that name afterwards
  std::optional<Event> event;  // of a roll, or the reading of a table
  std::vector<Working> parts;  // a call's arguments come before its statements
};

struct Sample {
  lang::Value result;
  std::map<std::string, Rational> tallies;
  std::vector<Event> trace;  // in order
  // Only when tracing `in_full`:
  std::vector<Working> working;              // the statements; none if there was too much for anyone to read
  std::map<std::string, lang::Value> names;  // as the outermost steps left them
};

enum class Tracing { on, off, in_full };

// Throws Error for a fault on the path taken.
Sample sample(const lang::Library& library, const lang::Program& program,
              const std::vector<lang::Value>& arguments, DiceSource& dice, Budget& budget,
              Tracing tracing = Tracing::on);
// The same so many times, with no trace, and far sooner.
void sample_many(const lang::Library& library, const lang::Program& program,
                 const std::vector<lang::Value>& arguments, uint64_t runs, DiceSource& dice, Budget& budget,
                 const std::function<void(const Sample&)>& take);

}  // namespace muster::odds
