// A scenario as each audience may know it.
#include "aids/handouts.h"

#include <algorithm>
#include <array>
#include <utility>

#include "aids/exhibits.h"
#include "aids/forces.h"
#include "aids/makers.h"
#include "aids/map/figure.h"

namespace muster::aids {
namespace {

// Shares of the page. A smaller map is used where that saves a page.
constexpr std::array map_heights = {0.66, 0.56, 0.48, 0.4};

class Handout {
 public:
  Handout(Composer& composer, const game::Scenario& scenario)
      : composer_(composer),
        scenario_(scenario),
        viewer_(composer.view().viewer()),
        words_(composer.words()),
        map_(composer.view().get(kinds::map, scenario.map.id)) {}

  doc::Blocks content() {
    if (map_ != nullptr && !map_->broken)
      content_.emplace_back(doc::Section{
          .content = {map_figure(composer_, *map_,
                                 composer_.context.is_book ? map_heights.back() : map_heights[0])},
          .wide = true});
    add(words_.situation, scenario_.situation);
    for (const game::Passage& passage : scenario_.briefing) add_briefing(passage);
    // The forces and the scoring sheet each fill most of a column, so the text goes between them.
    if (!scenario_.scoring.empty()) add_forces();
    add(words_.setup, scenario_.setup);
    add(words_.special_rules, scenario_.special_rules);
    if (scenario_.scoring.empty()) add_forces();
    add(words_.length, scenario_.length);
    add_victory();
    return std::move(content_);
  }

 private:
  // A book's readers may take either side.
  bool has_all_sides() const {
    return viewer_.is_umpire() || (composer_.context.is_book && viewer_.is_public());
  }

  doc::Blocks titled(const std::string& title, const game::Prose& text) {
    return show(composer_, {.title = game::Prose::plain({title, {}}), .text = text});
  }

  void add(const std::string& title, const game::Prose& text) {
    if (!text.empty()) append(content_, titled(title, text));
  }

  // The umpire reads every side's orders, and must be able to tell whose they are.
  void add_briefing(const game::Passage& passage) {
    doc::Blocks blocks = show(composer_, passage);
    auto* heading = blocks.empty() ? nullptr : std::get_if<doc::Heading>(&blocks.front().kind());
    if (heading == nullptr || !viewer_.is_umpire()) return append(content_, std::move(blocks));
    if (heading->aside.empty()) heading->aside = composer_.names_of(passage.audience);
    content_.emplace_back(doc::Section{.content = std::move(blocks), .keep_whole = true});
  }

  doc::Text start_of(const game::Scenario::Force& force) {
    if (!force.starts.empty() || map_ == nullptr) return composer_.text(force.starts);
    const auto placed = std::ranges::find(map_->features, force.unit.id,
                                          [](const game::Feature& feature) { return feature.unit.id; });
    return placed != map_->features.end() && placed->place ? place_name(composer_, *map_, placed->place.id)
                                                           : doc::Text();
  }

  void add_force(const game::Side& side) {
    Units units;
    std::vector<doc::Text> starts;
    for (const game::Scenario::Force& force : scenario_.forces) {
      const game::Unit* unit = composer_.view().get(kinds::unit, force.unit.id);
      if (unit == nullptr || unit->side.id != side.id) continue;
      // A unit may be listed openly, and again with a secret place to start.
      const size_t index = std::ranges::find(units, unit) - units.begin();
      if (index == units.size()) units.push_back(unit), starts.emplace_back();
      if (doc::Text start = start_of(force); !start.empty()) starts[index] = std::move(start);
    }
    if (units.empty()) return;
    content_.emplace_back(
        doc::Section{.content = {doc::Heading{has_all_sides() ? composer_.name(side) : words_.your_force},
                                 order_of_battle(composer_, units, {starts}, scenario_.span)},
                     .keep_whole = true});
  }

  void add_forces() {
    for (const game::Side& side : composer_.view().all(kinds::side)) {
      if (has_all_sides() || viewer_.side == side.id) add_force(side);
    }
  }

  doc::Table score_sheet(const std::string& side_id) {
    const game::Side* side = composer_.view().get(kinds::side, side_id);
    doc::Table table{
        .columns = {{.stretch = 1}, {doc::Align::right}, {.align = doc::Align::centre, .min_width = 14_mm}},
        .header = {{{side != nullptr ? composer_.name(*side) : doc::Text()},
                    {words_.points},
                    {words_.score}}},
        .min_row_height = 6.5_mm,
        .grid = true,
        .span = scenario_.span};
    for (const game::Scenario::Score& score : scenario_.scoring) {
      if (score.side.id == side_id)
        table.rows.push_back({{composer_.text(score.title)}, {composer_.text(score.points)}, {}});
    }
    table.rows.push_back({{.text = words_.total, .bold = true, .columns = 2}, {}});
    return table;
  }

  void add_victory() {
    std::vector<std::string> sides;
    for (const game::Scenario::Score& score : scenario_.scoring) {
      if (std::ranges::count(sides, score.side.id) == 0) sides.push_back(score.side.id);
    }
    if (sides.empty()) return add(words_.victory, scenario_.victory);
    doc::Blocks opening = scenario_.victory.empty() ? doc::Blocks{doc::Heading{words_.victory}}
                                                    : titled(words_.victory, scenario_.victory);
    for (const std::string& side : sides) {
      opening.emplace_back(score_sheet(side));
      content_.emplace_back(doc::Section{.content = std::exchange(opening, {}), .keep_whole = true});
    }
  }

  Composer& composer_;
  const game::Scenario& scenario_;
  const game::Viewer& viewer_;
  const game::Words& words_;
  const game::Map* map_;
  doc::Blocks content_;
};

doc::Figure* opening_map(doc::Document& document) {
  auto* section = std::get_if<doc::Section>(&std::get<doc::Flow>(document.body).content.front().kind());
  return section != nullptr && section->wide ? std::get_if<doc::Figure>(&section->content.front().kind())
                                             : nullptr;
}

std::optional<Aid> compose_handout(Composer& composer, const std::string& id) {
  const game::Scenario& scenario = *composer.view().get(kinds::scenario, id);
  doc::Blocks content = Handout(composer, scenario).content();
  if (content.empty()) return std::nullopt;
  Aid aid = composer.finish(composer.words().briefing, &scenario,
                            {.body = doc::Flow{.content = std::move(content), .columns = 2}});
  for (size_t i = 1; i < map_heights.size() && opening_map(aid.document) != nullptr; ++i)
    opening_map(aid.alternatives.emplace_back(aid.document))->max_height = map_heights[i];
  return aid;
}

Plans plan_handouts(const view::View& view) {
  Plans plans;
  for (const game::Scenario& scenario : view.all(kinds::scenario)) {
    if (scenario.prints()) plans.push_back({"handout-" + scenario.id, scenario.id, compose_handout});
  }
  return plans;
}

void demote_headings(doc::Blocks& blocks) {
  for (doc::Block& block : blocks) {
    if (auto* section = std::get_if<doc::Section>(&block.kind())) demote_headings(section->content);
    if (auto* heading = std::get_if<doc::Heading>(&block.kind())) heading->level = 3, heading->listed = false;
  }
}

}  // namespace

doc::Blocks scenario_blocks(Composer& composer, const game::Scenario& scenario) {
  const Composer::ProseContext outer = composer.context;
  composer.context.is_rulebook = false;
  doc::Blocks blocks = Handout(composer, scenario).content();
  composer.context = outer;
  demote_headings(blocks);
  if (doc::plain_text(composer.name(scenario)) != outer.heading)
    blocks.insert(blocks.begin(),
                  doc::Heading{.text = composer.title(scenario), .level = 2, .listed = false});
  return blocks;
}

const Maker makers::handout{.kind = "handout", .plan = plan_handouts, .restates = true};

}  // namespace muster::aids
