#include "input/workbook.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "input/number_format.h"
#include "input/workbook_grid.h"

namespace muster::input {
namespace {

using namespace std::string_view_literals;

// Excel's old files, and those that it has encrypted, are both kept in this older container.
[[noreturn]] void reject_old_container(const std::string& name, std::string_view bytes, const Span& place) {
  if (bytes.find("E\0n\0c\0r\0y\0p\0t\0"sv) != std::string_view::npos)
    throw Error(Code::encoding, place, fmt::format("'{}' is locked with a password", name),
                "save a copy without one");
  throw Error(Code::encoding, place, fmt::format("'{}' is in Excel's old .xls format", name),
              "open it, and save it as .xlsx or .ods");
}

Diagnostic fault_in(const GridCell& cell, const Span& place) {
  if (cell.fault == GridCell::Fault::error_value)
    return {Code::type, place, fmt::format("'{}' is a spreadsheet's error message", cell.shown),
            "mend the cell's formula, or clear it"};
  return {Code::type, place, "this cell's formula has no stored result",
          "open the workbook in a spreadsheet program, and save it again"};
}

}  // namespace

void GridCell::set_number(std::string_view in_full) {
  const std::optional<Rational> number = stored_number(in_full), said = parse_rational(shown);
  constexpr double nearly = 1e-12;
  const bool is_said = number && said && shown.find_first_of("eE") == std::string::npos &&
                       abs(*said - *number) <= abs(*number) * nearly;
  if (number && !is_said) stored.number = number->get_str();
}

void RichText::add(std::string_view text, bool is_bold, bool is_italic) {
  const std::string marks((is_bold ? 2 : 0) + (is_italic ? 1 : 0), '*');
  if (runs_.empty() || runs_.back().second != marks) runs_.emplace_back("", marks);
  runs_.back().first += sound_text(text);
}

GridCell RichText::cell() const {
  GridCell cell;
  std::string marked;
  for (const auto& [text, marks] : runs_) {
    cell.shown += text;
    // Marks must touch their words, and cannot span lines.
    for (const std::string_view line : split(text, '\n')) {
      const std::string_view words = trim(line);
      const size_t start = words.empty() ? line.size() : words.data() - line.data();
      marked += words.empty() ? std::string(line)
                              : fmt::format("{}{}{}{}{}", line.substr(0, start), marks, words, marks,
                                            line.substr(start + words.size()));
      marked += '\n';
    }
    marked.pop_back();
  }
  if (runs_.size() > 1) cell.stored.markdown = trim(marked);
  cell.shown = std::string(trim(cell.shown));
  return cell;
}

void WorkbookBuilder::spend(size_t cells, size_t bytes) {
  constexpr size_t most_cells = 1'500'000, most_bytes = size_t{32} << 20;
  if ((cells_ += cells) <= most_cells && (bytes_ += bytes) <= most_bytes) return;
  throw Error(Code::limit, place_,
              fmt::format("'{}' is over the limit of 1,500,000 cells or 32 MiB of text", name_),
              "keep only what the kit needs in it");
}

void WorkbookBuilder::set(size_t row, size_t column, const GridCell& cell) {
  constexpr size_t most_rows = size_t{1} << 20;
  if (cell.empty()) return;
  std::vector<GridCell>& cells = rows_[row];
  // What lies past any program's last row is simply too much.
  spend(row >= most_rows ? most_rows * 2 : std::max(column + 1, cells.size() + 1) - cells.size(),
        cell.shown.size() + cell.stored.markdown.size());
  cells.resize(std::max(cells.size(), column + 1));
  cells[column] = cell;
}

void WorkbookBuilder::merge_down(size_t row, size_t column, size_t rows) {
  const auto top = rows_.find(row);
  if (top == rows_.end() || column >= top->second.size()) return;
  const GridCell cell = top->second[column];
  for (auto below = std::next(top); below != rows_.end() && below->first - row < rows && !cell.empty();
       ++below)
    set(below->first, column, cell);
}

void WorkbookBuilder::finish_sheet(const std::string& sheet, bool is_hidden) {
  if (rows_.empty()) return;
  const auto file = std::make_shared<SourceFile>(
      SourceFile{.name = name_, .sheet = sheet.empty() ? "Sheet" : sound_text(sheet)});
  WorkbookSheet& made = workbook_.emplace_back(WorkbookSheet{.source = file, .is_hidden = is_hidden});
  std::string& text = file->text;
  size_t lines = 0;
  for (auto& [row, cells] : std::exchange(rows_, {})) {
    spend(0, row - lines);
    text.append(row - std::exchange(lines, row), '\n');
    made.rows.emplace_back();
    for (GridCell& cell : cells) {
      const Span place{file, text.size(), text.size() + cell.shown.size()};
      text += replace_all(cell.shown, "\n", " ") + '\t';
      if (cell.fault != GridCell::Fault::none && !made.fault) made.fault = fault_in(cell, place);
      if (!cell.stored.number.empty() || !cell.stored.markdown.empty())
        file->stored.emplace(place.begin, std::move(cell.stored));
      made.rows.back().emplace_back(std::move(cell.shown), place);
    }
  }
}

Workbook parse_workbook(const std::string& name, std::string_view bytes, const Span& place) {
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) reject_old_container(name, bytes, place);
  if (!is_zip(bytes)) {
    throw Error(Code::encoding, place, fmt::format("'{}' is not a workbook", name),
                "if it is text, end its name in .csv; otherwise save it again as .xlsx or .ods");
  }
  Archive archive(name, bytes, place);
  WorkbookBuilder builder(name, place);
  if (archive.has("encrypted-package") ||
      archive.read("META-INF/manifest.xml").find("encryption-data") != std::string::npos)
    throw Error(Code::encoding, place, fmt::format("'{}' is locked with a password", name),
                "save a copy without one");
  archive.has("content.xml") ? read_ods(archive, builder) : read_xlsx(archive, builder);
  return builder.take();
}

}  // namespace muster::input
