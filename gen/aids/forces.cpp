#include "aids/forces.h"

#include <fmt/format.h>

#include <algorithm>

#include "aids/exhibits.h"
#include "aids/quotes.h"
#include "aids/tracks.h"
#include "art/icons.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

// A stat whose [stats] entry says `print = false` only feeds tracks and procedures.
bool is_printed(const Composer& composer, const game::Stat& stat) {
  const game::StatKind* kind = composer.view().get(kinds::stat, stat.id);
  return kind == nullptr || kind->print;
}

void add_stat_ids(const Composer& composer, const game::Stats& stats, std::vector<std::string>& ids) {
  for (const game::Stat& stat : stats) {
    if (is_printed(composer, stat) && std::ranges::count(ids, stat.id) == 0) ids.push_back(stat.id);
  }
}

doc::Cell stat_cell(Composer& composer, const game::Stats& stats, const std::string& id) {
  const game::Stat* stat = game::find_id(stats, id);
  return {stat != nullptr ? stat_value(composer, *stat) : "–"};
}

class SheetWriter {
 public:
  SheetWriter(Composer& composer, const game::Unit& unit)
      : composer_(composer), unit_(unit), colour_(composer.colour_of_side(unit.side.id)) {
    for (const game::Name& name : unit.tracks) {
      const game::Item* found = composer.view().find(name, {&kinds::track});
      if (found == nullptr) continue;
      const auto* track = found->as(kinds::track);
      (track->per == game::Track::Per::figure && unit.figures.size() > 1 ? figure_tracks_ : unit_tracks_)
          .push_back(track);
    }
    for (const game::Figure& figure : unit.figures) add_stat_ids(composer, figure.stats, figure_stats_);
  }

  doc::Panel panel() {
    const view::Scope scope =
        unit_.figures.size() == 1 ? view::scope_of(unit_, unit_.figures[0]) : view::scope_of(unit_);
    doc::Blocks content = stat_lines();
    const bool individuals = !figure_tracks_.empty() || !figure_stats_.empty() ||
                             std::ranges::any_of(unit_.figures, [&](const auto& figure) {
                               return !figure.name.empty() || figure.weight != unit_.figures[0].weight;
                             });
    if (individuals) content.emplace_back(figure_table());
    for (const game::Track* track : unit_tracks_)
      append(content, track_blocks(composer_, *track, scope, {.labelled = true, .colour = colour_}));
    if (unit_.tracks.empty() && !individuals && !unit_.figures.empty()) {
      content.emplace_back(doc::Track{
          .label = composer_.words().figures, .count = unit_.figures.size(), .group = 5, .span = unit_.span});
    }
    if (doc::Blocks text = composer_.blocks(unit_.text, scope); !text.empty())
      content.emplace_back(doc::Section{.content = std::move(text), .style = "table"});
    return {.content = std::move(content),
            .kind = doc::Panel::Kind::framed,
            .title = composer_.title(unit_),
            .aside = type_name(composer_, unit_),
            .icon = unit_.symbol ? symbol_of(composer_, unit_).id : "",
            .colour = colour_,
            .bookmark = true,
            .span = unit_.span};
  }

 private:
  doc::Blocks stat_lines() {
    constexpr size_t most_across = 6;
    std::vector<std::pair<doc::Text, doc::Text>> stats;
    for (const game::Stat& stat : unit_.stats) {
      // A track of the same name already shows it.
      if (is_printed(composer_, stat) && game::find_id(unit_.tracks, stat.id) == nullptr)
        stats.emplace_back(stat_title(composer_, stat.id), stat_value(composer_, stat));
    }
    if (unit_.strength() != unit_.figures.size())
      stats.emplace_back(composer_.words().strength, typeset_number(unit_.strength()));
    if (unit_.total_points() != 0)
      stats.emplace_back(composer_.words().points, typeset_number(unit_.total_points()));
    const size_t lines = (stats.size() + most_across - 1) / most_across;
    doc::Blocks blocks;
    for (size_t line = 0; line < lines; ++line) {
      doc::Table table{.header = {{}}, .rows = {{}}, .span = unit_.span};
      for (size_t i = line * stats.size() / lines; i < (line + 1) * stats.size() / lines; ++i) {
        table.columns.push_back({doc::Align::centre, 1});
        table.header[0].push_back({stats[i].first});
        table.rows[0].push_back({stats[i].second});
      }
      blocks.emplace_back(std::move(table));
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
    for (const std::string& id : figure_stats_) add_column(stat_title(composer_, id), 1);
    for (const game::Track* track : figure_tracks_) add_column(composer_.title(*track), 2);
    if (unit_.tracks.empty()) add_column({}, 1);
    for (const game::Figure& figure : unit_.figures) {
      composer_.spend(cell_cost * table.columns.size(), unit_.span);
      doc::Row row = {
          {.text = {figure.name.empty() ? std::to_string(table.rows.size() + 1) : curled(figure.name),
                    unit_.span},
           .bold = true}};
      if (weighted) row.push_back({typeset_number(figure.weight)});
      for (const std::string& id : figure_stats_)
        row.push_back(stat_cell(composer_,
                                game::find_id(figure.stats, id) != nullptr ? figure.stats : unit_.stats, id));
      const view::Scope scope = view::scope_of(unit_, figure);
      for (const game::Track* track : figure_tracks_)
        row.push_back({.blocks = track_blocks(composer_, *track, scope, {.colour = colour_})});
      if (unit_.tracks.empty()) row.push_back({.blocks = {doc::Track{.count = 1, .span = unit_.span}}});
      table.rows.push_back(std::move(row));
    }
    return table;
  }

  Composer& composer_;
  const game::Unit& unit_;
  doc::Colour colour_;
  std::vector<const game::Track*> unit_tracks_, figure_tracks_;
  std::vector<std::string> figure_stats_;
};

// The columns of an order of battle, each of which is left out if no unit has anything for it.
struct RosterColumn {
  doc::Text title;
  doc::Align align;
  std::function<doc::Text(size_t)> cell;
  doc::Text total;
};

std::vector<RosterColumn> roster_columns(Composer& composer, const Units& units,
                                         const std::vector<doc::Text>& starts) {
  constexpr size_t most_stats = 6;
  const game::Words& words = composer.words();
  game::ForceTotals totals;
  std::vector<std::string> stats;
  for (const game::Unit* unit : units) {
    totals.add(*unit);
    add_stat_ids(composer, unit->stats, stats);
  }
  std::vector<RosterColumn> columns = {
      {words.unit, doc::Align::left, [&](size_t i) { return composer.title(*units[i]); }, words.total},
      {words.type, doc::Align::left, [&](size_t i) { return type_name(composer, *units[i]); }},
      {words.figures, doc::Align::right,
       [&](size_t i) { return doc::Text(std::to_string(units[i]->figures.size())); },
       std::to_string(totals.figures)}};
  // A handout's list has a narrow column, and the sheets give every stat.
  for (size_t s = 0; s < stats.size() && s < most_stats && starts.empty(); ++s) {
    columns.push_back({stat_title(composer, stats[s]), doc::Align::right, [&, id = stats[s]](size_t i) {
                         return stat_cell(composer, units[i]->stats, id).text;
                       }});
  }
  if (totals.points != 0) {
    columns.push_back({words.points, doc::Align::right,
                       [&](size_t i) { return doc::Text(typeset_number(units[i]->total_points())); },
                       typeset_number(totals.points)});
  }
  if (!starts.empty())
    columns.push_back({words.starts, doc::Align::left, [&](size_t i) { return starts[i]; }});
  return columns;
}

// Copies of one unit can still differ in their stats, or in where they start.
bool is_next_copy(const Units& units, const doc::Table& table, size_t next) {
  const game::Unit &unit = *units[next - 1], &copy = *units[next];
  const auto words = [](const doc::Cell& cell) { return doc::plain_text(cell.text); };
  return unit.is_numbered && copy.is_numbered && unit.group == copy.group && unit.number + 1 == copy.number &&
         std::ranges::equal(std::span(table.rows[next - 1]).subspan(1),
                            std::span(table.rows[next]).subspan(1), {}, words, words);
}

// Units that differ only in their number share a row: "Wagon 1–3", "3 × 2".
void fold_copies(Composer& composer, const Units& units, doc::Table& table) {
  std::vector<doc::Row> folded;
  for (size_t first = 0, end = 1; first < table.rows.size(); first = end++) {
    while (end < units.size() && is_next_copy(units, table, end)) ++end;
    doc::Row& row = folded.emplace_back(table.rows[first]);
    if (end - first == 1) continue;
    row[0].text = composer.name(*units[first]) + fmt::format("–{}", units[end - 1]->number) +
                  composer.mark(units[first]->origin);
    for (size_t column = 1; column < row.size(); ++column) {
      const bool is_totalled = !table.rows.back()[column].text.empty();
      if (is_totalled) row[column].text = fmt::format("{}\u00A0×\u00A0", end - first) + row[column].text;
    }
  }
  table.rows = std::move(folded);
}

}  // namespace

Units units_of_side(const view::View& view, const std::string& side) {
  Units units;
  for (const game::Unit& unit : view.all(kinds::unit)) {
    if (unit.side.id == side && !unit.broken) units.push_back(&unit);
  }
  return units;
}

doc::Panel unit_sheet(Composer& composer, const game::Unit& unit) {
  return SheetWriter(composer, unit).panel();
}

doc::Table order_of_battle(Composer& composer, const Units& units, const std::vector<doc::Text>& starts,
                           const Span& span) {
  doc::Table table{.header = {{}}, .rows = std::vector<doc::Row>(units.size() + 1), .span = span};
  for (const RosterColumn& column : roster_columns(composer, units, starts)) {
    composer.spend(cell_cost * units.size(), span);
    std::vector<doc::Text> cells;
    for (size_t i = 0; i < units.size(); ++i) cells.push_back(column.cell(i));
    if (!units.empty() && std::ranges::all_of(cells, &doc::Text::empty)) continue;
    table.columns.push_back({column.align});
    table.header[0].push_back({column.title});
    for (size_t i = 0; i < units.size(); ++i) table.rows[i].push_back({std::move(cells[i])});
    table.rows.back().push_back({.text = column.total, .bold = true});
  }
  fold_copies(composer, units, table);
  return table;
}

doc::Text stat_title(Composer& composer, const std::string& id) {
  const game::StatKind* kind = composer.view().get(kinds::stat, id);
  if (kind != nullptr) composer.view().find({id, kind->span}, {&kinds::stat});
  return kind != nullptr ? composer.name(*kind) : title_from_id(id);
}

doc::Text stat_value(Composer& composer, const game::Stat& stat) {
  const game::StatKind* kind = composer.view().get(kinds::stat, stat.id);
  const std::string suffix = kind != nullptr && stat.value.is_number() ? kind->suffix : "";
  return doc::Text(curled(composer.value(stat.value, stat.typed) + suffix), stat.span) +
         composer.mark(stat.origin);
}

doc::Text type_name(Composer& composer, const game::Unit& unit) {
  const game::Unit* type = composer.view().get(kinds::unit_type, unit.type.id);
  return type != nullptr ? composer.title(*type) : doc::Text();
}

game::Name symbol_of(const Composer& composer, const game::Unit& unit) {
  if (unit.symbol && art::is_icon(unit.symbol.id)) return unit.symbol;
  if (unit.symbol) {
    const Hint nearest = did_you_mean(unit.symbol.id, art::icon_names());
    composer.view().diagnostics().add(
        Code::unknown_name, unit.symbol.span, fmt::format("there is no symbol '{}'", unit.symbol.id),
        nearest.empty() ? "choose " + join_words(art::icon_names(), "or") : nearest);
  }
  return {"unit", unit.span};
}

}  // namespace muster::aids
