// Tables as spreadsheets save them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/exact.h"
#include "base/source.h"
#include "input/folder.h"

namespace muster::input {

// Cells are trimmed and otherwise as typed. Empty rows, empty columns at either side and any title above the
// header are gone. A row may be shorter or longer than the header.
struct Csv {
  using Row = std::vector<SourceText>;
  Row header;
  std::vector<Row> rows;
};

// Finds the separator and the header row. `expected` are column names, as column_name() gives them, that mark
// the header where they appear. Throws `syntax`, `table-shape` or `limit`.
Csv parse_csv(const std::shared_ptr<const SourceFile>& file, const std::vector<std::string>& expected,
              ValueAllowance& allowance);

// Every row as it stands, the empty ones too.
std::vector<Csv::Row> parse_csv_grid(const std::shared_ptr<const SourceFile>& file,
                                     ValueAllowance& allowance);

// The same as parse_csv(), for rows that each hold something.
Csv table_in(std::vector<Csv::Row> rows, const std::shared_ptr<const SourceFile>& file,
             const std::vector<std::string>& expected);

// " Hit  Points " is "hit_points".
std::string column_name(std::string_view header);
// The cell's number, with a decimal point or comma. Throws `type` on "1,000", which reads both ways.
std::optional<Rational> number_in_cell(const SourceText& cell);
// Throws `table-shape` if the last row only adds up the others.
void reject_total_row(const Csv& csv);
// Throws `type` if the cell looks like a range that a spreadsheet turned into a date, or like its error
// value. "10 May" is how people write a date, and passes unless the cell must be a number or a range.
void reject_spreadsheet_damage(const SourceText& cell, bool must_be_numeric = false);

}  // namespace muster::input
