// Places in the files that an author wrote.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace muster {

// A decoded file: UTF-8, with every line ended by \n.
struct SourceFile {
  std::string name;  // as messages show it
  std::string text;
};

// Whether a file of this name holds a spreadsheet's rows.
bool is_sheet(std::string_view name);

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
// "tables.toml:12:3"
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
