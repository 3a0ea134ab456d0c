// Excel's and OpenDocument's workbooks, as the cells that they show.
#pragma once

#include <optional>

#include "input/csv.h"

namespace muster::input {

struct WorkbookSheet {
  std::shared_ptr<const SourceFile> source;
  std::vector<Csv::Row> rows;       // those that hold anything
  std::optional<Diagnostic> fault;  // in its first cell that has no sound value
  bool is_hidden = false;
};

// Without its empty sheets.
using Workbook = std::vector<WorkbookSheet>;

// Throws `encoding` or `limit` at `place`.
Workbook parse_workbook(const std::string& name, std::string_view bytes, const Span& place);

}  // namespace muster::input
