// A recursive-descent parser. Statements are in parse_statements.cpp and expressions in
// parse_expressions.cpp.
#pragma once

#include <string>
#include <vector>

#include "lang/lexer.h"
#include "lang/syntax.h"

namespace muster::lang {

class Parser {
 public:
  explicit Parser(const SourceText& source) : source_(source), tokens_(tokenise(source)) {}
  Syntax steps();

 private:
  // Counts one level of brackets, blocks or signs for as long as it lives.
  class Level {
   public:
    explicit Level(Parser& parser);
    Level(const Level&) = delete;
    ~Level() { --parser_.nesting_; }

   private:
    Parser& parser_;
  };

  const Token& next() const { return tokens_[at_]; }
  const Token& previous() const { return tokens_[at_ == 0 ? 0 : at_ - 1]; }
  const Token& take() { return tokens_[next().kind == Token::Kind::end ? at_ : at_++]; }
  bool next_touches() const { return at_ > 0 && previous().end == next().begin; }
  bool skip(std::string_view spelling);
  void skip_new_lines();
  void close(const Token& opening, std::string_view closing);
  std::string take_name(std::string_view purpose);
  [[noreturn]] void fail(size_t begin, size_t end, std::string message, Hint hint = {}) const;
  [[noreturn]] void fail_expecting(std::string_view wanted, Hint hint = {}) const;
  std::string hint_for_next() const;

  // A node that runs from `begin` to the last token taken.
  Syntax node(Syntax::Form form, size_t begin, std::vector<Syntax> parts) const;
  Syntax operation(Op op, size_t begin, std::vector<Syntax> parts) const;
  Syntax literal(Value value, size_t begin) const;

  Syntax statements(size_t begin);
  void check_follows(const Syntax& earlier) const;
  Syntax statement();
  Syntax assignment(Syntax target);
  Syntax tally();
  Syntax block();
  Syntax branch();

  Syntax expression();
  Syntax logic(Op op);
  Syntax inversion();
  Syntax comparison();
  Syntax range();
  Syntax sum();
  Syntax product();
  Syntax signed_term();
  Syntax dice_term();
  Syntax dice(Syntax count);
  void dice_suffixes(DiceStyle& style, std::vector<Syntax>& parts);
  Syntax postfix();
  Syntax primary();
  Syntax number();
  Syntax bracketed();
  std::vector<Syntax> items(std::string_view closing);
  bool at_label() const;

  const SourceText& source_;
  std::vector<Token> tokens_;
  size_t at_ = 0;
  unsigned nesting_ = 0;
};

// A vector of nodes that are moved in, where a braced list would copy them.
template <typename... Nodes>
std::vector<Syntax> parts_of(Nodes... nodes) {
  std::vector<Syntax> parts;
  (parts.push_back(std::move(nodes)), ...);
  return parts;
}

}  // namespace muster::lang
