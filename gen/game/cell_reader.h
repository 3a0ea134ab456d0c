// The places of features that are given by cells: `cells`, `via` and `hexsides`.
#pragma once

#include "game/loader.h"

namespace muster::game {

extern const Keys cell_keys;

class CellReader {
 public:
  // `holder` is the map or diagram. If that is broken, its cells are unknown, and none is reported.
  CellReader(Loader& loader, const Surface& surface, const Item& holder)
      : loader_(loader), surface_(surface), holder_(holder) {}

  // The feature has its motif already. Reports any two ways of placing it, with `at` and `points` among them.
  void read(input::TomlTable& table, Feature& feature) const;
  // "0304", or the opposite corners of a block: "0101-0503".
  std::pair<Cell, Cell> corners_in(const input::TomlValue& value) const;
  // Throws if the name has the form of a hexside, but is none.
  std::optional<MapPoint> place_of(const Name& name) const;

 private:
  Cell cell_of(std::string_view name, const Span& span) const;
  Hexside hexside_of(std::string_view name, const Span& span) const;
  void add_block(const input::TomlValue& value, Feature& feature) const;
  void add_stops(const input::TomlValue& value, bool is_joined, Feature& feature) const;
  void take_hexsides(const std::vector<Hexside>& given, Feature& feature) const;
  void count(size_t places, const Feature& feature) const;

  Loader& loader_;
  const Surface& surface_;
  const Item& holder_;
};

// Ground that is put `at` a hex, with no size of its own, fills that hex.
void fill_hex(const Surface& surface, std::string_view place, Feature& feature);

}  // namespace muster::game
