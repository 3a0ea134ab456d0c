// [scenarios].
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

void add_forces(Loader& loader, const TomlValue& value, Scenario& scenario) {
  Scenario::Force force;
  SourceText id;
  if (value.is(TomlValue::Kind::table)) {
    TomlTable table = loader.inner(value, "a force");
    id = required_text(table, "unit");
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
  TomlTable table = loader.inner(value, "a score");
  table.require("title");
  Scenario::Score score{plain(table, "title"), plain(table, "points"),
                        loader.known(table, "side", Kind::side), loader.audience(table.find("audience"))};
  table.finish();
  return score;
}

}  // namespace

void read_scenario(Loader& loader, const Entry& entry) {
  Scenario scenario;
  TomlTable table = loader.open(entry, scenario);
  scenario.map = loader.known(table, "map", Kind::map);
  scenario.situation = loader.markdown(table, "situation");
  scenario.setup = loader.markdown(table, "setup");
  scenario.special_rules = loader.markdown(table, "special_rules");
  scenario.length = loader.markdown(table, "length");
  scenario.victory = loader.markdown(table, "victory");
  scenario.briefing = read_passages(loader, table, "briefing");
  table.each("forces", [&](const TomlValue& force) { add_forces(loader, force, scenario); });
  if (table.find("forces") == nullptr) {
    loader.count_printed(loader.game.units.size(), "units in scenarios", entry.span);
    for (const Unit& unit : loader.game.units) scenario.forces.push_back({{unit.id, unit.span}});
  }
  table.each("scoring",
             [&](const TomlValue& score) { scenario.scoring.push_back(read_score(loader, score)); });
  scenario.packing = plain_list(table, "packing");
  loader.close(table, scenario);
  loader.game.scenarios.push_back(std::move(scenario));
}

}  // namespace muster::game
