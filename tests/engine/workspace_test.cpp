#include "engine/json.h"
#include "support/kits.h"

namespace muster::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const char* const skirmish = R"(
constants.reach = 12
sides = { red = {}, blue = {} }
units.scouts = { side = "red", figures = 3 }

[[rules]]
title = "Moving"
text = "Walk six inches."

[[rules]]
title = "Firing"
text = "Fire up to {{ reach }} inches."

[tables.fate]
roll = "d6"
rows = [["1-3", "miss"], ["4-6", "hit"]]

[odds.hit]
of = "d20 <= reach"

[decks.events]
cards = ["Dust", "Lull"]
)";

// The aids whose pages were made again by a change.
std::vector<std::string> remade_by(const std::string& from, const std::string& to) {
  MemoryKit kit(skirmish);
  const std::vector<engine::AidInfo> aids = kit.workspace.aids().value.value();
  std::vector<std::shared_ptr<const page::Volume>> before;
  for (const engine::AidInfo& aid : aids) before.push_back(kit.workspace.pages(aid).value.value());
  kit.replace("kit.toml", from, to);
  std::vector<std::string> remade;
  for (size_t i = 0; i < aids.size(); ++i) {
    if (kit.workspace.pages(aids[i]).value.value() != before[i])
      remade.push_back(aids[i].audience + "/" + aids[i].stem);
  }
  return remade;
}

TEST(Workspace, ListsAidsInTheOrderOfThePacks) {
  std::vector<std::string> listed;
  MemoryKit kit(skirmish);
  const auto aids = kit.workspace.aids();
  for (const engine::AidInfo& aid : aids.value.value())
    listed.push_back(aid.audience + "/" + aid.stem + " " + aid.kind);
  EXPECT_THAT(listed,
              ElementsAre("public/rulebook rulebook", "public/reference reference", "public/odds odds",
                          "public/deck-events deck", "red/sheets sheets", "umpire/sheets-red sheets"));
}

TEST(Workspace, RemakesOnlyTheAidsThatReadAChange) {
  EXPECT_THAT(remade_by("Walk", "Run"), ElementsAre("public/rulebook"));
  EXPECT_THAT(remade_by("Dust", "Rain"), ElementsAre("public/deck-events"));
  EXPECT_THAT(remade_by("reach = 12", "reach = 8"), ElementsAre("public/rulebook", "public/odds"));
  EXPECT_THAT(remade_by("miss", "graze"), ElementsAre("public/rulebook", "public/reference"));
  EXPECT_THAT(remade_by("figures = 3", "figures = 4"), ElementsAre("red/sheets", "umpire/sheets-red"));
  EXPECT_THAT(remade_by("constants.reach", "# A remark.\nconstants.reach"), ElementsAre());
}

TEST(Workspace, KeepsTheFindingsOfUnchangedAidsInTheirPlaces) {
  MemoryKit kit("[decks.d]\ncards = [{ card = 'Dust' }]\n");
  const Diagnostic before = kit.workspace.check().all().at(0);
  kit.replace("kit.toml", "[decks.d]", "# One\n# Two\n[decks.d]");
  EXPECT_EQ(code_and_place(before), "unused 2:19");
  EXPECT_EQ(code_and_place(kit.workspace.check().all().at(0)), "unused 4:19");
  EXPECT_EQ(position_of(kit.workspace.locate(before.span).value()).line, 4U);
  kit.replace("kit.toml", "Dust", "Rain");
  kit.workspace.load();
  EXPECT_FALSE(kit.workspace.locate(before.span));
}

TEST(Workspace, KnowsWhatItRead) {
  MemoryKit kit({{"kit.toml", "rules = [{ file = 'text/a.md' }, { file = 'b.md' }]"},
                 {"text/a.md", "Walk."},
                 {"notes.md", ""}});
  kit.workspace.check();
  std::set<std::string> paths;
  for (const engine::Dependency& dependency : kit.workspace.dependencies()) paths.insert(dependency.path);
  EXPECT_THAT(paths,
              ElementsAre("", "b.md", "fonts", "kit.toml", "layouts", "layouts/templates", "text/a.md"));
  kit.files->write("notes.md", "Nothing reads this.");
  kit.files->write("text/a.md", "Walk.");
  EXPECT_FALSE(kit.workspace.has_changed());
  for (const char* path : {"b.md", "text/a.md", "more.toml", "layouts/club.toml"}) {
    kit.files->write(path, "");
    EXPECT_TRUE(kit.workspace.has_changed()) << path;
    kit.workspace.check();
    EXPECT_FALSE(kit.workspace.has_changed()) << path;
  }
}

TEST(Workspace, FollowsNewOptions) {
  MemoryKit kit(skirmish);
  const auto width = [&] {
    return kit.workspace.pages({"public", "rulebook"}).value.value()->pages.at(0).size.width;
  };
  EXPECT_NEAR(width().mm(), 210, 0.1);
  kit.workspace.set_options(
      {.kit = {.settings = {SourceText::standalone("setting", "reach=5")}}, .pages = {.paper = "letter"}});
  EXPECT_NEAR(width().in(), 8.5, 0.01);
  EXPECT_EQ(kit.workspace.odds("reach").value.value().distribution.mean(), 5);
  EXPECT_THAT(engine::changes_json(kit.workspace.diff().value.value()),
              HasSubstr(R"("before": "3/5", "after": "1/4")"));
}

TEST(Workspace, RendersOneAudienceAlone) {
  MemoryKit kit(skirmish);
  const FileMap all = render(kit.workspace).files;
  EXPECT_THAT(render(kit.workspace, {.audience = "red"}).files,
              ElementsAre(*all.find("red/pack.pdf"), *all.find("red/sheets.pdf")));
}

TEST(Workspace, GivesEachQuestionItsOwnBudget) {
  engine::Workspace dice(system::machine(), {.max_work = 0.001});
  for (int question = 0; question < 300; ++question) ASSERT_TRUE(dice.odds("30d20").value);
  const Diagnostic refusal = dice.odds("500d100").findings.all().at(0);
  EXPECT_EQ(refusal.code, Code::limit);
  EXPECT_EQ(refusal.hint.remedy.value().control, Control::max_work);
  EXPECT_TRUE(dice.odds("2d6").value);
}

TEST(Workspace, BoundsTheWorkOfAWholeCheck) {
  std::string toml;
  for (int faces = 20; faces < 320; ++faces)
    toml += "[[examples]]\nof = '20d" + std::to_string(faces) + " > 3'\n";
  MemoryKit kit(toml.c_str(), {.max_work = 0.001});
  EXPECT_TRUE(kit.workspace.odds("20d319 > 3").value);
  const Diagnostics findings = kit.workspace.check();
  EXPECT_EQ(findings.errors().all().at(0).code, Code::limit);
}

TEST(Workspace, CanBeStoppedAtAnyPointAndCarryOn) {
  MemoryKit kit(skirmish), cold(skirmish);
  int polls_left = 0, stops = 0;
  kit.workspace.set_monitor({.should_stop = [&] { return polls_left-- <= 0; }});
  EXPECT_THROW(kit.workspace.odds("1000d6"), Stopped);
  for (bool is_done = false; !is_done;) {
    polls_left = stops;
    try {
      EXPECT_TRUE(render(kit.workspace).files == render(cold.workspace).files);
      is_done = true;
    } catch (const Stopped&) {
      ++stops;
    }
  }
  EXPECT_GT(stops, 5);
}

TEST(Workspace, GivesTheEndOfAFindingAndAnEditThatMendsIt) {
  for (const char* toml : {"sides.red = {}\nunits.a = { side = \"rde\" }", "[[rules]]\ntitel = 'Moving'",
                           "constants.save = 4+\nrules = [{ text = '{{ save }}' }]",
                           "constants.reach = 1\nrules = [{ text = 'Up to {{ raech + 1 }}.' }]",
                           "tools.a = { type = 'rueler', length = 3 }"}) {
    MemoryKit kit(toml);
    const Edit edit = suggested_edit(kit.workspace.check().errors().all().at(0)).value();
    kit.files->write("kit.toml",
                     std::string(toml).replace(edit.span.begin, edit.span.end - edit.span.begin, edit.text));
    EXPECT_EQ(kit.workspace.check().all().size(), 0U) << toml;
  }
  EXPECT_THAT(
      engine::findings_json(MemoryKit("[[rules]]\ntitel = 'Moving'").workspace.check().all(), ""),
      HasSubstr(
          R"("end_line": 2, "end_column": 6, "edit": {"line": 2, "column": 1, "end_line": 2, "end_column": 6, "text": "title"})"));
}

}  // namespace
}  // namespace muster::test
