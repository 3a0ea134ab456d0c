#include "game/table_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::game {
namespace {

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
  lang::Key key = key_of(cell, roll, last);
  if (!key.is_text() || shown_form(cell.span()).empty()) return key;
  // It is a number, and only shows with its unit.
  key = key_of({stored_at(cell.span())->number, cell.span()}, roll, last);
  key.text = cell.text();
  return key;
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

void bring_first(input::Csv& csv, size_t column) {
  const auto move = [&](input::Csv::Row& row) {
    if (column < row.size()) std::rotate(row.begin(), row.begin() + column, row.begin() + column + 1);
  };
  move(csv.header);
  std::ranges::for_each(csv.rows, move);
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
  bring_first(csv, std::ranges::find_if(csv.header, is_other) - csv.header.begin());
}

// "Result,Roll": no roll can pick a word, so the keys are in the column that is headed like one.
void bring_rolls_first(input::Csv& csv, const std::string& roll) {
  const auto is_roll = [&](const SourceText& heading) {
    const std::string name = input::column_name(heading.text());
    return name == input::column_name(roll) || name == "die" || name == "dice" || name == "score" ||
           name.ends_with("roll");
  };
  const auto has_word_first = [](const input::Csv::Row& row) {
    return std::ranges::none_of(row[0].text().substr(0, 2), is_digit) &&
           std::ranges::any_of(row[0].text(), is_letter);
  };
  const bool rolls_numbers = !roll.empty() && roll.find_first_of("\"(") == std::string::npos;
  const auto keys = std::ranges::find_if(csv.header, is_roll);
  if (rolls_numbers && keys != csv.header.end() && std::ranges::all_of(csv.rows, has_word_first))
    bring_first(csv, keys - csv.header.begin());
}

// A table has no secret rows: its odds would give them away.
void reject_audience_column(Loader& loader, const input::Csv& csv) {
  for (size_t i = 0; i < csv.header.size(); ++i) {
    if (input::column_name(csv.header[i].text()) != "audience") continue;
    for (const input::Csv::Row& row : csv.rows) {
      if (i < row.size()) loader.reject_idle_audience(names_in_cell(row[i]), csv.header[i].span());
    }
  }
}

// As typed, unless it is an id.
Prose heading_of(const SourceText& typed) {
  const bool is_id = typed.text() == lower_case(typed.text());
  return Prose::plain({is_id ? title_from_id(typed.text()) : typed.text(), typed.span()});
}

}  // namespace

lang::Key key_of(const SourceText& typed, const SourceText& roll, bool last) {
  input::reject_spreadsheet_damage(typed, !roll.empty());
  return lang::parse_key(typed, roll.text(), last);
}

void read_csv_rows(Loader& loader, const input::SheetChoice& file, Table& table) {
  std::vector<std::string> expected;
  for (const std::string& field : table.rule.fields) expected.push_back(input::column_name(field));
  input::Csv csv = loader.read_sheet(file, expected);
  reject_audience_column(loader, csv);
  bring_rolls_first(csv, table.rule.roll.text());
  bring_keys_first(csv, expected);
  const std::vector<size_t> columns = read_header(loader, csv, table);
  for (const input::Csv::Row& row : csv.rows) {
    if (!loader.diagnostics().attempt([&] { add_csv_row(csv, row, columns, table); })) table.broken = true;
  }
  if (!table.headings.empty()) return;
  table.headings = {heading_of(csv.header[0])};
  if (table.rule.is_two_way()) return;
  for (const size_t column : columns) table.headings.push_back(heading_of(csv.header[column]));
}

}  // namespace muster::game
