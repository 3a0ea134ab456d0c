// Findings, odds, rolls and changes.
#include <fmt/format.h>

#include "engine/json.h"
#include "engine/json/tree.h"
#include "odds/reducer.h"

namespace muster::engine {
namespace {

void add_extent(Json& json, const Span& span, bool with_start) {
  const Position start = position_of(span), end = position_of({span.file, span.end, span.end});
  if (with_start) json.update({{"line", start.line}, {"column", start.column}});
  json.update({{"end_line", end.line}, {"end_column", end.column}});
}

Json finding_tree(const Diagnostic& finding, const std::string& kit) {
  const Position at = position_of(finding.span);
  Json json = {{"severity", name_of(finding.severity)},
               {"code", name_of(finding.code)},
               {"file", finding.span ? finding.span.file->name : kit},
               {"line", at.line},
               {"column", at.column},
               {"message", full_message(finding)},
               {"hint", finding.hint.text}};
  add_extent(json, finding.span, false);
  if (const std::string cell = cell_name(finding.span); !cell.empty())
    json.update({{"sheet", finding.span.file->sheet}, {"cell", cell}});
  if (const std::optional<Edit> edit = suggested_edit(finding)) {
    add_extent(json["edit"], edit->span, true);
    json["edit"]["text"] = edit->text;
  }
  return json;
}

Json tallies_tree(const std::map<std::string, Rational>& tallies) {
  Json json = Json::object();
  for (const auto& [name, amount] : tallies) json[name] = amount.get_str();
  return json;
}

Json axis_tree(const view::OddsGrid::Axis& axis) {
  return {{"name", axis.name.empty() ? Json() : Json(axis.name)}, {"values", json_of(axis.values)}};
}

Json cells_tree(const view::OddsGrid& grid, Json (*write)(const Rational&)) {
  Json rows = Json::array();
  for (const std::vector<Rational>& row : grid.cells) {
    Json& cells = rows.emplace_back(Json::array());
    for (const Rational& cell : row) cells.push_back(write(cell));
  }
  return on_lines(rows, 2, "\n ");
}

Json bounds_tree(const view::OddsGrid& grid, double odds::Confidence::*bound) {
  Json rows = Json::array();
  for (const std::vector<odds::Confidence>& row : grid.confidence) {
    Json& cells = rows.emplace_back(Json::array());
    for (const odds::Confidence& cell : row) cells.push_back(cell.*bound);
  }
  return on_lines(rows, 2, "\n ");
}

// Exact cells, or else how they were estimated and how sure they are.
std::string cell_members(const view::OddsGrid& grid) {
  if (!grid.sampling)
    return "\"cells\": " +
           text_of(cells_tree(grid, [](const Rational& cell) { return Json(cell.get_str()); }));
  return fmt::format("{},\n \"low\": {},\n \"high\": {}", sampling_members(*grid.sampling),
                     text_of(bounds_tree(grid, &odds::Confidence::low)),
                     text_of(bounds_tree(grid, &odds::Confidence::high)));
}

Json changed_item_tree(const ChangedItem& item) {
  Json figures = Json::array();
  for (const Change& change : item.changes) {
    const auto side = [&](const lang::Value& figure) {
      return change.kind == Change::Kind::result || figure.is_none() ? json_of(figure)
                                                                     : Json(lang::to_text(figure));
    };
    figures.push_back({{"where", change.where},
                       {"before", side(change.before)},
                       {"after", side(change.after)},
                       {"size", approximate(change.size())}});
  }
  return {{"kind", item.is_example ? "example" : "odds"},
          {"id", item.id},
          {"title", item.title},
          {"figures", on_lines(figures, 4)}};
}

std::string_view name_of(odds::Event::Kind kind) {
  using Kind = odds::Event::Kind;
  switch (kind) {
    case Kind::dice: return "dice";
    case Kind::chance: return "chance";
    case Kind::pick: return "pick";
    case Kind::cards: return "cards";
    case Kind::table: return "table";
    case Kind::modifiers: return "modifiers";
    case Kind::call: return "call";
    case Kind::named: return "named";
    case Kind::tally: return "tally";
    case Kind::again: break;
  }
  return "again";
}

Json event_tree(const odds::Event& event) {
  Json json;
  json["kind"] = name_of(event.kind);
  json["depth"] = static_cast<int64_t>(event.depth);
  json["name"] = event.name;
  json["inputs"] = json_of(event.inputs);
  if (!event.row.empty()) json["row"] = event.row;
  if (!event.column.empty()) json["column"] = event.column;
  json["result"] = json_of(event.result);
  return json;
}

}  // namespace

std::string findings_json(const std::vector<Diagnostic>& findings, const std::string& kit) {
  Json all = Json::array();
  for (const Diagnostic& finding : findings) all.push_back(finding_tree(finding, kit));
  return text_of({{"diagnostics", on_lines(all, 2, "\n")}}) + '\n';
}

// A tree of the outcomes would take longer than most questions do.
void write_odds_json(const odds::Distribution& odds, const std::function<void(std::string_view)>& write) {
  constexpr size_t bytes_a_write = 1 << 16;
  odds::Reducer reducer(odds.total);
  std::string text = "{\"outcomes\": [";
  for (const odds::Outcome& outcome : odds.outcomes) {
    text += &outcome == odds.outcomes.data() ? "\n  {\"value\": " : ",\n  {\"value\": ";
    append_json(text, json_of(outcome.value));
    text += R"(, "p": ")";
    reducer.append(text, outcome.weight);
    fmt::format_to(std::back_inserter(text), R"(", "decimal": {}}})",
                   approximate(reducer.numerator(), reducer.denominator()));
    if (text.size() < bytes_a_write) continue;
    write(text);
    text.clear();
  }
  const std::optional<Rational> mean = odds.mean();
  write(text + fmt::format("\n ],\n \"mean\": {},\n \"tallies\": {}}}\n",
                           text_of(mean ? Json(mean->get_str()) : Json()),
                           text_of(tallies_tree(odds.tallies))));
}

std::string odds_table_json(const OddsTable& table) {
  const view::OddsGrid& grid = table.grid;
  return fmt::format(
      "{{\"id\": {}, \"title\": {}, \"show\": {},\n \"rows\": {},\n \"columns\": {},\n {},\n "
      "\"decimals\": {}}}\n",
      text_of(table.id), text_of(table.title), text_of(view::name_of(grid.show)),
      text_of(axis_tree(grid.rows)), text_of(axis_tree(grid.columns)), cell_members(grid),
      text_of(cells_tree(grid, [](const Rational& cell) { return Json(approximate(cell)); })));
}

std::string changes_json(const std::vector<ChangedItem>& items) {
  Json all = Json::array();
  for (const ChangedItem& item : items) all.push_back(changed_item_tree(item));
  return text_of({{"changes", on_lines(all, 2, "\n")}}) + '\n';
}

// Each event becomes text at once, since a trace may have millions.
std::string roll_json(const odds::Sample& sample) {
  std::string text = fmt::format(R"({{"value": {}, "tallies": {}, "trace": [)",
                                 text_of(json_of(sample.result)), text_of(tallies_tree(sample.tallies)));
  for (const odds::Event& event : sample.trace) {
    text += &event == sample.trace.data() ? "\n    " : ",\n    ";
    append_json(text, event_tree(event));
  }
  return text + "]}";
}

void write_rolls_json(std::optional<uint64_t> seed, const std::vector<std::string>& rolls,
                      const std::function<void(std::string_view)>& write) {
  write(fmt::format(R"({{"seed": {}, "rolls": [)", text_of(seed ? Json(*seed) : Json())));
  for (const std::string& roll : rolls) {
    write(&roll == rolls.data() ? "\n  " : ",\n  ");
    write(roll);
  }
  write("\n]}\n");
}

}  // namespace muster::engine
