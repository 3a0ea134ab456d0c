#include <fmt/format.h>

#include <algorithm>

#include "lang/limits.h"
#include "lang/resolver.h"

namespace muster::lang {
namespace {

bool mark_expression(Expr& expr, const Items& items) {
  expr.rolls = is_roll(expr.op) || (expr.op == Op::call && expr.callee->rolls) ||
               (expr.op == Op::table && items.all[expr.item].rolls);
  for (Expr& operand : expr.operands) expr.rolls |= mark_expression(operand, items);
  return expr.rolls;
}

// Sets `weighs` if the block has a tally or a `given`, and returns whether it rolls.
bool mark_block(Block& block, const Items& items, bool& weighs) {
  bool rolls = false;
  for (Statement& statement : block) {
    weighs |= statement.kind == Statement::Kind::tally || statement.kind == Statement::Kind::given;
    statement.rolls = mark_expression(statement.value, items);
    statement.rolls |= mark_block(statement.body, items, weighs);
    statement.rolls |= mark_block(statement.otherwise, items, weighs);
    rolls |= statement.rolls;
  }
  return rolls;
}

bool adds_to_itself(const Syntax& assignment) {
  const Syntax& value = assignment.parts[1];
  return assignment.op == Op::constant && value.form == Syntax::Form::operation &&
         (value.op == Op::add || value.op == Op::subtract) && value.parts[0].form == Syntax::Form::name &&
         value.parts[0].name == assignment.parts[0].name;
}

}  // namespace

void mark_rolls(Routine& routine, const Items& items) {
  for (const auto& inner : routine.inner) mark_rolls(*inner, items);
  bool weighs = false;
  const bool rolls = mark_block(routine.body, items, weighs);
  routine.rolls = routine.rolls || rolls || weighs;
}

bool resolve(Routine& routine, const SourceText& source, const Items& items, Diagnostics& diagnostics) {
  routine.span = source.trimmed().span();
  bool sound = false;
  diagnostics.attempt(
      [&] { sound = Resolver(routine, source, items, diagnostics).run(parse_steps(source)); });
  return sound;
}

Resolver::Resolver(Routine& routine, const SourceText& source, const Items& items, Diagnostics& diagnostics,
                   Resolver* outer)
    : routine_(routine), source_(source), items_(items), diagnostics_(diagnostics), outer_(outer) {
  routine_.slot_names.resize(first_name_slot);
  for (const std::string& parameter : routine_.parameters) {
    routine_.parameter_slots.push_back(new_slot(parameter));
    known_.surely.set(routine_.parameter_slots.back());
  }
}

bool Resolver::run(const Syntax& steps) {
  routine_.height = steps.height;
  collect_assigned(steps);
  if (steps.form != Syntax::Form::block) {
    out_ = &routine_.body;
    statement(steps, result_slot);
    return !failed_;
  }
  routine_.body = block(steps, result_slot);
  if (steps.parts.empty()) return !failed_;
  const Syntax& last = steps.parts.back();
  if (last.is_statement() && !returns_) {
    report(Code::type, span_of(last), "these steps end without giving a result",
           last.form == Syntax::Form::assign && !last.parts[0].name.empty()
               ? fmt::format("add a last line that says what the result is, such as: {}", last.parts[0].name)
               : "add a last line that says what the result is");
  }
  return !failed_;
}

Expr Resolver::report(Code code, Span span, std::string message, Hint hint) {
  outermost().failed_ = true;
  diagnostics_.add(code, span, std::move(message), std::move(hint));
  return {.op = Op::no_value, .span = std::move(span)};
}

Slot Resolver::new_slot(const std::string& name) {
  if (routine_.slot_names.size() >= most_names + first_name_slot) {
    throw Error(Code::limit, routine_.span,
                fmt::format("these steps use more than the limit of {} names", most_names),
                "split them into several procedures");
  }
  const auto slot = static_cast<Slot>(routine_.slot_names.size());
  routine_.slot_names.push_back(name);
  if (!name.empty()) slots_[name] = slot;
  return slot;
}

Slot Resolver::slot_to_set(const std::string& name, const Span& span) {
  if (outer_ != nullptr && outer_->is_local(name)) {
    report(Code::type, span,
           fmt::format("'{}' cannot be changed inside something that is rolled many times", name),
           "use a `repeat` or `for` loop, or a new name");
  }
  const auto found = slots_.find(name);
  return found != slots_.end() ? found->second : new_slot(name);
}

void Resolver::collect_assigned(const Syntax& syntax) {
  if (!syntax.has_statements) return;
  if (syntax.form == Syntax::Form::each) assigned_.insert(syntax.name);
  if (syntax.form == Syntax::Form::assign) {
    const Syntax* root = syntax.parts.data();
    while (root->form != Syntax::Form::name) root = root->parts.data();
    assigned_.insert(root->name);
  }
  for (const Syntax& part : syntax.parts) collect_assigned(part);
}

Block Resolver::block(const Syntax& syntax, Sink sink) {
  Block made;
  Block* const enclosing = std::exchange(out_, &made);
  statements(syntax, sink);
  out_ = enclosing;
  return made;
}

void Resolver::statements(const Syntax& syntax, Sink sink) {
  for (const Syntax& part : syntax.parts)
    statement(part, &part == &syntax.parts.back() ? sink : std::nullopt);
  if (sink && syntax.parts.empty())
    store(*sink, {.op = Op::no_value, .span = span_of(syntax)}, span_of(syntax));
}

void Resolver::store(Slot slot, Expr value, Span span) {
  const bool ends_path = slot == result_slot || value.op == Op::no_value;
  emit({.kind = Statement::Kind::assign, .slot = slot, .value = std::move(value), .span = std::move(span)});
  known_.surely.set(slot);
  // No name can be unset on a path that has ended.
  if (ends_path && !failed_) known_.surely.set();
}

void Resolver::statement(const Syntax& syntax, Sink sink) {
  switch (syntax.form) {
    case Syntax::Form::assign: assignment(syntax); break;
    case Syntax::Form::repeat:
    case Syntax::Form::each:
    case Syntax::Form::loop: loop(syntax); break;
    case Syntax::Form::given:
    case Syntax::Form::tally: given_or_tally(syntax); break;
    case Syntax::Form::block: return statements(syntax, sink);
    case Syntax::Form::give_back:
      returns_ = true;
      if (allowed_here(syntax, "return")) statement(syntax.parts[0], result_slot);
      return;
    default:
      if (syntax.form == Syntax::Form::branch && (syntax.has_statements || !sink))
        return branch(syntax, sink);
      return store(sink.value_or(scratch_slot), expression(syntax), span_of(syntax));
  }
  if (sink) store(*sink, {.op = Op::no_value, .span = span_of(syntax)}, span_of(syntax));
}

bool Resolver::allowed_here(const Syntax& syntax, std::string_view word) {
  if (outer_ == nullptr) return true;
  report(Code::syntax, span_of(syntax),
         fmt::format("'{}' cannot be used inside something that is rolled many times", word),
         "move these steps into a procedure of their own, and call it here");
  return false;
}

void Resolver::branch(const Syntax& syntax, Sink sink) {
  Statement made{
      .kind = Statement::Kind::branch, .value = condition(syntax.parts[0]), .span = span_of(syntax)};
  const Known before = known_;
  made.body = block(syntax.parts[1], sink);
  const Known after_body = std::exchange(known_, before);
  const Syntax no_else{.form = Syntax::Form::block, .begin = syntax.begin, .end = syntax.end};
  made.otherwise = block(syntax.parts.size() > 2 ? syntax.parts[2] : no_else, sink);
  known_.if_loops_run = (known_.if_loops_run | known_.surely) & (after_body.if_loops_run | after_body.surely);
  known_.surely &= after_body.surely;
  emit(std::move(made));
}

void Resolver::assignment(const Syntax& syntax) {
  const Syntax& target = syntax.parts[0];
  if (target.form != Syntax::Form::name) return update(syntax);
  const bool written_out = adds_to_itself(syntax);
  if (syntax.op == Op::constant && !written_out) {
    Expr value = expression(syntax.parts[1]);
    return store(slot_to_set(target.name, span_of(target)), std::move(value), span_of(syntax));
  }
  const Op op = written_out ? syntax.parts[1].op : syntax.op;
  const Syntax& amount = written_out ? syntax.parts[1].parts[1] : syntax.parts[1];
  const SlotSet read_before = read_;
  Expr earlier = name(written_out ? syntax.parts[1].parts[0] : target);
  const Slot slot = slot_to_set(target.name, span_of(target));
  if (known_.surely[slot] && !amount.has_statements) {
    read_ = read_before;
    return emit({.kind = Statement::Kind::accumulate,
                 .op = op,
                 .slot = slot,
                 .value = expression(amount),
                 .span = span_of(syntax)});
  }
  Expr sum{.op = op, .span = span_of(syntax)};
  sum.operands.push_back(amount.has_statements ? spilled(std::move(earlier)) : std::move(earlier));
  sum.operands.push_back(expression(amount));
  store(slot, std::move(sum), span_of(syntax));
}

// Sets an item or a field.
void Resolver::update(const Syntax& syntax) {
  std::vector<const Syntax*> steps;
  const Syntax* root = syntax.parts.data();
  for (; root->form != Syntax::Form::name; root = root->parts.data()) steps.insert(steps.begin(), root);
  name(*root);
  Statement made{.kind = Statement::Kind::update,
                 .op = syntax.op,
                 .slot = slot_to_set(root->name, span_of(*root)),
                 .span = span_of(syntax)};
  for (const Syntax* step : steps) {
    Expr key = step->op == Op::field ? Expr{.value = Value::text(step->name), .span = span_of(*step)}
                                     : expression(step->parts[1]);
    const bool settled = key.op == Op::constant || (key.op == Op::name && !syntax.parts[1].has_statements);
    made.path.push_back(settled ? std::move(key) : spilled(std::move(key)));
  }
  made.value = expression(syntax.parts[1]);
  emit(std::move(made));
}

void Resolver::loop(const Syntax& syntax) {
  const SlotSet read_before = std::exchange(read_, {});
  Statement made{.span = source_.span(syntax.begin, syntax.parts[0].end)};
  if (syntax.form == Syntax::Form::loop) {
    made.kind = Statement::Kind::loop;
    made.value = checked_condition(isolated(syntax.parts[0]));
  } else {
    made.kind = syntax.form == Syntax::Form::repeat ? Statement::Kind::repeat : Statement::Kind::each;
    made.value = expression(syntax.parts[0]);
  }
  const Known before = known_;
  if (syntax.form == Syntax::Form::each) {
    made.slot = slot_to_set(syntax.name, made.span);
    known_.surely.set(made.slot);
  }
  made.body = block(syntax.parts[1], std::nullopt);
  known_ = {before.surely, before.if_loops_run | known_.if_loops_run | known_.surely};
  for (Slot slot = 0; slot < routine_.slot_names.size(); ++slot) {
    if (read_[slot] && made.kind == Statement::Kind::loop) made.reads.push_back(slot);
  }
  read_ |= read_before;
  emit(std::move(made));
}

void Resolver::given_or_tally(const Syntax& syntax) {
  Routine& whole = outermost().routine_;
  if (syntax.form == Syntax::Form::given) {
    if (!allowed_here(syntax, "given")) return;
    whole.has_given = true;
    return emit(
        {.kind = Statement::Kind::given, .value = condition(syntax.parts[0]), .span = span_of(syntax)});
  }
  if (std::ranges::find(whole.tallies, syntax.name) == whole.tallies.end()) {
    if (whole.tallies.size() == most_names) {
      throw Error(Code::limit, span_of(syntax),
                  fmt::format("these steps keep more than the limit of {} tallies", most_names));
    }
    whole.tallies.push_back(syntax.name);
  }
  emit({.kind = Statement::Kind::tally,
        .value = expression(syntax.parts[0]),
        .name = syntax.name,
        .span = span_of(syntax)});
}

}  // namespace muster::lang
