// Places in the files that an author wrote.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace muster {

// What a workbook's cell holds besides the text that it shows. Either may be empty.
struct StoredCell {
  std::string number;    // in full
  std::string markdown;  // its text, with the marks of its bold and italic words
};

// A decoded file: UTF-8, with every line ended by \n. A workbook's sheet has a line for each row, and a tab
// after each cell.
struct SourceFile {
  std::string name;  // as messages show it
  std::string text;
  std::string sheet;
  std::map<size_t, StoredCell> stored;  // by where the cell's text begins
};

// Whether a file of this name holds a spreadsheet's rows.
bool is_sheet(std::string_view name);
bool is_workbook(std::string_view name);

// A run of bytes in a file. The default span is nowhere.
struct Span {
  std::shared_ptr<const SourceFile> file;
  size_t begin = 0;
  size_t end = 0;

  explicit operator bool() const { return file != nullptr; }
  bool operator==(const Span&) const = default;
};

// Both count from 1, and the column counts characters.
struct Position {
  size_t line = 1;
  size_t column = 1;
};

Position position_of(const Span& span);
std::string_view line_of(const Span& span);
// "C5", or nothing outside a workbook.
std::string cell_name(const Span& span);
// Null unless a workbook's cell starts here, and holds more than it shows.
const StoredCell* stored_at(const Span& span);
// "tables.toml:12:3", or "army.xlsx, Units!C5"
std::string place_name(const Span& span);

// Text taken out of a file (a TOML string, a CSV cell) that knows where each of its bytes was written.
class SourceText {
 public:
  // From `offset` on, the text runs in step with the file from `file_offset`.
  struct Anchor {
    size_t offset = 0;
    size_t file_offset = 0;
  };

  SourceText() = default;
  SourceText(std::string text, Span span, std::vector<Anchor> anchors = {});
  // Text that is a file of its own, such as a command-line argument.
  static SourceText standalone(std::string name, std::string text);

  const std::string& text() const { return text_; }
  bool empty() const { return text_.empty(); }
  const Span& span() const { return span_; }
  Span span(size_t begin, size_t end) const;
  SourceText slice(size_t begin, size_t end) const;
  SourceText trimmed() const;

 private:
  size_t file_offset(size_t offset) const;

  std::string text_;
  Span span_;
  std::vector<Anchor> anchors_;
};

}  // namespace muster
