#include "engine/asking.h"

#include <fmt/format.h>

#include "base/utf8.h"
#include "check/table_keys.h"

namespace muster::engine {

Diagnostics errors_of(const LoadedKit& kit) {
  Diagnostics findings = kit.findings;
  if (kit.model) {
    // A key that two rows cover has no one answer.
    for (const lang::Table& table : kit.model->umpire()->library().definitions().tables)
      check::check_overlaps(table, findings);
  }
  return findings.errors();
}

SourceText typed_text(const std::string& name, const std::string& text) {
  SourceText source = SourceText::standalone(name, text);
  const size_t at = find_invalid_utf8(text);
  if (at == std::string::npos) return source;
  throw Error(Code::encoding, source.span(at, at + 1), fmt::format("the {} are not UTF-8 text", name),
              "give them in UTF-8");
}

}  // namespace muster::engine
