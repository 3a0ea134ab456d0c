#include "check/monotonic.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "lang/items.h"
#include "lang/lookup.h"

namespace muster::check {
namespace {

// The chance of each place in the order. Empty if some result has no place in it.
using ChanceByRank = std::map<size_t, Rational>;

class RowComparer {
 public:
  RowComparer(const lang::Table& table, odds::Engine& engine, Diagnostics& diagnostics)
      : table_(table), engine_(engine), diagnostics_(diagnostics), ranking_(table.order) {
    const std::optional<lang::Program> roll =
        table.is_two_way() ? engine.library().column_roll(table.id) : std::nullopt;
    if (!roll) return;
    const lang::KeyIndex columns(table, lang::Along::columns);
    const odds::Distribution faces = engine.distribution(*roll);
    for (const odds::Outcome& face : faces.outcomes)
      column_chances_[columns.read(face.value, roll->span())] += faces.chance(face);
  }

  // Without a roll of its own, each column is judged alone.
  void compare(size_t worse, size_t better) {
    if (!column_chances_.empty()) {
      report_drop(worse, better, column_chances_, "");
      return;
    }
    for (size_t column = 0; column < table_.rows[worse].cells.size(); ++column) {
      const std::string where =
          table_.is_two_way() ? fmt::format(" in column '{}'", table_.columns[column].text) : "";
      if (report_drop(worse, better, {{column, 1}}, where)) return;
    }
  }

 private:
  ChanceByRank results_of(size_t row, const std::map<size_t, Rational>& columns) const {
    ChanceByRank chances;
    for (const auto& [column, share] : columns) {
      const lang::Cell& cell = table_.rows[row].cells[column];
      engine_.budget().spend(1500, cell.span);
      const odds::Distribution results =
          cell.roll.empty() ? odds::Distribution{{{cell.value, 1}}}
                            : engine_.distribution(lang::Program(
                                  engine_.library().items().find(table_.id)->cell_rolls.at({row, column})));
      for (const odds::Outcome& result : results.outcomes) {
        if (!ranking_.lists(result.value)) return {};
        chances[ranking_.rank_of(result.value)] += share * results.chance(result);
      }
    }
    return chances;
  }

  bool report_drop(size_t worse, size_t better, const std::map<size_t, Rational>& columns,
                   const std::string& where) {
    ChanceByRank low = results_of(worse, columns);
    ChanceByRank high = results_of(better, columns);
    if (low.empty() || high.empty()) return false;
    for (const auto& entry : high) low[entry.first];
    Rational low_reach = 0;
    Rational high_reach = 0;
    for (auto rank = low.rbegin(); rank != low.rend(); ++rank) {
      low_reach += rank->second;
      high_reach += high[rank->first];
      if (high_reach >= low_reach) continue;
      const lang::Key& key = table_.rows[better].key;
      diagnostics_.add(
          Code::not_monotonic, key.span,
          fmt::format("row '{}' of '{}' is worse than row '{}'{}: the chance of {}{} falls from {} to {}",
                      key.text, table_.id, table_.rows[worse].key.text, where,
                      lang::brief_text(table_.order[rank->first]),
                      rank->first + 1 < table_.order.size() ? " or better" : "", percent_text(low_reach),
                      percent_text(high_reach)),
          "mend the row, or keep it with accept = { not-monotonic = \"why\" }");
      return true;
    }
    return false;
  }

  const lang::Table& table_;
  odds::Engine& engine_;
  Diagnostics& diagnostics_;
  odds::Ranking ranking_;
  std::map<size_t, Rational> column_chances_;
};

}  // namespace

void check_monotonic(const lang::Table& table, odds::Engine& engine, Diagnostics& diagnostics) {
  // Among several fields, numbers do not show which of them the order is for.
  if (table.order.empty() || (table.fields.size() > 1 && !table.order.front().is_text())) return;
  const lang::KeyIndex index(table, lang::Along::rows);
  std::vector<size_t> rows;
  for (const lang::KeyIndex::Stretch& stretch : index.stretches()) rows.push_back(stretch.position);
  if (table.lower_is_better) std::ranges::reverse(rows);
  RowComparer comparer(table, engine, diagnostics);
  for (size_t i = 1; i < rows.size(); ++i) comparer.compare(rows[i - 1], rows[i]);
}

}  // namespace muster::check
