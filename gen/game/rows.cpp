#include "game/rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "base/utf8.h"
#include "game/piece_columns.h"
#include "game/profiles.h"
#include "game/row_reader.h"
#include "lang/names.h"

namespace muster::game {
namespace {

using input::TomlValue;

const Keys sheet_keys{
    "a spreadsheet of items",
    {},
    {
        Key("file", Type::file, "A spreadsheet with a row for each item."),
        sheet_key(),
        Key("columns", Type::table,
            R"(The column for each key that no column is named like, as in `{ title = "Battalion" }`. A list joins several.)"),
    }};

TomlValue* find_in(TomlValue& table, std::string_view key) {
  const auto found = std::ranges::find(table.items, key, &TomlValue::key);
  return found == table.items.end() ? nullptr : &*found;
}

std::string text_in(const TomlValue& table, std::string_view key) {
  const TomlValue* value = table.find(key);
  return value != nullptr ? value->source.text() : "";
}

std::vector<TomlValue> read_rows(const TomlValue& section, const Keys& keys, std::string_view noun,
                                 std::vector<std::string> likely, const RowSource& source) {
  const SourceText path = section.find("file")->as_text();
  const TomlValue* sheet = section.find("sheet");
  std::vector<std::string> expected = {"name", std::string(noun.substr(0, noun.find(' ')))};
  for (const Key* key : keys.all()) expected.emplace_back(key->name);
  input::Folder& folder =
      source.overlay != nullptr && source.overlay->has(path.text()) ? *source.overlay : source.kit;
  const input::Sheet rows =
      input::read_sheet(folder, {path, sheet != nullptr ? sheet->as_text() : SourceText(), std::move(likely)},
                        expected, source.allowance);
  input::reject_total_row(rows);
  const RowReader reader(rows, keys, noun, section.find("columns"), source.uses);
  std::vector<TomlValue> tables;
  for (const input::Csv::Row& row : rows.rows)
    source.diagnostics.attempt([&] { tables.push_back(reader.table_of(row)); });
  return tables;
}

// A row's own value comes before a default, stat by stat.
void add_defaults(TomlValue& item, const TomlValue& defaults) {
  for (const TomlValue& value : defaults.items) {
    TomlValue* own = find_in(item, value.key);
    if (own == nullptr)
      item.items.push_back(value);
    else if (value.key == "stats")
      add_defaults(*own, value);
  }
}

// The X of "Tough(X)", or of "Removed after X wounds", is an input.
void find_inputs(TomlValue& ability) {
  TomlValue *title = find_in(ability, "title"), *text = find_in(ability, "text");
  if (title == nullptr || text == nullptr || ability.find("inputs") != nullptr) return;
  const std::string& typed = text->source.text();
  std::string marked;
  std::vector<SourceText::Anchor> anchors;
  for (size_t at = 0; at < typed.size(); ++at) {
    const auto is_in_word = [&](size_t i) {
      return i < typed.size() && (is_word_character(typed[i]) || (typed[i] & 0x80) != 0);
    };
    const bool is_input = typed[at] == 'X' && !is_in_word(at - 1) &&
                          !(at + 1 < typed.size() && is_word_character(typed[at + 1])) &&
                          !(typed.compare(at + 1, 1, "-") == 0 && is_in_word(at + 2));
    marked += is_input ? "{{ x }}" : std::string(1, typed[at]);
    if (is_input) anchors.push_back({marked.size(), text->source.span(at + 1, at + 1).begin});
  }
  const std::string name = title->source.text();
  const bool is_in_title = lower_case(name).ends_with("(x)");
  if (is_in_title) title->source = title->source.slice(0, name.size() - 3).trimmed();
  text->source = {marked, text->span(), anchors};
  if (is_in_title || marked.find("{{ x }}") != std::string::npos)
    ability.items.push_back({.kind = TomlValue::Kind::text, .key = "inputs", .source = {"x", title->span()}});
}

// An ability has no stats, so its other columns close its text.
void append_other_columns(TomlValue& ability) {
  const TomlValue* stats = ability.find("stats");
  if (stats == nullptr) return;
  const TomlValue* own = ability.find("text");
  std::string text = own != nullptr ? own->source.text() : "";
  for (const TomlValue& stat : stats->items) {
    const bool is_only_text = own == nullptr && stats->items.size() == 1;
    text += is_only_text ? text_in(stat, "value")
                         : fmt::format("{}*{}:* {}", text.empty() ? "" : "\n", text_in(stat, "title"),
                                       text_in(stat, "value"));
  }
  const Span place = own != nullptr ? own->span() : stats->items[0].span();
  std::erase_if(ability.items,
                [](const TomlValue& value) { return value.key == "stats" || value.key == "text"; });
  ability.items.push_back(
      {.kind = TomlValue::Kind::text, .key = "text", .key_span = place, .source = {text, place}});
}

// Each row of options names its unit type in a column of its own.
void add_options(const TomlValue& section, std::vector<TomlValue>& types, const RowSource& source) {
  Keys keys{option_keys.what, {&option_keys}, {Key("unit", Type::text, ""), Key("type", Type::text, "")}};
  std::map<std::string, TomlValue*> by_name;
  std::vector<std::string> titles;
  for (TomlValue& type : types) {
    by_name.emplace(name_key(type.key), &type);
    by_name.emplace(name_key(titles.emplace_back(text_in(type, "title"))), &type);
  }
  for (TomlValue& option : read_rows(section, keys, "option", {"options", "upgrades"}, source)) {
    const TomlValue* owner = option.find("unit") != nullptr ? option.find("unit") : option.find("type");
    const auto type = owner == nullptr ? by_name.end() : by_name.find(name_key(owner->source.text()));
    if (type == by_name.end()) {
      const std::string name = owner != nullptr ? owner->source.text() : "";
      source.diagnostics.add(Code::unknown_name, owner != nullptr ? owner->span() : option.span(),
                             fmt::format("no row is called '{}', so this option has no unit", name),
                             did_you_mean(name, titles, "name its unit in a column headed Unit"));
      continue;
    }
    std::erase_if(option.items,
                  [](const TomlValue& value) { return value.key == "unit" || value.key == "type"; });
    if (type->second->find("options") == nullptr)
      type->second->items.push_back({.kind = TomlValue::Kind::list,
                                     .key = "options",
                                     .key_span = option.span(),
                                     .source = {"", option.span()}});
    find_in(*type->second, "options")->items.push_back(std::move(option));
  }
}

// Like units and types are common, so their ids are numbered. Any other item is defined twice.
void give_id(TomlValue& item, const Kind& kind, std::map<std::string, int>& uses) {
  const TomlValue *id = item.find("id"), *title = item.find("title");
  if (id == nullptr && title == nullptr)
    throw Error(Code::missing_key, item.span(), fmt::format("this {} has no name", kind.noun),
                R"(fill in its name, or choose the column with columns = { title = "…" })");
  item.key =
      id_from_title((id != nullptr ? id : title)->source.text(), kind.noun.substr(0, kind.noun.find(' ')));
  item.key_span = (id != nullptr ? id : title)->span();
  const bool may_repeat = id == nullptr && (&kind == &kinds::unit || &kind == &kinds::unit_type);
  if (const int number = ++uses[item.key]; number > 1 && may_repeat) item.key += fmt::format("_no{}", number);
  std::erase_if(item.items, [](const TomlValue& value) { return value.key == "id"; });
}

void add_names_in(const TomlValue& value, std::set<std::string>& names) {
  const bool is_steps = value.key == "of" || value.key == "steps" || value.key == "points" ||
                        value.key == "boxes" || value.key == "to" || value.key == "from";
  add_names_read(
      is_steps ? SourceText("{{" + replace_all(value.source.text(), "\n", " ") + " }}", {}) : value.source,
      names);
  for (const TomlValue& item : value.items) {
    if (item.key != "columns" || !item.is(TomlValue::Kind::table)) add_names_in(item, names);
  }
}

}  // namespace

const Keys row_section_keys{
    "a section with rows",
    {&sheet_keys},
    {
        Key("stats", Type::table,
            "Stats that every row has. Any other plain key is a default for every row too."),
        Key("options", Type::table,
            "The `file`, `sheet` and `columns` of a spreadsheet of [options](armies.md#options), with a "
            "column headed Unit."),
    }};

void ColumnUses::add(const TomlValue& file) {
  add_names_in(file, names_read);
  for (const TomlValue& section : file.items) {
    if (!section.items.empty()) sections.insert(section.key);
    for (size_t i = 0; section.key == "stats" && i < section.items.size(); ++i)
      names_read.insert(section.items[i].key);
  }
}

bool names_a_file(const Kind& kind, const TomlValue& section) {
  const TomlValue* file = section.is(TomlValue::Kind::table) ? section.find("file") : nullptr;
  return kind.has_rows && file != nullptr && !file->is(TomlValue::Kind::table);
}

bool is_about_rows(const TomlValue& key) {
  return !key.is(TomlValue::Kind::table) || row_section_keys.find(key.key) != nullptr;
}

std::vector<TomlValue> items_of_rows(const Kind& kind, const TomlValue& section, const RowSource& source) {
  std::vector<std::string> likely = {std::string(kind.section), input::column_name(kind.noun)};
  if (&kind == &kinds::ability) likely.insert(likely.end(), {"rules", "special_rules"});
  if (&kind == &kinds::unit_type) likely.insert(likely.end(), {"types", "units"});
  const TomlValue* options = section.find("options");
  const bool has_option_rows = options != nullptr && options->find("file") != nullptr;
  TomlValue defaults = section;
  std::erase_if(defaults.items, [&](const TomlValue& key) {
    return !is_about_rows(key) || sheet_keys.find(key.key) != nullptr ||
           (key.key == "options" && has_option_rows);
  });
  std::vector<TomlValue> items;
  std::map<std::string, int> ids;
  for (TomlValue& item : read_rows(section, *kind.keys, kind.noun, std::move(likely), source)) {
    if (&kind == &kinds::ability) append_other_columns(item);
    add_defaults(item, defaults);
    if (&kind == &kinds::ability) find_inputs(item);
    if (source.diagnostics.attempt([&] { give_id(item, kind, ids); })) items.push_back(std::move(item));
  }
  if (has_option_rows) add_options(*options, items, source);
  return items;
}

std::string id_from_title(std::string_view title, std::string_view noun) {
  constexpr size_t longest = 80;
  constexpr std::u32string_view accented = U"àáâãäåąăçćčďđèéêëęěìíîïıłñńňòóôõöøőřśšşßťţùúûüůűýÿźżž";
  constexpr std::string_view bare = "aaaaaaaacccddeeeeeeiiiiilnnnooooooorssssttuuuuuuyyzzz";
  static_assert(accented.size() == bare.size());
  std::string id;
  for (size_t at = 0; at < title.size();) {
    const char32_t c = small_letter(next_character(title, at));
    if (c < 0x80 && is_word_character(static_cast<char>(c)))
      id += static_cast<char>(c);
    else if (const size_t index = accented.find(c); index != std::u32string_view::npos)
      id += bare[index];
    else if (c >= 0x370 && (c < 0x2000 || c >= 0x3040))
      id += fmt::format("{:x}", static_cast<uint32_t>(c));
    else if (c != '\'' && c != U'’' && !id.empty() && !id.ends_with('_'))
      id += '_';
  }
  id.resize(std::min(id.size(), longest));
  while (id.ends_with('_')) id.pop_back();
  return lang::id_problem(id) ? fmt::format("{}_{}", noun, id) : id;
}

}  // namespace muster::game
