#include "view/comparisons.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/exact.h"
#include "base/strings.h"
#include "lang/items.h"

namespace muster::view {
namespace {

using lang::Expr;
using lang::Op;
using lang::Routine;
using lang::Statement;
using lang::Value;

Hint match_hint(const std::string& wanted, const std::vector<std::string>& texts) {
  constexpr size_t most_listed = 8;
  if (texts.empty()) return parse_rational(wanted) ? "write the number without quotes" : "it is never text";
  for (const std::string& text : texts) {
    if (lower_case(text) == lower_case(wanted))
      return {fmt::format("capitals matter: write \"{}\"", text), {wanted, text}};
  }
  if (texts.size() > most_listed) return did_you_mean(wanted, texts);
  return fmt::format("it can be \"{}\"", join(texts, "\", \""));
}

// Every text that could end up in an expression's value, whichever paths the steps take.
class TextOrigins {
 public:
  TextOrigins(const lang::Items& items, const Routine& home, const Expr& start, int64_t& allowance)
      : items_(items), home_(home), allowance_(allowance), waiting_{{&home, &start}} {
    while (!waiting_.empty() && is_known()) {
      const auto [routine, expr] = waiting_.back();
      waiting_.pop_back();
      follow(*routine, *expr);
    }
  }

  // A constant alone may be a switch for house rules to set, so it proves nothing.
  bool rules_out(const std::string& text) const {
    return is_known() && has_results_ && !texts_.contains(text);
  }
  std::vector<std::string> texts() const { return {texts_.begin(), texts_.end()}; }

 private:
  bool is_known() const { return !is_open_ && allowance_ > 0; }

  void follow(const Routine& routine, const Expr& expr) {
    --allowance_;
    const Value::Kind kind = expr.op == Op::add ? Value::Kind::none : lang::evident_kind(expr);
    if (kind == Value::Kind::number || kind == Value::Kind::boolean) return;
    has_results_ |= expr.op == Op::table || expr.op == Op::call || expr.op == Op::draw ||
                    expr.op == Op::deal || expr.op == Op::pick;
    is_open_ |= expr.op == Op::shift;
    if (expr.op == Op::constant) return add(expr.value);
    if (expr.op == Op::name) return follow_name(routine, expr.slot);
    if (expr.op == Op::table) return follow_table(items_.all[expr.item]);
    if (expr.op == Op::call) follow_name(*expr.callee, lang::result_slot);
    for (const Expr& operand : expr.operands) waiting_.emplace_back(&routine, &operand);
  }

  // A callee's inputs are followed from its call. Those of the steps being checked could be anything.
  void follow_name(const Routine& routine, lang::Slot slot) {
    if (!followed_.emplace(&routine, slot).second) return;
    is_open_ |= &routine == &home_ && std::ranges::count(routine.parameter_slots, slot) > 0;
    lang::for_each_statement(routine.body, [&](const Statement& statement) {
      --allowance_;
      const bool sets = statement.kind <= Statement::Kind::update || statement.kind == Statement::Kind::each;
      if (sets && statement.slot == slot) waiting_.emplace_back(&routine, &statement.value);
    });
  }

  void follow_table(const lang::Item& item) {
    for (const Routine* roll : item.routines()) follow_name(*roll, lang::result_slot);
    for (const lang::Row& row : item.table->rows) {
      for (const lang::Cell& cell : row.cells) add(cell.value);
    }
  }

  void add(const Value& value) {
    if (--allowance_ <= 0) return;
    if (value.is_text()) texts_.insert(value.as_text());
    if (!value.is_list() && !value.is_record()) return;
    for (const Value& item : value.items()) add(item);
  }

  const lang::Items& items_;
  const Routine& home_;
  int64_t& allowance_;
  std::vector<std::pair<const Routine*, const Expr*>> waiting_;
  std::set<std::pair<const Routine*, lang::Slot>> followed_;
  std::set<std::string> texts_;
  bool is_open_ = false;
  bool has_results_ = false;
};

// The texts of "hit" or ["hit", "kill"], but not those of a constant's name.
std::vector<std::string> written_texts(const Expr& expr) {
  std::vector<std::string> texts;
  if (expr.op != Op::constant || !expr.span || is_letter(expr.span.file->text[expr.span.begin])) return texts;
  for (const Value& value : expr.value.is_list() ? expr.value.items() : std::span(&expr.value, 1)) {
    if (value.is_text()) texts.push_back(value.as_text());
  }
  return texts;
}

// Narrows a list to one of its texts, with its quotes.
Span place_of(const std::string& text, const Span& written) {
  const std::string_view source =
      std::string_view(written.file->text).substr(written.begin, written.end - written.begin);
  const size_t at = source.find('"' + text + '"');
  return at == std::string_view::npos
             ? written
             : Span{written.file, written.begin + at, written.begin + at + text.size() + 2};
}

// Other dice rollers read 20d6>=4 as a count of successes. With a few dice it may well be meant as a sum.
void note_summed_dice(const Expr& comparison, Diagnostics& diagnostics) {
  constexpr int64_t fewest_doubtful = 4;
  const Expr& dice = comparison.operands[0];
  const Expr& target = comparison.operands[1];
  if (dice.op != Op::dice || dice.operands.size() > 2 || dice.dice.tens_and_units) return;
  for (const Expr* number : {&target, dice.operands.data(), &dice.operands[1]}) {
    if (number->op != Op::constant || !number->value.is_small() || number->value.small() < 1) return;
  }
  const int64_t count = dice.operands[0].value.small();
  const int64_t faces = dice.operands[1].value.small();
  const int64_t face = target.value.small();
  const bool is_floor = comparison.op == Op::at_least || comparison.op == Op::greater;
  if (face > faces || (face >= count && !(is_floor && count >= fewest_doubtful))) return;
  constexpr auto signs = std::to_array<std::string_view>({"==", "!=", "<", "<=", ">", ">="});
  diagnostics.add(
      Code::summed_dice, comparison.span,
      fmt::format("this adds the {} dice up, and compares their total with {}", count, face),
      fmt::format("to count the dice that succeed, write count({}, d{} {} {})", count, faces,
                  signs.at(static_cast<size_t>(comparison.op) - static_cast<size_t>(Op::equal)), face));
}

struct ComparisonFinder {
  const lang::Items& items;
  int64_t& allowance;
  Diagnostics& diagnostics;

  void search(const Routine& routine) const {
    lang::for_each_statement(routine.body,
                             [&](const Statement& statement) { search(routine, statement.value); });
    for (const auto& inner : routine.inner) search(*inner);
  }

  void search(const Routine& routine, const Expr& expr) const {
    for (const Expr& operand : expr.operands) search(routine, operand);
    if (lang::is_comparison(expr.op)) note_summed_dice(expr, diagnostics);
    if (expr.op != Op::equal && expr.op != Op::unequal && expr.op != Op::within) return;
    judge(routine, expr.operands[0], expr.operands[1]);
    judge(routine, expr.operands[1], expr.operands[0]);
  }

  void judge(const Routine& routine, const Expr& written, const Expr& other) const {
    const std::vector<std::string> texts = written_texts(written);
    if (texts.empty() || allowance <= 0) return;
    const TextOrigins origins(items, routine, other, allowance);
    const auto stray = std::ranges::find_if(texts, [&](const auto& text) { return origins.rules_out(text); });
    if (stray == texts.end()) return;
    diagnostics.add(
        Code::no_match, place_of(*stray, written.span),
        fmt::format("what this is compared with is never {}", lang::brief_text(Value::text(*stray))),
        match_hint(*stray, origins.texts()));
  }
};

}  // namespace

void ComparisonChecker::check(const lang::Program& program, const lang::Library& library,
                              Diagnostics& diagnostics) {
  ComparisonFinder{library.items(), allowance_, diagnostics}.search(*program.routine());
}

}  // namespace muster::view
