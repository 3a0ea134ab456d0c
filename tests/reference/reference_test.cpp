// Holds each kind of aid, in each theme, to the pages in pages/. `./run pages` shows how they differ.
#include <cstdlib>
#include <fstream>
#include <set>

#include "reference/snapshot.h"
#include "support/kits.h"

namespace muster::test {
namespace {

constexpr const char* kit_folder = "tests/reference/kit";

std::vector<std::string> shipped_themes() {
  std::vector<std::string> themes;
  for (const auto& entry : std::filesystem::directory_iterator(MUSTER_SOURCE_DIR "/layouts")) {
    if (entry.path().extension() == ".toml") themes.push_back(entry.path().stem());
  }
  return themes;
}

// By names such as "period/public-rulebook.svg". The umpire's copies of a side's aids would add nothing.
FileMap snapshots_in(const std::string& theme) {
  MemoryKit kit(files_of(kit_folder), {.pages = {.theme = theme}});
  FileMap snapshots;
  std::set<std::pair<std::string, std::string>> seen;
  for (const engine::AidInfo& aid : kit.workspace.aids().value.value_or(std::vector<engine::AidInfo>())) {
    const bool is_new = seen.emplace(aid.kind, aid.title).second;
    const auto volume = kit.workspace.pages(aid).value;
    if (volume && (is_new || aid.audience != "umpire"))
      snapshots[theme + "/" + aid.audience + "-" + aid.stem + ".svg"] = snapshot_of((*volume)->pages);
  }
  return snapshots;
}

void write_files(const FileMap& files, const std::filesystem::path& folder) {
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name) << text;
  }
}

TEST(ReferencePages, AreAsTheyWereAccepted) {
  FileMap found;
  for (const std::string& theme : shipped_themes()) found.merge(snapshots_in(theme));
  if (const char* folder = std::getenv("MUSTER_WRITE_PAGES")) write_files(found, folder);
  const FileMap accepted = files_of("tests/reference/pages");
  std::set<std::string> changed;
  for (const auto& [one, other] :
       {std::tie(std::as_const(found), accepted), std::tie(accepted, std::as_const(found))}) {
    for (const auto& [name, text] : one) {
      if (!other.contains(name) || other.at(name) != text) changed.insert(name);
    }
  }
  EXPECT_THAT(changed, testing::IsEmpty())
      << "Look at them with `./run pages`, and accept them with `./run pages accept`.";
}

TEST(ReferencePages, CoverEveryKindOfAid) {
  MemoryKit kit(files_of(kit_folder));
  EXPECT_FALSE(kit.workspace.check().has_errors());
  // A pack only joins the pages of the others.
  std::set<std::string> kinds{"pack"};
  for (const engine::AidInfo& aid : kit.workspace.aids().value.value_or(std::vector<engine::AidInfo>()))
    kinds.insert(aid.kind);
  EXPECT_THAT(kinds, testing::UnorderedElementsAreArray(engine::aid_kinds()));
}

}  // namespace
}  // namespace muster::test
