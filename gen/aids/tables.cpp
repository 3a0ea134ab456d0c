// The game's own tables and modifiers, with their odds.
#include <fmt/format.h>

#include <algorithm>

#include "aids/exhibits.h"
#include "base/strings.h"
#include "lang/lookup.h"

namespace muster::aids {
namespace {

using doc::Align;

// The chance that an axis's own roll picks each of its keys. Empty if it has no roll.
std::vector<Rational> chances_along(Composer& composer, const game::Table& table, lang::Along along) {
  const auto odds = table.odds ? composer.view().odds_of_roll(table, along) : std::nullopt;
  if (!odds) return {};
  const lang::KeyIndex keys(table.rule, along);
  std::vector<Rational> chances(keys.keys().size());
  for (const odds::Outcome& outcome : odds->outcomes) {
    if (const auto index = keys.find(outcome.value)) chances[*index] += odds->chance(outcome);
  }
  return chances;
}

std::optional<size_t> rank_in(const std::vector<lang::Value>& order, const lang::Value& value) {
  const auto found = std::ranges::find(order, value);
  return found == order.end() ? std::nullopt : std::optional<size_t>(found - order.begin());
}

doc::Cell result_cell(Composer& composer, const game::Table& table, size_t row, size_t column) {
  const lang::Cell& cell = table.rule.rows[row].cells[column];
  const game::Table::PrintedCell& printed = table.cells[row][column];
  const std::string rolled = dice_notation(cell.roll);
  const std::string words = !cell.value.is_none() ? composer.value(cell.value, printed.typed)
                            : rolled.empty()      ? composer.words().roll
                                                  : rolled;
  composer.spend(cell_cost + words.size(), cell.span);
  doc::Cell result{doc::Text(words, cell.span) + composer.mark(printed.origin)};
  const auto rank = table.rule.is_two_way() ? rank_in(table.rule.order, cell.value) : std::nullopt;
  if (rank) result.fill = result_fill(composer, *rank, table.rule.order.size());
  // The worst result must stand out without its fill too.
  result.bold = rank == 0;
  return result;
}

doc::Row body_row(Composer& composer, const game::Table& table, size_t row) {
  const lang::Row& rule = table.rule.rows[row];
  doc::Row cells = {{.text = {readable(rule.key.text), rule.key.span}, .bold = true}};
  for (size_t column = 0; column < rule.cells.size(); ++column)
    cells.push_back(result_cell(composer, table, row, column));
  return cells;
}

doc::Text heading_at(Composer& composer, const game::Table& table, size_t index,
                     const std::string& otherwise) {
  return index < table.headings.size() ? composer.text(table.headings[index])
                                       : doc::Text(otherwise, table.span);
}

bool holds_numbers(const lang::Table& table, size_t column) {
  return std::ranges::all_of(table.rows,
                             [&](const lang::Row& row) { return !row.cells[column].value.is_text(); });
}

doc::Table one_way_table(Composer& composer, const game::Table& table) {
  const lang::Table& rule = table.rule;
  const game::Words& words = composer.words();
  doc::Table printed{.columns = {{}},
                     .header = {{{heading_at(composer, table, 0, rule.roll.empty() ? "" : words.roll)}}},
                     .span = table.span};
  for (size_t i = 0; i < std::max<size_t>(rule.fields.size(), 1); ++i) {
    printed.header[0].push_back({heading_at(
        composer, table, i + 1, rule.fields.empty() ? words.result : title_from_id(rule.fields[i]))});
    printed.columns.push_back({holds_numbers(rule, i) ? Align::centre : Align::left, 1});
  }
  const std::vector<Rational> chances = chances_along(composer, table, lang::Along::rows);
  for (size_t row = 0; row < rule.rows.size(); ++row) {
    printed.rows.push_back(body_row(composer, table, row));
    if (!chances.empty())
      printed.rows.back().push_back(
          {.text = chances[row] == 0 ? "–" : percent_text(chances[row]), .ink = composer.colours().muted});
  }
  if (!chances.empty()) {
    printed.header[0].push_back({words.chance});
    printed.columns.push_back({Align::right});
  }
  return printed;
}

// Best result first, so that the bars of better rows visibly grow.
doc::Bar odds_bar(const Composer& composer, const lang::Table& table, const lang::Row& row,
                  const std::vector<Rational>& chances) {
  doc::Bar bar;
  for (size_t rank = table.order.size(); rank-- > 0;) {
    Rational share = 0;
    for (size_t column = 0; column < chances.size(); ++column) {
      if (row.cells[column].value == table.order[rank]) share += chances[column];
    }
    if (share > 0) bar.parts.push_back({share.get_d(), result_fill(composer, rank, table.order.size())});
  }
  return bar;
}

doc::Table two_way_table(Composer& composer, const game::Table& table) {
  const lang::Table& rule = table.rule;
  doc::Table printed{.columns = {{Align::centre}}, .span = table.span};
  if (!table.column_title.empty())
    printed.header.push_back(
        {{}, {.text = composer.text(table.column_title), .columns = rule.columns.size()}});
  doc::Row& header = printed.header.emplace_back(
      doc::Row{{heading_at(composer, table, 0, rule.roll.empty() ? "" : composer.words().roll)}});
  for (const lang::Key& column : rule.columns) {
    header.push_back({doc::Text(readable(column.text), column.span)});
    printed.columns.push_back({Align::centre, 1});
  }
  const std::vector<Rational> chances =
      rule.order.empty() ? std::vector<Rational>() : chances_along(composer, table, lang::Along::columns);
  for (size_t row = 0; row < rule.rows.size(); ++row) {
    printed.rows.push_back(body_row(composer, table, row));
    if (!chances.empty())
      printed.rows.back().push_back({.blocks = {odds_bar(composer, rule, rule.rows[row], chances)}});
  }
  if (!chances.empty()) {
    header.push_back({composer.words().odds});
    printed.columns.push_back({Align::centre, 2, 14_mm});
  }
  return printed;
}

void hide_columns(doc::Table& table, const std::vector<bool>& hidden) {
  for (size_t column = hidden.size(); column > 0; --column) {
    if (!hidden[column - 1]) continue;
    const auto erase = [&](auto& list) { list.erase(list.begin() + column); };
    erase(table.columns);
    erase(table.header.back());
    std::ranges::for_each(table.rows, erase);
    if (table.header.size() > 1)
      table.header[0][1].columns = std::max<size_t>(table.header[0][1].columns - 1, 1);
  }
}

}  // namespace

std::string modifier_effect(const lang::Modifier& modifier) {
  std::vector<std::string> parts;
  if (modifier.add != 0) parts.push_back((modifier.add > 0 ? "+" : "") + typeset_number(modifier.add));
  if (modifier.times != 1) parts.push_back("×\u00A0" + typeset_number(modifier.times));
  return parts.empty() ? "0" : join(parts, ", ");
}

Exhibit exhibit(Composer& composer, const game::Table& table) {
  if (!composer.view().is_usable(table.id)) return {};
  Exhibit shown{{table.rule.is_two_way() ? two_way_table(composer, table) : one_way_table(composer, table)}};
  hide_columns(std::get<doc::Table>(shown.content[0].kind()), table.hidden);
  if (!table.legend.empty())
    shown.content.emplace_back(legend_table(composer, table.legend, table.rule.order));
  std::vector<std::string> dice = {dice_notation(table.rule.roll), dice_notation(table.rule.column_roll)};
  std::erase(dice, "");
  shown.aside = join(dice, ", ");
  return shown;
}

// The entries of a group share a letter, which the caption explains.
Exhibit exhibit(Composer& composer, const game::ModifierSet& set) {
  constexpr size_t letters = 26;
  doc::Table table{.columns = {{.stretch = 1}, {Align::right}}, .span = set.span};
  std::vector<std::string> groups;
  for (size_t i = 0; i < set.entries.size(); ++i) {
    const lang::Modifier& rule = set.rule.entries[i];
    composer.spend(2 * cell_cost, rule.span);
    doc::Text label = composer.name(set.entries[i]) + composer.mark(set.entries[i].origin);
    if (rule.max > 1) label += " (" + filled(composer.words().up_to, std::to_string(rule.max)) + ")";
    if (!rule.group.empty() && std::ranges::count(set.rule.entries, rule.group, &lang::Modifier::group) > 1) {
      const size_t group = std::ranges::find(groups, rule.group) - groups.begin();
      if (group == groups.size()) groups.push_back(rule.group);
      label += doc::superscript("\u00A0" +
                                std::string(1 + group / letters, static_cast<char>('a' + group % letters)));
    }
    table.rows.push_back({{std::move(label)}, {.text = modifier_effect(rule), .bold = true}});
  }
  if (table.rows.empty()) return {};
  if (!groups.empty()) table.caption = composer.words().one_of;
  return {{std::move(table)}};
}

std::string dice_notation(const SourceText& steps) {
  const std::string text(trim(steps.text()));
  if (text.find_first_not_of("0123456789dDkhl%!+-*× ") != std::string::npos) return {};
  return replace_all(replace_all(text, "-", "−"), "*", "×");
}

doc::Colour result_fill(const Composer& composer, size_t index, size_t count) {
  return composer.colours().ramp(count < 2 ? 1 : static_cast<double>(index) / (count - 1));
}

doc::Blocks hatched_key(const Composer& composer, doc::Colour fill) {
  return composer.theme().fills ? doc::Blocks() : doc::Blocks{doc::Bar{{{1, fill}}}};
}

doc::Table legend_table(Composer& composer, const game::Legend& legend,
                        const std::vector<lang::Value>& order) {
  doc::Table table{.columns = {{.align = Align::centre, .min_width = 5_mm}, {.stretch = 1}}};
  for (const game::LegendEntry& entry : legend) {
    doc::Cell key{.text = {readable(entry.result), entry.meaning.span()}, .bold = true};
    if (const auto rank = rank_in(order, lang::Value::text(entry.result)))
      key.fill = result_fill(composer, *rank, order.size());
    if (key.fill) key.blocks = hatched_key(composer, *key.fill);
    table.rows.push_back({std::move(key), {composer.text(entry.meaning)}});
    table.span = entry.meaning.span();
  }
  return table;
}

doc::Text modifier_labels(Composer& composer, const std::string& set, const lang::Value& ids) {
  const game::ModifierSet* modifiers = composer.view().get(kinds::modifiers, set);
  if (modifiers == nullptr || !ids.is_list() || ids.items().empty()) return composer.value(ids);
  doc::Text labels;
  for (const lang::Value& id : ids.items()) {
    const game::Item* entry = id.is_text() ? game::find_id(modifiers->entries, id.as_text()) : nullptr;
    labels += doc::Text(labels.empty() ? "" : " + ") +
              (entry != nullptr ? composer.name(*entry) : composer.value(id));
  }
  return labels;
}

}  // namespace muster::aids
