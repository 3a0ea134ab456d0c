#include "input/toml_scan.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/strings.h"
#include "base/utf8.h"

namespace muster::input {
namespace {

size_t quote_length(std::string_view text) {
  return text.starts_with("'''") || text.starts_with(R"(""")") ? 3 : 1;
}

// The offset just past the string that opens at `at`.
size_t end_of_string(std::string_view text, size_t at) {
  const std::string_view quote = text.substr(at, quote_length(text.substr(at)));
  for (at += quote.size(); at < text.size(); ++at) {
    if (text[at] == '\\' && quote[0] == '"') {
      ++at;
    } else if (text[at] == '\n' && quote.size() == 1) {
      return at;
    } else if (text.substr(at).starts_with(quote)) {
      return quote.size() == 1 ? at + 1 : std::min(text.find_first_not_of(quote[0], at), text.size());
    }
  }
  return text.size();
}

}  // namespace

SourceText locate_string(const std::shared_ptr<const SourceFile>& file, size_t offset, std::string content) {
  const std::string_view text = file->text;
  const Span whole{file, offset, end_of_string(text, offset)};
  const size_t quote = quote_length(text.substr(offset));
  size_t at = offset + quote;
  if (quote == 3 && at < text.size() && text[at] == '\n') ++at;
  std::vector<SourceText::Anchor> anchors = {{0, at}};
  for (size_t done = 0; text[offset] == '"' && done < content.size() && at + 1 < whole.end;) {
    if (text[at] != '\\') {
      ++at, ++done;
      continue;
    }
    const char escape = text[at + 1];
    if (escape == '\n' || escape == ' ' || escape == '\t') {
      at = std::min(text.find_first_not_of(" \t\n", at + 1), text.size());
    } else {
      at += escape == 'u' ? 6 : escape == 'U' ? 10 : 2;
      next_character(content, done);
    }
    anchors.push_back({done, at});
  }
  return {std::move(content), whole, std::move(anchors)};
}

void check_toml_size(const std::shared_ptr<const SourceFile>& file, ValueAllowance& allowance) {
  constexpr int deepest = 64;
  // The parser's time grows with the square of the number of dotted keys.
  constexpr size_t dotted_key_cost = 15;
  const std::string_view text = file->text;
  int brackets = 0;
  int dots = 0;
  size_t values = 0;
  for (size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '"' || c == '\'' || c == '#') {
      at = c == '#' ? std::min(text.find('\n', at), text.size()) : end_of_string(text, at);
      continue;
    }
    if (c == '[' || c == '{') ++brackets;
    if (c == ']' || c == '}') brackets = std::max(brackets - 1, 0);
    if (c == '.') ++dots;
    if (c == ',' || c == '\n') dots = 0;
    if (c == ',' || c == '=' || c == '[' || c == '{') ++values;
    if (c == '=' || (c == ']' && brackets == 0)) values += dots * dotted_key_cost;
    if (brackets > deepest || dots > deepest) {
      throw Error(Code::limit, {file, at, at + 1}, "this is nested beyond the limit of 64 levels",
                  "look for brackets that are never closed");
    }
    ++at;
  }
  allowance.spend(values, {file, 0, 0});
}

}  // namespace muster::input
