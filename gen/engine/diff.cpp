#include "engine/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "check/examples.h"
#include "view/odds_grid.h"

namespace muster::engine {
namespace {

using lang::Value;

// Lines up the figures of the two kits, by item and then by place in the item.
class Comparison {
 public:
  void add_side(view::View& view, Value Change::*side) {
    side_ = side;
    for (const game::OddsTable& table : view.all(game::kinds::odds)) {
      if (const auto grid = view::work_out_grid(view, table)) add_grid(table, *grid);
    }
    std::map<std::string, size_t> namesakes;
    for (const game::Example& example : view.all(game::kinds::example)) {
      const std::string title =
          example.name().empty() ? std::string(trim(example.of.text())) : example.name();
      const std::string key =
          example.id.empty() ? fmt::format("{} {}", title, namesakes[title]++) : example.id;
      Entry& entry = entry_for("example " + key, {true, example.id, title});
      if (const auto worked = check::check_example(view, example)) add_example(entry, *worked);
    }
  }

  std::vector<ChangedItem> changed() && {
    std::vector<ChangedItem> items;
    for (Entry& entry : entries_) {
      std::vector<Change>& changes = entry.item.changes;
      entry.item.figures = changes.size();
      if (entry.has_outcomes && entry.sides == 2) fill_missing_outcomes(entry);
      std::erase_if(changes, [](const Change& change) { return lang::equals(change.before, change.after); });
      std::ranges::stable_sort(changes, std::greater(), &Change::size);
      if (!changes.empty()) items.push_back(std::move(entry.item));
    }
    std::ranges::stable_sort(items, std::greater(),
                             [](const ChangedItem& item) { return item.changes[0].size(); });
    return items;
  }

 private:
  struct Entry {
    ChangedItem item;
    std::map<std::string, size_t> places;
    int sides = 0;
    // Of a table with a column for each outcome: the row and outcome of each figure, and each side's grid.
    bool has_outcomes = false;
    std::vector<std::pair<Value, Value>> cells;
    std::vector<view::OddsGrid> grids;
  };

  Entry& entry_for(const std::string& key, ChangedItem item) {
    const auto [position, is_new] = positions_.emplace(key, entries_.size());
    if (is_new) entries_.push_back({std::move(item)});
    ++entries_[position->second].sides;
    return entries_[position->second];
  }

  // Returns whether the place is new.
  bool add_figure(Entry& entry, const std::string& where, Change::Kind kind, Value figure) const {
    std::vector<Change>& changes = entry.item.changes;
    const auto [place, is_new] =
        entry.places.emplace(fmt::format("{} {}", static_cast<int>(kind), where), changes.size());
    if (is_new) changes.push_back({where, kind});
    changes[place->second].*side_ = std::move(figure);
    return is_new;
  }

  void add_grid(const game::OddsTable& table, const view::OddsGrid& grid) {
    using Show = game::OddsTable::Show;
    Entry& entry = entry_for("odds " + table.id,
                             {false, table.id, table.name() + (grid.sampling ? " (estimated)" : "")});
    entry.has_outcomes =
        game::is_by_outcome(grid.show) && (entry.grids.empty() || entry.grids[0].show == grid.show);
    entry.grids.push_back(grid);
    const std::string across = grid.show == Show::outcomes   ? "result"
                               : grid.show == Show::at_least ? "at least"
                                                             : grid.columns.name;
    for (size_t row = 0; row < grid.cells.size(); ++row) {
      for (size_t column = 0; column < grid.cells[row].size(); ++column) {
        const std::pair keys(grid.rows.values[row], grid.columns.values[column]);
        std::vector<std::string> where;
        if (!keys.first.is_none()) where.push_back(grid.rows.name + " " + heading_of(grid.rows, keys.first));
        if (!keys.second.is_none()) where.push_back(across + " " + heading_of(grid.columns, keys.second));
        const Change::Kind kind = grid.show == Show::mean ? Change::Kind::mean : Change::Kind::chance;
        if (add_figure(entry, join(where, ", "), kind, Value::number(grid.cells[row][column])))
          entry.cells.push_back(keys);
      }
    }
  }

  // An outcome that one kit never gives still has a chance there: none, or for "at least" that of the next.
  static Value chance_without_column(const view::OddsGrid& grid, const Value& row_key, const Value& outcome) {
    const auto row = std::ranges::find(grid.rows.values, row_key);
    if (row == grid.rows.values.end()) return {};
    if (grid.show == game::OddsTable::Show::outcomes) return Value::integer(0);
    if (grid.ordered) return {};
    const std::vector<Value>& outcomes = grid.columns.values;
    const auto next = std::lower_bound(outcomes.begin(), outcomes.end(), outcome);
    return next == outcomes.end()
               ? Value::integer(0)
               : Value::number(grid.cells[row - grid.rows.values.begin()][next - outcomes.begin()]);
  }

  static void fill_missing_outcomes(Entry& entry) {
    for (size_t i = 0; i < entry.cells.size(); ++i) {
      Change& change = entry.item.changes[i];
      const auto& [row, outcome] = entry.cells[i];
      if (change.before.is_none()) change.before = chance_without_column(entry.grids[0], row, outcome);
      if (change.after.is_none()) change.after = chance_without_column(entry.grids[1], row, outcome);
    }
  }

  void add_example(Entry& entry, const view::Worked& worked, const std::string& stage = {}) const {
    if (!worked.result.is_none()) add_figure(entry, stage + "result", Change::Kind::result, worked.result);
    if (worked.chance)
      add_figure(entry, stage + "chance", Change::Kind::chance, Value::number(*worked.chance));
    if (worked.mean) add_figure(entry, stage + "mean", Change::Kind::mean, Value::number(*worked.mean));
    for (size_t i = 0; i < worked.stages.size(); ++i)
      add_example(entry, worked.stages[i], fmt::format("stage {} ", i + 1));
  }

  std::vector<Entry> entries_;
  std::map<std::string, size_t> positions_;
  Value Change::*side_ = &Change::before;
};

}  // namespace

Rational Change::size() const {
  if (!before.is_number() || !after.is_number()) return 1;
  const Rational from = before.rational();
  const Rational to = after.rational();
  if (kind == Kind::chance || from == to) return abs(to - from);
  return std::min<Rational>(1, abs(to - from) / std::max<Rational>(abs(from), abs(to)));
}

std::vector<ChangedItem> changes_between(view::View& before, view::View& after) {
  Comparison comparison;
  comparison.add_side(before, &Change::before);
  comparison.add_side(after, &Change::after);
  return std::move(comparison).changed();
}

}  // namespace muster::engine
