// [unit_types] and [units].
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "game/profiles.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

constexpr size_t most_units = 5000;

const Keys figure_keys{
    "a figure",
    {},
    {
        Key("title", Type::text, "Its name."),
        Key("count", Type::integer, "How many there are like it.")
            .within(1, most_printed_things)
            .or_else("1"),
        Key("weight", Type::number, "What it counts as in the unit's `strength`, as for a gun's crew.")
            .or_else("1"),
        Key("stats", Type::table, "Its own stats, over the unit's.").holding_named(unit_stat_keys),
    }};

const Keys unit_keys{
    "a unit",
    {&unit_type_keys},
    {
        Key("side", Type::id, "Whose it is. In a kit with no sides, its sheet is for everyone.")
            .naming("sides"),
        Key("player", Type::id,
            "Who commands it, and gets its sheet. Allies still see it in the order of battle.")
            .naming("players"),
        Key("formation", Type::list,
            R"(Where it stands in the chain of command, from the top: `["I Corps", "2nd Division"]`.)"),
        Key("type", Type::id, "Its unit type.").naming("unit_types"),
        Key("count", Type::integer,
            "Makes so many copies, with `_1`, `_2` and so on after the id. The plain id then means them all.")
            .within(1, most_units),
        Key("names", Type::list, "Makes a copy for each of these titles."),
    }};

void add_figures(Loader& loader, const TomlValue& value, std::vector<Figure>& figures) {
  Figure figure;
  int count = 1;
  if (value.is(TomlValue::Kind::table)) {
    TomlTable table = loader.inner(value, figure_keys);
    figure.name = table.get<std::string>("title");
    table.read("weight", figure.weight);
    table.read("count", count);
    read_stats(loader, table, figure.stats);
    table.finish();
  } else if (parse_rational(value.source.text())) {
    count = value.as_integer(0, most_printed_things);
  } else {
    figure.name = value.as_text().text();
  }
  loader.count_printed(count, "figures in unit types", value.span());
  figures.insert(figures.end(), count, figure);
}

// Steps are worked out as a stat's are.
void set_points(const SourceText& points, Unit& unit) {
  const auto number = parse_rational(points.text());
  unit.points = number.value_or(0);
  const auto is_worked_out = [](const Stat& stat) { return stat.id == "points" && !stat.of.empty(); };
  std::erase_if(unit.stats, is_worked_out);
  if (!number) set_stat(unit.stats, {.id = "points", .span = points.span(), .of = points});
}

void keep_figures_secrets(Unit& unit) {
  for (Figure& figure : unit.figures) {
    for (Stat& stat : figure.stats) {
      const Stat* shared = find_id(unit.stats, stat.id);
      if (shared != nullptr && !stat.audience.is_stated) stat.audience.ids = shared->audience.ids;
    }
  }
}

// The keys that a unit shares with a unit type. Each replaces what the unit took from its type.
void read_profile(Loader& loader, TomlTable& table, Unit& unit) {
  if (Name symbol = name_in(table, "symbol")) unit.symbol = std::move(symbol);
  if (table.find("figures") != nullptr) unit.figures.clear();
  table.each("figures", [&](const TomlValue& value) { add_figures(loader, value, unit.figures); });
  table.read("points_each", unit.points_each);
  read_stats(loader, table, unit.stats);
  table.with("points", [&](const TomlValue& points) { set_points(points.as_text(), unit); });
  keep_figures_secrets(unit);
  if (Name faction = loader.known(table, "faction", kinds::faction)) unit.faction = std::move(faction);
  if (table.find("keywords") != nullptr) unit.keywords = words_in(table, "keywords");
  if (table.find("weapons") != nullptr) unit.equipment.weapons = read_weapons(loader, table);
  if (table.find("abilities") != nullptr) unit.equipment.abilities = read_abilities(loader, table);
  if (table.find("options") != nullptr) unit.options = read_options(loader, table);
  if (table.find("tracks") != nullptr) unit.tracks = read_track_names(loader, table);
  if (table.find("text") != nullptr) unit.text = loader.markdown(table, "text");
  if (table.find("card") != nullptr) unit.card = loader.markdown(table, "card");
}

// move = 6 straight under the unit's heading.
void reject_loose_stats(TomlTable& table) {
  for (const TomlValue* unknown : table.others()) {
    const std::string& text = unknown->source.text();
    if (text.empty() || !is_digit(text[0]) ||
        is_misspelling(unknown->key, {"figures", "points", "points_each", "count"}))
      continue;
    table.dismiss(*unknown);
    table.report(Code::unknown_key, unknown->key_span, fmt::format("a unit has no key '{}'", unknown->key),
                 fmt::format("your own values go in stats = {{ {} = … }}", unknown->key));
  }
}

void read_unit_type(Loader& loader, const Entry& entry) {
  Unit type;
  type.figures.resize(1);
  TomlTable table = loader.open(entry, type);
  read_profile(loader, table, type);
  if (const Faction* faction = loader.get(kinds::faction, type.faction.id))
    type.audience = loader.common_audience(type.audience, faction->audience);
  reject_loose_stats(table);
  loader.close(table, type, {"figures", "stats", "points", "points_each", "weapons", "abilities"});
  loader.add(std::move(type));
}

void read_command(Loader& loader, TomlTable& table, Unit& unit) {
  unit.player = loader.known(table, "player", kinds::player);
  unit.side = loader.known(table, "side", kinds::side);
  const Player* player = loader.get(kinds::player, unit.player.id);
  if (player != nullptr && table.find("side") == nullptr) unit.side = {player->side.id, unit.player.span};
  if (player != nullptr && player->side && unit.side && player->side.id != unit.side.id) {
    table.report(Code::type, unit.player.span,
                 fmt::format("the player '{}' is on the side '{}', not '{}'", player->id, player->side.id,
                             unit.side.id),
                 "change the unit's player or its side");
  }
  if (!unit.side && table.find("player") == nullptr && loader.defines_any(kinds::side)) table.require("side");
  unit.broken = !unit.side && table.find("side") != nullptr;
  for (const SourceText& name : table.texts("formation")) unit.formation.push_back(name.text());
}

void add_copies(Loader& loader, const Unit& unit, size_t count, const std::vector<SourceText>& names) {
  for (Unit& copy : copies_of(unit, count, names)) {
    if (loader.defines(kinds::unit, copy.id)) {
      throw Error(Code::duplicate, unit.span,
                  fmt::format("a copy of '{}' has the same id as the unit '{}'", unit.id, copy.id),
                  "rename one of them");
    }
    loader.add(std::move(copy));
  }
}

void read_unit(Loader& loader, const Entry& entry) {
  Unit unit;
  unit.figures.resize(1);
  TomlTable table = loader.open(entry, unit);
  const Name type_name = loader.known(table, "type", kinds::unit_type);
  const Unit* type = loader.get(kinds::unit_type, type_name.id);
  if (type != nullptr) take_profile(unit, *type, type_name);
  read_command(loader, table, unit);
  unit.broken = unit.broken || (type != nullptr ? type->broken : table.find("type") != nullptr);
  read_profile(loader, table, unit);
  if (type != nullptr) {
    Unit profile = *type;
    Secrets(kinds::unit, profile).pass_to(kinds::unit, unit);
  }
  const std::vector<SourceText> names = table.texts("names");
  const size_t copies = std::max<size_t>(table.get<int>("count"), names.size());
  reject_loose_stats(table);
  loader.close(
      table, unit,
      {"type", "figures", "stats", "points", "points_each", "count", "names", "weapons", "abilities"});
  if (loader.earlier(kinds::unit).size() + copies > most_units) {
    throw Error(Code::limit, entry.span, "the kit is over the limit of 5,000 units", "use a smaller count");
  }
  loader.count_printed(unit.figures.size() * std::max<size_t>(copies, 1), "figures", entry.span);
  loader.keep_former_secrets(unit);
  if (copies > 1 || !names.empty()) return add_copies(loader, unit, copies, names);
  loader.add(std::move(unit));
}

}  // namespace

const Keys unit_type_keys{
    "a unit type",
    {&item_keys},
    {
        Key("symbol", Type::icon,
            "One of the [icons](themes.md), such as `infantry`, `cavalry` or `artillery`."),
        Key("figures", Type::any, "How many, or a list of names, numbers and figures. The default is 1.")
            .holding(figure_keys),
        Key("points", Type::steps, "Its cost as a whole. Steps can read its stats and weapons."),
        Key("points_each", Type::number, "Its cost for each figure."),
        Key("stats", Type::table, R"(Your own names and values, such as `{ move = 6, save = "4+" }`.)")
            .holding_named(unit_stat_keys),
        Key("faction", Type::id, "The [army list](armies.md#factions) that it is in.").naming("factions"),
        Key("keywords", Type::list, "What a roster's limits count. An army list is grouped by the first."),
        Key("weapons", Type::list, R"(Its [weapons](armies.md), such as `"2 x Repeater"`.)")
            .naming("weapons")
            .holding(weapon_use_keys),
        Key("abilities", Type::list, R"x(Its [abilities](armies.md), such as `"Tough(3)"`.)x")
            .naming("abilities")
            .holding(ability_use_keys),
        Key("options", Type::list, "The upgrades that a roster may take.").holding(option_keys),
        Key("tracks", Type::list, "The tracks on its sheet. With none, it has a box for each figure.")
            .naming("tracks"),
        Key("text", Type::markdown, "At the foot of its sheet."),
        Key("card", Type::markdown,
            "On its card, a line for each paragraph. The default is its stats, weapons and abilities."),
    }};

const KindOf<Unit> kinds::unit_type({.section = "unit_types",
                                     .noun = "unit type",
                                     .help = "Profiles that units start from.",
                                     .keys = &unit_type_keys,
                                     .read = read_unit_type,
                                     .has_rows = true});
const KindOf<Unit> kinds::unit({.section = "units",
                                .noun = "unit",
                                .help = "The forces.",
                                .keys = &unit_keys,
                                .read = read_unit,
                                .has_rows = true,
                                .finish = add_units_of_rosters});

void take_profile(Unit& unit, const Unit& type, const Name& type_name) {
  Item own = unit;
  unit = type;
  static_cast<Item&>(unit) = std::move(own);
  unit.type = type_name;
  unit.options.clear();
}

std::vector<Unit> copies_of(const Unit& unit, size_t count, const std::vector<SourceText>& names) {
  std::vector<Unit> copies(count, unit);
  for (size_t i = 0; i < count; ++i) {
    Unit& copy = copies[i];
    copy.number = static_cast<int>(i + 1);
    copy.id = fmt::format("{}_{}", unit.id, copy.number);
    copy.group = unit.id;
    copy.group_title = unit.name();
    copy.is_numbered = i >= names.size();
    copy.title = Prose::plain(
        i < names.size() ? names[i] : SourceText(fmt::format("{} {}", unit.name(), i + 1), unit.span));
    // Its note and its accepted findings are listed once.
    if (i > 0) copy.accepts.clear();
  }
  return copies;
}

std::vector<const Unit*> units_named(Loader& loader, const SourceText& name) {
  const auto those = [&](const auto& is_wanted) {
    std::vector<const Unit*> units;
    for (const Unit& unit : loader.all(kinds::unit)) {
      if (is_wanted(unit)) units.push_back(&unit);
    }
    return units;
  };
  const auto with_id = [&](const std::string& id) {
    return those([&](const Unit& unit) { return !id.empty() && (unit.id == id || unit.group == id); });
  };
  if (auto units = with_id(name.text()); !units.empty()) return units;
  if (const std::string side = loader.id_of(kinds::side, name.text()); !side.empty())
    return those([&](const Unit& unit) { return unit.side.id == side; });
  if (auto units = with_id(loader.id_of(kinds::unit, name.text())); !units.empty()) return units;
  auto units =
      those([key = name_key(name.text())](const Unit& unit) { return name_key(unit.name()) == key; });
  if (units.empty()) loader.known(name, kinds::unit);
  return units;
}

}  // namespace muster::game
