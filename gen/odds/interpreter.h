// Runs steps along one path. What happens at a roll or a call is left to the sampler or the solver.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "lang/items.h"
#include "lang/lookup.h"
#include "odds/budget.h"
#include "odds/call_stack.h"
#include "odds/memo.h"
#include "odds/semantics.h"

namespace muster::odds {

using Frame = std::span<lang::Value>;

class Interpreter {
 public:
  Interpreter(lang::Library library, Budget& budget)
      : calls_(budget), library_(std::move(library)), budget_(budget) {}
  Interpreter(const Interpreter&) = delete;
  virtual ~Interpreter() = default;

  const lang::Library& library() const { return library_; }
  Budget& budget() const { return budget_; }
  std::vector<bool> rows_reached(const lang::Item& table) const;
  void forget_rows_reached(const lang::Item& table);

 protected:
  // A place in a table. The column is 0 unless the table is two-way.
  struct Reading {
    size_t row = 0;
    size_t column = 0;
  };

  lang::Value evaluate(const lang::Expr& expr, Row frame) {
    return is_watched_ ? watch(expr, frame) : work_out(expr, frame);
  }
  lang::Value work_out(const lang::Expr& expr, Row frame);
  // Any expression whose operands are all evaluated first, and that is not a roll.
  lang::Value apply(const lang::Expr& expr, Row operands);
  // Returns whether the call has its result.
  bool execute(const lang::Block& block, Frame frame);
  bool execute(const lang::Statement& statement, Frame frame);

  const lang::Item& item_of(const lang::Expr& expr) const { return library_.items().all[expr.item]; }
  Reading locate(const lang::Expr& lookup, Row keys);
  // The cells that a reading takes: one, or one for each field.
  static std::span<const lang::Cell> cells_at(const lang::Table& table, Reading reading);
  lang::Value result_of(const lang::Expr& lookup, Row cell_values);

  virtual lang::Value roll(const lang::Expr& expr, Row frame) = 0;
  virtual lang::Value call(const lang::Routine& routine, Row arguments, const Span& place) = 0;
  virtual void tally(const std::string& name, const lang::Value& amount) = 0;
  // Reading a slot that is empty.
  [[noreturn]] virtual void refuse_unset(const lang::Expr& read);
  virtual void note_set(lang::Slot /*slot*/, const lang::Value& /*value*/) {}
  virtual void note_table(const lang::Expr& /*lookup*/, Row /*keys*/, Reading /*reading*/,
                          const lang::Value& /*result*/) {}
  virtual void note_modifiers(const lang::Expr& /*call*/, Row /*operands*/, const lang::Value& /*result*/) {}
  virtual void note_long_loop() {}
  // While `is_watched_`, every expression and statement is run through these.
  virtual lang::Value watch(const lang::Expr& expr, Row frame) { return work_out(expr, frame); }
  virtual bool watch(const lang::Statement& statement, Frame frame) { return execute(statement, frame); }

  CallStack calls_;
  bool is_watched_ = false;

 private:
  struct TableReader {
    explicit TableReader(const lang::Table& table);

    lang::KeyIndex rows, columns;
    std::vector<bool> reached;
    lang::Value field_positions;                    // a record
    Memo<std::pair<Reading, lang::Value>> results;  // of the first few keys, if no cell rolls
    size_t results_kept = 0;
  };

  TableReader& reader_of(const lang::Expr& lookup);
  // The value where it already lies, if it does, which spares counting a reference. Otherwise it goes in
  // `spare`.
  const lang::Value& borrowed(const lang::Expr& expr, Row frame, lang::Value& spare);
  const lang::Value& borrowed_part(const lang::Expr& expr, Row frame, lang::Value& spare);
  lang::Value applied_to_many(const lang::Expr& expr, Row frame);
  lang::Value binary(const lang::Expr& expr, Row frame);
  lang::Value read_table(const lang::Expr& lookup, Row keys);
  lang::Value modify(const lang::Expr& expr, Row operands);
  lang::Value shift(const lang::Expr& expr, Row operands);
  lang::Value updated(const lang::Statement& statement, size_t step, const lang::Value& whole, Row frame);
  bool repeat(const lang::Statement& statement, Frame frame);
  bool loop(const lang::Statement& statement, Frame frame);

  lang::Library library_;
  Budget& budget_;
  std::map<const lang::Table*, TableReader> readers_;
};

}  // namespace muster::odds
