// Each kind of part that can have an audience is hidden in turn. The kinds come from the table of keys, so
// one that secrecy.toml lacks fails the test.
#include <fmt/format.h>

#include "game/kind.h"
#include "input/toml.h"
#include "support/kits.h"

namespace muster::test {
namespace {

using input::TomlValue;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// The keys that lead to a table, with "*" for a name of the author's own.
using KeyPath = std::vector<std::string>;

void find_secret_parts(const input::Keys& keys, const KeyPath& path, std::vector<KeyPath>& found) {
  for (const input::Key* key : keys.all()) {
    // A list of secret words has an audience, and is not printed.
    if (key->inner == nullptr || key->name == "secrets") continue;
    KeyPath inner = path;
    inner.emplace_back(key->name);
    if (key->is_by_name) inner.emplace_back("*");
    if (key->inner->find("audience") != nullptr) found.push_back(inner);
    find_secret_parts(*key->inner, inner, found);
  }
}

std::vector<KeyPath> secret_parts() {
  std::vector<KeyPath> found;
  find_secret_parts(game::kit_file_keys(), {}, found);
  return found;
}

std::string as_toml(const TomlValue& value) {
  if (value.is(TomlValue::Kind::text)) return "'''" + value.source.text() + "'''";
  if (value.is(TomlValue::Kind::number) || value.is(TomlValue::Kind::boolean)) return value.source.text();
  const bool is_list = value.is(TomlValue::Kind::list);
  std::vector<std::string> parts;
  for (const TomlValue& item : value.items)
    parts.push_back((is_list ? "" : item.key + " = ") + as_toml(item));
  return (is_list ? "[" : "{") + join(parts, ", ") + (is_list ? "]" : "}");
}

std::string as_file(const TomlValue& kit) {
  std::string text;
  for (const TomlValue& section : kit.items) text += section.key + " = " + as_toml(section) + "\n";
  return text;
}

struct Place {
  TomlValue* holder = nullptr;
  size_t index = 0;
};

// The last table at the path.
Place find_place(TomlValue& holder, std::span<const std::string> path) {
  Place found;
  const bool is_list = holder.is(TomlValue::Kind::list);
  for (size_t i = 0; i < holder.items.size(); ++i) {
    TomlValue& item = holder.items[i];
    if (!is_list && path[0] != "*" && path[0] != item.key) continue;
    const auto rest = item.is(TomlValue::Kind::list) ? path : path.subspan(1);
    if (rest.empty() && item.is(TomlValue::Kind::table)) found = {&holder, i};
    if (const Place inner = rest.empty() ? Place() : find_place(item, rest); inner.holder != nullptr)
      found = inner;
  }
  return found;
}

class EachKindOfPart : public testing::TestWithParam<KeyPath> {
 protected:
  // The sample's section for this part, beside whatever all sections may name.
  static TomlValue sample() {
    Diagnostics faults;
    const SourceText text =
        SourceText::standalone("kit.toml", read_file(MUSTER_SOURCE_DIR "/tests/engine/secrecy.toml"));
    TomlValue kit = input::parse_toml(text.span().file, faults).value();
    const std::string& own = GetParam()[0];
    std::erase_if(kit.items, [&](const TomlValue& section) {
      const bool is_named = (section.key == "factions" && own == "unit_types") ||
                            (section.key == "unit_types" && own == "rosters");
      return section.key != own && section.key != "sides" && section.key != "units" && !is_named;
    });
    for (TomlValue& section : kit.items) {
      if (section.key != own && section.key != "sides") section.items.resize(1);
    }
    return kit;
  }

  static std::string hidden() {
    TomlValue kit = sample();
    const Place place = find_place(kit, GetParam());
    if (place.holder == nullptr) throw std::logic_error("secrecy.toml needs a sample of this");
    place.holder->items[place.index].items.push_back(
        {.kind = TomlValue::Kind::text, .key = "audience", .source = {"red", {}}});
    return as_file(kit);
  }

  // What a deck's fronts share hides all its cards.
  static std::string removed() {
    TomlValue kit = sample();
    const Place place = find_place(
        kit, std::span(GetParam()).first(GetParam().size() - (GetParam().back() == "front" ? 1 : 0)));
    place.holder->items.erase(place.holder->items.begin() + place.index);
    return as_file(kit);
  }

  static FileMap with_picture(const std::string& toml) {
    return {{"kit.toml", toml},
            {"pin.svg",
             R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0H2L1 2z"/></svg>)"}};
  }

  // Of everyone but red and the umpire, in every format.
  static FileMap others_files(MemoryKit&& kit,
                              std::span<const engine::Format> formats = engine::all_formats()) {
    FileMap files;
    for (const engine::Format& format : formats) {
      engine::RenderRequest request{.format = &format};
      request.options.dpi = 20;
      for (const char* audience : {"public", "blue"}) {
        request.audience = audience;
        Rendered rendered = render(kit.workspace, request);
        for (const Diagnostic& finding : rendered.findings.all())
          EXPECT_NE(finding.severity, Severity::error) << muster::render(finding);
        files.merge(rendered.files);
      }
    }
    return files;
  }
};

TEST_P(EachKindOfPart, LeavesNoTraceInOthersFiles) {
  const FileMap with_secret = others_files(MemoryKit(with_picture(hidden()))),
                without = others_files(MemoryKit(with_picture(removed())));
  ASSERT_THAT(without, Not(testing::IsEmpty()));
  EXPECT_EQ(with_secret.size(), without.size());
  for (const auto& [path, bytes] : without)
    EXPECT_TRUE(with_secret.contains(path) && with_secret.at(path) == bytes) << path;
}

TEST_P(EachKindOfPart, StaysSecretWhenAHouseRuleRestatesIt) {
  const auto house = std::make_shared<host::MemoryFiles>(FileMap{{"house.toml", as_file(sample())}});
  const auto pdf = engine::all_formats().first(1);
  EXPECT_TRUE(others_files(MemoryKit(with_picture(hidden()),
                                     {.kit = {.overlays = {{.folder = house, .file = "house.toml"}}}}),
                           pdf) == others_files(MemoryKit(with_picture(hidden())), pdf));
}

INSTANTIATE_TEST_SUITE_P(Secrecy, EachKindOfPart, testing::ValuesIn(secret_parts()),
                         [](const auto& test) { return replace_all(join(test.param, "_"), "*", "ID"); });

std::string public_text(const FileMap& files, const std::string& house_rules = "") {
  MemoryKit kit(
      files,
      {.kit = {.overlays = {{.folder = std::make_shared<host::MemoryFiles>(FileMap{{"h.toml", house_rules}}),
                             .file = "h.toml"}}}});
  std::string text;
  const auto aids = kit.workspace.aids();
  for (const engine::AidInfo& aid : aids.value.value()) {
    if (aid.audience != "umpire") text += page::plain_text(*kit.workspace.pages(aid).value.value());
  }
  return text;
}

TEST(Secrecy, HoldsWhereverAnAudienceIsWritten) {
  EXPECT_THAT(public_text({{"kit.toml", R"(
                             decks.a.cards = ["Open", { title = "Zebra", Audience = "umpire" }]
                             decks.b.file = "b.csv"
                             rules = [{ text = "Open" }, { file = "r.md" }, { title = "Zebra", level = 2 }])"},
                           {"b.csv", "title,back_title,Back audience\nOpen,Zebra,umpire\n"},
                           {"r.md", "---\naudience: [umpire]\n---\nZebra"}}),
              testing::AllOf(HasSubstr("Open"), Not(HasSubstr("Zebra"))));
}

TEST(Secrecy, AnAudienceThatWouldHideNothingIsRefused) {
  for (const char* kit : {"unit_types.t.stats = { a = 1, audience = 'umpire' }",
                          "constants.c = [{ a = 1, Audience = ['umpire'] }]", "tables.t.file = 't.csv'"}) {
    EXPECT_THAT(findings_of({{"kit.toml", kit}, {"t.csv", "roll,result,audience\n1,a,\n2,b,umpire"}}),
                testing::Contains(testing::StartsWith("secret-leak")))
        << kit;
  }
  EXPECT_THAT(
      findings_of({{"kit.toml", "sides.a = {}\nunits.u = { side = 'a', stats = { audience = 300 } }"}}),
      ElementsAre());
}

TEST(Secrecy, SurvivesRestatingInAnotherForm) {
  const FileMap files = {{"kit.toml", R"(
    sides.red = {}
    unit_types.t.figures = [{ title = "Sergeant", stats = { cv = { value = 1, audience = "umpire" } } }]
    units.a = { side = "red", type = "t", figures = [{ title = "Corporal", stats = { cv = "Zebra" } }] }
    units.b = { side = "red", stats = { luck = { value = 1, audience = "umpire" } } }
    decks.d.file = "d.csv")"},
                         {"d.csv", "title,audience\nOpen,\nZebra,umpire\n"}};
  const std::string house =
      "decks.d.cards = ['Open', 'Zebra']\nunits.b = { side = 'red', figures = [{ stats = { luck = 'Zebra' } "
      "}] }";
  EXPECT_THAT(public_text(files, house), testing::AllOf(HasSubstr("Open"), Not(HasSubstr("Zebra"))));
  EXPECT_THAT(public_text(files, "decks.d.cards = [{ title = 'Zebra', audience = 'public' }]"),
              HasSubstr("Zebra"));
}

TEST(Secrecy, AHouseRuleThatMayRewordASecretIsWarnedOf) {
  const auto house =
      std::make_shared<host::MemoryFiles>(FileMap{{"h.toml", "decks.d.cards = ['Open', 'Quagga']"}});
  MemoryKit kit("decks.d.cards = ['Open', { title = 'Zebra', audience = 'umpire' }]",
                {.kit = {.overlays = {{.folder = house, .file = "h.toml"}}}});
  EXPECT_EQ(kit.workspace.check().all().at(0).message,
            "this is open to everyone, and may stand for the secret card 'Zebra'");
}

TEST(Secrecy, ASecretTerrainLeavesTheBuiltInKindAsItWas) {
  const std::string map =
      "maps.m = { width = 12, height = 12, features = [{ type = 'woods', at = [6, 6], width = 8 }] }\n";
  const FileMap secret =
      render(MemoryKit((map + "terrain.woods = { like = 'marsh', audience = 'umpire' }").c_str()).workspace)
          .files;
  EXPECT_TRUE(secret.at("public/map-m.pdf") ==
              render(MemoryKit(map.c_str()).workspace).files.at("public/map-m.pdf"));
  EXPECT_TRUE(secret.contains("umpire/map-m.pdf"));
}

}  // namespace
}  // namespace muster::test
