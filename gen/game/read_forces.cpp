// [sides], [players], [stats], [tracks], [unit_types] and [units].
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "game/loader.h"
#include "lang/names.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

std::vector<Name> read_track_names(Loader& loader, TomlTable& table) {
  std::vector<Name> tracks;
  for (const SourceText& id : table.texts("tracks")) {
    if (Name track = loader.known(id, Kind::track)) tracks.push_back(std::move(track));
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
    TomlTable table = loader.inner(written, "a unit's stat");
    table.exclusive("value", "of");
    stat.of = table.text("of").value_or(SourceText());
    value = stat.of.empty() ? table.require("value") : nullptr;
    stat.audience = loader.audience(table.find("audience"));
    stat.origin = origin_in(table).value_or(stat.origin);
    table.finish();
  }
  if (value != nullptr) {
    stat.value = value_of(*value);
    stat.typed = typed_form(stat.value, value->source.text());
  }
  return stat;
}

// A stat that is given again replaces the type's, and stays as secret as that was unless it says otherwise.
void read_stats(Loader& loader, TomlTable& table, Stats& stats) {
  constexpr size_t most_stats = 100;
  table.with("stats", [&](const TomlValue& all) {
    if (all.as_table().size() > most_stats)
      throw Error(Code::limit, all.span(), "this is over the limit of 100 stats", "use fewer");
    for (const TomlValue& written : all.items) {
      Stat stat = read_stat(loader, written);
      const auto earlier = std::ranges::find(stats, stat.id, &Stat::id);
      if (earlier != stats.end() && written.find("audience") == nullptr) stat.audience = earlier->audience;
      (earlier == stats.end() ? stats.emplace_back() : *earlier) = std::move(stat);
    }
  });
}

void add_figures(Loader& loader, const TomlValue& value, std::vector<Figure>& figures) {
  Figure figure;
  int count = 1;
  if (value.is(TomlValue::Kind::table)) {
    TomlTable table = loader.inner(value, "a figure");
    figure.name = table.string("title");
    figure.weight = table.number("weight").value_or(1);
    count = table.integer("count", 1, most_printed_things).value_or(1);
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
  unit.points = table.number("points").value_or(unit.points);
  unit.points_each = table.number("points_each").value_or(unit.points_each);
  read_stats(loader, table, unit.stats);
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
    table.find(unknown->key);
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
    if (loader.defines(Kind::unit, copy.id)) {
      throw Error(Code::duplicate, unit.span,
                  fmt::format("a copy of '{}' has the same id as the unit '{}'", unit.id, copy.id),
                  "rename one of them");
    }
    copy.title = Prose::plain(
        i < names.size() ? names[i] : SourceText(fmt::format("{} {}", unit.name(), i + 1), unit.span));
    // Its note and its accepted findings are listed once.
    if (i > 0) copy.accepts.clear();
    loader.game.units.push_back(std::move(copy));
  }
}

Track::Linked read_linked_row(Loader& loader, const TomlValue& value) {
  TomlTable table = loader.inner(value, "a linked row");
  Track::Linked row{.title = plain(table, "title"), .span = value.span()};
  table.exclusive("values", "of");
  table.exclusive("values", "label");
  table.exclusive("of", "label");
  row.of = table.text("of").value_or(SourceText());
  row.label = plain(table, "label");
  if (row.of.empty() && row.label.empty()) table.require("values");
  for (const SourceText& text : table.texts("values")) row.values.push_back(text.text());
  table.finish();
  return row;
}

}  // namespace

void read_side(Loader& loader, const Entry& entry) {
  Side side;
  TomlTable table = loader.open(entry, side);
  side.colour = table.text("colour").value_or(SourceText());
  // A secret side must not shift the colours of the others.
  const auto is_open = [](const Side& other) { return other.audience.is_everyone(); };
  side.palette_index = side.audience.is_everyone() ? std::ranges::count_if(loader.game.sides, is_open)
                                                   : loader.game.sides.size();
  side.text = loader.markdown(table, "text");
  side.figures = stated_total(table, "figures");
  side.points = stated_total(table, "points");
  if (!side.audience.is_everyone()) side.audience.ids.push_back(side.id);
  loader.close(table, side);
  loader.game.sides.push_back(std::move(side));
}

void read_player(Loader& loader, const Entry& entry) {
  Player player;
  TomlTable table = loader.open(entry, player);
  player.side = loader.known(table, "side", Kind::side);
  player.text = loader.markdown(table, "text");
  player.tracks = read_track_names(loader, table);
  if (!player.audience.is_everyone()) player.audience.ids.push_back(player.id);
  loader.close(table, player);
  loader.game.players.push_back(std::move(player));
}

void read_stat_kind(Loader& loader, const Entry& entry) {
  StatKind stat;
  TomlTable table = loader.open(entry, stat);
  stat.of = table.text("of").value_or(SourceText());
  stat.suffix = table.string("suffix");
  stat.print = table.boolean("print").value_or(true);
  loader.close(table, stat);
  loader.game.stats.push_back(std::move(stat));
}

void read_track(Loader& loader, const Entry& entry) {
  Track track;
  TomlTable table = loader.open(entry, track);
  track.per = table.option<Track::Per>("per", {"unit", "figure", "game"}).value_or(track.per);
  track.shape = table.option<Track::Shape>("shape", {"box", "circle", "strip"}).value_or(track.shape);
  table.exclusive("boxes", "values");
  table.exclusive("boxes", "to");
  table.exclusive("values", "to");
  track.boxes = table.text("boxes").value_or(SourceText());
  track.from = table.text("from").value_or(SourceText());
  track.to = table.text("to").value_or(SourceText());
  track.step = table.text("step").value_or(SourceText());
  table.each("values", [&](const TomlValue& value) { track.values.push_back(value_of(value)); });
  if (track.to.empty() && track.values.empty()) table.require(track.from.empty() ? "boxes" : "to");
  track.group = table.integer("group", 0, 100).value_or(0);
  table.each("linked", [&](const TomlValue& row) { track.linked.push_back(read_linked_row(loader, row)); });
  loader.close(table, track);
  loader.game.tracks.push_back(std::move(track));
}

void read_unit_type(Loader& loader, const Entry& entry) {
  Unit type;
  type.figures.resize(1);
  TomlTable table = loader.open(entry, type);
  read_profile(loader, table, type);
  reject_loose_stats(table);
  loader.close(table, type, {"figures", "stats", "points", "points_each"});
  loader.game.unit_types.push_back(std::move(type));
}

void read_unit(Loader& loader, const Entry& entry) {
  constexpr size_t most_units = 5000;
  Unit unit;
  unit.figures.resize(1);
  TomlTable table = loader.open(entry, unit);
  const Name type_name = loader.known(table, "type", Kind::unit_type);
  const Unit* type = find_id(loader.game.unit_types, type_name.id);
  if (type != nullptr) {
    Item own = unit;
    unit = *type;
    static_cast<Item&>(unit) = std::move(own);
    unit.type = type_name;
  }
  table.require("side");
  unit.side = loader.known(table, "side", Kind::side);
  unit.broken = !unit.side || (type != nullptr ? type->broken : table.find("type") != nullptr);
  read_profile(loader, table, unit);
  const std::vector<SourceText> names = table.texts("names");
  const size_t copies = std::max<size_t>(table.integer("count", 1, most_units).value_or(0), names.size());
  reject_loose_stats(table);
  loader.close(table, unit, {"type", "figures", "stats", "points", "points_each", "count", "names"});
  if (loader.game.units.size() + copies > most_units) {
    throw Error(Code::limit, entry.span, "the kit is over the limit of 5,000 units", "use a smaller count");
  }
  loader.count_printed(unit.figures.size() * std::max<size_t>(copies, 1), "figures", entry.span);
  if (copies > 1 || !names.empty()) return add_copies(loader, unit, copies, names);
  loader.game.units.push_back(std::move(unit));
}

std::vector<const Unit*> units_named(Loader& loader, const SourceText& id) {
  const Game& game = loader.game;
  std::vector<const Unit*> units;
  for (const Unit& unit : game.units) {
    if (unit.id == id.text() || unit.group == id.text()) units.push_back(&unit);
  }
  if (!units.empty()) return units;
  for (const Unit& unit : game.units) {
    if (unit.side.id == id.text()) units.push_back(&unit);
  }
  if (units.empty() && !loader.defines(Kind::side, id.text())) loader.known(id, Kind::unit);
  return units;
}

}  // namespace muster::game
