#include "game/piece_rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::game {
namespace {

constexpr std::string_view back_prefix = "back_";

// In any case, since a secret must not print for a capital letter.
std::string field_name(const std::string& key) { return lower_case(key) == "audience" ? "audience" : key; }

bool is_back_column(const std::string& column) { return column == "back" || column.starts_with(back_prefix); }

std::vector<std::string> column_names(const input::Csv& csv) {
  std::vector<std::string> columns;
  std::set<std::string> seen;
  for (const SourceText& heading : csv.header) {
    columns.push_back(heading.empty() ? fmt::format("{}{}", unnamed_column, columns.size() + 1)
                                      : input::column_name(heading.text()));
    if (seen.insert(columns.back()).second) continue;
    throw Error(Code::duplicate, heading.span(),
                fmt::format("the header has two columns called '{}'", columns.back()),
                "rename or remove one of them");
  }
  return columns;
}

PieceRow row_of_cells(const input::Csv::Row& cells, const std::vector<std::string>& columns) {
  PieceRow row;
  row.front.span = cells[0].span();
  for (size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].empty()) continue;
    if (i >= columns.size()) {
      throw Error(Code::table_shape, cells[i].span(), "this cell has no column in the header",
                  "give its column a heading; a cell that holds the separator needs quotes");
    }
    if (!is_back_column(columns[i])) {
      row.front.push_back({columns[i], cells[i]});
      continue;
    }
    if (!row.back) row.back.emplace().span = cells[i].span();
    row.back->push_back({columns[i] == "back" ? "title" : columns[i].substr(back_prefix.size()), cells[i]});
  }
  return row;
}

}  // namespace

const WrittenField* WrittenFace::find(std::string_view name) const {
  const auto found = std::ranges::find(*this, name, &WrittenField::name);
  return found == end() ? nullptr : &*found;
}

std::optional<WrittenFace> written_face(const input::TomlValue& value) {
  WrittenFace face;
  face.span = value.span();
  if (value.is(input::TomlValue::Kind::boolean))
    return value.as_boolean() ? std::optional(face) : std::nullopt;
  if (!value.is(input::TomlValue::Kind::table)) face.push_back({"title", value.as_text(), &value});
  for (const input::TomlValue& field : value.items)
    face.push_back({field_name(field.key), field.source, &field});
  return face;
}

void add_listed_row(const input::TomlValue& value, PieceRows& rows) {
  if (!value.is(input::TomlValue::Kind::table)) value.as_text();
  PieceRow row{written_face(value).value_or(WrittenFace())};
  if (const WrittenField* back = row.front.find("back")) row.back = written_face(*back->value);
  std::erase_if(row.front, [](const WrittenField& field) { return field.name == "back"; });
  for (const WrittenField& field : row.front) rows.columns.emplace(field.name, field.value->key_span);
  rows.rows.push_back(std::move(row));
}

void add_file_rows(Loader& loader, const input::SheetChoice& file, PieceRows& rows) {
  const input::Csv csv = loader.read_sheet(
      file, {"title", "text", "value", "count", "audience", "subtitle", "image", "name", "qty", "quantity"});
  const std::vector<std::string> columns = column_names(csv);
  input::reject_total_row(csv);
  for (size_t i = 0; i < columns.size(); ++i) {
    if (!is_back_column(columns[i])) rows.columns.emplace(columns[i], csv.header[i].span());
  }
  for (const input::Csv::Row& cells : csv.rows)
    rows.is_sound &= loader.diagnostics().attempt([&] { rows.rows.push_back(row_of_cells(cells, columns)); });
}

}  // namespace muster::game
