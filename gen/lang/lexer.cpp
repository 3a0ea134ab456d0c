#include "lang/lexer.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/diagnostic.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "lang/limits.h"
#include "lang/names.h"

namespace muster::lang {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr auto long_symbols = std::to_array<Spelling>({{"==", "=="},
                                                       {"!=", "!="},
                                                       {"<=", "<="},
                                                       {">=", ">="},
                                                       {"+=", "+="},
                                                       {"-=", "-="},
                                                       {"..", ".."},
                                                       {"−=", "-="},
                                                       {"×", "*"},
                                                       {"÷", "/"},
                                                       {"−", "-"},
                                                       {"–", "-"},
                                                       {"≤", "<="},
                                                       {"≥", ">="},
                                                       {"≠", "!="}});
constexpr std::string_view short_symbols = "+-*/<>=!()[]{},.:";

// Signs from other notations, and what to write instead.
constexpr auto foreign_symbols = std::to_array<Spelling>({
    {"&&", "write 'and'"},
    {"&", "write 'and'"},
    {"||", "write 'or'"},
    {"|", "write 'or'"},
    {"<>", "write '!='"},
    {"=<", "write '<='"},
    {"=>", "write '>='"},
    {"*=", "write it out: x = x * 2"},
    {"/=", "write it out: x = x / 2"},
    {"//", "a comment starts with #; to divide and round down, write floor(a / b)"},
    {"**", "multiply it out: x * x"},
    {"^", "multiply it out: x * x"},
    {"%", "a percentage touches its number, as in 20%; for a remainder write mod(a, b)"},
    {"?", "write: if CONDITION { A } else { B }"},
    {"½", "write 1/2"},
});

constexpr auto quote_pairs = std::to_array<std::array<std::string_view, 3>>({{"\"", "\"", "”"},
                                                                             {"“", "”", "\""},
                                                                             {"”", "”", "\""},
                                                                             {"„", "“", "”"},
                                                                             {"'", "'", "’"},
                                                                             {"‘", "’", "'"}});

class Lexer {
 public:
  explicit Lexer(const SourceText& source) : source_(source), text_(source.text()) {}

  std::vector<Token> run() {
    while (skip_blanks()) {
      if (tokens_.size() == most_tokens) {
        throw Error(Code::limit, source_.span(at_, at_ + 1),
                    fmt::format("these steps are longer than the limit of {} words and signs", most_tokens),
                    "split them into several procedures, or move long lists into a table");
      }
      const char first = text_[at_];
      if (first == '\n' || first == ';') {
        add(Token::Kind::line_end, 1);
      } else if (is_digit(first) || starts_bare_decimal()) {
        read_number();
      } else if (is_word_character(first)) {
        read_word();
      } else if (!read_text()) {
        read_symbol();
      }
    }
    const size_t end = tokens_.empty() ? 0 : tokens_.back().end;
    tokens_.push_back({Token::Kind::end, "", end, end});
    return std::move(tokens_);
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  char ahead(size_t count) const { return at_ + count < text_.size() ? text_[at_ + count] : '\0'; }
  bool starts_bare_decimal() const { return ahead(0) == '.' && is_digit(ahead(1)) && !touches_previous(); }
  bool touches_previous() const {
    return !tokens_.empty() && tokens_.back().end == at_ &&
           (tokens_.back().kind != Token::Kind::symbol || tokens_.back().is(")") || tokens_.back().is("]"));
  }

  void add(Token::Kind kind, size_t length, std::string_view text) {
    tokens_.push_back({kind, text, at_, at_ + length});
    at_ += length;
  }
  void add(Token::Kind kind, size_t length) { add(kind, length, text_.substr(at_, length)); }

  // Returns whether any text is left.
  bool skip_blanks() {
    const bool lines_join = !open_.empty() && open_.back() != '{';
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == '#') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (c == ' ' || c == '\t' || c == '\r' || (c == '\n' && lines_join)) {
        ++at_;
      } else if (rest().starts_with("\u00A0")) {
        at_ += 2;
      } else {
        return true;
      }
    }
    return false;
  }

  void read_number() {
    size_t length = 0;
    while (is_digit(ahead(length))) ++length;
    if (ahead(length) == '.' && is_digit(ahead(length + 1))) {
      for (++length; is_digit(ahead(length));) ++length;
    }
    add(Token::Kind::number, length + (ahead(length) == '%' ? 1 : 0));
  }

  void read_word() {
    size_t length = 0;
    while (is_word_character(ahead(length))) ++length;
    const std::string_view word = text_.substr(at_, length);
    const bool lone_d = word == "d" || word == "D";
    if (lone_d && (ahead(1) == '%' || ahead(1) == '(')) return add(Token::Kind::die, ahead(1) == '%' ? 2 : 1);
    if (const size_t die = die_length(word)) return add(Token::Kind::die, die);
    add(Token::Kind::word, length);
  }

  bool read_text() {
    for (const auto& [opening, closing, other_closing] : quote_pairs) {
      if (!rest().starts_with(opening)) continue;
      const std::string_view inside = rest().substr(opening.size());
      for (size_t length = 0; length < inside.size() && inside[length] != '\n'; ++length) {
        for (const std::string_view mark : {closing, other_closing}) {
          if (!inside.substr(length).starts_with(mark)) continue;
          add(Token::Kind::text, opening.size() + length + mark.size(), inside.substr(0, length));
          return true;
        }
      }
      const bool inches = touches_previous() && tokens_.back().kind == Token::Kind::number;
      throw Error(Code::syntax, source_.span(at_, at_ + opening.size()),
                  "this quotation mark is never closed",
                  inches ? "write a distance as a plain number, without the inch mark"
                         : "close the text on the same line, as in \"rout\"");
    }
    return false;
  }

  void read_symbol() {
    for (const auto& [typed, hint] : foreign_symbols) {
      if (rest().starts_with(typed)) refuse(typed.size(), hint);
    }
    for (const auto& [typed, meaning] : long_symbols) {
      if (rest().starts_with(typed)) return add(Token::Kind::symbol, typed.size(), meaning);
    }
    const char sign = text_[at_];
    if (short_symbols.find(sign) == std::string_view::npos) {
      size_t end = at_;
      const bool accented = next_character(text_, end) > 0xBF;
      refuse(end - at_,
             accented ? "names use the letters A to Z, digits and _; other text goes in quotes" : "");
    }
    if (sign == '(' || sign == '[' || sign == '{') open_.push_back(sign);
    if ((sign == ')' || sign == ']' || sign == '}') && !open_.empty()) open_.pop_back();
    add(Token::Kind::symbol, 1);
  }

  [[noreturn]] void refuse(size_t length, std::string_view hint) const {
    throw Error(Code::syntax, source_.span(at_, at_ + length),
                fmt::format("'{}' has no meaning here", printable(text_.substr(at_, length))),
                std::string(hint));
  }

  const SourceText& source_;
  std::string_view text_;
  size_t at_ = 0;
  std::string open_;  // the brackets not yet closed
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenise(const SourceText& source) { return Lexer(source).run(); }

}  // namespace muster::lang
