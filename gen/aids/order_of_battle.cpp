// Units in a list, under their formations.
#include <fmt/format.h>

#include <algorithm>

#include "aids/equipment.h"
#include "aids/exhibits.h"
#include "aids/quotes.h"
#include "aids/stats.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

// Each is left out if no unit has anything for it.
struct ListColumn {
  doc::Text title;
  doc::Column column;
  std::function<doc::Cell(size_t)> cell;
  std::function<std::string(const game::ForceTotals&)> total;
  size_t cost = cell_cost;
};

class ForceList {
 public:
  ForceList(Composer& composer, const Units& units, const Listing& listing)
      : composer_(composer), units_(units), listing_(listing), rows_(units.size()) {}

  doc::Table table(const Span& span) {
    table_ = {.header = {{}}, .span = span};
    add_columns();
    std::vector<size_t> all(units_.size());
    for (size_t i = 0; i < all.size(); ++i) all[i] = i;
    add_formation(all, 0);
    add_total(composer_.words().total, all, std::nullopt);
    return std::move(table_);
  }

 private:
  void add_column(ListColumn column) {
    composer_.spend(column.cost * units_.size(), table_.span);
    doc::Row cells;
    for (size_t i = 0; i < units_.size(); ++i) cells.push_back(column.cell(i));
    const auto is_empty = [](const doc::Cell& cell) { return cell.text.empty() && cell.blocks.empty(); };
    if (!units_.empty() && std::ranges::all_of(cells, is_empty)) return;
    table_.columns.push_back(column.column);
    table_.header[0].push_back({column.title});
    for (size_t i = 0; i < units_.size(); ++i) rows_[i].push_back(std::move(cells[i]));
    totals_.push_back(std::move(column.total));
  }

  template <typename TextOf>
  void add_text_column(doc::Text title, doc::Align align, const TextOf& text_of,
                       std::function<std::string(const game::ForceTotals&)> total = {}) {
    add_column({std::move(title),
                {align},
                [&](size_t i) { return doc::Cell{text_of(*units_[i])}; },
                std::move(total)});
  }

  void add_columns() {
    const game::Words& words = composer_.words();
    add_text_column(words.unit, doc::Align::left,
                    [&](const game::Unit& unit) { return composer_.title(unit); });
    const auto is_named_as_type = [&](const game::Unit* unit) {
      return doc::plain_text(type_name(composer_, *unit)) == doc::plain_text(common_name(composer_, *unit));
    };
    if (units_.empty() || !std::ranges::all_of(units_, is_named_as_type))
      add_text_column(words.type, doc::Align::left,
                      [&](const game::Unit& unit) { return type_name(composer_, unit); });
    if (!listing_.boxes && !units_.empty())
      add_text_column(words.player, doc::Align::left,
                      [&](const game::Unit& unit) { return player_of(unit); });
    // An army builder's list does not say how many figures a unit has.
    if (units_.empty() ||
        !std::ranges::all_of(units_, [](const game::Unit* unit) { return unit->imported != nullptr; }))
      add_text_column(
          words.figures, doc::Align::right,
          [](const game::Unit& unit) { return std::to_string(unit.figures.size()); },
          [](const game::ForceTotals& totals) { return std::to_string(totals.figures); });
    if (listing_.starts.empty()) add_stat_columns();
    if (listing_.equipment) {
      add_text_column(words.weapons, doc::Align::left, [&](const game::Unit& unit) {
        return unit.imported ? curled(join(unit.imported->choices, "; "))
                             : weapon_names(composer_, unit.equipment.weapons);
      });
      add_text_column(words.abilities, doc::Align::left, [&](const game::Unit& unit) {
        return ability_names(composer_, unit.equipment.abilities);
      });
    }
    if (std::ranges::any_of(units_, [](const game::Unit* unit) { return unit->total_points() != 0; })) {
      add_text_column(
          words.points, doc::Align::right,
          [](const game::Unit& unit) { return typeset_number(unit.total_points()); },
          [](const game::ForceTotals& totals) { return typeset_number(totals.points); });
    }
    if (!listing_.starts.empty())
      add_column({words.starts, {}, [&](size_t i) { return doc::Cell{listing_.starts[i]}; }});
    if (listing_.boxes)
      add_column({{}, {.stretch = 1, .min_width = 45_mm}, [&](size_t i) { return boxes_of(*units_[i]); }});
  }

  void add_stat_columns() {
    StatColumns stats;
    for (const game::Unit* unit : units_) stats.add(composer_, *unit);
    for (const game::Stat* stat : stats) {
      // Such a stat is a table of its own on the unit's sheet.
      if (record_table(composer_, *stat)) continue;
      const auto cell = [&](size_t i) { return doc::Cell{stat_in(composer_, units_[i]->stats, stat->id)}; };
      // These cells are narrow, and a kit at the limits of units and stats must still print.
      add_column({stat_title(composer_, *stat), {doc::Align::right}, cell, {}, cell_cost / 10});
    }
  }

  doc::Text player_of(const game::Unit& unit) const {
    const game::Player* player = composer_.view().get(kinds::player, unit.player.id);
    return player != nullptr ? composer_.name(*player) : doc::Text();
  }

  static doc::Cell boxes_of(const game::Unit& unit) {
    if (unit.figures.empty()) return {};
    return {.blocks = {doc::Track{.count = unit.figures.size(), .group = 5, .span = unit.span}}};
  }

  static std::string indent(size_t depth) {
    std::string spaces;
    for (size_t i = 0; i < depth; ++i) spaces += "\u00A0\u00A0\u00A0";
    return spaces;
  }

  // A formation's own units come before its parts, which keep the order in which they were first met.
  void add_formation(const std::vector<size_t>& members, size_t depth) {
    std::vector<size_t> own;
    std::vector<std::vector<size_t>> parts;
    std::map<std::string_view, size_t> by_name;
    for (const size_t i : members) {
      const std::vector<std::string>& formation = units_[i]->formation;
      const size_t part =
          formation.size() > depth ? by_name.emplace(formation[depth], parts.size()).first->second : 0;
      (formation.size() <= depth ? own
       : part == parts.size()    ? parts.emplace_back()
                                 : parts[part])
          .push_back(i);
    }
    add_units(own, depth);
    for (const std::vector<size_t>& part : parts) {
      const double strength = depth == 0 ? 0.24 : depth == 1 ? 0.15 : 0.08;
      add_total({indent(depth) + curled(units_[part[0]]->formation[depth]), units_[part[0]]->span}, part,
                page::mix(page::white, composer_.colour_of(*units_[part[0]]),
                          composer_.theme().fills ? strength : 0));
      table_.heading_rows.push_back(table_.rows.size() - 1);
      add_formation(part, depth + 1);
    }
  }

  void add_total(doc::Text name, const std::vector<size_t>& members, std::optional<doc::Colour> fill) {
    game::ForceTotals totals;
    for (const size_t i : members) totals.add(*units_[i]);
    doc::Row& row = table_.rows.emplace_back();
    for (const auto& total : totals_)
      row.push_back({.text = total ? total(totals) : "", .fill = fill, .bold = true});
    row[0].text = std::move(name);
  }

  // Copies of one unit can still differ in their stats, or in where they start.
  bool is_next_copy(size_t last, size_t next) const {
    const game::Unit &unit = *units_[last], &copy = *units_[next];
    const auto words = [](const doc::Cell& cell) { return doc::plain_text(cell.text); };
    return !listing_.boxes && unit.is_numbered && copy.is_numbered && unit.group == copy.group &&
           unit.number + 1 == copy.number &&
           std::ranges::equal(std::span(rows_[last]).subspan(1), std::span(rows_[next]).subspan(1), {}, words,
                              words);
  }

  // Units that differ only in their number share a row: "Wagon 1–3", "3 × 2".
  void add_units(const std::vector<size_t>& members, size_t depth) {
    for (size_t first = 0, end = 1; first < members.size(); first = end++) {
      while (end < members.size() && is_next_copy(members[end - 1], members[end])) ++end;
      const game::Unit& unit = *units_[members[first]];
      doc::Row& row = table_.rows.emplace_back(std::move(rows_[members[first]]));
      if (end - first > 1)
        row[0].text = composer_.name(unit) + fmt::format("–{}", units_[members[end - 1]]->number) +
                      composer_.mark(unit.origin);
      row[0].text = indent(depth) + std::move(row[0].text);
      for (size_t column = 1; column < row.size() && end - first > 1; ++column) {
        if (totals_[column])
          row[column].text = fmt::format("{}\u00A0×\u00A0", end - first) + row[column].text;
      }
    }
  }

  Composer& composer_;
  const Units& units_;
  const Listing& listing_;
  std::vector<doc::Row> rows_;                                                // beside the units
  std::vector<std::function<std::string(const game::ForceTotals&)>> totals_;  // beside the columns
  doc::Table table_;
};

}  // namespace

doc::Table order_of_battle(Composer& composer, const Units& units, const Listing& listing, const Span& span) {
  return ForceList(composer, units, listing).table(span);
}

}  // namespace muster::aids
