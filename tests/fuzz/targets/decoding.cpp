// Bytes to text, and that text as TOML.
#include "base/utf8.h"
#include "fuzz/targets.h"
#include "input/decode.h"
#include "input/toml.h"

namespace muster::fuzz {

void decoding(std::string_view bytes) {
  Diagnostics diagnostics;
  diagnostics.attempt([&] {
    const std::shared_ptr<const SourceFile> file = input::decode("kit.toml", bytes);
    require(find_invalid_utf8(file->text) == std::string::npos, "decoded text is UTF-8");
    require(file->text.find('\r') == std::string::npos, "every line ends in \\n");
    input::parse_toml(file, diagnostics);
  });
  require_printable(diagnostics);
}

}  // namespace muster::fuzz
