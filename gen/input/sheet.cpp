#include "input/sheet.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "input/workbook.h"

namespace muster::input {
namespace {

std::vector<std::string> visible_names(const Workbook& workbook) {
  std::vector<std::string> names;
  for (const WorkbookSheet& sheet : workbook) {
    if (!sheet.is_hidden) names.push_back(sheet.source->sheet);
  }
  return names;
}

const WorkbookSheet& chosen_sheet(const Workbook& workbook, const SheetChoice& choice) {
  const std::vector<std::string> names = visible_names(workbook);
  std::vector<std::string> wanted = choice.sheet.empty() ? choice.likely : std::vector{choice.sheet.text()};
  if (choice.sheet.empty() && names.size() == 1) wanted.push_back(names[0]);
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find(
        workbook, name_key(name), [](const WorkbookSheet& sheet) { return name_key(sheet.source->sheet); });
    if (found != workbook.end()) return *found;
  }
  const std::string& file = choice.path.text();
  if (names.empty())
    throw Error(Code::table_shape, choice.path.span(), fmt::format("'{}' is empty", file),
                "it needs a header row, then the rows");
  if (choice.sheet.empty()) {
    throw Error(Code::missing_key, choice.path.span(),
                fmt::format("'{}' has the sheets {}", file, join_words(names, "and")),
                fmt::format(R"(choose one, as in sheet = "{}")", names[0]));
  }
  throw Error(Code::unknown_name, choice.sheet.span(),
              fmt::format("'{}' has no sheet '{}' with anything on it", file, choice.sheet.text()),
              did_you_mean(choice.sheet.text(), names, "choose " + join_words(names, "or")));
}

std::shared_ptr<const SourceFile> sole_sheet(Folder& folder, const SheetChoice& choice) {
  if (!choice.sheet.empty())
    throw Error(Code::type, choice.sheet.span(), "only a workbook has sheets to choose from",
                "remove 'sheet'");
  return folder.read_text(choice.path.text(), choice.path.span());
}

// The folder keeps the workbook.
const WorkbookSheet& sound_sheet(Folder& folder, const SheetChoice& choice, ValueAllowance& allowance) {
  const WorkbookSheet& sheet =
      chosen_sheet(*folder.read_parsed(choice.path.text(), choice.path.span(), parse_workbook), choice);
  if (sheet.fault) throw Error(*sheet.fault);
  for (const Csv::Row& row : sheet.rows) allowance.spend(row.size(), row[0].span());
  return sheet;
}

}  // namespace

Sheet read_grid(Folder& folder, const SheetChoice& choice, ValueAllowance& allowance) {
  if (!is_workbook(choice.path.text())) {
    const auto file = sole_sheet(folder, choice);
    return {{{}, parse_csv_grid(file, allowance)}, file};
  }
  const WorkbookSheet& sheet = sound_sheet(folder, choice, allowance);
  Sheet grid{{}, sheet.source};
  size_t counted = 0, line = 0;
  for (const Csv::Row& row : sheet.rows) {
    for (; counted < row[0].span().begin; ++counted) line += sheet.source->text[counted] == '\n' ? 1 : 0;
    allowance.spend(line - grid.rows.size(), row[0].span());
    grid.rows.resize(line);
    grid.rows.push_back(row);
  }
  return grid;
}

Sheet read_sheet(Folder& folder, const SheetChoice& choice, const std::vector<std::string>& expected,
                 ValueAllowance& allowance) {
  if (!is_workbook(choice.path.text())) {
    const auto file = sole_sheet(folder, choice);
    return {parse_csv(file, expected, allowance), file};
  }
  const WorkbookSheet& sheet = sound_sheet(folder, choice, allowance);
  Sheet read{table_in(sheet.rows, sheet.source, expected), sheet.source};
  // A row ends at its last cell that holds anything.
  for (Csv::Row& row : read.rows) {
    const Span end{sheet.source, row.back().span().end, row.back().span().end};
    row.resize(std::max(row.size(), read.header.size()), {"", end});
  }
  return read;
}

std::vector<std::string> sheet_names(Folder& folder, const SourceText& path) {
  return is_workbook(path.text())
             ? visible_names(*folder.read_parsed(path.text(), path.span(), parse_workbook))
             : std::vector<std::string>();
}

}  // namespace muster::input
