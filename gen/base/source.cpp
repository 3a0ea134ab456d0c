#include "base/source.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster {

bool is_workbook(std::string_view name) {
  const std::string ending = ending_of(name);
  return ending == ".xlsx" || ending == ".xlsm" || ending == ".ods" || ending == ".xls";
}

bool is_sheet(std::string_view name) {
  const std::string ending = ending_of(name);
  return ending == ".csv" || ending == ".tsv" || is_workbook(name);
}

Position position_of(const Span& span) {
  if (!span) return {};
  const std::string_view before = std::string_view(span.file->text).substr(0, span.begin);
  const size_t line_start = before.rfind('\n') + 1;
  return {static_cast<size_t>(std::count(before.begin(), before.end(), '\n')) + 1,
          count_characters(before.substr(line_start)) + 1};
}

std::string_view line_of(const Span& span) {
  if (!span) return {};
  const std::string_view text = span.file->text;
  const size_t start = text.substr(0, span.begin).rfind('\n') + 1;
  return text.substr(start, text.find('\n', start) - start);
}

std::string cell_name(const Span& span) {
  if (!span || span.file->sheet.empty()) return {};
  const std::string_view line = line_of(span);
  const auto column = std::count(line.data(), span.file->text.data() + span.begin, '\t');
  return fmt::format("{}{}", column_letters(static_cast<int>(column)), position_of(span).line);
}

const StoredCell* stored_at(const Span& span) {
  if (!span) return nullptr;
  const auto found = span.file->stored.find(span.begin);
  return found == span.file->stored.end() ? nullptr : &found->second;
}

std::string place_name(const Span& span) {
  if (!span) return {};
  if (!span.file->sheet.empty())
    return fmt::format("{}, {}!{}", span.file->name, span.file->sheet, cell_name(span));
  const Position at = position_of(span);
  return fmt::format("{}:{}:{}", span.file->name, at.line, at.column);
}

SourceText::SourceText(std::string text, Span span, std::vector<Anchor> anchors)
    : text_(std::move(text)), span_(std::move(span)), anchors_(std::move(anchors)) {}

SourceText SourceText::standalone(std::string name, std::string text) {
  Span whole{std::make_shared<const SourceFile>(SourceFile{std::move(name), text}), 0, text.size()};
  return {std::move(text), std::move(whole)};
}

size_t SourceText::file_offset(size_t offset) const {
  const auto after = std::ranges::upper_bound(anchors_, offset, {}, &Anchor::offset);
  const Anchor anchor = after == anchors_.begin() ? Anchor{0, span_.begin} : *(after - 1);
  return std::min(anchor.file_offset + (offset - anchor.offset), span_.end);
}

Span SourceText::span(size_t begin, size_t end) const {
  return {span_.file, file_offset(begin), file_offset(end)};
}

SourceText SourceText::slice(size_t begin, size_t end) const {
  end = std::min(end, text_.size());
  begin = std::min(begin, end);
  std::vector<Anchor> inside;
  auto anchor = std::ranges::upper_bound(anchors_, begin, {}, &Anchor::offset);
  for (; anchor != anchors_.end() && anchor->offset <= end; ++anchor) {
    inside.push_back({anchor->offset - begin, anchor->file_offset});
  }
  return {text_.substr(begin, end - begin), span(begin, end), std::move(inside)};
}

SourceText SourceText::trimmed() const {
  const std::string_view inner = trim(text_);
  const size_t begin = inner.data() - text_.data();
  return slice(begin, begin + inner.size());
}

}  // namespace muster
