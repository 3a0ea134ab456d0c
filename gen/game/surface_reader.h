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
// Once its width and height are known.
void read_surface(Loader& loader, input::TomlTable& table, Surface& surface, const Span& place);
// `holder` is the map or diagram. If that is broken, its cells are unknown, and none is reported.
Cell cell_of(const input::TomlValue& value, const Surface& surface, const Item& holder);
// A motif, or one of the kit's terrains. The hint for any other also offers `others`.
void read_motif(Loader& loader, const input::TomlValue& type, Feature& feature,
                const std::vector<std::string>& others = {});

}  // namespace muster::game
