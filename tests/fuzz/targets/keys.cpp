// The first line is a table's roll, and each other line one of its keys.
#include "base/strings.h"
#include "fuzz/targets.h"
#include "lang/lookup.h"

namespace muster::fuzz {

void keys(std::string_view bytes) {
  const std::vector<std::string_view> lines = split(bytes, '\n');
  Diagnostics diagnostics;
  lang::Table table{.clamp = true, .between = lang::Between::up};
  for (size_t i = 1; i < lines.size(); ++i) {
    diagnostics.attempt([&] {
      const SourceText typed = SourceText::standalone("key", std::string(lines[i]));
      table.rows.push_back({lang::parse_key(typed, lines[0], i + 1 == lines.size())});
    });
  }
  const lang::KeyIndex index(table, lang::Along::rows);
  for (const lang::Row& row : table.rows) {
    require(row.key.matches(row.key.sample()), "a key matches its own sample");
    require(index.find(row.key.sample()).has_value(), "a key's sample reads some row");
  }
  require_printable(diagnostics);
}

}  // namespace muster::fuzz
