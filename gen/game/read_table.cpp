// [tables], with their rows in TOML or in a CSV file.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "game/table_file.h"
#include "lang/names.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys cell_keys{"a cell",
                     {},
                     {
                         Key("value", Type::any, "The result."),
                         Key("roll", Type::steps, "A roll that gives the result instead."),
                         origin_key("Marks this one cell."),
                     }};

const Keys table_keys{
    "a table",
    {&item_keys},
    {
        Key("rows", Type::list, "Each row is its key, then its results.").holding(cell_keys),
        Key("file", Type::file,
            "A spreadsheet to read instead: a header, then the rows. Without `fields`, a header of more than "
            "two cells gives the columns."),
        sheet_key(),
        Key("roll", Type::steps,
            "The unmodified roll that picks the row. The table then prints each row's chance."),
        Key("fields", Type::list, "Names for several results in a row, which then reads as a record."),
        Key("columns", Type::list, "The keys of a two-way table's columns."),
        Key("column_roll", Type::steps,
            "The roll that picks the column. With `order`, each row prints a bar of its odds."),
        Key("order", Type::list,
            "The results from worst to best. It shades the cells, sorts the odds, and lets `check` compare "
            "rows."),
        Key("better", Type::choice, "Which row keys should give the better results.")
            .among("higher lower")
            .or_else("higher"),
        Key("clamp", Type::boolean, "A key beyond either end reads the end row.").or_else("false"),
        Key("between", Type::choice, "A number between two keys reads the next lower or higher one.")
            .among("none down up")
            .or_else("none"),
        Key("headings", Type::list, "Printed over the keys, and then over the result or each field."),
        Key("column_title", Type::text, "Printed over a two-way table's columns."),
        Key("legend", Type::table, R"(The meaning of each result, printed beneath, as in `{ R = "Rout" }`.)"),
        Key("hide", Type::list, "Fields or columns that steps can read, but that do not print."),
        Key("odds", Type::boolean, "False leaves out the chances and bars.").or_else("true"),
    }};

void add_cell(Loader& loader, const TomlValue& written, Table& table) {
  lang::Cell cell{.span = written.span()};
  Table::PrintedCell printed;
  const TomlValue* value = &written;
  if (written.is(TomlValue::Kind::table)) {
    TomlTable keys = loader.inner(written, cell_keys);
    keys.exclusive("value", "roll");
    cell.roll = keys.text("roll");
    value = cell.roll.empty() ? keys.require("value") : nullptr;
    printed.typed = cell.roll.text();
    keys.read("origin", printed.origin);
    table.broken = !keys.finish() || table.broken;
  }
  if (value != nullptr) {
    cell.value = value_of(*value);
    printed.typed = value->source.text();
  }
  table.rule.rows.back().cells.push_back(std::move(cell));
  table.cells.back().push_back(std::move(printed));
}

void add_toml_row(Loader& loader, const TomlValue& row, bool last, Table& table) {
  if (!row.is(TomlValue::Kind::list) || row.items.empty()) {
    throw Error(Code::table_shape, row.span(), "a row is a list that starts with its key",
                R"(write rows = [["1-3", "miss"], ["4-6", "hit"]])");
  }
  table.rule.rows.push_back({key_of(row.items[0].as_text(), table.rule.roll, last), {}, row.span()});
  table.cells.emplace_back();
  for (size_t i = 1; i < row.items.size(); ++i) add_cell(loader, row.items[i], table);
}

// "1/0", "2/1" and "-/1" are each side's losses: nobody writes a fraction so.
bool is_plainly_a_pair(std::string_view text) {
  constexpr size_t longest_pair = 7;
  const std::vector<std::string_view> halves = split(text.substr(0, longest_pair + 1), '/');
  if (text.size() > longest_pair || halves.size() != 2 || text.find(' ') != std::string_view::npos)
    return false;
  const bool has_number = parse_rational(halves[0]) || parse_rational(halves[1]);
  return has_number && (halves[1] == "1" || !parse_rational(text));
}

// Until now each cell has its text. Beside a pair, "1/2" and "2/2" are pairs too, and not a half and one.
void settle_cells(Table& table, const std::vector<SourceText>& order) {
  const auto group_of = [&](size_t column) { return table.rule.is_two_way() ? 0 : column; };
  std::set<size_t> paired;
  for (const std::vector<Table::PrintedCell>& row : table.cells) {
    for (size_t column = 0; column < row.size(); ++column) {
      if (is_plainly_a_pair(row[column].typed)) paired.insert(group_of(column));
    }
  }
  const auto keep_as_text = [](lang::Value& value, const std::string& typed) {
    if (value.is_number() && typed.find('/') != std::string::npos) value = lang::Value::text(typed);
  };
  for (size_t row = 0; row < table.cells.size(); ++row) {
    for (size_t column = 0; column < table.cells[row].size(); ++column) {
      lang::Value& value = table.rule.rows[row].cells[column].value;
      std::string& typed = table.cells[row][column].typed;
      if (paired.contains(group_of(column))) keep_as_text(value, typed);
      if (!value.is_none() && shown_form(table.rule.rows[row].cells[column].span).empty())
        typed = typed_form(value, typed);
    }
  }
  for (size_t i = 0; i < order.size() && !paired.empty(); ++i)
    keep_as_text(table.rule.order[i], order[i].text());
}

void read_axes(TomlTable& keys, lang::Table& rule) {
  rule.roll = keys.text("roll");
  rule.column_roll = keys.text("column_roll");
  keys.exclusive("fields", "columns");
  keys.each("fields", [&](const TomlValue& field) {
    const std::string& name = field.as_text().text();
    if (const auto problem = lang::id_problem(name)) {
      throw Error(Code::syntax, field.span(), fmt::format("'{}' cannot name a field: it {}", name, *problem),
                  "use letters, digits and _, and put what is printed in 'headings'");
    }
    if (std::ranges::count(rule.fields, name) > 0) {
      throw Error(Code::duplicate, field.span(), fmt::format("the field '{}' is listed twice", name),
                  "remove one");
    }
    rule.fields.push_back(name);
  });
  keys.each("columns", [&](const TomlValue& column) {
    const auto& all = keys.find("columns")->items;
    rule.columns.push_back(key_of(column.as_text(), rule.column_roll, all.empty() || &column == &all.back()));
  });
  rule.lower_is_better = keys.chooses("better", "lower");
  keys.read("clamp", rule.clamp);
  keys.read("between", rule.between);
}

void hide_column(const SourceText& name, Table& table) {
  std::vector<std::string> names = table.rule.fields;
  for (const lang::Key& column : table.rule.columns) names.push_back(column.text);
  const auto found = std::ranges::find(names, input::column_name(name.text()), input::column_name);
  if (found == names.end()) {
    throw Error(Code::unknown_name, name.span(),
                fmt::format("'{}' has no column '{}'", table.id, name.text()),
                did_you_mean(name.text(), names, "name one of its fields or columns"));
  }
  table.hidden.resize(names.size());
  table.hidden[found - names.begin()] = true;
}

void read_table(Loader& loader, const Entry& entry) {
  Table table;
  TomlTable keys = loader.open(entry, table);
  table.rule = {entry.id, entry.span};
  read_axes(keys, table.rule);
  std::vector<SourceText> order;
  keys.each("order", [&](const TomlValue& result) {
    table.rule.order.push_back(value_of(result));
    order.push_back(result.source);
  });
  table.headings = plain_list(keys, "headings");
  table.column_title = plain(keys, "column_title");
  table.legend = read_legend(loader, keys);
  keys.read("odds", table.odds);
  keys.exclusive("rows", "file");
  if (keys.find("file") == nullptr) keys.require("rows");
  keys.each("rows", [&](const TomlValue& row) {
    const auto& all = keys.find("rows")->items;
    add_toml_row(loader, row, all.empty() || &row == &all.back(), table);
  });
  const SourceText sheet = keys.text("sheet");
  keys.with("file", [&](const TomlValue& path) { read_csv_rows(loader, {path.as_text(), sheet}, table); });
  keys.each("hide", [&](const TomlValue& name) { hide_column(name.as_text(), table); });
  settle_cells(table, order);
  if (table.rule.rows.empty() && keys.is_sound() && !table.broken) {
    keys.report(Code::table_shape, entry.span, fmt::format("'{}' has no rows", entry.id),
                "give it at least one");
  }
  loader.close(keys, table, {"roll", "column_roll", "fields", "columns", "clamp", "between", "better"});
  loader.add(std::move(table));
}

}  // namespace

const KindOf<Table> kinds::table({.section = "tables",
                                  .noun = "table",
                                  .help = "Results to look up or roll for.",
                                  .keys = &table_keys,
                                  .read = read_table,
                                  .ids = Kind::Namespace::rules_language,
                                  .is_callable = true});

}  // namespace muster::game
