// [constants], [modifiers], [procedures], [odds] and [[examples]].
#include <fmt/format.h>

#include "base/strings.h"
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

void read_modifier(Loader& loader, const TomlValue& value, ModifierSet& set) {
  constexpr int most_repeats = 100;
  TomlTable table = loader.inner(value, "a modifier");
  const SourceText id = required_text(table, "id");
  Item entry{.id = id.text(), .span = id.span(), .title = plain(table, "label")};
  loader.read_common_keys(table, entry);
  entry.extents = {value.span()};
  for (const TomlValue& key : value.items)
    entry.extents.push_back({key.key_span.file, key.key_span.begin, key.span().end});
  lang::Modifier rule{entry.id,
                      entry.span,
                      table.number("add").value_or(0),
                      table.number("times").value_or(1),
                      table.string("group"),
                      table.integer("max", 1, most_repeats).value_or(1)};
  if (const Item* earlier = find_id(set.entries, entry.id)) {
    table.report(Code::duplicate, entry.span,
                 fmt::format("'{}' is defined twice, first at {}", entry.id, place_name(earlier->span)),
                 "rename or remove one of them");
  }
  if (!table.finish()) {
    set.broken = true;
    return;
  }
  set.entries.push_back(std::move(entry));
  set.rule.entries.push_back(std::move(rule));
}

OddsTable::Axis read_axis(TomlTable& table, const std::string& name) {
  return {table.text(name + "s").value_or(SourceText()), plain(table, name + "_title"),
          plain(table, name + "_label")};
}

std::optional<Example::Figure> read_expected_figure(TomlTable& table, std::string_view key) {
  std::optional<Example::Figure> figure;
  table.with(key, [&](const TomlValue& value) { figure = Example::Figure{value.source, value.as_number()}; });
  return figure;
}

void read_dice(TomlTable& table, Example& example) {
  constexpr int most_faces = 1'000'000'000;
  if (const TomlValue* dice = table.find("dice")) {
    example.dice.emplace();
    example.dice_span = dice->span();
  }
  table.each("dice", [&](const TomlValue& face) {
    if (face.source.text().find(',') != std::string::npos)
      face.reject("a list of faces", fmt::format("write dice = [{}]", face.source.text()));
    example.dice->push_back(face.as_integer(0, most_faces));
  });
  table.exclusive("dice", "chance");
  table.exclusive("dice", "mean");
}

}  // namespace

// A table with a `value` is a constant with a note or an audience. Any other table is a record.
void read_constant(Loader& loader, const Entry& entry) {
  Constant constant;
  const TomlValue* value = entry.value->find("value");
  if (value != nullptr) {
    TomlTable table = loader.open(entry, constant);
    table.find("value");
    loader.close(table, constant);
  } else {
    value = entry.value;
    if (const TomlValue* audience = value->find("audience")) {
      throw Error(Code::missing_key, audience->key_span, "a constant with an audience needs 'value'",
                  "write { value = …, audience = [ … ] }");
    }
    const TomlValue* origin = value->find("origin");
    if (origin != nullptr && (origin->source.text() == "ruling" || origin->source.text() == "invented")) {
      throw Error(Code::missing_key, origin->key_span, "a constant with an origin needs 'value'",
                  "write { value = …, origin = … }");
    }
    constant.id = entry.id;
    constant.span = entry.span;
    constant.extents = {{entry.span.file, entry.span.begin, value->span().end}};
    constant.audience = loader.audience(entry.former_audience);
  }
  constant.value = value_of(*value);
  constant.typed = typed_form(constant.value, value->source.text());
  loader.game.constants.push_back(std::move(constant));
}

void read_modifiers(Loader& loader, const Entry& entry) {
  constexpr size_t most_entries = 1000;
  ModifierSet set;
  TomlTable table = loader.open(entry, set);
  set.rule = {entry.id, entry.span};
  const TomlValue* entries = table.require("entries");
  if (entries != nullptr && entries->items.size() > most_entries) {
    throw Error(Code::limit, entries->span(), "this set is over the limit of 1,000 modifiers",
                "split it into several sets");
  }
  table.each("entries", [&](const TomlValue& value) { read_modifier(loader, value, set); });
  loader.close(table, set);
  loader.game.modifiers.push_back(std::move(set));
}

void read_procedure(Loader& loader, const Entry& entry) {
  Procedure procedure;
  TomlTable table = loader.open(entry, procedure);
  procedure.formula = plain(table, "formula");
  procedure.rule = {entry.id, entry.span, table.texts("inputs"), required_text(table, "steps")};
  table.each("order", [&](const TomlValue& result) { procedure.rule.order.push_back(value_of(result)); });
  loader.close(table, procedure, {"inputs", "formula"});
  loader.game.procedures.push_back(std::move(procedure));
}

void read_odds(Loader& loader, const Entry& entry) {
  OddsTable odds;
  TomlTable table = loader.open(entry, odds);
  odds.of = required_text(table, "of");
  odds.rows = read_axis(table, "row");
  odds.columns = read_axis(table, "column");
  odds.show = table.option<OddsTable::Show>("show", {"mean", "chance", "outcomes", "at_least"});
  odds.tally = name_in(table, "tally");
  odds.chart =
      table.option<OddsTable::Chart>("chart", {"auto", "grid", "bars", "curves"}).value_or(odds.chart);
  odds.places = table.integer("places", 0, 6);
  odds.legend = read_legend(table);
  if (odds.show >= OddsTable::Show::outcomes && !odds.columns.values.empty()) {
    table.report(Code::type, table.find("columns")->key_span,
                 "this table has a column for each outcome, so it cannot have 'columns' too",
                 R"(remove 'columns', or use show = "mean" or "chance")");
  }
  if (odds.tally && odds.show.value_or(OddsTable::Show::mean) != OddsTable::Show::mean) {
    table.report(Code::type, odds.tally.span, "only the mean of a tally is known", R"(use show = "mean")");
  }
  loader.close(table, odds, {"rows", "columns", "show", "tally"});
  loader.game.odds.push_back(std::move(odds));
}

void read_example(Loader& loader, const Entry& entry) {
  Example example;
  TomlTable table = loader.open(entry, example);
  table.find("id");
  example.of = required_text(table, "of");
  example.text = loader.markdown(table, "text");
  read_dice(table, example);
  table.with("equals", [&](const TomlValue& value) {
    example.equals = value_of(value);
    example.equals_span = value.span();
    example.equals_typed = value.source.text();
  });
  example.chance = read_expected_figure(table, "chance");
  example.mean = read_expected_figure(table, "mean");
  example.tally = name_in(table, "tally");
  example.print = table.boolean("print").value_or(true);
  loader.close(table, example, {"dice", "tally"});
  loader.game.examples.push_back(std::move(example));
}

}  // namespace muster::game
