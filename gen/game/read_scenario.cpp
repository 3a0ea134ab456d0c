// [scenarios].
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys force_keys{
    "a force",
    {},
    {
        Key("unit", Type::id, "A unit or a side.").naming("units").required(),
        Key("starts", Type::text,
            R"(Where or when, such as `"Turn 3, by the road"`. The default is its named place on the map.)"),
        Key("audience", Type::audience, "Who may see this entry."),
    }};

const Keys score_keys{"a score",
                      {},
                      {
                          Key("title", Type::text, "What scores.").required(),
                          Key("points", Type::any, "What it is worth."),
                          Key("side", Type::id, "Whose sheet it is on.").naming("sides"),
                          Key("audience", Type::audience, "Who may see this line."),
                      }};

const Keys scenario_keys{
    "a scenario",
    {&item_keys},
    {
        Key("map", Type::id, "Its map.").naming("maps"),
        Key("situation", Type::markdown, "What everyone knows."),
        Key("briefing", Type::list,
            "[Blocks](aids.md#quick-references), each with its own audience. An id shows that item, such as "
            "an odds table.")
            .holding(passage_keys),
        Key("forces", Type::list, "The sides and units that take part. The default is all of them.")
            .holding(force_keys),
        Key("setup", Type::markdown, "How to begin."),
        Key("special_rules", Type::markdown, "What differs from the rulebook."),
        Key("length", Type::markdown, "When it ends."),
        Key("victory", Type::markdown, "Who wins."),
        Key("scoring", Type::list, "The lines of a scoring sheet.").holding(score_keys),
        Key("packing", Type::list, "Other things to bring."),
    }};

void add_forces(Loader& loader, const TomlValue& value, Scenario& scenario) {
  Scenario::Force force{.span = value.span()};
  SourceText id;
  if (value.is(TomlValue::Kind::table)) {
    TomlTable table = loader.inner(value, force_keys);
    id = table.text("unit");
    force.starts = plain(table, "starts");
    force.audience = loader.audience(table.find("audience"));
    if (!table.finish()) return;
  } else {
    id = value.as_text();
  }
  for (const Unit* unit : units_named(loader, id)) {
    loader.count_printed(1, "units in scenarios", id.span());
    force.unit = {unit->id, id.span()};
    scenario.forces.push_back(force);
  }
}

Scenario::Score read_score(Loader& loader, const TomlValue& value) {
  TomlTable table = loader.inner(value, score_keys);
  Scenario::Score score{plain(table, "title"), plain(table, "points"),
                        loader.known(table, "side", kinds::side), loader.audience(table.find("audience")),
                        value.span()};
  table.finish();
  return score;
}

void read_scenario(Loader& loader, const Entry& entry) {
  Scenario scenario;
  TomlTable table = loader.open(entry, scenario);
  scenario.map = loader.known(table, "map", kinds::map);
  scenario.situation = loader.markdown(table, "situation");
  scenario.setup = loader.markdown(table, "setup");
  scenario.special_rules = loader.markdown(table, "special_rules");
  scenario.length = loader.markdown(table, "length");
  scenario.victory = loader.markdown(table, "victory");
  scenario.briefing = read_passages(loader, table, "briefing");
  table.each("forces", [&](const TomlValue& force) { add_forces(loader, force, scenario); });
  if (table.find("forces") == nullptr) {
    loader.count_printed(loader.all(kinds::unit).size(), "units in scenarios", entry.span);
    for (const Unit& unit : loader.all(kinds::unit)) scenario.forces.push_back({{unit.id, unit.span}});
  }
  table.each("scoring",
             [&](const TomlValue& score) { scenario.scoring.push_back(read_score(loader, score)); });
  scenario.packing = plain_list(table, "packing");
  loader.close(table, scenario);
  loader.add(std::move(scenario));
}

}  // namespace

const KindOf<Scenario> kinds::scenario({.section = "scenarios",
                                        .noun = "scenario",
                                        .help = "Games to play, with a handout for each audience.",
                                        .keys = &scenario_keys,
                                        .read = read_scenario});

}  // namespace muster::game
