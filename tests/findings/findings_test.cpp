// Each kit in kits/ says beside its faults what `muster check` must find, and it must find nothing else:
//
//   #! error table-gap 3: no row of 'morale' covers a roll of 34
//
// is a finding at column 3 of the nearest line above that is not such a comment. A message may end in "…".
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "base/strings.h"
#include "cli/print/output_folder.h"
#include "cli/session.h"
#include "support/kits.h"

namespace muster {
namespace {

const std::filesystem::path kits = MUSTER_SOURCE_DIR "/tests/findings/kits";

std::vector<std::string> kit_names() {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(kits)) {
    if (entry.path().extension() == ".toml" || entry.is_directory()) names.insert(entry.path().stem());
  }
  return {names.begin(), names.end()};
}

std::filesystem::path kit_path(const std::string& name) {
  return is_directory(kits / name) ? kits / name : kits / (name + ".toml");
}

// "line 12: error table-gap 3: …"
std::vector<std::string> expected_in(const std::string& name) {
  const std::filesystem::path kit = kit_path(name);
  std::string text = is_directory(kit) ? "" : test::read_file(kit);
  // In a folder, one file holds all the faults.
  for (const auto& entry : is_directory(kit) ? std::filesystem::recursive_directory_iterator(kit)
                                             : std::filesystem::recursive_directory_iterator()) {
    if (entry.is_regular_file() && test::read_file(entry).find("#! ") != std::string::npos)
      text = test::read_file(entry);
  }
  std::vector<std::string> expected;
  size_t number = 0;
  size_t faulty_line = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (!trim(line).starts_with("#! ")) {
      faulty_line = number;
    } else {
      expected.push_back(fmt::format("line {}: {}", faulty_line, trim(line).substr(3)));
    }
  }
  return expected;
}

std::vector<std::string> found_in(const cli::KitOptions& kit, bool for_press = false) {
  cli::Session session(system::machine(), kit);
  const Diagnostics diagnostics =
      for_press ? test::render(session.workspace(), {.format = engine::format_named("press")}).findings
                : session.workspace().check();
  std::vector<std::string> found;
  for (const Diagnostic& finding : diagnostics.sorted()) {
    const Position at = position_of(finding.span);
    found.push_back(fmt::format("line {}: {} {} {}: {}", at.line, name_of(finding.severity),
                                name_of(finding.code), at.column, finding.message));
  }
  return found;
}

class Findings : public testing::TestWithParam<std::string> {};

TEST_P(Findings, AreThoseWrittenInTheKit) {
  const bool needs_press = GetParam() == "low-resolution" || GetParam() == "unsafe-zone";
  std::vector<std::string> found = found_in({kit_path(GetParam())}, needs_press);
  const std::vector<std::string> expected = expected_in(GetParam());
  constexpr std::string_view and_so_on = "…";
  for (size_t i = 0; i < std::min(found.size(), expected.size()); ++i) {
    const size_t length = expected[i].size() - and_so_on.size();
    if (expected[i].ends_with(and_so_on) && found[i].starts_with(expected[i].substr(0, length)))
      found[i] = expected[i];
  }
  EXPECT_EQ(join(found, "\n"), join(expected, "\n"));
}

INSTANTIATE_TEST_SUITE_P(Kits, Findings, testing::ValuesIn(kit_names()),
                         [](const auto& info) { return replace_all(info.param, "-", "_"); });

// These two are faults of an output folder, which no kit can have.
std::vector<Diagnostic> findings_of_build(const test::Scratch& scratch, const std::string& folder) {
  Diagnostics diagnostics;
  test::MemoryKit kit("[[rules]]\ntitle = \"Moving\"\ntext = \"Six inches.\"\n");
  diagnostics.attempt([&] {
    cli::OutputFolder output(scratch / folder);
    const engine::Rendering rendering = kit.workspace.render(
        {.kinds = {"rulebook"}}, [&](engine::OutputFile file) { output.add(std::move(file)); });
    output.commit([](const engine::ListedFile&) { return true; }, rendering.exposures, diagnostics);
  });
  return diagnostics.all();
}

TEST(FolderFindings, Output) {
  const test::Scratch scratch;
  scratch.write("taken", "a file, not a folder");
  const std::vector<Diagnostic> found = findings_of_build(scratch, "taken/out");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].code, Code::output);
  EXPECT_THAT(found[0].message, testing::HasSubstr("taken"));
}

TEST(FolderFindings, MovedAside) {
  const test::Scratch scratch;
  EXPECT_TRUE(findings_of_build(scratch, "out").empty());
  scratch.write("out/public/rulebook.pdf", "with notes in the margin");
  const std::vector<Diagnostic> found = findings_of_build(scratch, "out");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].code, Code::moved_aside);
  EXPECT_THAT(found[0].message, testing::HasSubstr("rulebook.pdf"));
}

TEST(HouseRules, SilenceAStaleAccept) {
  const test::Scratch scratch;
  const auto house = scratch.write("house.toml", "[[rules]]\ntitle = \"Rain\"\ntext = \"No fire.\"\n");
  EXPECT_THAT(found_in({kits / "stale-accept.toml", {house}}), testing::IsEmpty());
}

TEST(EveryCode, HasAKitAndAnEntryInTheManual) {
  const std::string manual = test::read_file(MUSTER_SOURCE_DIR "/docs/checks.md");
  for (const std::string& code : code_names()) {
    EXPECT_THAT(manual, testing::HasSubstr("| `" + code + "` |"));
    if (code == "output" || code == "moved-aside" || code == "withdrawn") continue;
    EXPECT_THAT(join(expected_in(code), "\n"), testing::HasSubstr(" " + code + " ")) << code;
  }
}

}  // namespace
}  // namespace muster
