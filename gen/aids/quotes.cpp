#include "aids/quotes.h"

#include <array>

#include "base/strings.h"

namespace muster::aids {
namespace {

struct QuoteStyle {
  std::string_view languages, opening, closing;
};

// Hebrew writes its abbreviations with a straight mark.
constexpr std::array quote_styles = {QuoteStyle{"de cs sk sl bg lt et is", "„", "“"},
                                     QuoteStyle{"pl hu ro hr", "„", "”"},
                                     QuoteStyle{"es it pt ru uk el no nb ar fa", "«", "»"},
                                     QuoteStyle{"fr", "«\u00A0", "\u00A0»"},
                                     QuoteStyle{"sv fi", "”", "”"},
                                     QuoteStyle{"he", "\"", "\""}};

// The '90s, or the rising of '45.
bool shortens_year(std::string_view text) {
  return text.size() > 2 && text[0] == '\'' && is_digit(text[1]) && is_digit(text[2]) &&
         (text.size() == 3 || text[3] == 's' || text.find('\'', 1) == std::string_view::npos);
}

}  // namespace

Quotes::Quotes(std::string_view language) {
  const std::string code = primary_language(language);
  for (const QuoteStyle& style : quote_styles) {
    if (code.size() != 2 || style.languages.find(code) == std::string_view::npos) continue;
    opening_ = style.opening;
    closing_ = style.closing;
  }
}

std::string Quotes::curl(std::string_view text) {
  std::string printed;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\'' || c == '"') {
      const char next = at + 1 < text.size() ? text[at + 1] : ' ';
      // After a dash or a slash, what follows tells: He cried—"Charge!", but "Wait—" he said.
      const bool after_break =
          before_ == '/' || before_ == '-' || printed.ends_with("—") || printed.ends_with("–");
      const bool is_open = c == '"' ? open_ : single_open_;
      const bool opens =
          !shortens_year(text.substr(at)) &&
          (before_ == ' ' || before_ == '(' || before_ == '[' || before_ == '"' || (after_break && !is_open));
      const bool after_number =
          is_digit(before_) || printed.ends_with("½") || printed.ends_with("¼") || printed.ends_with("¾");
      printed += c == '"' ? double_quote(opens, after_number) : single_quote(opens, after_number, next);
    } else {
      printed += c;
    }
    before_ = c == '"' && !open_ ? '.' : c;
  }
  return printed;
}

std::string_view Quotes::single_quote(bool opens, bool after_number, char next) {
  if (after_number && !single_open_ && !is_letter(next)) return "′";
  if (opens || !is_letter(next)) single_open_ = opens;
  return opens ? "‘" : "’";
}

std::string_view Quotes::double_quote(bool opens, bool after_number) {
  const bool inches = after_number && !open_;
  open_ = opens;
  return inches ? "″" : opens ? opening_ : closing_;
}

}  // namespace muster::aids
