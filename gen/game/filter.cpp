#include "game/filter.h"

#include <set>

namespace muster::game {
namespace {

class Filter {
 public:
  Filter(const Game& whole, const Viewer& viewer) : viewer_(viewer) {
    whole.for_each_item([&](Kind kind, const Item& item) {
      if (!viewer.sees(item.audience)) hidden_.emplace(kind, item.id);
    });
  }

  void apply(Game& game) const {
    for_each_list(game, [&](Kind, auto& items) { drop_secrets(items); });
    for (ModifierSet& set : game.modifiers) filter_entries(set);
    for (Unit& type : game.unit_types) filter_unit(type);
    for (Unit& unit : game.units) filter_unit(unit);
    for (Player& player : game.players) filter_tracks(player.tracks);
    for (PieceSet& deck : game.decks) drop_secrets(deck.pieces);
    for (PieceSet& counters : game.counters) drop_secrets(counters.pieces);
    for (Reference& reference : game.references) drop_secrets(reference.blocks);
    for (Map& map : game.maps) filter_map(map);
    for (Scenario& scenario : game.scenarios) filter_scenario(scenario);
    game.secrets.clear();
  }

 private:
  bool hides(Kind kind, const std::string& id) const { return hidden_.contains({kind, id}); }

  template <typename Part>
  void drop_secrets(std::vector<Part>& parts) const {
    std::erase_if(parts, [&](const Part& part) { return !viewer_.sees(part.audience); });
  }

  void filter_entries(ModifierSet& set) const {
    drop_secrets(set.entries);
    std::erase_if(set.rule.entries,
                  [&](const auto& entry) { return find_id(set.entries, entry.id) == nullptr; });
  }

  void filter_stats(Stats& stats) const {
    drop_secrets(stats);
    std::erase_if(stats, [&](const Stat& stat) { return hides(Kind::stat, stat.id); });
  }

  void filter_tracks(std::vector<Name>& tracks) const {
    std::erase_if(tracks, [&](const Name& track) { return hides(Kind::track, track.id); });
  }

  void filter_unit(Unit& unit) const {
    filter_stats(unit.stats);
    for (Figure& figure : unit.figures) filter_stats(figure.stats);
    filter_tracks(unit.tracks);
  }

  void filter_map(Map& map) const {
    drop_secrets(map.features);
    std::erase_if(map.features, [&](const Feature& feature) { return hides(Kind::unit, feature.unit.id); });
  }

  void filter_scenario(Scenario& scenario) const {
    drop_secrets(scenario.briefing);
    drop_secrets(scenario.scoring);
    drop_secrets(scenario.forces);
    std::erase_if(scenario.forces,
                  [&](const Scenario::Force& force) { return hides(Kind::unit, force.unit.id); });
    if (!viewer_.is_umpire()) scenario.packing.clear();
  }

  const Viewer& viewer_;
  std::set<std::pair<Kind, std::string>> hidden_;
};

}  // namespace

Game filtered(const Game& whole, const Viewer& viewer) {
  Game game = whole;
  Filter(whole, viewer).apply(game);
  return game;
}

}  // namespace muster::game
