#include "game/deployment.h"

#include <algorithm>
#include <map>

#include "base/strings.h"

namespace muster::game {
namespace {

const Face::Field* field_of(const PieceSet& set, const Piece& piece, std::string_view name) {
  const Face::Field* own = piece.front.find(name);
  return own != nullptr ? own : set.front.find(name);
}

// With each placeholder that names a field or a stat filled in.
std::string setup_words(const Prose& setup, const PieceSet& set, const Piece& piece, const Unit* unit) {
  std::string words = setup.words();
  const std::vector<input::Extent> places = input::find_placeholders(words);
  for (auto place = places.rbegin(); place != places.rend(); ++place) {
    const size_t length = place->end - place->begin;
    const std::string name(trim(std::string_view(words).substr(place->begin + 2, length - 4)));
    const Face::Field* field = field_of(set, piece, name);
    const Stat* stat = unit != nullptr ? find_id(unit->stats, name) : nullptr;
    words.replace(place->begin, length,
                  stat != nullptr ? (stat->typed.empty() ? lang::to_text(stat->value) : stat->typed)
                  : field != nullptr && !field->content.has_placeholder() ? field->content.words()
                                                                          : "");
  }
  return words;
}

// Takes "T2", "GT 2", "Turn 2:" or "2" off the front. A number of more than two digits is a hex.
int take_turn(std::string& words) {
  const std::string text = lower_case(words);
  const size_t first = std::min(text.find_first_of("0123456789"), text.size());
  const size_t last = std::min(text.find_first_not_of("0123456789", first), text.size());
  const std::string_view lead = trim(std::string_view(text).substr(0, first));
  const bool is_marked = lead == "t" || lead == "gt" || lead == "turn";
  if (last == first || last - first > (is_marked ? 3 : 2) || (!is_marked && !lead.empty())) return 0;
  if (last < text.size() && is_word_character(text[last])) return 0;
  size_t rest = std::min(text.find_first_not_of(" ,:;@-/", last), text.size());
  if (text.substr(rest).starts_with("at ")) rest += 3;
  words.erase(0, rest);
  return std::stoi(text.substr(first, last - first));
}

class PlaceFinder {
 public:
  explicit PlaceFinder(const Map* map) : map_(map) {
    for (size_t i = 0; map != nullptr && i < map->features.size(); ++i) {
      for (const std::string& name : {map->features[i].id, map->features[i].label.words()}) {
        if (!name.empty()) features_.emplace(name_key(name), &map->features[i]);
      }
    }
  }

  void find(Placement& placement) const {
    const auto is_known = [&] {
      return map_ != nullptr &&
             (features_.contains(name_key(placement.place)) ||
              (map_->grid.kind == Grid::Kind::squares && map_->cell_named(placement.place)));
    };
    if (!is_known()) placement.turn = take_turn(placement.place);
    if (map_ == nullptr) return;
    const auto named = features_.find(name_key(placement.place));
    placement.cell = map_->cell_named(placement.place);
    if (placement.cell) placement.place = map_->reference_of(*placement.cell);
    if (!placement.cell && named != features_.end()) {
      if (!named->second->label.empty() && !named->second->label.has_placeholder())
        placement.place = named->second->label.words();
      placement.feature = named->second;
      placement.at = middle_of(*map_, *named->second);
      if (!named->second->cells.empty()) placement.cell = named->second->cells.front();
      if (named->second->place) placement.cell = map_->cell_named(named->second->place.id);
    }
    if (placement.cell) placement.at = map_->centre_of(*placement.cell);
  }

 private:
  const Map* map_;
  std::map<std::string, const Feature*> features_;
};

// Those that start in a zone or a town of several cells are dealt out over them.
void spread(std::vector<Placement>& placements, const Map& map) {
  std::map<const Feature*, size_t> dealt;
  for (Placement& placement : placements) {
    if (placement.turn > 0 || placement.feature == nullptr || placement.feature->cells.empty()) continue;
    const std::vector<Cell>& cells = placement.feature->cells;
    placement.cell = cells[dealt[placement.feature]++ % cells.size()];
    placement.at = map.centre_of(*placement.cell);
  }
}

}  // namespace

std::vector<Placement> placements_of(const PieceSet& set, const Map* map, const UnitFinder& unit_of) {
  const PlaceFinder finder(map);
  std::vector<Placement> placements;
  for (const Piece& piece : set.pieces) {
    const Face::Field* setup = field_of(set, piece, "setup");
    if (setup == nullptr) continue;
    Placement placement{
        .set = &set,
        .piece = &piece,
        .place = std::string(trim(setup_words(setup->content, set, piece, unit_of(piece.unit)))),
        .span = setup->span};
    if (placement.place.empty()) continue;
    finder.find(placement);
    placements.push_back(std::move(placement));
  }
  if (map != nullptr) spread(placements, *map);
  return placements;
}

void read_map_of(Loader& loader, input::TomlTable& table, PieceSet& set) {
  set.map = loader.known(table, "map", kinds::map);
  if (set.map || !set.columns.contains("setup")) return;
  const ItemRange<Map> maps = loader.all(kinds::map);
  auto found = std::ranges::find_if(maps, [](const Map& map) { return map.grid.has_hexes(); });
  if (found == maps.end())
    found = std::ranges::find_if(maps, [](const Map& map) { return map.grid.size > 0; });
  if (found == maps.end()) return;
  set.map = {found->id, set.span};
  set.checks_setup =
      found->grid.is_field || (set.front.layout.id == "nato" && !loader.has_own_template("nato"));
}

}  // namespace muster::game
