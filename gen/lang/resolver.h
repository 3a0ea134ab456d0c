// Turns syntax into a routine: names become slots and items, and an `if` or a block that holds statements
// becomes statements itself, so that no expression changes a name.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "lang/items.h"
#include "lang/syntax.h"

namespace muster::lang {

// Fills in `routine`, whose parameters are set. Reports its faults, and returns whether it had none.
bool resolve(Routine& routine, const SourceText& source, const Items& items, Diagnostics& diagnostics);
// Sets `rolls` throughout a routine from what is known of the items now.
void mark_rolls(Routine& routine, const Items& items);

class Resolver {
 public:
  Resolver(Routine& routine, const SourceText& source, const Items& items, Diagnostics& diagnostics,
           Resolver* outer = nullptr);
  bool run(const Syntax& steps);

 private:
  // Where a block's value goes: a slot, or nowhere.
  using Sink = std::optional<Slot>;

  // The names that have a value at some point in the steps.
  struct Known {
    SlotSet surely;
    SlotSet if_loops_run;  // checked when it is read
  };

  Resolver& outermost() { return outer_ != nullptr ? outer_->outermost() : *this; }
  Span span_of(const Syntax& syntax) const { return source_.span(syntax.begin, syntax.end); }
  Span name_span(const Syntax& syntax) const;
  // Returns a stand-in, so that the rest can still be checked.
  Expr report(Code code, Span span, std::string message, Hint hint = {});
  Slot new_slot(const std::string& name);
  Slot slot_to_set(const std::string& name, const Span& span);
  void collect_assigned(const Syntax& syntax);

  Block block(const Syntax& syntax, Sink sink);
  void statements(const Syntax& syntax, Sink sink);
  void statement(const Syntax& syntax, Sink sink);
  void emit(Statement statement) { out_->push_back(std::move(statement)); }
  void store(Slot slot, Expr value, Span span);
  void branch(const Syntax& syntax, Sink sink);
  void assignment(const Syntax& syntax);
  void update(const Syntax& syntax);
  void loop(const Syntax& syntax);
  void given_or_tally(const Syntax& syntax);
  bool allowed_here(const Syntax& syntax, std::string_view word);

  Expr expression(const Syntax& syntax);
  Expr condition(const Syntax& syntax);
  Expr checked_condition(Expr expr);
  Expr isolated(const Syntax& syntax);
  Expr spilled(Expr expr);
  std::vector<Expr> operands(const std::vector<Syntax>& parts, size_t first = 0);
  Expr block_value(const Syntax& syntax);
  Expr branch_value(const Syntax& syntax);
  Expr logic(const Syntax& syntax);
  Expr operation(const Syntax& syntax);
  Expr record(const Syntax& syntax);
  Expr field(const Syntax& syntax);
  Expr name(const Syntax& syntax);
  std::optional<Expr> local(const Syntax& syntax);
  bool is_local(const std::string& name) const;
  const Item* refer(const Syntax& syntax);
  Expr unknown(const Syntax& syntax);

  Expr call(const Syntax& syntax);
  Expr call_item(const Syntax& syntax, const Item& item);
  Expr call_function(const Syntax& syntax, const Function& function);
  Expr plain_call(const Syntax& syntax, const Function& function);
  Expr report_summed_dice(const Expr& dice, std::string_view function);
  Expr shift(const Syntax& syntax);
  Expr count(const Syntax& syntax, const Function& tries);
  Expr repetition(const Syntax& syntax, Op op);
  void check_labels(const Syntax& syntax, const std::vector<std::string>& parameters);

  Routine& routine_;
  const SourceText& source_;
  const Items& items_;
  Diagnostics& diagnostics_;
  Resolver* outer_;
  std::vector<Expr> captured_;  // the outer names that became parameters

  std::map<std::string, Slot, std::less<>> slots_;
  std::set<std::string, std::less<>> assigned_;  // anywhere in the steps
  std::set<std::string, std::less<>> reported_;
  Known known_;
  SlotSet read_;  // since the innermost loop began
  Block* out_ = nullptr;
  bool returns_ = false;
  bool failed_ = false;
};

}  // namespace muster::lang
