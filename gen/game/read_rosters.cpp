// [factions] and [rosters].
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "game/options.h"
#include "game/profiles.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

constexpr int most_in_a_roster = 1000;

const Keys faction_keys{"a faction",
                        {&item_keys},
                        {
                            Key("colour", Type::colour, "Of its pages. The default comes from the theme."),
                            Key("text", Type::markdown, "Opens its army list."),
                        }};

const Keys roster_unit_keys{
    "a unit in a roster",
    {},
    {
        Key("type", Type::id, "Its unit type.").naming("unit_types").required(),
        Key("take", Type::list, R"(Options, such as `"flamer"` or `"2 x flamer"`.)"),
        Key("count", Type::integer, "How many there are like it.").within(1, most_in_a_roster).or_else("1"),
        Key("title", Type::text, "Its own name. The default is its type's."),
        Key("id", Type::text,
            "What maps and steps call it, after its side's id and `_`. The default is its type's."),
        Key("figures", Type::integer, "How many, if not its type's.").within(0, most_printed_things),
        Key("formation", Type::list, "Where it stands in the chain of command."),
        Key("audience", Type::audience, "Who may know of it."),
    }};

const Keys roster_keys{
    "a roster",
    {&item_keys},
    {
        Key("units", Type::list, "Each is the name of a unit type, or a table.")
            .naming("unit_types")
            .holding(roster_unit_keys),
        Key("file", Type::file, "Or a [roster from an army builder](armies.md#imported-rosters)."),
        Key("faction", Type::id, "The list that its units must come from.").naming("factions"),
        Key("max_points", Type::number, "The most that it may cost."),
        Key("limits", Type::table,
            R"(How many units may have each keyword or type, as in `{ Core = "2+", Support = "0-1" }`.)"),
        Key("text", Type::markdown, "Opens it."),
        Key("print", Type::list, "Any of `sheets` (the default), `cards`, and `summary` for one page.")
            .among("sheets cards summary"),
    }};

Roster::Limit read_limit(const TomlValue& value) {
  const std::string text = replace_all(replace_all(value.as_text().text(), "–", "-"), " ", "");
  const std::vector<std::string_view> ends = split(std::string_view(text).substr(0, text.find('+')), '-');
  const auto whole = [&](std::string_view digits) {
    if (digits.empty() || digits.size() > 4 || !std::ranges::all_of(digits, is_digit) || ends.size() > 2)
      value.reject("a number of units", R"(write it like 1, "2+" or "0-1")");
    return std::stoi(std::string(digits));
  };
  return {value.key, value.key_span, whole(ends.front()),
          text.ends_with('+') ? std::nullopt : std::optional(whole(ends.back()))};
}

// Two factions may each have a type with one title.
Name type_named(Loader& loader, const SourceText& name, const Roster& roster) {
  Name found = loader.known(name, kinds::unit_type);
  const Unit* type = loader.get(kinds::unit_type, found.id);
  if (type == nullptr || !roster.faction || !type->faction || type->faction.id == roster.faction.id)
    return found;
  for (const Unit& other : loader.all(kinds::unit_type)) {
    if (other.faction.id == roster.faction.id && name_key(other.name()) == name_key(name.text()))
      return {other.id, name.span()};
  }
  throw Error(
      Code::illegal_roster, name.span(),
      fmt::format("'{}' is of the faction '{}', not '{}'", type->name(), type->faction.id, roster.faction.id),
      "choose a type from the roster's own faction");
}

void take_options(Loader& loader, TomlTable& table, const Unit& type, const Audience& readers, Unit& unit) {
  for (const SourceText& written : table.texts("take")) {
    const auto [count, name] = counted_name(written);
    for (int i = 0; i < count.value_or(1); ++i) {
      if (!loader.would_leak(readers, take_option(unit, type, name).audience)) continue;
      throw Error(Code::secret_leak, name.span(),
                  fmt::format("this gives away the secret option '{}'", name.text()),
                  "give the unit or its roster the same audience");
    }
  }
}

// Nothing if its type is unknown, which has been reported.
std::optional<Unit> unit_of_type(Loader& loader, const SourceText& name, const Roster& roster) {
  const Name type_name = type_named(loader, name, roster);
  const Unit* type = loader.get(kinds::unit_type, type_name.id);
  if (type == nullptr || type->broken) return std::nullopt;
  Unit unit;
  take_profile(unit, *type, type_name);
  unit.id = type->id;
  unit.span = name.span();
  unit.title = Prose::plain({type->name(), name.span()});
  unit.origin = type->origin;
  unit.kind = &kinds::unit;
  return unit;
}

void add_to_roster(Loader& loader, Unit unit, size_t count, Roster& roster) {
  const auto is_taken = [&](const Unit& other) { return other.names()[0] == unit.id; };
  const std::string id = unit.id;
  for (int number = 2; std::ranges::any_of(roster.units, is_taken); ++number)
    unit.id = fmt::format("{}_no{}", id, number);
  if (roster.units.size() + count > most_in_a_roster)
    throw Error(Code::limit, unit.span, "this roster is over the limit of 1,000 units",
                "use a smaller count");
  loader.count_printed(count * (1 + unit.figures.size()), "figures in rosters", unit.span);
  if (count == 1) return roster.units.push_back(std::move(unit));
  std::ranges::move(copies_of(unit, count, {}), std::back_inserter(roster.units));
}

void read_roster_unit(Loader& loader, const TomlValue& value, Roster& roster) {
  if (!value.is(TomlValue::Kind::table)) {
    const auto [count, name] = counted_name(value.as_text());
    std::optional<Unit> unit = unit_of_type(loader, name, roster);
    return unit ? add_to_roster(loader, std::move(*unit), count.value_or(1), roster)
                : void(roster.broken = true);
  }
  TomlTable table = loader.inner(value, roster_unit_keys);
  const Audience audience = loader.audience(table.find("audience"));
  std::optional<Unit> unit =
      table.find("type") != nullptr ? unit_of_type(loader, table.text("type"), roster) : std::nullopt;
  if (!unit) {
    // A missing type, or a misspelt key, has still to be reported.
    for (const input::Key* key : roster_unit_keys.all()) table.find(key->name);
    table.finish();
    return void(roster.broken = true);
  }
  unit->audience = audience;
  table.read("id", unit->id);
  if (table.find("title") != nullptr) unit->title = plain(table, "title");
  if (const auto figures = table.get<std::optional<int>>("figures")) unit->figures.resize(*figures);
  for (const SourceText& name : table.texts("formation")) unit->formation.push_back(name.text());
  take_options(loader, table, *loader.get(kinds::unit_type, unit->type.id),
               loader.common_audience(audience, roster.audience), *unit);
  const int count = table.get<int>("count");
  roster.broken = !table.finish() || roster.broken;
  add_to_roster(loader, std::move(*unit), count, roster);
}

void read_roster(Loader& loader, const Entry& entry) {
  Roster roster;
  TomlTable table = loader.open(entry, roster);
  roster.faction = loader.known(table, "faction", kinds::faction);
  roster.text = loader.markdown(table, "text");
  roster.max_points = stated_total(table, "max_points");
  table.with("limits", [&](const TomlValue& limits) {
    for (const TomlValue& limit : limits.as_table()) roster.limits.push_back(read_limit(limit));
  });
  if (const TomlValue* ways = table.find("print"); ways != nullptr && !ways->is(TomlValue::Kind::boolean)) {
    roster.sheets = false;
    table.each("print", [&](const TomlValue& way) {
      const size_t choice = way.as_choice(table.key("print"));
      (choice == 0 ? roster.sheets : choice == 1 ? roster.cards : roster.summary) = true;
    });
  }
  if (table.find("file") == nullptr) table.require("units");
  table.with("file", [&](const TomlValue& path) { import_roster(loader, path.as_text(), roster); });
  table.each("units", [&](const TomlValue& value) { read_roster_unit(loader, value, roster); });
  loader.close(table, roster, {"max_points", "limits"});
  loader.add(std::move(roster));
}

void read_faction(Loader& loader, const Entry& entry) {
  Faction faction;
  TomlTable table = loader.open(entry, faction);
  faction.colour = table.text("colour");
  faction.text = loader.markdown(table, "text");
  faction.palette_index = palette_index_for(loader, kinds::faction, faction);
  loader.close(table, faction);
  loader.add(std::move(faction));
}

void add_units_of(Loader& loader, const Side& side) {
  const Roster* roster = loader.get(kinds::roster, side.roster.id);
  if (roster == nullptr) return;
  for (Unit unit : roster->units) {
    unit.id = side.id + "_" + unit.id;
    if (!unit.group.empty()) unit.group = side.id + "_" + unit.group;
    if (loader.defines(kinds::unit, unit.names()[0])) {
      throw Error(Code::duplicate, unit.span,
                  fmt::format("this has the same id as the unit '{}'", unit.names()[0]),
                  "give it an `id` of its own");
    }
    unit.side = {side.id, side.roster.span};
    unit.audience = loader.common_audience(unit.audience, roster->audience);
    unit.broken = roster->broken;
    loader.count_printed(1 + unit.figures.size(), "figures", unit.span);
    loader.add(std::move(unit));
  }
}

}  // namespace

const KindOf<Faction> kinds::faction({.section = "factions",
                                      .noun = "faction",
                                      .help = "Army lists, each of the unit types that name it.",
                                      .keys = &faction_keys,
                                      .read = read_faction});
const KindOf<Roster> kinds::roster({.section = "rosters",
                                    .noun = "roster",
                                    .help = "Armies chosen from a list, with their upgrades and limits.",
                                    .keys = &roster_keys,
                                    .read = read_roster});

void add_units_of_rosters(Loader& loader) {
  for (const Side& side : loader.all(kinds::side))
    loader.read_for(side, kinds::unit, [&] { add_units_of(loader, side); });
}

}  // namespace muster::game
