#include "game/game.h"

#include <algorithm>

#include "base/strings.h"

namespace muster::game {

std::vector<Viewer> viewers_of(ItemRange<Side> sides, ItemRange<Player> players) {
  std::vector<Viewer> all = {{std::string(public_id)}};
  for (const Side& side : sides) all.push_back({side.id, side.id});
  for (const Player& player : players) all.push_back({player.id, player.side.id});
  all.push_back({std::string(umpire_id)});
  return all;
}

Rational Unit::strength() const {
  Rational sum = 0;
  for (const Figure& figure : figures) sum += figure.weight;
  return sum;
}

const Stat* Unit::points_stat() const {
  const Stat* stat = find_id(stats, "points");
  return stat != nullptr && stat->value.is_number() && points == 0 ? stat : nullptr;
}

Rational Unit::total_points() const {
  const Stat* stat = points_stat();
  Rational total = (stat != nullptr ? stat->value.rational() : points) + points_each * figures.size();
  for (const TakenOption& upgrade : taken) total += upgrade.option.points * upgrade.times;
  return total;
}

bool Roster::Limit::counts(const Unit& unit) const {
  const std::string key = name_key(keyword);
  return std::ranges::count(unit.keywords, key, name_key) > 0 || name_key(unit.type.id) == key;
}

ForceTotals Roster::totals() const {
  ForceTotals sum{.points = other_points};
  for (const Unit& unit : units) sum.add(unit);
  return sum;
}

void ForceTotals::add(const Unit& unit) {
  ++units;
  figures += unit.figures.size();
  points += unit.total_points();
}

ForceTotals totals_of(ItemRange<Unit> units, std::string_view side) {
  ForceTotals totals;
  for (const Unit& unit : units) {
    if (unit.side.id == side) totals.add(unit);
  }
  return totals;
}

const Face::Field* Face::find(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

Face Face::over(const Face& defaults) const {
  Face face = *this;
  if (!layout) face.layout = defaults.layout;
  if (!side) face.side = defaults.side;
  if (colour.empty()) face.colour = defaults.colour;
  for (const Field& field : defaults.fields) {
    if (find(field.name) == nullptr) face.fields.push_back(field);
  }
  return face;
}

bool is_picture_field(std::string_view name) { return name == "image" || name.ends_with("_image"); }

std::vector<std::string> Piece::names() const {
  if (!unit.empty()) return {unit};
  for (const char* name : {"title", "label", "text", "image", "value"}) {
    const Face::Field* field = front.find(name);
    if (field != nullptr && !field->content.empty()) return {field->content.words()};
  }
  return {};
}

size_t PieceSet::count() const {
  size_t sum = 0;
  for (const Piece& piece : pieces) sum += piece.count;
  return sum;
}

}  // namespace muster::game
