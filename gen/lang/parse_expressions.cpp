#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "lang/names.h"
#include "lang/parser.h"

namespace muster::lang {
namespace {

std::optional<Op> comparison_of(const Token& token) {
  static constexpr auto signs = std::to_array<std::pair<std::string_view, Op>>({{"==", Op::equal},
                                                                                {"!=", Op::unequal},
                                                                                {"<", Op::less},
                                                                                {"<=", Op::at_most},
                                                                                {">", Op::greater},
                                                                                {">=", Op::at_least},
                                                                                {"in", Op::within}});
  for (const auto& [sign, op] : signs) {
    if (token.is(sign)) return op;
  }
  return std::nullopt;
}

bool is_bare_number(const Syntax& syntax) {
  return syntax.form == Syntax::Form::literal && syntax.value.is_number() && !syntax.bracketed;
}

// Whether a product's last term is a plain number, as in `1` or `x * 1`.
bool ends_in_number(const Syntax& term) {
  const bool chain = !term.bracketed && (term.op == Op::multiply || term.op == Op::negate);
  return chain ? ends_in_number(term.parts.back()) : is_bare_number(term);
}

}  // namespace

Syntax Parser::operation(Op op, size_t begin, std::vector<Syntax> parts) const {
  Syntax made = node(Syntax::Form::operation, begin, std::move(parts));
  made.op = op;
  return made;
}

Syntax Parser::literal(Value value, size_t begin) const {
  Syntax made = node(Syntax::Form::literal, begin, {});
  made.value = std::move(value);
  return made;
}

Syntax Parser::expression() { return logic(Op::either); }

Syntax Parser::logic(Op op) {
  const size_t begin = next().begin;
  const auto operand = [&] { return op == Op::either ? logic(Op::both) : inversion(); };
  Syntax left = operand();
  while (skip(op == Op::either ? "or" : "and")) {
    skip_new_lines();
    left = operation(op, begin, parts_of(std::move(left), operand()));
  }
  return left;
}

Syntax Parser::inversion() {
  if (!next().is("not")) return comparison();
  const Level level(*this);
  const size_t begin = take().begin;
  return operation(Op::invert, begin, parts_of(inversion()));
}

Syntax Parser::comparison() {
  const size_t begin = next().begin;
  Syntax left = range();
  const bool inverted = next().is("not") && tokens_[at_ + 1].is("in") && skip("not");
  const std::optional<Op> op = comparison_of(next());
  if (!op) return left;
  take();
  skip_new_lines();
  Syntax made = operation(*op, begin, parts_of(std::move(left), range()));
  if (comparison_of(next())) {
    fail(next().begin, next().end, "comparisons cannot be chained",
         "name the middle value, and join two comparisons: x = d6; 2 <= x and x <= 4");
  }
  return inverted ? operation(Op::invert, begin, parts_of(std::move(made))) : std::move(made);
}

Syntax Parser::range() {
  const size_t begin = next().begin;
  Syntax first = sum();
  if (!skip("..")) return first;
  std::vector<Syntax> parts = parts_of(std::move(first), sum());
  parts.push_back(skip("by") ? sum() : literal(Value::integer(1), begin));
  return operation(Op::range, begin, std::move(parts));
}

Syntax Parser::sum() {
  const size_t begin = next().begin;
  Syntax left = product();
  while (next().is("+") || next().is("-")) {
    const Op op = take().is("+") ? Op::add : Op::subtract;
    // "4+" at the end of a line is a roll of 4 or more, not a sum that carries on.
    if (op == Op::subtract || tokens_[at_ - 2].end != previous().begin) skip_new_lines();
    left = operation(op, begin, parts_of(std::move(left), product()));
  }
  return left;
}

Syntax Parser::product() {
  const size_t begin = next().begin;
  Syntax left = signed_term();
  while (next().is("*") || next().is("/")) {
    const Op op = take().is("*") ? Op::multiply : Op::divide;
    skip_new_lines();
    const bool counted_dice = next().kind == Token::Kind::number;
    Syntax right = signed_term();
    if (op == Op::divide && counted_dice && right.op == Op::dice && ends_in_number(left)) {
      fail(begin, right.end, "this reads as a fraction of a die, but would divide by the roll",
           "for half a die write ceil(d6 / 2) or d3; to divide by a roll, put it in brackets");
    }
    left = operation(op, begin, parts_of(std::move(left), std::move(right)));
  }
  return left;
}

Syntax Parser::signed_term() {
  if (!next().is("-") && !next().is("+")) return dice_term();
  const Level level(*this);
  const Token& sign = take();
  Syntax term = signed_term();
  return sign.is("-") ? operation(Op::negate, sign.begin, parts_of(std::move(term))) : std::move(term);
}

Syntax Parser::dice_term() {
  if (next().kind == Token::Kind::die) return dice(literal(Value::integer(1), next().begin));
  Syntax count = postfix();
  const bool rolled = next().kind == Token::Kind::die && (next_touches() || count.bracketed);
  return rolled ? dice(std::move(count)) : std::move(count);
}

Syntax Parser::dice(Syntax count) {
  const size_t begin = count.begin;
  if (is_bare_number(count) && !count.value.is_whole()) {
    fail(begin, count.end, "a number of dice must be whole", "to scale a roll, multiply it: 1.5 * d6");
  }
  const Token& die = take();
  const std::string_view digits = die.text.substr(1);
  DiceStyle style{.tens_and_units = digits == "66"};
  // As on a d10, noughts stand for the top face.
  const Rational faces = digits == "%" || digits == "00" ? Rational(100) : parse_rational(digits).value_or(0);
  std::vector<Syntax> parts =
      parts_of(std::move(count), digits.empty() ? bracketed() : literal(Value::number(faces), die.begin));
  dice_suffixes(style, parts);
  Syntax made = operation(Op::dice, begin, std::move(parts));
  made.dice = style;
  return made;
}

void Parser::dice_suffixes(DiceStyle& style, std::vector<Syntax>& parts) {
  while (next_touches()) {
    if (!style.explodes && skip("!")) {
      style.explodes = true;
      continue;
    }
    if (style.keep != DiceStyle::Keep::all || next().kind != Token::Kind::word || !is_keep_word(next().text))
      return;
    const Token& keep = take();
    style.keep = lower_case(keep.text)[1] == 'h' ? DiceStyle::Keep::highest : DiceStyle::Keep::lowest;
    const bool worked_out = keep.text.size() == 2 && next_touches() && next().is("(");
    parts.push_back(
        worked_out ? bracketed()
                   : literal(Value::number(parse_rational(keep.text.substr(2)).value_or(1)), keep.begin));
  }
}

Syntax Parser::postfix() {
  const size_t begin = next().begin;
  Syntax left = primary();
  while ((left.form != Syntax::Form::branch && left.form != Syntax::Form::block) || left.bracketed) {
    if (next().is("[")) {
      const Level level(*this);
      const Token& opening = take();
      Syntax position = expression();
      close(opening, "]");
      left = operation(Op::index, begin, parts_of(std::move(left), std::move(position)));
    } else if (skip(".")) {
      if (next().kind != Token::Kind::word && next().kind != Token::Kind::die)
        fail_expecting("a field's name");
      const std::string_view name = take().text;
      left = operation(Op::field, begin, parts_of(std::move(left)));
      left.name = name;
    } else {
      break;
    }
  }
  return left;
}

Syntax Parser::primary() {
  const size_t begin = next().begin;
  if (next().kind == Token::Kind::number) return number();
  if (next().kind == Token::Kind::text) return literal(Value::text(std::string(take().text)), begin);
  if (next().is("true") || next().is("false")) return literal(Value::boolean(take().is("true")), begin);
  if (next().is("if")) return branch();
  if (next().is("(")) return bracketed();
  if (next().is("[")) return operation(Op::list, begin, items("]"));
  if (next().is("{")) {
    if (tokens_[std::min(at_ + 2, tokens_.size() - 1)].is(","))
      fail_expecting("a value", "a list goes in square brackets; for custom faces, pick([1, 1, 2])");
    return block();
  }
  std::string name = take_name("a value");
  const bool is_call = next().is("(");
  Syntax made = is_call ? node(Syntax::Form::call, begin, items(")")) : node(Syntax::Form::name, begin, {});
  made.name = std::move(name);
  return made;
}

Syntax Parser::number() {
  const Token& token = take();
  return literal(Value::number(parse_rational(token.text).value_or(0)), token.begin);
}

bool Parser::at_label() const {
  return (next().kind == Token::Kind::word || next().kind == Token::Kind::die) && tokens_[at_ + 1].is(":");
}

// An expression in round brackets, or a record.
Syntax Parser::bracketed() {
  const size_t begin = next().begin;
  std::vector<Syntax> parts = items(")");
  const auto labelled = static_cast<size_t>(std::ranges::count(parts, Syntax::Form::labelled, &Syntax::form));
  if (labelled > 0 && labelled == parts.size()) return operation(Op::record, begin, std::move(parts));
  if (parts.size() != 1) {
    fail(begin, previous().end, "round brackets hold one value, or named fields",
         "write a list as [1, 2], or a record as (dead: 1, fled: 2)");
  }
  Syntax inside = std::move(parts[0]);
  inside.bracketed = true;
  return inside;
}

std::vector<Syntax> Parser::items(std::string_view closing) {
  const Level level(*this);
  const Token& opening = take();
  std::vector<Syntax> parts;
  while (!next().is(closing) && next().kind != Token::Kind::end) {
    if (closing == ")" && at_label()) {
      const Token& label = take();
      take();
      parts.push_back(node(Syntax::Form::labelled, label.begin, parts_of(expression())));
      parts.back().name = label.text;
    } else {
      parts.push_back(expression());
    }
    if (!skip(",")) break;
  }
  close(opening, closing);
  return parts;
}

}  // namespace muster::lang
