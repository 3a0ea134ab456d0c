// A format is an exporter and a row that names it. These two are whole formats.
#include "support/kits.h"

namespace muster::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

void write_contents(const engine::DocumentPack& pack, const output::Sink& sink,
                    Diagnostics& /*diagnostics*/) {
  std::vector<std::string> names;
  for (const doc::Document* document : pack.documents) names.push_back(document->name);
  sink({"contents.txt", join(names, "; ")});
}

void write_unit_ids(view::View& view, const output::Sink& sink) {
  sink({"units.txt", join(game::ids_of(view.all(game::kinds::unit)), " ")});
}

const engine::Format contents{"contents", "", write_contents}, unit_ids{"ids", "", write_unit_ids};

const char* const ambush = R"(
kit.title = "Ambush"
sides = { red = {}, blue = {} }
units.foot = { side = "blue" }
units.sappers = { side = "red", title = "Reserve", audience = "red" }
rules = [{ title = "Moving", text = "Walk." }]
forms.orders = { lines = 2, audience = "red" }
)";

TEST(Formats, OfDocumentsGetEachAudiencesPack) {
  MemoryKit kit(ambush);
  const FileMap files = render(kit.workspace, {.format = &contents}).files;
  EXPECT_EQ(files.at("public/contents/contents.txt"), "Ambush: Rules");
  EXPECT_EQ(files.at("red/contents/contents.txt"),
            "Ambush: Rules; Ambush: Data sheets: Red; Ambush: Form: Orders");
}

TEST(Formats, OfAViewSeeOnlyWhatItsAudienceMay) {
  MemoryKit kit(ambush);
  EXPECT_THAT(
      render(kit.workspace, {.format = &unit_ids}).files,
      ElementsAre(Pair("blue/ids/units.txt", "foot"), Pair("public/ids/units.txt", "foot"),
                  Pair("red/ids/units.txt", "foot sappers"), Pair("umpire/ids/units.txt", "foot sappers")));
}

std::string refusal_of(const std::string& more, const engine::Format& format) {
  MemoryKit kit((ambush + more).c_str());
  const Rendered rendered = render(kit.workspace, {.format = &format});
  EXPECT_TRUE(rendered.files.empty());
  return rendered.findings.errors().all().at(0).message;
}

TEST(Formats, OfEveryKindAreSearchedForSecretWords) {
  EXPECT_THAT(refusal_of("secrets = [{ words = 'sappers', audience = 'umpire' }]", unit_ids),
              HasSubstr("printed in red/ids/units.txt"));
  EXPECT_THAT(refusal_of("secrets = [{ words = 'orders', audience = 'umpire' }]", contents),
              HasSubstr("printed in red/contents/contents.txt"));
  // The card shows its label, and only the saved object has its title.
  EXPECT_THAT(refusal_of("secrets = [{ words = 'mine', audience = 'umpire' }]\ndecks.d = { template = "
                         "'marker', cards = [{ title = 'Mine', label = '?' }] }",
                         *engine::format_named("tts")),
              HasSubstr("printed in public/tts/deck-d.json"));
}

}  // namespace
}  // namespace muster::test
