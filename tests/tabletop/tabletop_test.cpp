#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "input/archive.h"
#include "support/kits.h"
#include "tabletop/vassal_xml.h"

namespace muster::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string skirmish = R"(
kit.title = "Ford"
sides = { red = {}, blue = {} }
maps.ford = { width = 4, height = 3, hexes = 0.7 }
tables.fate = { roll = "2d6", rows = [["2-7", "Miss"], ["8-12", "Hit"]] }
tracks.turns = { per = "game", boxes = 6 }
rules = [{ title = "Moving", text = "Walk." }]
decks.events = { size = "mini", back = true, cards = [{ title = "Rain", count = 2 }, { title = "Sun" }] }
decks.orders = { cards = ["Advance", "Halt"] }
[counters.units]
template = "nato"
size = "1/2 in"
pieces = [
  { title = "1st", value = "4-4", setup = "0202", back = { value = "2-4" } },
  { title = "2nd", setup = "0202" },
  { title = "3rd", setup = "T3 0101" },
  { title = "Depot", symbol = "barrel", count = 2 },
]
)";
const std::string ambushers =
    "[counters.hidden]\ntemplate = 'nato'\naudience = 'red'\npieces = [{ title = 'Snipers', setup = '0303' "
    "}]\n";

FileMap files_in(const char* format, const std::string& toml, engine::RenderRequest request = {}) {
  MemoryKit kit(toml.c_str(), {.kit = {"ford"}});
  request.format = engine::format_named(format);
  Rendered rendered = render(kit.workspace, request);
  for (const Diagnostic& finding : rendered.findings.all())
    EXPECT_NE(finding.severity, Severity::error) << muster::render(finding);
  return std::move(rendered.files);
}

std::pair<long, long> pixels_of(const std::string& png) {
  const auto number = [&](size_t at) {
    return static_cast<uint8_t>(png.at(at + 2)) * 256L + static_cast<uint8_t>(png.at(at + 3));
  };
  return {number(16), number(20)};
}

struct Module {
  explicit Module(std::string file)
      : bytes(std::move(file)), archive("ford.vmod", bytes, {}), text(archive.read("buildFile.xml")) {
    EXPECT_TRUE(xml.load_string(text.c_str()));
  }

  // By the last part of their class.
  std::vector<pugi::xml_node> all(const std::string& type) const {
    std::vector<pugi::xml_node> found;
    for (const pugi::xpath_node& node : xml.select_nodes("//*")) {
      if (std::string_view(node.node().name()).ends_with(type)) found.push_back(node.node());
    }
    return found;
  }
  std::vector<std::string> values(const std::string& type, const char* attribute) const {
    std::vector<std::string> found;
    for (const pugi::xml_node node : all(type)) found.emplace_back(node.attribute(attribute).value());
    return found;
  }

  std::string bytes;
  input::Archive archive;
  std::string text;
  pugi::xml_document xml;
};

bool zone_holds(pugi::xml_node zone, double x, double y) {
  std::vector<std::pair<double, double>> corners;
  for (const std::string_view corner : split(zone.attribute("path").value(), ';'))
    corners.emplace_back(std::stod(std::string(corner)), std::stod(std::string(split(corner, ',')[1])));
  bool is_inside = false;
  for (size_t n = 0; n < corners.size(); ++n) {
    const auto [x1, y1] = corners[n];
    const auto [x2, y2] = corners[(n + 1) % corners.size()];
    if ((y1 > y) != (y2 > y) && x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)) is_inside = !is_inside;
  }
  return is_inside;
}

std::string cell_name(pugi::xml_node grid, double x, double y) {
  const pugi::xml_node numbering = grid.first_child();
  if (grid.attribute("sideways").as_bool()) std::swap(x, y);
  const double across = (x - grid.attribute("x0").as_double()) / grid.attribute("dx").as_double();
  const long column = std::lround(across);
  const bool is_low = std::string_view(grid.name()).ends_with("HexGrid") && column % 2 != 0;
  const double down =
      (y - grid.attribute("y0").as_double()) / grid.attribute("dy").as_double() - (is_low ? 0.5 : 0);
  EXPECT_LT(std::hypot(across - std::round(across), down - std::round(down)), 0.06);
  const auto part = [&](const std::string& axis, long index) {
    index += numbering.attribute((axis + "Off").c_str()).as_int();
    if (numbering.attribute((axis + "Type").c_str()).value()[0] == 'A')
      return std::string(index / 26 + 1, static_cast<char>('A' + index % 26));
    return fmt::format("{:0{}}", index, numbering.attribute((axis + "Leading").c_str()).as_int() + 1);
  };
  const std::string h = part("h", column), v = part("v", std::lround(down));
  return numbering.attribute("first").value()[0] == 'H' ? h + v : v + h;
}

// What VASSAL would call the place of each piece, from the module alone.
std::multimap<std::string, std::string> places_in(const Module& module) {
  std::multimap<std::string, std::string> places;
  for (const pugi::xml_node stack : module.all(".SetupStack")) {
    const double x = stack.attribute("x").as_double(), y = stack.attribute("y").as_double();
    for (const pugi::xpath_node& found : stack.parent().select_nodes(".//*[@path]")) {
      const pugi::xml_node zone = found.node();
      if (!zone_holds(zone, x, y)) continue;
      std::string name =
          replace_all(zone.attribute("locationFormat").value(), "$name$", zone.attribute("name").value());
      if (zone.first_child()) name = replace_all(name, "$gridLocation$", cell_name(zone.first_child(), x, y));
      for (const pugi::xml_node piece : stack.children())
        places.emplace(piece.attribute("entryName").value(), name);
      break;
    }
  }
  return places;
}

TEST(Vassal, NumbersEveryKindOfGridAsMusterDoes) {
  const std::pair<const char*, std::vector<std::string>> grids[] = {
      {"width = 5, height = 4, hexes = 0.61", {"0101", "0201", "0105", "0605", "0903"}},
      {"width = 5, height = 4, hexes = 0.61, hex_top = 'pointy'", {"0101", "0102", "0201", "0506", "0707"}},
      {"width = 7, height = 5, hexes = { size = 0.5, columns = 6, rows = 5 }", {"0101", "0605", "0304"}},
      {"width = 19, height = 0.5, hexes = 0.2", {"001001", "101002"}},
      {"width = 40, height = 30, units = 'km', hexes = 5", {"0101", "0403"}},
      {"width = 11, height = 1, grid = 0.2", {"A1", "Z5", "AA1", "AB2", "AZ3", "BA4", "BC5"}}};
  for (const auto& [map, cells] : grids) {
    std::string toml =
        fmt::format("maps.m = {{ {} }}\n[counters.c]\ntemplate = 'nato'\nsize = '1/2 in'\npieces = [", map);
    std::multimap<std::string, std::string> wanted;
    for (const std::string& cell : cells) {
      toml += fmt::format("{{ title = '{0}', setup = '{0}' }},", cell);
      wanted.emplace(cell, cell);
    }
    EXPECT_EQ(places_in(Module(files_in("vassal", toml + "]").at("public/vassal/ford.vmod"))), wanted) << map;
  }
}

TEST(Vassal, HasTheWholeGameAndEveryPictureThatItNames) {
  Module module(files_in("vassal", skirmish, {.audience = "public"}).at("public/vassal/ford.vmod"));
  EXPECT_EQ(
      places_in(module),
      (std::multimap<std::string, std::string>{
          {"1st", "0202"}, {"2nd", "0202"}, {"3rd", "Turn 3"}, {"Depot", "Units"}, {"Depot", "Units"}}));
  EXPECT_EQ(module.all(".SetupStack").size(), 3U);
  EXPECT_THAT(module.all(".PieceSlot")[0].text().get(), AllOf(HasSubstr("emb2;"), HasSubstr("2-4")));
  EXPECT_THAT(module.all(".PieceSlot")[1].text().get(), Not(HasSubstr("emb2;")));
  EXPECT_THAT(module.values(".DrawPile", "name"),
              ElementsAre("Events", "Events: Discards", "Orders", "Orders: Discards"));
  EXPECT_THAT(module.values(".CardSlot", "entryName"), ElementsAre("Rain", "Rain", "Sun", "Advance", "Halt"));
  EXPECT_THAT(module.values("module.Map", "mapName"), ElementsAre("Ford", "Off the map", "Tracks"));
  EXPECT_THAT(module.archive.read("moduledata"), HasSubstr("game-icons.net"));
  EXPECT_THAT(module.values(".DiceButton", "name"), ElementsAre("d6", "2d6"));
  EXPECT_THAT(module.values(".PlayerHand", "side"), ElementsAre("Red", "Blue"));
  EXPECT_THAT(module.values(".Chart", "chartName"), AllOf(Contains("Quick reference"), Contains("Rules")));
  const std::vector<std::string> ids = module.values("Slot", "gpid");
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), ids.size());
  std::set<std::string> named = {"buildFile.xml", "moduledata"};
  const std::regex picture(R"([a-z]+-\d+\.png)");
  for (std::sregex_iterator at(module.text.begin(), module.text.end(), picture), end; at != end; ++at)
    named.insert("images/" + at->str());
  EXPECT_EQ(std::set(module.archive.paths().begin(), module.archive.paths().end()), named);
  EXPECT_EQ(pixels_of(module.archive.read("images/board-1.png")), std::pair(600L, 450L));
}

TEST(Vassal, KeepsSecretsAndTakesANewVersionAfterAnEdit) {
  const std::string kit = "sides.red = {}\nmaps.m = { width = 4, height = 3, hexes = 0.7 }\n";
  const FileMap plain = files_in("vassal", kit), secret = files_in("vassal", kit + ambushers);
  EXPECT_TRUE(plain.at("public/vassal/ford.vmod") == secret.at("public/vassal/ford.vmod"));
  const Module red(secret.at("red/vassal/ford.vmod"));
  EXPECT_EQ(places_in(red), (std::multimap<std::string, std::string>{{"Snipers", "0303"}}));
  EXPECT_THAT(red.values(".GameModule", "name")[0], HasSubstr("Red eyes only"));
  const FileMap edited = files_in(
      "vassal", replace_all(kit, "0.7 }", "0.7, features = [{ type = 'woods', cells = ['0202'] }] }"));
  EXPECT_NE(Module(edited.at("public/vassal/ford.vmod")).values(".GameModule", "version"),
            Module(plain.at("public/vassal/ford.vmod")).values(".GameModule", "version"));
}

TEST(Vassal, IsSearchedForSecretWordsThatNoPageShows) {
  MemoryKit kit(
      "secrets = [{ words = 'mine', audience = 'umpire' }]\ncounters.c.pieces = [{ title = 'Mine', label = "
      "'?' }]");
  const Rendered rendered = render(kit.workspace, {.format = engine::format_named("vassal")});
  EXPECT_THAT(rendered.findings.errors().all().at(0).message, HasSubstr("printed in public/vassal/kit.vmod"));
}

TEST(Vassal, EscapesEachSeparatorOnceForEachLevel) {
  EXPECT_EQ(tabletop::piece_definition({{{"a", "1,2"}, "x"}, {{"b"}, ""}}, "p.png", "1/2; 'B'", 7),
            "+/null/a;1,2\tb\\\tpiece;;;p.png;1\\/2\\; 'B'/x\t\\\tnull;0;0;7;0");
  EXPECT_EQ(tabletop::sequence(';', {"'quoted'", ""}), "''quoted'';");
  EXPECT_EQ(tabletop::harmless("{$x$}\t"), "(x)");
}

TEST(TabletopSimulator, HasTheWholeGameAtTrueSize) {
  const FileMap files = files_in("tts", skirmish + ambushers, {.kinds = {"pack"}, .audience = "red"});
  const std::string& text = files.at("red/tts/ford.json");
  const json objects = json::parse(text)["ObjectStates"];
  const auto place_of = [&](const char* name) {
    return std::find_if(objects.begin(), objects.end(),
                        [&](const json& object) { return object["Nickname"] == name; })
        ->at("Transform");
  };
  const json board = objects[0]["Transform"], first = place_of("1st"), second = place_of("2nd");
  EXPECT_EQ(board["scaleX"], 2);
  EXPECT_EQ(board["scaleZ"], 1.5);
  EXPECT_EQ(first["scaleX"], 0.25);
  EXPECT_NEAR(place_of("Events")["scaleZ"].get<double>() * 3.06, 2.5, 0.01);
  // Hex 0202 is two and a half radii from the left edge, and two hexes from the top.
  EXPECT_NEAR(first["posX"].get<double>() - board["posX"].get<double>() + 2, 2.5 * 0.7 / std::sqrt(3), 0.002);
  EXPECT_NEAR(board["posZ"].get<double>() + 1.5 - first["posZ"].get<double>(), 1.4, 0.002);
  EXPECT_EQ(second["posX"], first["posX"]);
  EXPECT_GT(second["posY"].get<double>(), first["posY"].get<double>() + 0.1);
  std::map<std::string, int> kinds;
  std::vector<std::string> sheets;
  for (const json& object : objects) {
    ++kinds[object["Name"]];
    const json deck = object.value("CustomDeck", json::object());
    for (const auto& sheet : deck.items()) sheets.push_back(sheet.key());
  }
  EXPECT_THAT(sheets, ElementsAre("1", "2"));
  EXPECT_EQ(kinds["Die_6"], 2);
  EXPECT_GE(kinds["Custom_PDF"], 1);
  EXPECT_THAT(text, AllOf(HasSubstr("Snipers"), HasSubstr("Quick reference")));
  std::set<std::string> named = {"red/tts/ford.json"}, written;
  const std::regex address(R"(ford/[\w.-]+)");
  for (std::sregex_iterator at(text.begin(), text.end(), address), end; at != end; ++at)
    named.insert("red/tts/" + at->str());
  for (const auto& file : files) written.insert(file.first);
  EXPECT_EQ(named, written);
}

TEST(TabletopSimulator, NumbersSeparateDecksApart) {
  std::set<std::string> numbers;
  for (const auto& [path, bytes] : files_in("tts", R"(sides.red = {}
decks = { a.cards = ["A"], b.cards = ["B"], c = { cards = ["C"], audience = "red" } })",
                                            {.kinds = {"deck"}})) {
    if (!path.ends_with(".json")) continue;
    EXPECT_TRUE(numbers.insert(json::parse(bytes)["ObjectStates"][0]["CustomDeck"].begin().key()).second)
        << path;
  }
  EXPECT_EQ(numbers.size(), 4U);
}

TEST(Png, GivesTheBareMapAtASaneSize) {
  const FileMap files =
      files_in("png", "maps.small = { width = 4, height = 3 }\nmaps.long = { width = 400, height = 3 }",
               {.kinds = {"map"}, .options = {.dpi = 50}});
  EXPECT_EQ(pixels_of(files.at("public/png/map-small-board.png")), std::pair(200L, 150L));
  EXPECT_EQ(pixels_of(files.at("public/png/map-long-board.png")), std::pair(16'000L, 120L));
}

}  // namespace
}  // namespace muster::test
