// The umpire's packing list for each scenario.
#include <algorithm>
#include <cmath>

#include "aids/forces.h"
#include "aids/makers.h"
#include "aids/map/figure.h"
#include "aids/map/sketch.h"
#include "base/strings.h"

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
    const game::Unit* unit = game::find_id(composer.game().units, force.unit.id);
    if (unit == nullptr || !counted.insert(unit->id).second) continue;
    const game::Item* type = game::find_id(composer.game().unit_types, unit->type.id);
    const std::string name = doc::plain_text(composer.name(type != nullptr ? *type : *unit));
    ++types[composer.names_of({{unit->side.id}}) + ": " + name][unit->figures.size()];
  }
  Checklist list;
  for (const auto& [name, sizes] : types) list.push_back(units_to_pack(name, sizes));
  return list;
}

// The faces of each die that some steps name, outside their comments.
void add_dice_in(const SourceText& steps, std::set<Rational>& faces) {
  const std::string text = replace_all(
      replace_all(replace_all(lower_case(steps.text()), "d%", "d100"), "chance(", "d100 "), "d66", "d6");
  for (std::string_view line : split(text, '\n')) {
    line = line.substr(0, line.find('#'));
    for (size_t at = 0; (at = line.find('d', at)) != std::string_view::npos; ++at) {
      const size_t before = line.substr(0, at).find_last_not_of("0123456789");
      const bool inside_a_name = before != std::string_view::npos && is_word_character(line[before]);
      const auto number =
          parse_rational(line.substr(at + 1, line.find_first_not_of("0123456789", at + 1) - at - 1));
      if (number && !inside_a_name) faces.insert(*number);
    }
  }
}

Checklist dice_needed(const game::Game& game) {
  std::set<Rational> faces;
  for (const game::Procedure& procedure : game.procedures) add_dice_in(procedure.rule.steps, faces);
  for (const game::Table& table : game.tables) {
    add_dice_in(table.rule.roll, faces);
    add_dice_in(table.rule.column_roll, faces);
  }
  Checklist list;
  for (const Rational& count : faces) list.push_back({"d" + count.get_str()});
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
    if (!game::is_terrain(feature.look)) continue;
    Amount& amount = kinds[doc::plain_text(terrain_name(composer, feature))];
    if (game::is_linear(feature.look)) {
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
bool only_repeats_pieces(const Aid& aid, const game::Game& game) {
  const auto is_umpires = [](const auto& thing) {
    return thing.audience.ids == std::vector{std::string(game::umpire_id)};
  };
  const std::string id = aid.stem.substr(aid.stem.find('-') + 1);
  const game::PieceSet* set = game::find_id(aid.kind == Kind::deck ? game.decks : game.counters, id);
  return set != nullptr && !is_umpires(*set) && std::ranges::none_of(set->pieces, is_umpires);
}

bool is_spare_copy(const Aid& aid, const game::Game& game, const Aids& aids) {
  const bool umpires = aid.audience == game::umpire_id;
  if (umpires && (aid.kind == Kind::deck || aid.kind == Kind::counters))
    return only_repeats_pieces(aid, game);
  return std::ranges::any_of(aids, [&](const Aid& other) {
    if (other.stem != aid.stem || other.audience == aid.audience) return false;
    // A form is filled in by its owner. Where a side has named players, each has a copy of its papers.
    const game::Player* player = game::find_id(game.players, other.audience);
    return (umpires && aid.kind == Kind::form) || (player != nullptr && player->side.id == aid.audience);
  });
}

// The handouts and maps of other scenarios stay at home.
bool belongs_to(const Aid& aid, const game::Scenario& scenario, const game::Game& game) {
  if (aid.kind == Kind::handout)
    return aid.stem == "handout-" + scenario.id && (aid.audience != game::public_id || game.sides.empty());
  const auto is_its_map = [&](const game::Scenario& any) {
    return (aid.stem + "-").starts_with("map-" + any.map.id + "-");
  };
  return aid.kind != Kind::map || is_its_map(scenario) || std::ranges::none_of(game.scenarios, is_its_map);
}

Checklist files_to_print(const Composer& composer, const game::Scenario& scenario, const Aids& aids) {
  const game::Words& words = composer.words();
  const game::Game& game = composer.game();
  const size_t people = std::max(game.sides.size(), game.players.size()) + 1;
  Checklist list;
  for (const Aid& aid : aids) {
    if (!belongs_to(aid, scenario, game) || is_spare_copy(aid, game, aids)) continue;
    const bool one_each = aid.kind == Kind::reference && aid.audience == game::public_id;
    const bool on_card = aid.kind == Kind::reference || aid.kind == Kind::deck ||
                         aid.kind == Kind::counters || aid.kind == Kind::tools;
    list.push_back({aid.audience + "/" + aid.stem + ".pdf", on_card ? words.card : words.paper,
                    std::to_string(one_each ? people : 1)});
  }
  return list;
}

doc::Blocks packing_list(Composer& composer, const game::Scenario& scenario, const Aids& aids) {
  const game::Words& words = composer.words();
  doc::Blocks content;
  const auto add = [&](const std::string& title, const Checklist& list) {
    if (!list.empty()) append(content, {doc::Heading{title}, checklist_table(list, scenario.span)});
  };
  // A campaign is played on its map, with no models.
  const game::Map* map = game::find_id(composer.game().maps, scenario.map.id);
  const bool on_a_table = map == nullptr || game::table_length(map->units);
  if (on_a_table) add(words.figures, figures_needed(composer, scenario));
  if (on_a_table && map != nullptr) add(words.terrain, terrain_needed(composer, *map));
  add(words.dice, dice_needed(composer.game()));
  Checklist extras;
  for (const game::Prose& thing : scenario.packing) extras.push_back({doc::plain_text(composer.text(thing))});
  add(words.other_things, extras);
  doc::Table files = checklist_table(files_to_print(composer, scenario, aids), scenario.span);
  files.header = {{{}, {words.file}, {words.stock}, {words.copies}}};
  append(content, {doc::Heading{words.to_print}, std::move(files)});
  return content;
}

}  // namespace

void add_packing_lists(Studio& studio, check::View& view, Aids& aids) {
  if (!view.viewer().is_umpire()) return;
  for (const game::Scenario& scenario : view.game().scenarios) {
    if (scenario.broken) continue;
    Composer composer(studio, view);
    const game::Words& words = composer.words();
    doc::Blocks content = packing_list(composer, scenario, aids);
    aids.push_back(composer.finish(
        Kind::handout, "packing-" + scenario.id, words.packing, &scenario,
        {.tag = words.packing, .body = doc::Flow{.content = std::move(content), .columns = 2}}));
  }
}

}  // namespace muster::aids
