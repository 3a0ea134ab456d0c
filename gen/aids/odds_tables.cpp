// [odds] tables, as shaded grids, bars or curves.
#include <algorithm>

#include "aids/curves.h"
#include "aids/exhibits.h"
#include "base/strings.h"
#include "view/odds_grid.h"

namespace muster::aids {
namespace {

using Chart = game::OddsTable::Chart;
using Show = game::OddsTable::Show;

constexpr size_t most_stacked = 6;      // outcomes that can be told apart in a bar
constexpr size_t most_across = 12;      // columns that suit a page
constexpr size_t longest_heading = 16;  // characters that suit the top of a column of figures
constexpr size_t most_curves = 8;       // lines that can be told apart
constexpr size_t most_beneath = 120;    // rows of figures worth printing under their curves

// One direction of the table, ready to print.
struct Labels {
  doc::Text title;
  std::vector<doc::Text> labels;
  std::vector<lang::Value> values;

  size_t size() const { return labels.size(); }
  size_t longest() const {
    size_t most = 0;
    for (const doc::Text& label : labels) most = std::max(most, doc::plain_text(label).size());
    return most;
  }
  bool is_numeric() const { return std::ranges::all_of(values, &lang::Value::is_number); }
};

// For an axis that spells out some combinations of a set, rather than naming the set.
const game::Item* set_listed_in(const view::View& view, const std::vector<lang::Value>& values) {
  if (!std::ranges::all_of(values, &lang::Value::is_list)) return nullptr;
  const game::ItemRange<game::ModifierSet> sets = view.all(kinds::modifiers);
  const auto found = std::ranges::find_if(sets, [&](const game::ModifierSet& set) {
    const auto is_entry = [&](const lang::Value& id) {
      return id.is_text() && game::find_id(set.entries, id.as_text()) != nullptr;
    };
    return std::ranges::all_of(
        values, [&](const lang::Value& ids) { return std::ranges::all_of(ids.items(), is_entry); });
  });
  return found == sets.end() ? nullptr : &*found;
}

class OddsPrinter {
 public:
  OddsPrinter(Composer& composer, const game::OddsTable& table, view::OddsGrid grid)
      : composer_(composer),
        table_(table),
        grid_(std::move(grid)),
        estimate_places_(view::places_of_estimate(grid_, table.places)) {
    for (const auto& row : grid_.cells) {
      largest_ = std::max(largest_, std::ranges::max(row));
      least_ = std::min(least_, std::ranges::min(row));
      whole_ = whole_ && std::ranges::all_of(row, [](const Rational& cell) { return cell.get_den() == 1; });
    }
    // Best first, as in the bars beside the game's own charts.
    if (grid_.ordered && grid_.show == Show::outcomes) {
      order_ = grid_.columns.values;
      std::ranges::reverse(grid_.columns.values);
      for (auto& row : grid_.cells) std::ranges::reverse(row);
    }
    rows_ = labels_of(grid_.rows, table.rows);
    columns_ = labels_of(grid_.columns, table.columns);
    // A lone figure is named once, by its column.
    if (grid_.rows.name.empty() && grid_.columns.name.empty() && !by_outcome()) rows_.labels = {{}};
    if (grid_.show == Show::at_least && table.columns.title.empty())
      columns_.title = composer.words().at_least;
    composer.spend(cell_cost * rows_.size() * columns_.size(), table.span);
  }

  doc::Blocks blocks() {
    const bool long_rows = by_outcome() && columns_.size() > most_across && rows_.size() < columns_.size();
    const bool wordy = by_outcome() && rows_.size() <= most_stacked && columns_.longest() > longest_heading &&
                       rows_.longest() <= longest_heading;
    if (long_rows || wordy || (grid_.rows.name.empty() && columns_.size() > 1)) transpose();
    const Chart chart = table_.chart == Chart::automatic ? suitable_chart(long_rows) : table_.chart;
    doc::Blocks blocks;
    if (chart == Chart::curves && rows_.size() > 1) blocks.emplace_back(curves());
    if (blocks.empty() || rows_.size() <= most_beneath) {
      blocks.emplace_back(figures(chart == Chart::bars));
    } else if (grid_.sampling) {
      blocks.emplace_back(doc::Paragraph{.text = caption()});
    }
    if (!table_.legend.empty()) blocks.emplace_back(legend_table(composer_, table_.legend, order_));
    return blocks;
  }

 private:
  bool by_outcome() const { return game::is_by_outcome(grid_.show); }
  bool can_stack() const { return grid_.show == Show::outcomes && !transposed_; }

  doc::Text caption() const {
    if (!grid_.sampling) return {};
    return filled(composer_.words().estimated, view::runs_text(grid_.sampling->runs));
  }

  Chart suitable_chart(bool long_rows) const {
    if (long_rows && rows_.is_numeric() && columns_.size() <= most_curves && rows_.size() > 2 * most_across)
      return Chart::curves;
    return columns_.size() == 1 || (can_stack() && columns_.size() <= most_stacked) ? Chart::bars
                                                                                    : Chart::grid;
  }

  Labels labels_of(const view::OddsGrid::Axis& axis, const game::OddsTable::Axis& written) {
    const game::Item* set = axis.modifiers.empty() ? set_listed_in(composer_.view(), axis.values)
                                                   : composer_.view().get(kinds::modifiers, axis.modifiers);
    Labels labels{!written.title.empty() ? composer_.text(written.title)
                  : set != nullptr       ? composer_.name(*set)
                                         : doc::Text(title_from_id(axis.name)),
                  {},
                  axis.values};
    for (const lang::Value& value : axis.values) {
      if (value.is_none()) {
        labels.labels.emplace_back(grid_.show == Show::mean ? composer_.words().mean
                                                            : composer_.words().chance);
      } else if (!written.label.empty()) {
        labels.labels.push_back(
            composer_.text(written.label, {{axis.name.empty() ? "outcome" : axis.name, value}}));
      } else {
        labels.labels.push_back(set != nullptr ? modifier_labels(composer_, set->id, value)
                                               : doc::Text(composer_.value(value), table_.span));
      }
    }
    return labels;
  }

  void transpose() {
    std::vector<std::vector<Rational>> turned(columns_.size());
    for (const auto& row : grid_.cells) {
      for (size_t i = 0; i < row.size(); ++i) turned[i].push_back(row[i]);
    }
    grid_.cells = std::move(turned);
    std::swap(rows_, columns_);
    if (rows_.title.empty()) rows_.title = composer_.words().result;
    transposed_ = true;
  }

  std::string figure(const Rational& cell) const {
    if (grid_.sampling)
      return replace_all(view::estimate_text(cell, grid_.show != Show::mean, estimate_places_), "-", "−");
    if (grid_.show != Show::mean) return percent_text(cell, table_.places.value_or(0));
    const int places = table_.places.value_or(whole_ || largest_ >= 100 ? 0 : largest_ >= 10 ? 1 : 2);
    return replace_all(decimal_text(cell, places), "-", "−");
  }

  double share_of_largest(const Rational& cell) const {
    return largest_ == least_ ? 0 : Rational((cell - least_) / (largest_ - least_)).get_d();
  }

  doc::Colour outcome_fill(size_t column) const {
    if (grid_.ordered) return result_fill(composer_, columns_.size() - 1 - column, columns_.size());
    return page::mix(page::white, composer_.colours().shade,
                     columns_.size() < 2 ? 1 : static_cast<double>(column) / (columns_.size() - 1));
  }

  doc::Bar bar(const std::vector<Rational>& row) const {
    if (!can_stack()) {
      const double share = grid_.show == Show::chance ? row[0].get_d() : share_of_largest(row[0]);
      return {{{share, page::mix(page::white, composer_.colours().shade, 0.8)}}, grid_.show == Show::chance};
    }
    doc::Bar stacked;
    for (size_t column = 0; column < row.size(); ++column) {
      if (row[column] > 0) stacked.parts.push_back({row[column].get_d(), outcome_fill(column)});
    }
    return stacked;
  }

  doc::Table figures(bool wants_bars) const {
    constexpr double deepest_shade = 0.5;
    const bool bars = wants_bars && (can_stack() || columns_.size() == 1);
    const doc::Align keys = rows_.is_numeric() ? doc::Align::right : doc::Align::left;
    doc::Table table{.columns = {{keys}}, .span = table_.span};
    table.caption = caption();
    if (!columns_.title.empty())
      table.header.push_back(
          {{}, {.text = columns_.title, .align = doc::Align::centre, .columns = columns_.size()}});
    doc::Row& header = table.header.emplace_back(doc::Row{{rows_.title}});
    for (size_t column = 0; column < columns_.size(); ++column) {
      // A stacked bar's header is also its key.
      header.push_back({.text = columns_.labels[column],
                        .fill = bars && can_stack() ? std::optional(outcome_fill(column)) : std::nullopt});
      if (header.back().fill) header.back().blocks = hatched_key(composer_, *header.back().fill);
      table.columns.push_back({bars ? doc::Align::right : doc::Align::centre, 1});
    }
    for (size_t row = 0; row < rows_.size(); ++row) {
      doc::Row& cells =
          table.rows.emplace_back(doc::Row{{.text = rows_.labels[row], .bold = rows_.is_numeric()}});
      for (const Rational& cell : grid_.cells[row]) {
        cells.push_back({figure(cell)});
        if (!bars)
          cells.back().fill =
              page::mix(page::white, composer_.colours().shade, deepest_shade * share_of_largest(cell));
      }
      if (bars) cells.push_back({.blocks = {bar(grid_.cells[row])}});
    }
    if (bars) {
      header.emplace_back();
      table.columns.push_back({doc::Align::left, 4, 14_mm});
    }
    return table;
  }

  doc::Figure curves() const {
    constexpr double farthest = 1e15;
    const auto plotted = [&](const Rational& number) {
      return std::clamp(number, Rational(-farthest), Rational(farthest)).get_d();
    };
    const bool to_scale = rows_.is_numeric() && std::ranges::is_sorted(rows_.values);
    Curves curves{.x_title = rows_.title, .key_title = columns_.title, .percent = grid_.show != Show::mean};
    for (size_t row = 0; row < rows_.size(); ++row) {
      curves.places.push_back(to_scale ? plotted(rows_.values[row].rational()) : static_cast<double>(row));
      curves.place_labels.push_back(doc::plain_text(rows_.labels[row]));
    }
    for (size_t column = 0; column < columns_.size(); ++column) {
      Curves::Line& line = curves.lines.emplace_back(Curves::Line{columns_.labels[column]});
      for (const auto& row : grid_.cells) line.heights.push_back(plotted(row[column]));
    }
    return curves_figure(composer_, std::move(curves), table_.span);
  }

  Composer& composer_;
  const game::OddsTable& table_;
  view::OddsGrid grid_;
  int estimate_places_;
  Labels rows_, columns_;
  std::vector<lang::Value> order_;
  Rational largest_ = 0, least_ = 0;
  bool whole_ = true;
  bool transposed_ = false;
};

}  // namespace

Exhibit exhibit(Composer& composer, const game::OddsTable& table) {
  auto grid = view::work_out_grid(composer.view(), table);
  if (!grid) return {};
  return {OddsPrinter(composer, table, std::move(*grid)).blocks()};
}

std::string typeset_mean(const Rational& mean) {
  const std::string text = short_decimal(mean, 2);
  return text == "0" && mean > 0 ? "<0.01" : replace_all(text, "-", "−");
}

}  // namespace muster::aids
