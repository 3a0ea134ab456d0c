// Gives straight quotes their printed forms.
#pragma once

#include <string>
#include <string_view>

namespace muster::aids {

// It is fed a paragraph's text piece by piece. After a number, " and ' are inches and feet.
class Quotes {
 public:
  explicit Quotes(std::string_view language = "en");

  std::string curl(std::string_view text);
  void pass_value() { before_ = '0'; }
  void start_line() { before_ = ' ', open_ = single_open_ = false; }

 private:
  std::string_view single_quote(bool opens, bool after_number, char next);
  std::string_view double_quote(bool opens, bool after_number);

  std::string_view opening_ = "“", closing_ = "”";
  char before_ = ' ';
  bool open_ = false, single_open_ = false;
};

inline std::string curled(std::string_view text) { return Quotes().curl(text); }

}  // namespace muster::aids
