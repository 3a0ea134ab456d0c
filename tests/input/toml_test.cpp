#include "input/toml.h"

#include "input/decode.h"
#include "support/files.h"

namespace muster::input {
namespace {

TomlValue toml_of(const std::string& text) {
  Diagnostics diagnostics;
  return parse_toml(decode("kit.toml", text), diagnostics).value();
}

std::vector<Diagnostic> toml_faults(const std::string& text) {
  Diagnostics diagnostics;
  EXPECT_FALSE(parse_toml(decode("kit.toml", text), diagnostics));
  return diagnostics.all();
}

TEST(Toml, KeepsOrderAndExactNumbers) {
  const TomlValue root = toml_of("zebra = 0.1\napple = +1\n[t]\nz = { y = 1_000, \"é\" = 0x10 }\n");
  EXPECT_EQ(root.items[0].as_number(), Rational(1, 10));
  EXPECT_EQ(root.items[1].source.text(), "+1");
  EXPECT_EQ(root.find("t")->find("z")->items[0].as_number(), 1000);
  EXPECT_EQ(root.find("t")->find("z")->items[1].as_number(), 16);
  EXPECT_EQ(place_name(root.find("t")->find("z")->items[0].key_span), "kit.toml:4:7");
  EXPECT_EQ(place_name(root.find("t")->key_span), "kit.toml:3:2");
}

TEST(Toml, PlacesEachCharacterOfAString) {
  const TomlValue root =
      toml_of("a = \"\\u00e9\\t X\"\nb = '''\né\n  X'''\nc = \"\"\"\\\n   X\"\"\"\nd = ['é', 'X']\n");
  const auto place = [](const TomlValue& value) {
    const size_t at = value.source.text().find('X');
    return place_name(value.source.span(at, at + 1));
  };
  EXPECT_EQ(place(root.items[0]), "kit.toml:1:15");
  EXPECT_EQ(place(root.items[1]), "kit.toml:4:3");
  EXPECT_EQ(place(root.items[2]), "kit.toml:6:4");
  EXPECT_EQ(place(root.items[3].items[1]), "kit.toml:7:12");
}

TEST(Toml, CorrectsEverySlipInOneRun) {
  const std::vector<std::pair<std::string, std::string>> slips = {
      {"save = 4+", "save = \"4+\""},
      {"roll = 2d6", "roll = \"2d6\""},
      {"move = 12\"", "move = 12"},
      {"title = “It’s here”", "title = \"It’s here\""},
      {"half = 0,5", "half = 0.5"},
      {"clamp = True", "clamp = true"},
      {"text = \"Move 6\" at once\"", "text = 'Move 6\" at once'"},
      {"rows = [[1-3, miss], [4, \"hit\"]]", R"(rows = [["1-3", "miss"], [4, "hit"]])"},
      {"name: \"Boers\"", "name = \"Boers\""},
      {"reach = 3 // inches", "reach = 3 # inches"},
      {"// Movement", "# Movement"},
      {"pace = 6;", "pace = 6"},
      {"stats = { move = 6, }", "stats = { move = 6 }"},
      {"a\u00A0= 1", "a = 1"}};
  std::string text;
  for (const auto& slip : slips) text += slip.first + "\n";
  const auto faults = toml_faults(text);
  ASSERT_EQ(faults.size(), slips.size());
  for (size_t i = 0; i < slips.size(); ++i) {
    EXPECT_EQ(faults[i].hint.text, "write: " + slips[i].second);
    EXPECT_EQ(position_of(faults[i].span).line, i + 1);
  }
}

TEST(Toml, FindsEachRowThatLacksItsComma) {
  const auto faults = toml_faults("rows = [\n  [1, 2]\n  [3, 4]  # rare\n\n  [5, 6]\n]\nsave = 4+\n");
  ASSERT_EQ(faults.size(), 3);
  EXPECT_EQ(test::code_and_place(faults[0]), "syntax 2:8");
  EXPECT_EQ(faults[1].hint.text, "write: [3, 4],");
  EXPECT_EQ(faults[2].hint.text, "write: save = \"4+\"");
}

TEST(Toml, TextOverSeveralLinesIsOneFinding) {
  const auto faults = toml_faults("text = \"Move first.\n\nThen fire.\"\n");
  ASSERT_EQ(faults.size(), 1);
  EXPECT_EQ(faults[0].hint.text, "put text of several lines between ''' and '''");
}

TEST(Toml, NamesBothPlacesOfARepeat) {
  EXPECT_EQ(toml_faults("[a.b]\nx = 1\n[a.b]\n")[0].message, "'a.b' is defined twice, first at kit.toml:1:1");
  EXPECT_EQ(test::code_and_place(toml_faults("x = 1\nx = 2\n")[0]), "duplicate 2:1");
}

TEST(Toml, RefusesWhatWouldOverflowTheStack) {
  std::string dotted = "a";
  for (int i = 0; i < 100'000; ++i) dotted += ".a";
  EXPECT_EQ(toml_faults(dotted + " = 1")[0].code, Code::limit);
  EXPECT_EQ(toml_faults("a = " + std::string(1000, '['))[0].code, Code::limit);
  EXPECT_EQ(toml_faults("a = nan")[0].code, Code::type);
}

TEST(TomlTable, AMisspeltKeyIsOneFinding) {
  const TomlValue root = toml_of("stpes = 'd6'\nsize = \"12\"\n");
  Diagnostics diagnostics;
  const Keys keys{
      "a procedure",
      {},
      {Key("steps", Key::Type::steps, "").required(), Key("size", Key::Type::integer, "").within(0, 20),
       Key("copies", Key::Type::integer, "").within(1, 9).or_else("3")}};
  TomlTable table(root, keys, diagnostics);
  EXPECT_EQ(table.get<int>("size"), 12);
  EXPECT_EQ(table.get<int>("copies"), 3);
  EXPECT_THROW(table.find("undeclared"), std::logic_error);
  EXPECT_FALSE(table.finish());
  ASSERT_EQ(diagnostics.all().size(), 1);
  EXPECT_EQ(diagnostics.all()[0].hint.text, "did you mean 'steps'?");
}

}  // namespace
}  // namespace muster::input
