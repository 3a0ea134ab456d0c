#include "input/csv.h"

#include "fuzz/targets.h"
#include "input/decode.h"

namespace muster::fuzz {

void csv(std::string_view bytes) {
  Diagnostics diagnostics;
  diagnostics.attempt([&] {
    input::ValueAllowance allowance;
    input::Csv table = input::parse_csv(input::decode("table.csv", bytes), {"title", "count"}, allowance);
    for (const SourceText& heading : table.header) input::column_name(heading.text());
    table.rows.push_back(table.header);
    for (const input::Csv::Row& row : table.rows) {
      for (const SourceText& cell : row) {
        require_in_file(cell.span(0, cell.text().size()));
        diagnostics.attempt([&] { input::number_in_cell(cell); });
        diagnostics.attempt([&] { input::reject_spreadsheet_damage(cell); });
      }
    }
  });
  require_printable(diagnostics);
}

}  // namespace muster::fuzz
