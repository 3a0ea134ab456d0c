#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "lang/limits.h"
#include "lang/names.h"
#include "lang/parser.h"

namespace muster::lang {

Parser::Level::Level(Parser& parser) : parser_(parser) {
  if (++parser.nesting_ <= most_nesting) return;
  throw Error(Code::limit, parser.source_.span(parser.next().begin, parser.next().end),
              fmt::format("this is nested deeper than the limit of {} levels", most_nesting),
              "give some of the inner parts names of their own");
}

bool Parser::skip(std::string_view spelling) {
  if (!next().is(spelling)) return false;
  take();
  return true;
}

void Parser::skip_new_lines() {
  while (next().is("\n")) take();
}

void Parser::fail(size_t begin, size_t end, std::string message, Hint hint) const {
  throw Error(Code::syntax, source_.span(begin, end), std::move(message), std::move(hint));
}

// Advice for the slips that people bring from rulebooks and from other notations.
std::string Parser::hint_for_next() const {
  const Token& before = previous();
  const bool ends_value = next().kind == Token::Kind::end || next().kind == Token::Kind::line_end ||
                          (next().kind == Token::Kind::symbol && !next().is("("));
  if (before.is("+") && ends_value) return "for a roll of 4+, write d6 >= 4";
  if (next().is("=")) return "to compare two things, write ==";
  if (next().is("!")) return "write 'not' before a condition, or put ! right after dice to make them explode";
  if (next().is("elif") || next().is("elseif")) return "write 'else if'";
  if (next().is("then") || next().is("do") || next().is("times") || next().is(":")) {
    return "steps that belong to a condition or a loop go in braces: if x > 3 { … }";
  }
  const bool is_unit =
      next().is("inches") || next().is("cm") || next().is("mm") || (before.is("in") && ends_value);
  if (is_unit) return "write a distance as a plain number, in the kit's units";
  if (next().is("to")) return "write a range with two dots, as in 1..6";
  if (next().is("x")) return "to multiply, write * or ×";
  if (before.kind == Token::Kind::number && before.text.ends_with('%'))
    return "for a remainder write mod(a, b)";
  if (next().kind == Token::Kind::die) return "write a count against its dice, as in 3d6 or (n)d6";
  if (next().is(",") && before.kind == Token::Kind::number) return "a decimal has a point, as in 1.5";
  if (before.is("output")) return "leave out 'output': the last expression is the result";
  if (before.kind == Token::Kind::number && next_touches() && next().kind == Token::Kind::word) {
    return next().text[0] == 'd' ? "dice look like 3d6, 4d6kh3, 2d20kl1, 3d6! or (n)d(faces)"
                                 : fmt::format("to multiply, write {} * {}", before.text, next().text);
  }
  return {};
}

void Parser::fail_expecting(std::string_view wanted, Hint hint) const {
  const std::string found = next().kind == Token::Kind::end ? "the steps end"
                            : next().is("\n")               ? "the line ends"
                            : next().kind == Token::Kind::text
                                ? "found text in quotes"
                                : fmt::format("found '{}'", next().text.substr(0, 40));
  std::string advice = hint_for_next();
  fail(next().begin, next().end, fmt::format("expected {}, but {}", wanted, found),
       advice.empty() ? std::move(hint) : std::move(advice));
}

void Parser::close(const Token& opening, std::string_view closing) {
  if (skip(closing)) return;
  if (next().kind != Token::Kind::end) fail_expecting(fmt::format("'{}'", closing));
  fail(opening.begin, opening.end, fmt::format("this '{}' is never closed", opening.text),
       fmt::format("add a '{}'", closing));
}

std::string Parser::take_name(std::string_view purpose) {
  if (next().kind != Token::Kind::word || is_keyword(next().text)) fail_expecting(purpose);
  return std::string(take().text);
}

Syntax Parser::node(Syntax::Form form, size_t begin, std::vector<Syntax> parts) const {
  Syntax made{
      .form = form, .begin = begin, .end = std::max(begin, previous().end), .parts = std::move(parts)};
  made.has_statements = made.is_statement() || (form == Syntax::Form::block && made.parts.size() != 1);
  for (const Syntax& part : made.parts) {
    made.height = std::max(made.height, part.height + 1);
    made.has_statements = made.has_statements || part.has_statements;
  }
  if (made.height <= most_height) return made;
  throw Error(Code::limit, source_.span(previous().begin, previous().end),
              fmt::format("this chain is longer than the limit of {} links", most_height),
              "use a list with sum(), or a table");
}

Syntax Parser::steps() {
  Syntax all = statements(0);
  if (next().kind != Token::Kind::end) fail(next().begin, next().end, "this '}' closes nothing");
  if (all.parts.empty()) fail(0, source_.text().size(), "there are no steps here", "write some, such as 2d6");
  return all;
}

Syntax Parser::statements(size_t begin) {
  std::vector<Syntax> parts;
  while (true) {
    while (next().kind == Token::Kind::line_end) take();
    if (next().kind == Token::Kind::end || next().is("}")) break;
    if (!parts.empty()) check_follows(parts.back());
    parts.push_back(statement());
    const bool ended =
        next().kind == Token::Kind::line_end || next().kind == Token::Kind::end || next().is("}");
    if (!ended && !previous().is("}")) {
      fail_expecting("the end of the step", "put each step on a line of its own, or a ; between them");
    }
  }
  return node(Syntax::Form::block, begin, std::move(parts));
}

// Refuses a pair of steps that reads as something else.
void Parser::check_follows(const Syntax& earlier) const {
  if (earlier.form == Syntax::Form::operation && earlier.op == Op::equal) {
    fail(earlier.begin, earlier.end, "this comparison is made and then not used",
         "to give a name a value, write a single =");
  }
  const bool spaced_sign = (next().is("+") || next().is("-")) && tokens_[at_ + 1].begin > next().end;
  if (spaced_sign && previous().is("\n") && source_.text()[earlier.end - 1] != '}') {
    fail(next().begin, next().end,
         fmt::format("this '{}' does not carry on from the line above", next().text),
         "end the line above with the sign, or put brackets round the whole sum");
  }
}

Syntax Parser::statement() {
  const size_t begin = next().begin;
  if (next().kind != Token::Kind::word && next().kind != Token::Kind::die) return assignment(expression());
  if (tokens_[at_ + 1].is("=")) {
    if (const auto problem = id_problem(next().text)) {
      fail(begin, next().end, fmt::format("the name '{}' {}", next().text, *problem), "choose another name");
    }
  }
  if (next().is("else"))
    fail(begin, next().end, "this 'else' has no 'if' before it", "leave out any ; before it");
  if (skip("return")) return node(Syntax::Form::give_back, begin, parts_of(expression()));
  if (skip("given")) return node(Syntax::Form::given, begin, parts_of(expression()));
  if (next().is("tally")) return tally();
  if (next().is("repeat") || next().is("while")) {
    const Syntax::Form form = take().is("repeat") ? Syntax::Form::repeat : Syntax::Form::loop;
    Syntax head = expression();
    return node(form, begin, parts_of(std::move(head), block()));
  }
  if (skip("for")) {
    std::string name = take_name("a name, as in 'for x in 1..6'");
    if (!skip("in")) fail_expecting("'in'");
    Syntax list = expression();
    Syntax made = node(Syntax::Form::each, begin, parts_of(std::move(list), block()));
    made.name = std::move(name);
    return made;
  }
  return assignment(expression());
}

Syntax Parser::assignment(Syntax target) {
  if (!next().is("=") && !next().is("+=") && !next().is("-=")) return target;
  const Syntax* root = &target;
  while (root->op == Op::index || root->op == Op::field) root = root->parts.data();
  if (root->form != Syntax::Form::name) {
    fail(next().begin, next().end, "only a name, or an item or field of one, can be given a value",
         "to compare two things, write ==");
  }
  const Op op = next().is("=") ? Op::constant : next().is("+=") ? Op::add : Op::subtract;
  take();
  skip_new_lines();
  const size_t begin = target.begin;
  Syntax made = node(Syntax::Form::assign, begin, parts_of(std::move(target), expression()));
  made.op = op;
  return made;
}

Syntax Parser::tally() {
  const size_t begin = take().begin;
  std::string name = take_name("the tally's name, as in 'tally rounds'");
  if (next().is("=") || next().is("-=")) {
    fail(next().begin, next().end, "a tally can only be added to", fmt::format("write: tally {} += 1", name));
  }
  Syntax amount = skip("+=") ? expression() : literal(Value::integer(1), begin);
  Syntax made = node(Syntax::Form::tally, begin, parts_of(std::move(amount)));
  made.name = std::move(name);
  return made;
}

Syntax Parser::block() {
  skip_new_lines();
  if (!next().is("{")) fail_expecting("'{'", "steps that belong to a condition or a loop go in braces");
  const Level level(*this);
  const Token& opening = take();
  Syntax inside = statements(opening.begin);
  close(opening, "}");
  inside.end = previous().end;
  return inside;
}

// A ladder of `else if` is read in a loop and then nested, so that it does not count as deep.
Syntax Parser::branch() {
  std::vector<std::pair<size_t, std::vector<Syntax>>> rungs;
  while (true) {
    const size_t begin = take().begin;
    Syntax condition = (Level(*this), expression());
    rungs.emplace_back(begin, parts_of(std::move(condition), block()));
    const size_t after_block = at_;
    skip_new_lines();
    if (!skip("else")) {
      at_ = after_block;
      break;
    }
    skip_new_lines();
    if (next().is("if")) continue;
    rungs.back().second.push_back(block());
    break;
  }
  while (true) {
    Syntax made = node(Syntax::Form::branch, rungs.back().first, std::move(rungs.back().second));
    rungs.pop_back();
    if (rungs.empty()) return made;
    const size_t begin = made.begin;
    rungs.back().second.push_back(node(Syntax::Form::block, begin, parts_of(std::move(made))));
  }
}

Syntax parse_steps(const SourceText& source) { return Parser(source).steps(); }

}  // namespace muster::lang
