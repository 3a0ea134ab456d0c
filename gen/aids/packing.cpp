// The umpire's packing list for each scenario.
#include <algorithm>

#include "aids/forces.h"
#include "aids/makers.h"
#include "aids/map/figure.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

// Things and how many of each, in the order first met.
class Checklist {
 public:
  void add(const std::string& thing, size_t count) {
    const auto [place, added] = index_.emplace(thing, counts_.size());
    if (added) counts_.emplace_back(thing, 0);
    counts_[place->second].second += count;
  }

  doc::Blocks under(const std::string& title, const Span& span) const {
    if (counts_.empty()) return {};
    doc::Table table{.columns = {{}, {.stretch = 1}, {doc::Align::right}}, .span = span};
    for (const auto& [thing, count] : counts_) {
      table.rows.push_back({{.blocks = {doc::Track{.count = 1, .span = span}}},
                            {thing},
                            {.text = count > 0 ? std::to_string(count) : "", .bold = true}});
    }
    return {doc::Heading{title}, std::move(table)};
  }

 private:
  std::map<std::string, size_t> index_;
  std::vector<std::pair<std::string, size_t>> counts_;
};

Checklist figures_needed(Composer& composer, const game::Scenario& scenario) {
  Checklist list;
  std::set<std::string> counted;
  for (const game::Scenario::Force& force : scenario.forces) {
    const game::Unit* unit = game::find_id(composer.game().units, force.unit.id);
    if (unit == nullptr || !counted.insert(unit->id).second) continue;
    const game::Item* type = game::find_id(composer.game().unit_types, unit->type.id);
    list.add(composer.names_of({{unit->side.id}}) + ": " +
                 doc::plain_text(composer.name(type != nullptr ? *type : *unit)),
             unit->figures.size());
  }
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
  for (const Rational& count : faces) list.add("d" + count.get_str(), 0);
  return list;
}

Checklist terrain_needed(Composer& composer, const game::Map* map) {
  Checklist list;
  if (map == nullptr) return list;
  for (const game::Feature& feature : map->features) {
    if (game::is_terrain(feature.look))
      list.add(doc::plain_text(terrain_name(composer, feature)), std::max<size_t>(feature.cells.size(), 1));
  }
  return list;
}

// The handouts and maps of other scenarios stay at home, as do copies that nobody would use.
bool is_needed(const Aid& aid, const game::Scenario& scenario, const game::Game& game, const Aids& aids) {
  // Where a side has named players, each has a copy of its papers.
  const auto has_own_copy = [&](const Aid& other) {
    const game::Player* player = game::find_id(game.players, other.audience);
    return other.stem == aid.stem && player != nullptr && player->side.id == aid.audience;
  };
  if (std::ranges::any_of(aids, has_own_copy)) return false;
  const auto fills_it_in = [&](const Aid& other) {
    return other.stem == aid.stem && other.audience != aid.audience;
  };
  if (aid.kind == Kind::form && aid.audience == game::umpire_id && std::ranges::any_of(aids, fills_it_in))
    return false;
  if (aid.kind == Kind::handout)
    return aid.stem == "handout-" + scenario.id && (aid.audience != game::public_id || game.sides.empty());
  const auto is_its_map = [&](const game::Scenario& any) {
    return (aid.stem + "-").starts_with("map-" + any.map.id + "-");
  };
  return aid.kind != Kind::map || is_its_map(scenario) || std::ranges::none_of(game.scenarios, is_its_map);
}

doc::Table files_to_print(const Composer& composer, const game::Scenario& scenario, const Aids& aids) {
  const game::Words& words = composer.words();
  const game::Game& game = composer.game();
  const size_t people = std::max(game.sides.size(), game.players.size()) + 1;
  doc::Table table{.columns = {{}, {.stretch = 1}, {.stretch = 1}, {doc::Align::right}, {}},
                   .header = {{{}, {}, {words.file}, {words.copies}, {words.stock}}},
                   .span = scenario.span};
  for (const Aid& aid : aids) {
    if (!is_needed(aid, scenario, game, aids)) continue;
    const bool one_each = aid.kind == Kind::reference && aid.audience == game::public_id;
    const bool on_card = aid.kind == Kind::reference || aid.kind == Kind::deck ||
                         aid.kind == Kind::counters || aid.kind == Kind::tools;
    table.rows.push_back({{.blocks = {doc::Track{.count = 1, .span = scenario.span}}},
                          {aid.title},
                          {aid.audience + "/" + aid.stem + ".pdf"},
                          {std::to_string(one_each ? people : 1)},
                          {on_card ? words.card : words.paper}});
  }
  return table;
}

}  // namespace

void add_packing_lists(Studio& studio, check::View& view, Aids& aids) {
  if (!view.viewer().is_umpire()) return;
  for (const game::Scenario& scenario : view.game().scenarios) {
    if (scenario.broken) continue;
    Composer composer(studio, view);
    const game::Words& words = composer.words();
    Checklist extras;
    for (const game::Prose& thing : scenario.packing) extras.add(doc::plain_text(composer.text(thing)), 0);
    doc::Blocks content = figures_needed(composer, scenario).under(words.figures, scenario.span);
    append(content, terrain_needed(composer, game::find_id(view.game().maps, scenario.map.id))
                        .under(words.terrain, scenario.span));
    append(content, dice_needed(view.game()).under(words.dice, scenario.span));
    append(content, extras.under(words.other_things, scenario.span));
    content.emplace_back(doc::Section{
        .content = {doc::Heading{words.to_print}, files_to_print(composer, scenario, aids)}, .wide = true});
    aids.push_back(composer.finish(
        Kind::handout, "packing-" + scenario.id, words.packing, &scenario,
        {.tag = words.packing, .body = doc::Flow{.content = std::move(content), .columns = 2}}));
  }
}

}  // namespace muster::aids
