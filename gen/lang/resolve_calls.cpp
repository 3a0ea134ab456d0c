#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "lang/functions.h"
#include "lang/lookup.h"
#include "lang/resolver.h"

namespace muster::lang {
namespace {

std::string wrong_count(const Syntax& call, size_t wanted) {
  return fmt::format("'{}' takes {}, but is given {}", call.name, counted(wanted, "input"),
                     call.parts.size());
}

std::vector<std::string> parameters_of(const Item& item) {
  if (item.kind == Item::Kind::procedure) return item.steps->parameters;
  if (item.kind == Item::Kind::modifiers) return {"number", "modifiers"};
  return item.table->is_two_way() ? std::vector<std::string>{"row", "column"}
                                  : std::vector<std::string>{"row"};
}

// A spreadsheet of results and notes reads as a two-way table, unless the kit names its fields.
std::string way_to_read_one_column(const Item& item) {
  if (item.kind != Item::Kind::table || !item.table->is_two_way() || !item.table->columns.front().is_text())
    return {};
  return fmt::format(R"(, as in {}(…, "{}"), or list its columns as `fields` to read a whole row)", item.id,
                     item.table->columns.front().text);
}

bool may_roll(const Syntax& syntax) {
  return syntax.has_statements || syntax.form == Syntax::Form::call || syntax.op == Op::dice ||
         std::ranges::any_of(syntax.parts, may_roll);
}

}  // namespace

Expr Resolver::call(const Syntax& syntax) {
  if (const Item* item = refer(syntax)) return call_item(syntax, *item);
  std::vector<std::string> examples;
  size_t wanted = 0;
  for (const Function& function : functions()) {
    if (function.name != syntax.name) continue;
    if (function.takes(syntax.parts.size())) return call_function(syntax, function);
    if (examples.empty()) wanted = function.parameters.size();
    examples.emplace_back(function.example);
  }
  operands(syntax.parts);
  if (!examples.empty()) {
    return report(Code::type, span_of(syntax), wrong_count(syntax, wanted),
                  "write it like this: " + join(examples, " or "));
  }
  if (!is_local(syntax.name)) return unknown(syntax);
  return report(Code::type, name_span(syntax),
                fmt::format("'{}' is a value, so it cannot be called", syntax.name),
                fmt::format("to multiply write {0} * (…), and for an item of a list {0}[…]", syntax.name));
}

void Resolver::check_labels(const Syntax& syntax, const std::vector<std::string>& parameters) {
  for (size_t i = 0; i < syntax.parts.size(); ++i) {
    const Syntax& part = syntax.parts[i];
    if (part.form != Syntax::Form::labelled || (i < parameters.size() && part.name == parameters[i]))
      continue;
    report(Code::unknown_name, name_span(part),
           fmt::format("input {} of '{}' is not called '{}'", i + 1, syntax.name, part.name),
           parameters.empty() ? "leave out the label; a record needs brackets of its own"
                              : fmt::format("its inputs are, in order: {}", join(parameters, ", ")));
  }
}

Expr Resolver::call_item(const Syntax& syntax, const Item& item) {
  Expr made{.item = static_cast<size_t>(&item - items_.all.data()),
            .operands = operands(syntax.parts),
            .span = span_of(syntax)};
  if (item.kind == Item::Kind::broken) return {.op = Op::no_value, .span = made.span};
  if (item.kind == Item::Kind::constant || item.kind == Item::Kind::deck) {
    const bool hides = std::ranges::find(functions(), item.id, &Function::name) != functions().end();
    return report(Code::type, name_span(syntax),
                  fmt::format("'{}' is a value, so it cannot be called", item.id),
                  hides ? "the kit's item hides the function of this name: rename the item"
                  : item.kind == Item::Kind::deck ? fmt::format("write draw({}, 1)", item.id)
                                                  : "leave out the brackets");
  }
  const std::vector<std::string> parameters = parameters_of(item);
  if (parameters.size() != syntax.parts.size()) {
    return report(
        Code::type, made.span, wrong_count(syntax, parameters.size()),
        fmt::format("write {}({}){}", item.id, join(parameters, ", "), way_to_read_one_column(item)));
  }
  check_labels(syntax, parameters);
  made.op = item.kind == Item::Kind::procedure ? Op::call
            : item.kind == Item::Kind::table   ? Op::table
                                               : Op::modifiers;
  made.callee = item.steps.get();
  if (made.op == Op::modifiers && made.operands[1].op == Op::constant) {
    const Expr& ids = made.operands[1];
    outermost().failed_ |=
        !diagnostics_.attempt([&] { chosen_modifiers(*item.modifiers, ids.value, ids.span); });
  }
  return made;
}

Expr Resolver::call_function(const Syntax& syntax, const Function& function) {
  check_labels(syntax, {});
  if (function.op == Op::count) return count(syntax, function);
  Expr made = function.op == Op::shift     ? shift(syntax)
              : is_repetition(function.op) ? repetition(syntax, function.op)
                                           : plain_call(syntax, function);
  // A faulty call is replaced by a stand-in.
  if (made.op == function.op) made.function = &function;
  return made;
}

Expr Resolver::plain_call(const Syntax& syntax, const Function& function) {
  Expr made{.op = function.op, .operands = operands(syntax.parts), .span = span_of(syntax)};
  if (made.op == Op::draw || made.op == Op::deal) {
    made.value = Value::text(syntax.parts[0].form == Syntax::Form::name ? syntax.parts[0].name : "");
  }
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    if (function.parameters[i].wants_list && made.operands[i].op == Op::dice)
      return report_summed_dice(made.operands[i], syntax.name);
  }
  return made;
}

Expr Resolver::report_summed_dice(const Expr& dice, std::string_view function) {
  return report(Code::type, dice.span,
                fmt::format("'{}' needs a list, but dice written like this are already added up", function),
                "for the separate dice write pool(3, d6)");
}

Expr Resolver::shift(const Syntax& syntax) {
  const Syntax& first = syntax.parts[0];
  const Item* item = first.form == Syntax::Form::name ? refer(first) : nullptr;
  Expr made{.op = Op::shift, .operands = operands(syntax.parts, 1), .span = span_of(syntax)};
  if (item == nullptr && first.form == Syntax::Form::name && !is_local(first.name)) return unknown(first);
  if (item != nullptr && item->kind == Item::Kind::broken) return {.op = Op::no_value, .span = made.span};
  if (item == nullptr || item->kind != Item::Kind::table) {
    return report(Code::type, span_of(first), "the first input of 'shift' must be the name of a table");
  }
  made.item = item - items_.all.data();
  return made;
}

// count(n, C) or count(LIST, value). Where the steps do not show which, either form copes with the other.
Expr Resolver::count(const Syntax& syntax, const Function& tries) {
  Expr made = repetition(syntax, Op::count);
  const Value::Kind first = evident_kind(made.operands[0]);
  const bool is_value = !may_roll(syntax.parts[1]) && evident_kind(made.operands[1]) != Value::Kind::boolean;
  made.function = &tries;
  if (first == Value::Kind::list || (first == Value::Kind::none && is_value)) {
    made.op = Op::matches;
    made.function = &*std::ranges::find(functions(), Op::matches, &Function::op);
  } else if (first != Value::Kind::none) {
    const bool wants_face = made.operands[0].op == Op::dice && made.operands[1].op == Op::constant &&
                            !made.operands[1].value.is_boolean();
    if (wants_face) return report_summed_dice(made.operands[0], syntax.name);
    made.operands[1] = checked_condition(std::move(made.operands[1]));
  }
  return made;
}

Expr Resolver::repetition(const Syntax& syntax, Op op) {
  Expr made{.op = op, .span = span_of(syntax)};
  made.operands.push_back(op == Op::explode ? isolated(syntax.parts[0]) : expression(syntax.parts[0]));
  made.operands.push_back(op == Op::explode ? expression(syntax.parts[1]) : isolated(syntax.parts[1]));
  return made;
}

}  // namespace muster::lang
