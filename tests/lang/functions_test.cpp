#include "lang/functions.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>

namespace muster::lang {
namespace {

// The rows of the manual's tables of functions, which each follow a comment that says so.
std::vector<std::string> manual_rows() {
  std::ifstream manual(MUSTER_SOURCE_DIR "/docs/language.md");
  std::vector<std::string> rows;
  bool in_table = false;
  for (std::string line; std::getline(manual, line);) {
    in_table = line == "<!-- functions -->" || (in_table && !line.empty());
    if (in_table && line.starts_with("| `")) rows.push_back(line);
  }
  return rows;
}

TEST(Functions, TheManualListsEachWithItsHelp) {
  std::vector<std::string> rows;
  for (const Function& function : functions())
    rows.push_back(fmt::format("| `{}` | {} |", function.signature(), function.help));
  EXPECT_THAT(manual_rows(), ::testing::ElementsAreArray(rows));
}

TEST(Functions, EachExampleCallsItsOwnEntry) {
  const auto typed = [](const std::string& text) { return SourceText::standalone("steps", text); };
  Diagnostics diagnostics;
  const Library library(
      {.constants = {{"DECK", {}, Value::list({Value::integer(1)})}},
       .tables = {{.id = "TABLE", .rows = {{parse_key(typed("2")), {{Value::integer(1)}}}}}}},
      diagnostics);
  for (const Function& function : functions()) {
    const std::optional<Program> program =
        library.compile(typed(std::string(function.example)), {}, diagnostics);
    EXPECT_EQ(program ? program->routine()->body.back().value.function : nullptr, &function)
        << function.example;
  }
}

}  // namespace
}  // namespace muster::lang
