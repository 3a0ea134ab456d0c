// The old encodings of one byte to a character, which a file does not name.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace muster::input {

struct CodePageGuess {
  std::string text;
  std::string_view name;   // "Windows-1250"
  std::string_view rival;  // one that reads as well and gives other letters, if there is one
  bool reads_well = true;  // whether nearly all of its letters make words of one language
};

// The likeliest reading, by how much it looks like words. Nothing if every one is gibberish.
std::optional<CodePageGuess> guess_code_page(std::string_view bytes);

}  // namespace muster::input
