// The umpire's packing list for each scenario.
#include <algorithm>
#include <cmath>

#include "aids/forces.h"
#include "aids/makers.h"
#include "aids/map/figure.h"
#include "aids/map/sketch.h"
#include "base/strings.h"
#include "view/dice.h"

namespace muster::aids {
namespace {

// Things and how many of each, in the order first met.
template <typename Amount>
class Tally {
 public:
  Amount& operator[](const std::string& thing) {
    const auto [place, added] = index_.emplace(thing, amounts_.size());
    if (added) amounts_.emplace_back(thing, Amount());
    return amounts_[place->second].second;
  }
  auto begin() const { return amounts_.begin(); }
  auto end() const { return amounts_.end(); }

 private:
  std::map<std::string, size_t> index_;
  std::vector<std::pair<std::string, Amount>> amounts_;
};

// A box to tick, a thing, a remark, and how much.
struct PackedThing {
  std::string name, remark, amount;
};
using Checklist = std::vector<PackedThing>;

doc::Table checklist_table(const Checklist& list, const Span& span) {
  doc::Table table{.columns = {{}, {.stretch = 1}, {doc::Align::right}, {doc::Align::right}}, .span = span};
  for (const PackedThing& thing : list) {
    table.rows.push_back({{.blocks = {doc::Track{.count = 1, .span = span}}},
                          {thing.name},
                          {thing.remark},
                          {.text = thing.amount, .bold = true}});
  }
  return table;
}

// "10 + 4 × 20", where there is more than one unit.
PackedThing units_to_pack(const std::string& name, const std::map<size_t, size_t>& units_by_size) {
  std::vector<std::string> terms;
  size_t figures = 0, units = 0;
  for (const auto& [size, count] : units_by_size) {
    terms.push_back((count > 1 ? std::to_string(count) + "\u00A0×\u00A0" : "") + std::to_string(size));
    figures += size * count;
    units += count;
  }
  return {name, units > 1 && figures > units ? join(terms, " + ") : "", std::to_string(figures)};
}

Checklist figures_needed(Composer& composer, const game::Scenario& scenario) {
  Tally<std::map<size_t, size_t>> types;
  std::set<std::string> counted;
  for (const game::Scenario::Force& force : scenario.forces) {
    const game::Unit* unit = composer.view().get(kinds::unit, force.unit.id);
    if (unit == nullptr || !counted.insert(unit->id).second) continue;
    const game::Item* type = composer.view().get(kinds::unit_type, unit->type.id);
    const std::string name = doc::plain_text(composer.name(type != nullptr ? *type : *unit));
    ++types[unit->side ? composer.names_of({{unit->side.id}}) + ": " + name : name][unit->figures.size()];
  }
  Checklist list;
  for (const auto& [name, sizes] : types) list.push_back(units_to_pack(name, sizes));
  return list;
}

Checklist dice_needed(const view::View& view) {
  Checklist list;
  for (const auto& [faces, most] : view::dice_rolled(view))
    list.push_back({"d" + faces.get_str(), "", most ? most->get_str() : view.words().handful});
  return list;
}

// Of what lies on the table, from point to point.
double length_on(const game::Map& map, const game::Feature& line) {
  std::vector<game::MapPoint> points = line.points;
  for (const game::Cell cell : line.cells) points.push_back(map.centre_of(cell));
  for (game::MapPoint& point : points)
    point = {std::clamp(point.x, 0.0, map.width), std::clamp(point.y, 0.0, map.height)};
  double length = 0;
  for (size_t i = 1; i < points.size(); ++i)
    length += std::hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
  return length;
}

// Roads and walls are packed by length, and the rest by the piece.
Checklist terrain_needed(Composer& composer, const game::Map& map) {
  struct Amount {
    size_t pieces = 0;
    double length = 0;
  };
  Tally<Amount> kinds;
  for (const game::Feature& feature : map.features) {
    if (!game::is_terrain(feature.motif)) continue;
    Amount& amount = kinds[doc::plain_text(terrain_name(composer, feature))];
    if (game::is_linear(feature.motif)) {
      amount.length += length_on(map, feature);
    } else {
      amount.pieces += std::max<size_t>(feature.cells.size(), 1);
    }
  }
  Checklist list;
  for (const auto& [name, amount] : kinds)
    list.push_back(
        {name, "",
         amount.pieces > 0 ? std::to_string(amount.pieces) : distance_text(map, std::ceil(amount.length))});
  return list;
}

// The umpire's file repeats the sides' secret cards and counters, but one set is enough.
bool only_repeats_pieces(const game::PieceSet& set) {
  const auto is_umpires = [](const auto& thing) {
    return thing.audience.ids == std::vector{std::string(game::umpire_id)};
  };
  return !is_umpires(set) && std::ranges::none_of(set.pieces, is_umpires);
}

// For each stem, the audiences that have an aid of that name.
using Holders = std::map<std::string_view, std::vector<const std::string*>>;

bool is_spare_copy(const Entry& aid, const view::View& view, const Holders& holders) {
  const bool umpires = aid.audience == game::umpire_id;
  if (umpires && aid.maker == &makers::deck) return only_repeats_pieces(*view.get(kinds::deck, aid.subject));
  if (umpires && aid.maker == &makers::counters)
    return only_repeats_pieces(*view.get(kinds::counters, aid.subject));
  return std::ranges::any_of(holders.at(aid.stem), [&](const std::string* other) {
    if (*other == aid.audience) return false;
    // A form is filled in by its owner. Where a side has named players, each has a copy of its papers.
    const game::Player* player = view.get(kinds::player, *other);
    return (umpires && aid.maker == &makers::form) || (player != nullptr && player->side.id == aid.audience);
  });
}

// The handouts and maps of other scenarios stay at home.
bool belongs_to(const Entry& aid, const game::Scenario& scenario, const view::View& view) {
  if (aid.maker == &makers::handout)
    return aid.subject == scenario.id && (aid.audience != game::public_id || view.all(kinds::side).empty());
  const auto is_its_map = [&](const game::Scenario& any) { return aid.subject == any.map.id; };
  return aid.maker != &makers::map || is_its_map(scenario) ||
         std::ranges::none_of(view.all(kinds::scenario), is_its_map);
}

Checklist files_to_print(const Composer& composer, const game::Scenario& scenario) {
  const game::Words& words = composer.words();
  const view::View& view = composer.view();
  const size_t people = std::max(view.all(kinds::side).size(), view.all(kinds::player).size()) + 1;
  Holders holders;
  for (const Entry& aid : composer.catalogue()) holders[aid.stem].push_back(&aid.audience);
  Checklist list;
  for (const Entry& aid : composer.catalogue()) {
    if (!belongs_to(aid, scenario, view) || is_spare_copy(aid, view, holders)) continue;
    const bool one_each = aid.maker->kind == makers::reference.kind && aid.audience == game::public_id;
    const size_t copies = aid.maker == &makers::form ? view.get(kinds::form, aid.subject)->sheets : 1;
    list.push_back({aid.audience + "/" + aid.stem + ".pdf",
                    aid.maker->stock == Maker::Stock::card ? words.card : words.paper,
                    std::to_string(one_each ? people : copies)});
  }
  return list;
}

doc::Blocks packing_content(Composer& composer, const game::Scenario& scenario) {
  const game::Words& words = composer.words();
  doc::Blocks content;
  const auto add = [&](const std::string& title, const Checklist& list) {
    if (!list.empty()) append(content, {doc::Heading{title}, checklist_table(list, scenario.span)});
  };
  // A campaign or a board game is played on its map, with no models.
  const game::Map* map = composer.view().get(kinds::map, scenario.map.id);
  const bool on_a_table = map == nullptr || (game::table_length(map->units) && !map->grid.is_field);
  if (const Checklist figures = figures_needed(composer, scenario); on_a_table && !figures.empty()) {
    doc::Table table = checklist_table(figures, scenario.span);
    table.header = {{{}, {words.type}, {words.strength}, {words.figures}}};
    append(content, {doc::Heading{words.figures}, std::move(table)});
  }
  if (on_a_table && map != nullptr) add(words.terrain, terrain_needed(composer, *map));
  add(words.dice, dice_needed(composer.view()));
  Checklist extras;
  for (const game::Prose& thing : scenario.packing) extras.push_back({doc::plain_text(composer.text(thing))});
  add(words.other_things, extras);
  doc::Table files = checklist_table(files_to_print(composer, scenario), scenario.span);
  files.header = {{{}, {words.file}, {words.stock}, {words.copies}}};
  append(content, {doc::Heading{words.to_print}, std::move(files)});
  return content;
}

std::optional<Aid> compose_packing_list(Composer& composer, const std::string& id) {
  const game::Scenario& scenario = *composer.view().get(kinds::scenario, id);
  const std::string& label = composer.words().packing;
  return composer.finish(
      label, &scenario,
      {.tag = label, .body = doc::Flow{.content = packing_content(composer, scenario), .columns = 2}});
}

Plans plan_packing_lists(const view::View& view) {
  Plans plans;
  for (const game::Scenario& scenario : view.all(kinds::scenario)) {
    if (view.viewer().is_umpire() && scenario.prints())
      plans.push_back({"packing-" + scenario.id, scenario.id, compose_packing_list});
  }
  return plans;
}

}  // namespace

const Maker makers::packing_list{.kind = "handout", .plan = plan_packing_lists, .reads_catalogue = true};

}  // namespace muster::aids
