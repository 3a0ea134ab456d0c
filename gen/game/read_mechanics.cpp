// [constants], [modifiers], [procedures] and [odds].
#include <fmt/format.h>

#include "base/strings.h"
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys constant_keys{
    "a constant",
    {&item_keys},
    {
        Key("value", Type::any, "The constant, where it also needs a note, an origin or an audience."),
    },
    true};

const Keys modifier_keys{
    "a modifier",
    {&untitled_keys},
    {
        Key("id", Type::text, "What a call lists.").required(),
        Key("label", Type::text, "Its printed name."),
        Key("add", Type::number, "Added to the base.").or_else("0"),
        Key("times", Type::number, "Multiplies the sum.").or_else("1"),
        Key("group", Type::text, "At most one of a group may apply."),
        Key("max", Type::integer, "How often it may be listed.").within(1, 100).or_else("1"),
    }};

const Keys modifier_set_keys{
    "a modifier set",
    {&item_keys},
    {
        Key("entries", Type::list, "The modifiers.").holding(modifier_keys).required(),
    }};

const Keys procedure_keys{"a procedure",
                          {&item_keys},
                          {
                              Key("steps", Type::steps, "What it does. They never print.").required(),
                              Key("inputs", Type::list,
                                  "Its inputs. `NAME in LIST`, `NAME in MODIFIERS` or `NAME in TABLE` gives "
                                  "the values that `check` tries; it does not restrict calls."),
                              Key("formula", Type::text, "How it prints."),
                              Key("order", Type::list, "Its results from worst to best."),
                          }};

const Keys odds_keys{
    "an odds table",
    {&item_keys},
    {
        Key("of", Type::steps, "The question, which reads the axes by name.").required(),
        Key("rows", Type::text,
            "`NAME in LIST`, `NAME in MODIFIERS` for every legal combination, or `NAME in TABLE` for the key "
            "of each row."),
        Key("columns", Type::text, "A second axis, for `mean` and `chance`."),
        Key("show", Type::choice,
            "The last two have a column for each outcome. The default suits the question.")
            .among("mean chance outcomes at_least"),
        Key("tally", Type::text, "Shows the mean of this tally instead."),
        Key("chart", Type::choice, "How it is drawn. Curves run along the rows, with a line for each column.")
            .among("auto grid bars curves")
            .or_else("auto"),
        Key("places", Type::integer, "Decimal places.").within(0, 6),
        Key("estimate", Type::boolean,
            "Samples a question that is too large to solve. Its figures print with ≈.")
            .or_else("false"),
        Key("runs", Type::integer, "How often an estimate plays each cell.")
            .within(100, 500'000)
            .or_else("10000"),
        Key("row_title", Type::text, "Printed over the rows' labels."),
        Key("column_title", Type::text, "Printed over the columns."),
        Key("row_label", Type::text, "Each row's label, which reads the axis by name."),
        Key("column_label", Type::text,
            "Each column's label. Where the columns are outcomes, it reads `outcome`."),
        Key("legend", Type::table, "The meaning of each outcome, printed beneath."),
    }};

void read_modifier(Loader& loader, const TomlValue& value, ModifierSet& set) {
  TomlTable table = loader.inner(value, modifier_keys);
  const SourceText id = table.text("id");
  Modifier entry{{.id = id.text(), .span = id.span(), .title = plain(table, "label")}};
  loader.read_common_keys(table, entry);
  entry.extents = {value.span()};
  for (const TomlValue& key : value.items)
    entry.extents.push_back({key.key_span.file, key.key_span.begin, key.span().end});
  lang::Modifier rule{entry.id,
                      entry.span,
                      table.get<Rational>("add"),
                      table.get<Rational>("times"),
                      table.get<std::string>("group"),
                      table.get<int>("max")};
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
  return {table.text(name + "s"), plain(table, name + "_title"), plain(table, name + "_label")};
}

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
    constant.audience = loader.former_audience();
  }
  constant.value = value_of(*value);
  constant.typed = typed_form(constant.value, value->source.text());
  loader.add(std::move(constant));
}

void read_modifiers(Loader& loader, const Entry& entry) {
  constexpr size_t most_entries = 1000;
  ModifierSet set;
  TomlTable table = loader.open(entry, set);
  set.rule = {entry.id, entry.span};
  const TomlValue* entries = table.find("entries");
  if (entries != nullptr && entries->items.size() > most_entries) {
    throw Error(Code::limit, entries->span(), "this set is over the limit of 1,000 modifiers",
                "split it into several sets");
  }
  table.each("entries", [&](const TomlValue& value) { read_modifier(loader, value, set); });
  loader.close(table, set);
  loader.add(std::move(set));
}

void read_procedure(Loader& loader, const Entry& entry) {
  Procedure procedure;
  TomlTable table = loader.open(entry, procedure);
  procedure.formula = plain(table, "formula");
  procedure.rule = {entry.id, entry.span, table.texts("inputs"), table.text("steps")};
  table.each("order", [&](const TomlValue& result) { procedure.rule.order.push_back(value_of(result)); });
  loader.close(table, procedure, {"inputs", "formula"});
  loader.add(std::move(procedure));
}

void read_odds(Loader& loader, const Entry& entry) {
  OddsTable odds;
  TomlTable table = loader.open(entry, odds);
  odds.of = table.text("of");
  odds.rows = read_axis(table, "row");
  odds.columns = read_axis(table, "column");
  table.read("show", odds.show);
  odds.tally = name_in(table, "tally");
  table.read("chart", odds.chart);
  table.read("places", odds.places);
  table.read("estimate", odds.estimate);
  table.read("runs", odds.runs);
  if (const TomlValue* runs = table.find("runs"); runs != nullptr && table.find("estimate") == nullptr)
    table.report(Code::missing_key, runs->key_span, "only an estimate has runs",
                 "add estimate = true, or remove this");
  odds.legend = read_legend(loader, table);
  if (odds.show && is_by_outcome(*odds.show) && !odds.columns.values.empty()) {
    table.report(Code::type, table.find("columns")->key_span,
                 "this table has a column for each outcome, so it cannot have 'columns' too",
                 R"(remove 'columns', or use show = "mean" or "chance")");
  }
  if (odds.tally && odds.show.value_or(OddsTable::Show::mean) != OddsTable::Show::mean) {
    table.report(Code::type, odds.tally.span, "only the mean of a tally is known", R"(use show = "mean")");
  }
  loader.close(table, odds, {"rows", "columns", "show", "tally"});
  loader.add(std::move(odds));
}

}  // namespace

const KindOf<Constant> kinds::constant({.section = "constants",
                                        .noun = "constant",
                                        .help = "Values that steps and prose read by name.",
                                        .keys = &constant_keys,
                                        .read = read_constant,
                                        .ids = Kind::Namespace::rules_language,
                                        .is_callable = true});
const KindOf<ModifierSet> kinds::modifiers({.section = "modifiers",
                                            .noun = "modifier set",
                                            .help = "Lists of what changes a number.",
                                            .keys = &modifier_set_keys,
                                            .read = read_modifiers,
                                            .ids = Kind::Namespace::rules_language,
                                            .is_callable = true});
const KindOf<Procedure> kinds::procedure({.section = "procedures",
                                          .noun = "procedure",
                                          .help = "Rules as steps.",
                                          .keys = &procedure_keys,
                                          .read = read_procedure,
                                          .ids = Kind::Namespace::rules_language,
                                          .is_callable = true});
const KindOf<OddsTable> kinds::odds({.section = "odds",
                                     .noun = "odds table",
                                     .help = "Tables and charts of exact odds.",
                                     .keys = &odds_keys,
                                     .read = read_odds,
                                     .ids = Kind::Namespace::rules_language});

}  // namespace muster::game
