// A spreadsheet's rows, whichever kind of file holds them.
#pragma once

#include "input/csv.h"

namespace muster::input {

struct SheetChoice {
  SourceText path;
  SourceText sheet;                 // as the kit names it, or empty for the only one, or else:
  std::vector<std::string> likely;  // the one whose column_name() is among these
};

// The rows, and the text in which their spans lie. Two readings of the same sheet give the same name and
// text.
struct Sheet : Csv {
  std::shared_ptr<const SourceFile> source;
};

// `expected` is as for parse_csv(). Throws as that does, and as a Folder does.
Sheet read_sheet(Folder& folder, const SheetChoice& choice, const std::vector<std::string>& expected,
                 ValueAllowance& allowance);
// With no header, and with its empty rows and columns.
Sheet read_grid(Folder& folder, const SheetChoice& choice, ValueAllowance& allowance);
// In their order. Empty for a file that is only one sheet.
std::vector<std::string> sheet_names(Folder& folder, const SourceText& path);

}  // namespace muster::input
