#include "theme/template.h"

#include "support/printing.h"

namespace muster::theme {
namespace {

using testing::HasSubstr;

Theme load(const std::string& name, const std::map<std::string, std::string>& layouts) {
  Diagnostics diagnostics;
  Theme theme = load_theme(name, {}, *system::machine().own, test::kit_with(layouts), diagnostics);
  for (const Diagnostic& finding : diagnostics.all()) ADD_FAILURE() << render(finding);
  return theme;
}

// The theme must still be usable.
Diagnostic fault_in(const std::map<std::string, std::string>& layouts, const std::string& name = "club") {
  Diagnostics diagnostics;
  EXPECT_GT(
      load_theme(name, {}, *system::machine().own, test::kit_with(layouts), diagnostics).style("body").size,
      0_pt);
  EXPECT_EQ(diagnostics.all().size(), 1U);
  return diagnostics.all().at(0);
}

TEST(Themes, TheBuiltInOnesLoad) {
  EXPECT_TRUE(load("period", {}).fills);
  EXPECT_EQ(load("Modern", {}).fonts.at("text").family, "Roboto");
  EXPECT_FALSE(load("ink_saver", {}).fills);
}

TEST(Themes, AChildChangesOnlyWhatItNames) {
  const Theme theme =
      load("club", {{"club.toml", "extends = 'modern'\ncolours.ink = 'navy'\nstyles.body.size = 12"}});
  EXPECT_EQ(theme.style("body").size, 12_pt);
  EXPECT_EQ(theme.style("body").align, Align::left);
  EXPECT_EQ(theme.style("table").colour.colour, page::parse_colour("navy"));
}

TEST(Themes, AKitCanAmendABuiltInOneUnderItsOwnName) {
  const Theme theme = load("modern", {{"modern.toml", "page.margin = '1 in'"}});
  EXPECT_EQ(theme.measures.margin, 1_in);
  EXPECT_TRUE(theme.measures.striped_tables);
}

TEST(Themes, FaultsHaveAPlaceAndAHint) {
  EXPECT_THAT(fault_in({}, "modren").hint.text, HasSubstr("modern"));
  const Diagnostic key = fault_in({{"club.toml", "[styles.body]\nsise = 9"}});
  EXPECT_EQ(test::code_and_place(key), "unknown-key 2:1");
  EXPECT_THAT(key.hint.text, HasSubstr("size"));
  EXPECT_THAT(fault_in({{"club.toml", "styles.heading.size = 9"}}).hint.text, HasSubstr("heading"));
  EXPECT_EQ(fault_in({{"club.toml", "styles.body.size = 3"}}).code, Code::type);
  EXPECT_EQ(fault_in({{"club.toml", "colours.ink = 'dark'"}}).code, Code::type);
  EXPECT_EQ(fault_in({{"club.toml", "fills = "}}).code, Code::syntax);
  EXPECT_EQ(fault_in({{"club.toml", "extends = 3.5"}}).code, Code::unknown_name);
  EXPECT_EQ(fault_in({{"club.toml", "extends = 'other'"}, {"other.toml", "extends = 'club'"}}).code,
            Code::never_ends);
}

TEST(Sizes, AreNamedOrMeasured) {
  const Theme& theme = test::period_theme();
  EXPECT_EQ(theme.card_size("Poker"), (Size{2.5_in, 3.5_in}));
  EXPECT_NEAR(theme.card_size("63×88mm").width.mm(), 63, 1e-9);
  EXPECT_NEAR(theme.card_size("2 in x 5 cm").height.mm(), 50, 1e-9);
  EXPECT_EQ(theme.card_size("1 in"), (Size{1_in, 1_in}));
  EXPECT_THAT(test::error_of([&] { theme.card_size("pokre"); }).hint.text, HasSubstr("poker"));
  EXPECT_EQ(test::error_of([&] { theme.paper("1 x 1 mm"); }).code, Code::limit);
}

TEST(Templates, ExtendOneAnotherInAnyOrder) {
  const Theme theme = load("period", {{"templates/a.toml", "extends = 'b'\nparts = [{ text = '{cost}' }]"},
                                      {"templates/b.toml", "extends = 'card'\nparts = [{ icon = 'star' }]"}});
  EXPECT_EQ(theme.templates.at("a")->parts.size(), theme.templates.at("card")->parts.size() + 2);
}

TEST(Templates, FaultsAreFound) {
  const auto fault = [](const std::string& text) { return fault_in({{"templates/a.toml", text}}, "period"); };
  EXPECT_EQ(fault("extends = 'a'").code, Code::unknown_name);
  EXPECT_THAT(fault("parts = [{ text = 'x', style = 'titel' }]").hint.text, HasSubstr("title"));
  EXPECT_EQ(fault("parts = [{ text = 'x', radius = '1 mm' }]").code, Code::unknown_key);
  EXPECT_EQ(fault("parts = [{ shape = 'line', width = '900%' }]").code, Code::type);
}

TEST(Manual, NamesEverySettingOfTheEldestTheme) {
  const std::string manual = test::read_file(MUSTER_SOURCE_DIR "/docs/themes.md");
  std::istringstream lines(test::read_file(MUSTER_SOURCE_DIR "/layouts/period.toml"));
  for (std::string line; std::getline(lines, line);) {
    const size_t equals = line.find(" = ");
    if (equals != std::string::npos) {
      EXPECT_NE(manual.find("`" + line.substr(0, equals) + "`"), std::string::npos) << line;
    }
  }
}

TEST(Manual, ItsExamplesLoad) {
  const std::string manual = test::read_file(MUSTER_SOURCE_DIR "/docs/themes.md"),
                    opening = "```toml\n# layouts/";
  std::map<std::string, std::string> layouts;
  for (size_t at = 0; (at = manual.find(opening, at)) != std::string::npos;) {
    at += opening.size();
    const size_t end_of_name = manual.find('\n', at);
    layouts[manual.substr(at, end_of_name - at)] =
        manual.substr(end_of_name, manual.find("```", at) - end_of_name);
  }
  EXPECT_TRUE(load("club", layouts).templates.contains("order"));
}

}  // namespace
}  // namespace muster::theme
