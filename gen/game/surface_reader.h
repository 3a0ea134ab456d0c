// What the readers of maps and diagrams share.
#pragma once

#include "game/loader.h"

namespace muster::game {

// Its units, grid and north.
extern const Keys surface_keys;
Key breadth_key();
Breadth breadth_in(input::TomlTable& table);

double coordinate_of(const input::TomlValue& value);
std::optional<double> extent_in(input::TomlTable& table, std::string_view key);
// With its width and height. A field of hexes may leave those out, and then gets so much `room` beside it.
void read_surface(Loader& loader, input::TomlTable& table, Surface& surface, const Span& place,
                  Length room = {});
// Unless it has a field of hexes.
void require_size(input::TomlTable& table);
MapPoint point_of(const input::TomlValue& value);
// A motif, or one of the kit's terrains. The hint for any other also offers `others`.
void read_motif(Loader& loader, const input::TomlValue& type, Feature& feature,
                const std::vector<std::string>& others = {});
// The same for a terrain that is known.
void take_terrain(const Terrain& terrain, Feature& feature);

}  // namespace muster::game
