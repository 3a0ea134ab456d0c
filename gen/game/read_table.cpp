// [tables], with their rows in TOML or in a CSV file.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "game/loader.h"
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
            "A CSV file to read instead: a header, then the rows. Without `fields`, a header of more than "
            "two cells gives the columns."),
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
        Key("odds", Type::boolean, "False leaves out the chances and bars.").or_else("true"),
    }};

lang::Key key_of(const SourceText& typed, const SourceText& roll, bool last) {
  // "May 10" is how people write a turn's date, and no roll can pick it.
  const bool is_meant = roll.empty() && typed.text().find_first_of("-./#") == std::string::npos;
  if (!is_meant) input::reject_spreadsheet_damage(typed);
  return lang::parse_key(typed, roll.text(), last);
}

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

// A spreadsheet takes the odds 3:1 for a time of day, and saves them as 03:01 or 3:01:00 AM.
lang::Key key_of_cell(const SourceText& cell, const SourceText& roll, bool last) {
  const std::vector<std::string_view> parts = split(cell.text(), ':');
  const bool is_time = (parts.size() == 2 || (parts.size() == 3 && parts[2].starts_with("00"))) &&
                       parse_rational(parts[0]) && parts[1].starts_with('0') && parts[1].size() > 1 &&
                       parts[1][1] >= '1' && parts[1][1] <= '9';
  if (is_time) {
    throw Error(Code::type, cell.span(),
                fmt::format("'{}' looks like odds that a spreadsheet turned into a time", cell.text()),
                fmt::format("format the cell as Text and type {}:{} again",
                            parse_rational(parts[0])->get_str(), parts[1][1]));
  }
  return key_of(cell, roll, last);
}

void reject_missing_header(const input::Csv& csv) {
  if (csv.header[0].empty() || lang::parse_key(csv.header[0]).is_text()) return;
  throw Error(Code::table_shape, csv.header[0].span(), "this looks like a row of the table, not its header",
              "add a first line that names the columns, such as: roll,result");
}

// For each wanted name, its column in the file. Where none of the names is there, the columns count in order.
std::vector<size_t> match_columns(const input::Csv& csv, const std::vector<std::string>& wanted) {
  std::vector<std::string> names;
  for (const SourceText& heading : csv.header) names.push_back(input::column_name(heading.text()));
  const auto column_of = [&](const std::string& name) -> size_t {
    return std::find(names.begin() + 1, names.end(), input::column_name(name)) - names.begin();
  };
  const auto absent = [&](const std::string& name) { return column_of(name) == names.size(); };
  std::vector<size_t> columns;
  if (std::ranges::all_of(wanted, absent) && wanted.size() + 1 == names.size()) {
    reject_missing_header(csv);
    for (size_t i = 1; i < names.size(); ++i) columns.push_back(i);
    return columns;
  }
  for (const std::string& name : wanted) {
    if (absent(name)) {
      throw Error(Code::table_shape, csv.header[0].span(), fmt::format("the header has no column '{}'", name),
                  "it has " + join_words(names, "and"));
    }
    if (std::count(names.begin() + 1, names.end(), names[column_of(name)]) > 1) {
      throw Error(Code::duplicate, csv.header[column_of(name)].span(),
                  fmt::format("the header has two columns called '{}'", name),
                  "rename or remove one of them");
    }
    columns.push_back(column_of(name));
  }
  return columns;
}

std::vector<std::string> declared_columns(const lang::Table& rule) {
  std::vector<std::string> names = rule.fields;
  for (const lang::Key& column : rule.columns) names.push_back(column.text);
  return names;
}

// Unless the kit names the fields or columns, a header of more than two cells gives the columns' keys.
std::vector<size_t> read_header(Loader& loader, const input::Csv& csv, Table& table) {
  lang::Table& rule = table.rule;
  const std::vector<std::string> declared = declared_columns(rule);
  if (!declared.empty()) return match_columns(csv, declared);
  if (csv.header.size() < 2) {
    throw Error(Code::table_shape, csv.header[0].span(),
                "a table needs a column of keys and a column of results",
                "separate the columns with commas, semicolons or tabs");
  }
  const bool two_way = csv.header.size() > 2 || !rule.column_roll.empty();
  if (!two_way) reject_missing_header(csv);
  std::vector<size_t> columns;
  for (size_t i = 1; i < csv.header.size(); ++i) {
    columns.push_back(i);
    if (!two_way) continue;
    table.broken |= !loader.diagnostics().attempt([&] {
      rule.columns.push_back(key_of_cell(csv.header[i], rule.column_roll, i + 1 == csv.header.size()));
    });
  }
  return columns;
}

void add_csv_row(const input::Csv& csv, const input::Csv::Row& row, const std::vector<size_t>& columns,
                 Table& table) {
  if (row.size() != csv.header.size()) {
    throw Error(
        Code::table_shape, row.size() > csv.header.size() ? row[csv.header.size()].span() : row[0].span(),
        fmt::format("this row has {}, and the header has {}", counted(row.size(), "cell"), csv.header.size()),
        "give every row one cell for each column; a cell that holds the separator needs quotes");
  }
  lang::Row rule{key_of_cell(row[0], table.rule.roll, &row == &csv.rows.back()), {}, row[0].span()};
  std::vector<Table::PrintedCell> printed;
  for (const size_t column : columns) {
    rule.cells.push_back({.value = value_of_cell(row[column]), .span = row[column].span()});
    printed.push_back({row[column].text()});
  }
  table.rule.rows.push_back(std::move(rule));
  table.cells.push_back(std::move(printed));
}

// Where a field comes first, the keys are in the one column that is not a field.
void bring_keys_first(input::Csv& csv, const std::vector<std::string>& fields) {
  const auto is_other = [&](const SourceText& heading) {
    return std::ranges::count(fields, input::column_name(heading.text())) == 0;
  };
  if (is_other(csv.header[0])) return;
  if (std::ranges::count_if(csv.header, is_other) != 1) {
    throw Error(
        Code::table_shape, csv.header[0].span(),
        fmt::format("the first column holds the field '{}', not the rows' keys", csv.header[0].text()),
        "put the column of keys, such as the roll, first");
  }
  const size_t keys = std::ranges::find_if(csv.header, is_other) - csv.header.begin();
  std::swap(csv.header[0], csv.header[keys]);
  for (input::Csv::Row& row : csv.rows) {
    if (keys < row.size()) std::swap(row[0], row[keys]);
  }
}

void read_csv_rows(Loader& loader, const SourceText& path, Table& table) {
  std::vector<std::string> expected;
  for (const std::string& field : table.rule.fields) expected.push_back(input::column_name(field));
  input::Csv csv = loader.read_csv(path, expected);
  bring_keys_first(csv, expected);
  const std::vector<size_t> columns = read_header(loader, csv, table);
  for (const input::Csv::Row& row : csv.rows) {
    if (!loader.diagnostics().attempt([&] { add_csv_row(csv, row, columns, table); })) table.broken = true;
  }
  if (!table.headings.empty()) return;
  const auto heading = [&](size_t column) {
    const SourceText& typed = csv.header[column];
    return Prose::plain({title_from_id(lower_case(typed.text())), typed.span()});
  };
  table.headings = {heading(0)};
  if (table.rule.fields.empty() && !table.rule.is_two_way()) table.headings.push_back(heading(1));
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
      if (!value.is_none()) typed = typed_form(value, typed);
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
  table.legend = read_legend(keys);
  keys.read("odds", table.odds);
  keys.exclusive("rows", "file");
  if (keys.find("file") == nullptr) keys.require("rows");
  keys.each("rows", [&](const TomlValue& row) {
    const auto& all = keys.find("rows")->items;
    add_toml_row(loader, row, all.empty() || &row == &all.back(), table);
  });
  keys.with("file", [&](const TomlValue& path) { read_csv_rows(loader, path.as_text(), table); });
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
