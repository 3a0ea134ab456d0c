// Steps as they were written.
#pragma once

#include <string>
#include <vector>

#include "lang/routine.h"

namespace muster::lang {

struct Syntax {
  // Each with its parts.
  enum class Form : uint8_t {
    literal,
    name,
    operation,  // `op` says which: its operands
    call,       // the arguments
    labelled,   // `name`: value, in a record or a call
    branch,     // condition, block, and perhaps an else block
    block,      // statements
    assign,     // target, value; `op` is add or subtract for += and -=
    repeat,     // count, block
    each,       // list, block
    loop,       // condition, block
    give_back,  // value
    given,      // condition
    tally,      // amount
  };

  Form form = Form::literal;
  Op op = Op::constant;
  DiceStyle dice;
  bool bracketed = false;
  bool has_statements = false;  // it is, or holds, more than an expression
  unsigned height = 1;
  size_t begin = 0;  // in the steps' text
  size_t end = 0;
  std::string name;
  Value value;
  std::vector<Syntax> parts;

  bool is_statement() const { return form >= Form::assign; }
};

// A block. Throws Error.
Syntax parse_steps(const SourceText& source);

}  // namespace muster::lang
