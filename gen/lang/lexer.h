// Splits steps into tokens.
#pragma once

#include <string_view>
#include <vector>

#include "base/source.h"

namespace muster::lang {

struct Token {
  // A die is "d6", "d%" or the "d" of "d(n)", without its count. A word is a name or a keyword.
  enum class Kind { number, text, word, die, symbol, line_end, end };

  Kind kind = Kind::end;
  std::string_view text;  // a symbol in its ASCII spelling; text without its quotes
  size_t begin = 0;
  size_t end = 0;

  bool is(std::string_view spelling) const { return kind != Kind::text && text == spelling; }
};

// The tokens point into `source`, and the last is `end`. Throws Error.
std::vector<Token> tokenise(const SourceText& source);

}  // namespace muster::lang
