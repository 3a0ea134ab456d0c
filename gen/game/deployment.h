// Where and when counters come on to a map, as their `setup` says.
#pragma once

#include "game/loader.h"

namespace muster::game {

struct Placement {
  const PieceSet* set = nullptr;
  const Piece* piece = nullptr;
  std::optional<MapPoint> at;
  std::optional<Cell> cell;
  int turn = 0;                      // 0 if it is there from the start
  std::string place;                 // as written, without the turn. It may name nothing on the map
  const Feature* feature = nullptr;  // that it names
  Span span;
};

using UnitFinder = std::function<const Unit*(const std::string& id)>;
// Those of the set's pieces that have a `setup`. The map is null where the viewer has none.
std::vector<Placement> placements_of(const PieceSet& set, const Map* map, const UnitFinder& unit_of);

// Once the set has its pieces and its template.
void read_map_of(Loader& loader, input::TomlTable& table, PieceSet& set);

}  // namespace muster::game
