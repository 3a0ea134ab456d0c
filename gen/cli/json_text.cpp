#include "cli/json_text.h"

#include <fmt/format.h>

#include "base/utf8.h"

namespace muster::cli {

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (size_t at = 0; at < text.size();) {
    const char32_t character = next_character(text, at);
    if (character < 0x20 || (character >= 0x7F && character <= 0x9F)) {
      json += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
      continue;
    }
    if (character == '"' || character == '\\') json += '\\';
    append_utf8(json, character);
  }
  return json + '"';
}

}  // namespace muster::cli
