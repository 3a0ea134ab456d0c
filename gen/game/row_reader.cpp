#include "game/row_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlValue;

// The key that a column usually means, or nothing.
std::string usual_key_for(const std::string& column) {
  static const std::map<std::string_view, std::string_view> usual = {
      {"name", "title"},  {"qty", "count"},       {"quantity", "count"},          {"pts", "points"},
      {"cost", "points"}, {"models", "figures"},  {"bases", "figures"},           {"description", "text"},
      {"effect", "text"}, {"rules", "abilities"}, {"special_rules", "abilities"}, {"color", "colour"}};
  const auto found = usual.find(column);
  return std::string(found == usual.end() ? "" : found->second);
}

// A column of types or sides is only a stat in a kit that has none. Weapons and abilities may be bare names.
bool can_fill(const Key* key, const ColumnUses& uses) {
  if (key == nullptr || key->type == Type::table || key->name == "options") return false;
  return key->section.empty() || key->inner != nullptr || uses.sections.contains(std::string(key->section));
}

TomlValue text_value(std::string key, SourceText text) {
  const Span place = text.span();
  return {.kind = TomlValue::Kind::text, .key = std::move(key), .key_span = place, .source = std::move(text)};
}

// With a decimal point, and no digits of full width.
TomlValue cell_value(std::string key, const SourceText& cell) {
  const lang::Value value = value_of_cell(cell);
  if (value.is_boolean())
    return {.kind = TomlValue::Kind::boolean, .key = std::move(key), .key_span = cell.span(), .source = cell};
  if (!value.is_number()) return text_value(std::move(key), cell);
  const std::string typed = replace_all(cell.text(), ",", ".");
  TomlValue number = text_value(
      std::move(key),
      {parse_rational(typed) == value.rational() ? typed : value.rational().get_str(), cell.span()});
  number.kind = TomlValue::Kind::number;
  return number;
}

}  // namespace

RowReader::RowReader(const input::Csv& csv, const input::Keys& keys, std::string_view noun,
                     const TomlValue* columns, const ColumnUses& uses)
    : csv_(csv), keys_(keys), noun_(noun), is_used_(csv.header.size()) {
  for (const SourceText& heading : csv.header) {
    const std::string name = input::column_name(heading.text());
    if (!name.empty() && std::ranges::count(names_, name) > 0) {
      throw Error(Code::duplicate, heading.span(),
                  fmt::format("the header has two columns called '{}'", name),
                  "rename or remove one of them");
    }
    names_.push_back(name);
  }
  if (columns != nullptr) map_as_written(*columns);
  map_by_name(uses);
  map_title();
  for (size_t i = 0; i < names_.size(); ++i) {
    if (!is_used_[i])
      map(id_from_title(names_[i].empty() ? std::to_string(i + 1) : names_[i], "column"), i, true);
  }
  const auto figures = std::ranges::find(mappings_, "figures", &Mapping::key);
  counts_figures_ = figures != mappings_.end() && is_mostly_numbers(*figures);
}

bool RowReader::is_mostly_numbers(const Mapping& mapping) const {
  const auto is_number = [&](const input::Csv::Row& row) {
    return mapping.patterns.size() == 1 && parse_rational(filled_in(mapping.patterns[0], row).text());
  };
  return std::ranges::count_if(csv_.rows, is_number) * 2 > std::ssize(csv_.rows);
}

size_t RowReader::column_named(const SourceText& name) const {
  const auto found = std::ranges::find(names_, input::column_name(name.text()));
  if (found != names_.end()) return found - names_.begin();
  std::vector<std::string> headings;
  for (const SourceText& heading : csv_.header) headings.push_back(heading.text());
  throw Error(Code::unknown_name, name.span(), fmt::format("the spreadsheet has no column '{}'", name.text()),
              did_you_mean(name.text(), headings, "it has " + join_words(headings, "and")));
}

RowReader::Pattern RowReader::pattern_of(const SourceText& written) {
  Pattern pattern;
  size_t at = 0;
  for (const auto [begin, end] : input::find_placeholders(written.text())) {
    if (begin > at) pattern.emplace_back(written.text().substr(at, begin - at));
    pattern.emplace_back(column_named(written.slice(begin + 2, end - 2).trimmed()));
    at = end;
  }
  if (at == 0)
    pattern.emplace_back(column_named(written));
  else if (at < written.text().size())
    pattern.emplace_back(written.text().substr(at));
  for (const auto& piece : pattern) {
    if (const size_t* column = std::get_if<size_t>(&piece)) is_used_[*column] = true;
  }
  return pattern;
}

void RowReader::map_as_written(const TomlValue& columns) {
  for (const TomlValue& written : columns.as_table()) {
    Mapping mapping{.key = written.key, .is_stat = written.key != "id" && keys_.find(written.key) == nullptr};
    for (const TomlValue* pattern : written.as_list())
      mapping.patterns.push_back(pattern_of(pattern->as_text()));
    if (mapping.patterns.size() == 1 && mapping.patterns[0].size() == 1)
      mapping.heading = csv_.header[std::get<size_t>(mapping.patterns[0][0])].text();
    mappings_.push_back(std::move(mapping));
  }
}

bool RowReader::has(const std::string& key) const {
  return std::ranges::count(mappings_, key, &Mapping::key) > 0;
}

void RowReader::map(const std::string& key, size_t column, bool is_stat) {
  std::string free = key;
  while (has(free)) free += '_';
  is_used_[column] = true;
  mappings_.push_back({free, {{column}}, is_stat, csv_.header[column].text()});
}

void RowReader::map_by_name(const ColumnUses& uses) {
  for (size_t i = 0; i < names_.size(); ++i) {
    if (!is_used_[i] && !has(names_[i]) && (names_[i] == "id" || can_fill(keys_.find(names_[i]), uses)))
      map(names_[i], i, false);
  }
  for (size_t i = 0; i < names_.size(); ++i) {
    const std::string key = usual_key_for(names_[i]);
    const bool is_read = key != "title" && uses.names_read.contains(names_[i]);
    if (!is_used_[i] && !is_read && !has(key) && can_fill(keys_.find(key), uses)) map(key, i, false);
  }
}

// A column named like what the rows are, or else the first that is left whose words tell most rows apart.
void RowReader::map_title() {
  if (has("title")) return;
  std::optional<size_t> found, first_of_words;
  for (size_t i = names_.size(); i-- > 0;) {
    std::set<std::string_view> words;
    for (const input::Csv::Row& row : csv_.rows) {
      if (!is_used_[i] && i < row.size() && !row[i].empty() && !parse_rational(row[i].text()))
        words.insert(row[i].text());
    }
    if (!words.empty()) first_of_words = i;
    if (words.size() * 4 >= csv_.rows.size() * 3 && !words.empty()) found = i;
  }
  if (!found) found = first_of_words;
  const size_t named = std::ranges::find(names_, noun_.substr(0, noun_.find(' '))) - names_.begin();
  if (named < names_.size() && !is_used_[named]) found = named;
  if (found) map("title", *found, false);
}

TomlValue RowReader::value_of(const Mapping& mapping, const SourceText& text) const {
  if (mapping.is_stat) {
    const bool is_id = mapping.heading == lower_case(mapping.heading);
    return {.key = mapping.key,
            .key_span = text.span(),
            .source = {"", text.span()},
            .items = {cell_value("value", text),
                      text_value("title",
                                 {is_id ? title_from_id(mapping.heading) : mapping.heading, text.span()})}};
  }
  if (mapping.key == "figures" && counts_figures_) {
    if (value_of_cell(text).is_number()) return cell_value(mapping.key, text);
    throw Error(Code::type, text.span(), fmt::format("'{}' is not a number of figures", text.text()),
                "write a whole number, as the other rows do");
  }
  const Type type = mapping.key == "id" ? Type::text : keys_.find(mapping.key)->type;
  if (type == Type::number || type == Type::integer || type == Type::steps)
    return cell_value(mapping.key, text);
  if (type != Type::audience && mapping.key != "tracks") return text_value(mapping.key, text);
  TomlValue list{.kind = TomlValue::Kind::list,
                 .key = mapping.key,
                 .key_span = text.span(),
                 .source = {"", text.span()}};
  for (SourceText& name : names_in_cell(text)) list.items.push_back(text_value(mapping.key, std::move(name)));
  return list;
}

TomlValue RowReader::table_of(const input::Csv::Row& row) const {
  if (row.size() > names_.size()) {
    throw Error(Code::table_shape, row[names_.size()].span(), "this cell has no column in the header",
                "give its column a heading; a cell that holds the separator needs quotes");
  }
  const Span place{row[0].span().file, row[0].span().begin, row.back().span().end};
  TomlValue table{.key_span = place, .source = {"", place}},
      stats{.key = "stats", .key_span = place, .source = {"", place}};
  for (const Mapping& mapping : mappings_) {
    TomlValue list{
        .kind = TomlValue::Kind::list, .key = mapping.key, .key_span = place, .source = {"", place}};
    for (const Pattern& pattern : mapping.patterns) {
      if (const SourceText text = filled_in(pattern, row); !text.empty())
        list.items.push_back(value_of(mapping, text));
    }
    if (list.items.empty()) continue;
    (mapping.is_stat ? stats : table)
        .items.push_back(list.items.size() == 1 ? std::move(list.items[0]) : std::move(list));
  }
  if (!stats.items.empty()) table.items.push_back(std::move(stats));
  return table;
}

// Empty if any of its cells is.
SourceText RowReader::filled_in(const Pattern& pattern, const input::Csv::Row& row) {
  std::string text;
  Span place;
  for (const auto& piece : pattern) {
    const size_t* column = std::get_if<size_t>(&piece);
    if (column != nullptr && (*column >= row.size() || row[*column].empty())) return {};
    if (column != nullptr && pattern.size() == 1) return row[*column];
    text += column != nullptr ? row[*column].text() : std::get<std::string>(piece);
    if (column != nullptr) place = row[*column].span();
  }
  return {text, place};
}

}  // namespace muster::game
