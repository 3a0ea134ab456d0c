// [sides], [players], [stats], [unit_types] and [units].
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "game/loader.h"
#include "lang/names.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

constexpr size_t most_units = 5000;

const Keys side_keys{
    "a side",
    {&item_keys},
    {
        Key("colour", Type::colour,
            R"(A word such as `"khaki"`, or a code such as `"#2f6249"`. The default comes from the theme.)"),
        Key("text", Type::markdown, "Opens its data sheets."),
        Key("figures", Type::number, "How many figures it should have."),
        Key("points", Type::number, "How many points it should have."),
    }};

const Keys player_keys{
    "a player",
    {&item_keys},
    {
        Key("side", Type::id, "The player's side.").naming("sides"),
        Key("text", Type::markdown, "A brief, on a sheet for this player and the umpire alone."),
        Key("tracks", Type::list, "Tracks on that sheet.").naming("tracks"),
    }};

const Keys unit_stat_keys{
    "a unit's stat",
    {},
    {
        Key("value", Type::any, "The value."),
        Key("of", Type::steps, "Works the value out instead."),
        Key("audience", Type::audience, R"(Who may see it. `["umpire"]` hides it even from its owner.)"),
        origin_key("Marks it."),
    }};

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

const Keys unit_type_keys{
    "a unit type",
    {&item_keys},
    {
        Key("symbol", Type::icon,
            "One of the [icons](themes.md), such as `infantry`, `cavalry` or `artillery`."),
        Key("figures", Type::any, "How many, or a list of names, numbers and figures. The default is 1.")
            .holding(figure_keys),
        Key("points", Type::number, "Its cost as a whole."),
        Key("points_each", Type::number, "Its cost for each figure."),
        Key("stats", Type::table, R"(Your own names and values, such as `{ move = 6, save = "4+" }`.)")
            .holding_named(unit_stat_keys),
        Key("tracks", Type::list, "The tracks on its sheet. With none, it has a box for each figure.")
            .naming("tracks"),
        Key("text", Type::markdown, "At the foot of its sheet."),
        Key("card", Type::markdown,
            "On its card, a line for each paragraph. The default is its first stats."),
    }};

const Keys unit_keys{
    "a unit",
    {&unit_type_keys},
    {
        Key("side", Type::id, "Whose it is.").naming("sides").required(),
        Key("type", Type::id, "Its unit type.").naming("unit_types"),
        Key("count", Type::integer,
            "Makes so many copies, with `_1`, `_2` and so on after the id. The plain id then means them all.")
            .within(1, most_units),
        Key("names", Type::list, "Makes a copy for each of these titles."),
    }};

const Keys stat_keys{
    "a stat",
    {&item_keys},
    {
        Key("of", Type::steps,
            "Works it out for each unit that has the stats that these read, and does not give it."),
        Key("suffix", Type::text,
            R"(Follows the number, such as `"″"`. With `"+"`, a save of 4 prints as 4+ and is still a number to steps.)"),
        Key("print", Type::boolean,
            "False keeps it off the sheets. A stat is also left off a sheet that has a track with its id.")
            .or_else("true"),
    }};

std::vector<Name> read_track_names(Loader& loader, TomlTable& table) {
  std::vector<Name> tracks;
  for (const SourceText& id : table.texts("tracks")) {
    if (Name track = loader.known(id, kinds::track)) tracks.push_back(std::move(track));
  }
  return tracks;
}

Stat read_stat(Loader& loader, const TomlValue& written) {
  Stat stat{written.key, written.key_span};
  if (const auto problem = lang::id_problem(stat.id)) {
    throw Error(Code::syntax, stat.span, fmt::format("'{}' cannot name a stat: it {}", stat.id, *problem),
                "use letters, digits and _, and give its printed name under [stats]");
  }
  const TomlValue* value = &written;
  if (written.is(TomlValue::Kind::table)) {
    TomlTable table = loader.inner(written, unit_stat_keys);
    table.exclusive("value", "of");
    stat.of = table.text("of");
    value = stat.of.empty() ? table.require("value") : nullptr;
    stat.audience = loader.audience(table.find("audience"));
    table.read("origin", stat.origin);
    table.finish();
  }
  if (value != nullptr) {
    stat.value = value_of(*value);
    stat.typed = typed_form(stat.value, value->source.text());
  }
  return stat;
}

// A stat that is given again, over its type's or its unit's, stays as secret unless it says otherwise.
void inherit_secrecy(Stat& stat, const Stats& restated) {
  const Stat* earlier = find_id(restated, stat.id);
  if (earlier != nullptr && !stat.audience.is_stated) stat.audience.ids = earlier->audience.ids;
}

void read_stats(Loader& loader, TomlTable& table, Stats& stats) {
  constexpr size_t most_stats = 100;
  table.with("stats", [&](const TomlValue& all) {
    if (all.as_table().size() > most_stats)
      throw Error(Code::limit, all.span(), "this is over the limit of 100 stats", "use fewer");
    for (const TomlValue& written : all.items) {
      Stat stat = read_stat(loader, written);
      const auto earlier = std::ranges::find(stats, stat.id, &Stat::id);
      inherit_secrecy(stat, stats);
      (earlier == stats.end() ? stats.emplace_back() : *earlier) = std::move(stat);
    }
  });
}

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

// The keys that a unit shares with a unit type. Each replaces what the unit took from its type.
void read_profile(Loader& loader, TomlTable& table, Unit& unit) {
  if (Name symbol = name_in(table, "symbol")) unit.symbol = std::move(symbol);
  if (table.find("figures") != nullptr) unit.figures.clear();
  table.each("figures", [&](const TomlValue& value) { add_figures(loader, value, unit.figures); });
  table.read("points", unit.points);
  table.read("points_each", unit.points_each);
  read_stats(loader, table, unit.stats);
  for (Figure& figure : unit.figures) {
    for (Stat& stat : figure.stats) inherit_secrecy(stat, unit.stats);
  }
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

// `count = 3` makes squad_1, squad_2 and squad_3.
void add_copies(Loader& loader, const Unit& unit, size_t count, const std::vector<SourceText>& names) {
  for (size_t i = 0; i < count; ++i) {
    Unit copy = unit;
    copy.number = static_cast<int>(i + 1);
    copy.id = fmt::format("{}_{}", unit.id, copy.number);
    copy.group = unit.id;
    copy.is_numbered = i >= names.size();
    if (loader.defines(kinds::unit, copy.id)) {
      throw Error(Code::duplicate, unit.span,
                  fmt::format("a copy of '{}' has the same id as the unit '{}'", unit.id, copy.id),
                  "rename one of them");
    }
    copy.title = Prose::plain(
        i < names.size() ? names[i] : SourceText(fmt::format("{} {}", unit.name(), i + 1), unit.span));
    // Its note and its accepted findings are listed once.
    if (i > 0) copy.accepts.clear();
    loader.add(std::move(copy));
  }
}

void read_side(Loader& loader, const Entry& entry) {
  Side side;
  TomlTable table = loader.open(entry, side);
  side.colour = table.text("colour");
  // A secret side must not shift the colours of the others.
  const auto is_open = [](const Side& other) { return other.audience.is_everyone(); };
  const ItemRange<Side> earlier = loader.earlier(kinds::side);
  side.palette_index = side.audience.is_everyone() ? std::ranges::count_if(earlier, is_open) : earlier.size();
  loader.depend_on(Digest::of(side.palette_index));
  side.text = loader.markdown(table, "text");
  side.figures = stated_total(table, "figures");
  side.points = stated_total(table, "points");
  if (!side.audience.is_everyone()) side.audience.ids.push_back(side.id);
  loader.close(table, side);
  loader.add(std::move(side));
}

void read_player(Loader& loader, const Entry& entry) {
  Player player;
  TomlTable table = loader.open(entry, player);
  player.side = loader.known(table, "side", kinds::side);
  player.text = loader.markdown(table, "text");
  player.tracks = read_track_names(loader, table);
  if (!player.audience.is_everyone()) player.audience.ids.push_back(player.id);
  loader.close(table, player);
  loader.add(std::move(player));
}

void read_stat_kind(Loader& loader, const Entry& entry) {
  StatKind stat;
  TomlTable table = loader.open(entry, stat);
  stat.of = table.text("of");
  stat.suffix = table.get<std::string>("suffix");
  table.read("print", stat.print);
  loader.close(table, stat);
  loader.add(std::move(stat));
}

void read_unit_type(Loader& loader, const Entry& entry) {
  Unit type;
  type.figures.resize(1);
  TomlTable table = loader.open(entry, type);
  read_profile(loader, table, type);
  reject_loose_stats(table);
  loader.close(table, type, {"figures", "stats", "points", "points_each"});
  loader.add(std::move(type));
}

void read_unit(Loader& loader, const Entry& entry) {
  Unit unit;
  unit.figures.resize(1);
  TomlTable table = loader.open(entry, unit);
  const Name type_name = loader.known(table, "type", kinds::unit_type);
  const Unit* type = loader.get(kinds::unit_type, type_name.id);
  if (type != nullptr) {
    Item own = unit;
    unit = *type;
    static_cast<Item&>(unit) = std::move(own);
    unit.type = type_name;
  }
  unit.side = loader.known(table, "side", kinds::side);
  unit.broken = !unit.side || (type != nullptr ? type->broken : table.find("type") != nullptr);
  read_profile(loader, table, unit);
  if (type != nullptr && table.find("figures") != nullptr) {
    Unit profile = *type;
    Secrets(kinds::unit, profile).pass_to(kinds::unit, unit);
  }
  const std::vector<SourceText> names = table.texts("names");
  const size_t copies = std::max<size_t>(table.get<int>("count"), names.size());
  reject_loose_stats(table);
  loader.close(table, unit, {"type", "figures", "stats", "points", "points_each", "count", "names"});
  if (loader.earlier(kinds::unit).size() + copies > most_units) {
    throw Error(Code::limit, entry.span, "the kit is over the limit of 5,000 units", "use a smaller count");
  }
  loader.count_printed(unit.figures.size() * std::max<size_t>(copies, 1), "figures", entry.span);
  loader.keep_former_secrets(unit);
  if (copies > 1 || !names.empty()) return add_copies(loader, unit, copies, names);
  loader.add(std::move(unit));
}

}  // namespace

const KindOf<Side> kinds::side({.section = "sides",
                                .noun = "side",
                                .help = "Who fights. Each is also an audience.",
                                .keys = &side_keys,
                                .read = read_side,
                                .ids = Kind::Namespace::audiences});
const KindOf<Player> kinds::player({.section = "players",
                                    .noun = "player",
                                    .help = "Named players, each with papers of their own.",
                                    .keys = &player_keys,
                                    .read = read_player,
                                    .ids = Kind::Namespace::audiences});
const KindOf<StatKind> kinds::stat({.section = "stats",
                                    .noun = "stat",
                                    .help = "How stats print, and those that are worked out.",
                                    .keys = &stat_keys,
                                    .read = read_stat_kind});
const KindOf<Unit> kinds::unit_type({.section = "unit_types",
                                     .noun = "unit type",
                                     .help = "Profiles that units start from.",
                                     .keys = &unit_type_keys,
                                     .read = read_unit_type});
const KindOf<Unit> kinds::unit(
    {.section = "units", .noun = "unit", .help = "The forces.", .keys = &unit_keys, .read = read_unit});

std::vector<const Unit*> units_named(Loader& loader, const SourceText& id) {
  std::vector<const Unit*> units;
  for (const Unit& unit : loader.all(kinds::unit)) {
    if (unit.id == id.text() || unit.group == id.text()) units.push_back(&unit);
  }
  if (!units.empty()) return units;
  for (const Unit& unit : loader.all(kinds::unit)) {
    if (unit.side.id == id.text()) units.push_back(&unit);
  }
  if (units.empty() && !loader.defines(kinds::side, id.text())) loader.known(id, kinds::unit);
  return units;
}

}  // namespace muster::game
