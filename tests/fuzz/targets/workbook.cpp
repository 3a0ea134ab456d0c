// A whole workbook, or else the XML of a sheet in each of the two formats, which a zip would hide from the
// fuzzer.
#include "input/workbook.h"

#include "fuzz/targets.h"
#include "input/number_format.h"
#include "support/zip.h"

namespace muster::fuzz {
namespace {

void read_workbook(std::string_view bytes) {
  Diagnostics diagnostics;
  diagnostics.attempt([&] {
    for (const input::WorkbookSheet& sheet : input::parse_workbook("book", bytes, {})) {
      if (sheet.fault) diagnostics.add(*sheet.fault);
      for (const input::Csv::Row& row : sheet.rows) {
        require(!row.empty(), "a row holds something");
        for (const SourceText& cell : row) require_in_file(cell.span());
      }
    }
  });
  require_printable(diagnostics);
}

}  // namespace

void workbook(std::string_view bytes) {
  const std::string text(bytes);
  if (!bytes.starts_with('<')) {
    read_workbook(bytes);
    for (const int number : {0, -3, 46024}) input::format_number(Rational(number) / 8, bytes.substr(0, 60));
    return;
  }
  read_workbook(test::zip_of({{"content.xml", text}}));
  read_workbook(test::xlsx_of(text, {{"xl/styles.xml", text}, {"xl/sharedStrings.xml", text}}));
}

}  // namespace muster::fuzz
