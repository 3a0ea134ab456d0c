#include "aids/forces.h"

#include <fmt/format.h>

#include <algorithm>

#include "aids/equipment.h"
#include "aids/exhibits.h"
#include "aids/imported.h"
#include "aids/quotes.h"
#include "aids/stats.h"
#include "aids/tracks.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

Figures stat_figures(Composer& composer, const game::Unit& unit, doc::Blocks& tables) {
  StatColumns stats;
  stats.add(composer, unit);
  Figures figures;
  for (const game::Stat* stat : stats) {
    // A track of the same name already shows it.
    if (game::find_id(unit.tracks, stat->id) != nullptr) continue;
    if (auto table = record_table(composer, *stat))
      tables.emplace_back(std::move(*table));
    else
      figures.emplace_back(stat_title(composer, *stat), stat_value(composer, *stat));
  }
  return figures;
}

doc::Blocks remarks_on(Composer& composer, const game::Unit& unit, const view::Scope& scope) {
  doc::Blocks blocks = composer.blocks(unit.text, scope);
  if (unit.imported) append(blocks, imported_blocks(composer, *unit.imported, unit.span));
  if (unit.imported && unit.keywords.size() > 1)
    blocks.emplace_back(doc::Paragraph{
        doc::Text(composer.words().keywords + ": " + curled(join(unit.keywords, ", ")), unit.span), "note"});
  if (doc::Text upgrades = upgrade_names(composer, unit); !upgrades.empty())
    blocks.emplace_back(doc::Paragraph{doc::italic(composer.words().upgrades + ": " + std::move(upgrades))});
  return blocks;
}

std::string role_and_points(const Composer& composer, const game::Unit& unit) {
  std::vector<std::string> parts = {unit.keywords.empty() ? "" : curled(unit.keywords[0]),
                                    points_text(composer, unit.total_points())};
  std::erase(parts, "");
  return join(parts, " · ");
}

bool has_individuals(const game::Unit& unit) {
  return std::ranges::any_of(unit.figures, [&](const game::Figure& figure) {
    return !figure.name.empty() || !figure.stats.empty() || figure.weight != unit.figures[0].weight;
  });
}

// The same for units whose sheets would differ only in their numbers. Empty for one that needs its own.
std::string likeness_of(const game::Unit& unit) {
  const bool is_marked_alone = unit.equipment.empty() && !unit.imported && !unit.tracks.empty();
  if (is_marked_alone || has_individuals(unit) || unit.text.has_placeholder()) return {};
  std::vector<std::string> facts = {unit.is_numbered ? unit.group_title : unit.name(),
                                    unit.type.id,
                                    unit.text.words(),
                                    std::to_string(unit.figures.size()),
                                    unit.total_points().get_str(),
                                    join(unit.keywords, ",")};
  for (const game::Stat& stat : unit.stats) facts.push_back(stat.id + lang::to_text(stat.value));
  for (const game::WeaponUse& use : unit.equipment.weapons)
    facts.push_back(use.names()[0] + std::to_string(use.count.value_or(1)));
  for (const game::AbilityUse& use : unit.equipment.abilities) {
    facts.push_back(use.names()[0]);
    for (const game::Stat& input : use.inputs) facts.push_back(lang::to_text(input.value));
  }
  for (const auto& [option, times] : unit.taken)
    facts.push_back(join(option.names(), ",") + std::to_string(times));
  if (unit.imported) facts.push_back(std::to_string(Digest::Hash()(unit.imported->digest)));
  for (const game::Name& track : unit.tracks) facts.push_back(track.id);
  return join(facts, "\n");
}

class SheetWriter {
 public:
  SheetWriter(Composer& composer, const Units& alike)
      : composer_(composer), alike_(alike), unit_(*alike[0]), colour_(composer.colour_of(unit_)) {
    const game::Unit& unit = unit_;
    for (const game::Name& name : unit.tracks) {
      const game::Item* found = composer.view().find(name, {&kinds::track});
      if (found == nullptr) continue;
      const auto* track = found->as(kinds::track);
      (track->per == game::Track::Per::figure && unit.figures.size() > 1 ? figure_tracks_ : unit_tracks_)
          .push_back(track);
    }
    for (const game::Figure& figure : unit.figures) figure_stats_.add(composer, figure.stats);
  }

  doc::Panel panel() {
    doc::Blocks content = unit_.imported ? doc::Blocks() : profile();
    for (size_t i = 0; i < alike_.size(); ++i) append(content, boxes_of(i));
    doc::Blocks text = ability_texts(composer_, unit_.equipment.abilities);
    append(text, remarks_on(composer_, unit_, scope_for(unit_)));
    if (!text.empty()) content.emplace_back(doc::Section{.content = std::move(text), .style = "table"});
    return {.content = std::move(content),
            .kind = doc::Panel::Kind::framed,
            .title = alike_.size() == 1
                         ? composer_.title(unit_)
                         : fmt::format("{}\u00A0×\u00A0", alike_.size()) + common_name(composer_, unit_) +
                               composer_.title_mark(unit_.origin),
            .aside = aside(),
            .icon = unit_.symbol ? symbol_of(composer_, unit_).id : "",
            .colour = colour_,
            .bookmark = true,
            .span = unit_.span};
  }

 private:
  static view::Scope scope_for(const game::Unit& unit) {
    return unit.figures.size() == 1 ? view::scope_of(unit, unit.figures[0]) : view::scope_of(unit);
  }

  // Its type, unless that is all that it is called, and its keywords.
  doc::Text aside() const {
    if (unit_.imported) return role_and_points(composer_, unit_);
    doc::Text words = type_name(composer_, unit_);
    if (!unit_.equipment.empty() && doc::plain_text(words) == doc::plain_text(common_name(composer_, unit_)))
      words = {};
    for (const std::string& keyword : unit_.keywords) words += (words.empty() ? "" : ", ") + curled(keyword);
    return words;
  }

  doc::Blocks profile() const {
    constexpr size_t most_across = 6;
    doc::Blocks tables;
    Figures figures = stat_figures(composer_, unit_, tables);
    if (unit_.strength() != unit_.figures.size())
      figures.emplace_back(composer_.words().strength, typeset_number(unit_.strength()));
    if (unit_.total_points() != 0)
      figures.emplace_back(composer_.words().points, typeset_number(unit_.total_points()));
    doc::Blocks blocks = figure_lines(figures, most_across, unit_.span);
    append(blocks, std::move(tables));
    append(blocks, weapon_table(composer_, unit_.equipment.weapons, unit_.span));
    return blocks;
  }

  doc::Blocks boxes_of(size_t index) {
    const game::Unit& unit = *alike_[index];
    const bool individuals = !figure_tracks_.empty() || !figure_stats_.empty() ||
                             std::ranges::any_of(unit.figures, [&](const auto& figure) {
                               return !figure.name.empty() || figure.weight != unit.figures[0].weight;
                             });
    const std::string number =
        alike_.size() > 1 ? std::to_string(unit.is_numbered ? unit.number : index + 1) : "";
    doc::Blocks blocks;
    if (!number.empty() && !unit.tracks.empty())
      blocks.emplace_back(
          doc::Paragraph{.text = doc::bold(common_name(composer_, unit) + " " + number), .style = "table"});
    if (individuals) blocks.emplace_back(figure_table());
    for (const game::Track* track : unit_tracks_)
      append(blocks, track_blocks(composer_, *track, scope_for(unit), {.labelled = true, .colour = colour_}));
    if (unit.tracks.empty() && !individuals && !unit.figures.empty()) {
      blocks.emplace_back(doc::Track{
          .label = number.empty() ? composer_.words().figures : composer_.words().unit + " " + number,
          .count = unit.figures.size(),
          .group = 5,
          .span = unit.span});
    }
    return blocks;
  }

  doc::Table figure_table() {
    const bool weighted =
        std::ranges::any_of(unit_.figures, [](const game::Figure& figure) { return figure.weight != 1; });
    doc::Table table{.columns = {{}}, .header = {{{composer_.words().figure}}}, .span = unit_.span};
    const auto add_column = [&](doc::Text title, double stretch) {
      table.header[0].push_back({std::move(title)});
      table.columns.push_back({doc::Align::centre, stretch});
    };
    if (weighted) add_column(composer_.words().weight, 1);
    for (const game::Stat* stat : figure_stats_) add_column(stat_title(composer_, *stat), 1);
    for (const game::Track* track : figure_tracks_) add_column(composer_.title(*track), 2);
    if (unit_.tracks.empty()) add_column({}, 1);
    for (const game::Figure& figure : unit_.figures) {
      composer_.spend(cell_cost * table.columns.size(), unit_.span);
      doc::Row row = {
          {.text = {figure.name.empty() ? std::to_string(table.rows.size() + 1) : curled(figure.name),
                    unit_.span},
           .bold = true}};
      if (weighted) row.push_back({typeset_number(figure.weight)});
      for (const game::Stat* stat : figure_stats_)
        row.push_back(
            {stat_in(composer_, game::find_id(figure.stats, stat->id) != nullptr ? figure.stats : unit_.stats,
                     stat->id)});
      const view::Scope scope = view::scope_of(unit_, figure);
      for (const game::Track* track : figure_tracks_)
        row.push_back({.blocks = track_blocks(composer_, *track, scope, {.colour = colour_})});
      if (unit_.tracks.empty()) row.push_back({.blocks = {doc::Track{.count = 1, .span = unit_.span}}});
      table.rows.push_back(std::move(row));
    }
    return table;
  }

  Composer& composer_;
  const Units& alike_;
  const game::Unit& unit_;
  doc::Colour colour_;
  std::vector<const game::Track*> unit_tracks_, figure_tracks_;
  StatColumns figure_stats_;
};

}  // namespace

Units units_of_side(const view::View& view, const std::string& side) {
  Units units;
  for (const game::Unit& unit : view.all(kinds::unit)) {
    if (unit.side.id == side && unit.prints()) units.push_back(&unit);
  }
  return units;
}

doc::Panel unit_sheet(Composer& composer, const Units& alike) { return SheetWriter(composer, alike).panel(); }

doc::Grid unit_sheets(Composer& composer, const Units& units) {
  doc::Grid grid;
  for (const Units& alike : like_units(units)) grid.items.emplace_back(unit_sheet(composer, alike));
  return grid;
}

std::vector<Units> like_units(const Units& units) {
  std::vector<Units> sets;
  std::map<std::string, size_t> by_likeness;
  for (const game::Unit* unit : units) {
    const std::string likeness = likeness_of(*unit);
    const size_t index =
        likeness.empty() ? sets.size() : by_likeness.emplace(likeness, sets.size()).first->second;
    (index == sets.size() ? sets.emplace_back() : sets[index]).push_back(unit);
  }
  return sets;
}

doc::Text common_name(Composer& composer, const game::Unit& unit) {
  return unit.is_numbered ? doc::Text(curled(unit.group_title), unit.span) : composer.name(unit);
}

doc::Blocks stat_lines(Composer& composer, const game::Unit& unit, size_t most_across) {
  doc::Blocks tables;
  doc::Blocks blocks = figure_lines(stat_figures(composer, unit, tables), most_across, unit.span);
  append(blocks, std::move(tables));
  return blocks;
}

doc::Blocks card_text(Composer& composer, const game::Unit& unit) {
  if (!unit.card.empty()) return composer.blocks(unit.card, view::scope_of(unit));
  if (unit.imported) return {};
  constexpr size_t most_in_lines = 3, most_across = 5, most_characters = 420;
  StatColumns stats;
  stats.add(composer, unit);
  doc::Blocks blocks = {
      doc::Paragraph{composer.words().figures + " " + doc::bold(std::to_string(unit.figures.size()))}};
  if (unit.equipment.empty() && stats.size() <= most_in_lines) {
    for (const game::Stat* stat : stats)
      blocks.emplace_back(
          doc::Paragraph{stat_title(composer, *stat) + " " + doc::bold(stat_value(composer, *stat))});
    return blocks;
  }
  blocks = stat_lines(composer, unit, most_across);
  append(blocks, weapon_table(composer, unit.equipment.weapons, unit.span));
  size_t characters = 0;
  for (const game::AbilityUse& use : unit.equipment.abilities) {
    if (const game::Ability* ability = composer.view().get(kinds::ability, use.ability.id))
      characters += ability->text.words().size();
  }
  // The glossary has what a card cannot hold.
  append(blocks,
         characters <= most_characters
             ? ability_texts(composer, unit.equipment.abilities)
             : doc::Blocks{doc::Paragraph{doc::bold(ability_names(composer, unit.equipment.abilities))}});
  return blocks;
}

void fill_profile_card(Composer& composer, const game::Unit& unit, doc::Face& face) {
  std::vector<std::string> facts = unit.keywords;
  if (unit.imported)
    facts.resize(std::min<size_t>(facts.size(), 1));
  else
    facts.push_back(fmt::format("{} {}", composer.words().figures, unit.figures.size()));
  face.fields["subtitle"] = doc::Text(curled(join(facts, " · ")), unit.span);
  face.fields["value"] = doc::Text(points_text(composer, unit.total_points()));
  doc::Blocks text = card_text(composer, unit);
  if (unit.card.empty()) append(text, remarks_on(composer, unit, view::scope_of(unit)));
  face.fields["text"] = std::move(text);
}

std::string points_text(const Composer& composer, const Rational& points) {
  return points == 0 ? "" : replace_all(filled(composer.words().pts, typeset_number(points)), " ", "\u00A0");
}

doc::Text type_name(Composer& composer, const game::Unit& unit) {
  const game::Unit* type = composer.view().get(kinds::unit_type, unit.type.id);
  return type != nullptr ? composer.title(*type) : doc::Text();
}

game::Name symbol_of(Composer& composer, const game::Unit& unit) {
  composer.use_icon(unit.symbol);
  return unit.symbol ? unit.symbol : game::Name{"unit", unit.span};
}

}  // namespace muster::aids
