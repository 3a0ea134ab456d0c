// Pandoc's simple, multiline and grid tables, and kramdown's pipe tables with no line under the header.
#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "base/utf8.h"
#include "input/markup_scan.h"

namespace muster::input {
namespace {

using Lines = std::vector<Extent>;

// In characters from the start of a line.
struct TableColumn {
  size_t begin, end;
};

struct LinedTable {
  std::vector<TableColumn> columns;
  Lines header;
  std::vector<Lines> rows;
  size_t end = 0;
  enum class Form { dashed, grid, piped } form = Form::dashed;
};

class TableFinder {
 public:
  TableFinder(std::string_view text, size_t at) : text_(text), at_(at) {}

  std::optional<LinedTable> find() {
    return line().starts_with("+-")                     ? grid()
           : line().find('|') != std::string_view::npos ? piped()
                                                        : dashed();
  }

 private:
  std::string_view line() const { return line_at(text_, at_); }
  bool is_blank() const { return trim(line()).empty(); }
  bool is_made_of(const char* signs) const {
    return !is_blank() && line().find_first_not_of(signs) == std::string_view::npos;
  }
  bool is_dashes() const { return is_made_of("- ") && line().find("--") != std::string_view::npos; }

  Extent take() {
    const Extent taken{at_, at_ + line().size()};
    at_ = taken.end + 1;
    table_.end = taken.end;
    return taken;
  }

  void take_columns(const char* fill) {
    const std::string_view rule = line();
    for (size_t begin = 0, end = 0; (begin = rule.find_first_of(fill, end)) != std::string_view::npos;) {
      end = std::min(rule.find_first_not_of(fill, begin), rule.size());
      table_.columns.push_back({begin, end});
    }
    take();
  }

  std::optional<LinedTable> grid() {
    if (!is_made_of("+-: ")) return std::nullopt;
    take_columns("-:");
    table_.form = LinedTable::Form::grid;
    for (Lines row; line().starts_with('|') || (line().starts_with('+') && is_made_of("+-=: "));) {
      if (line().starts_with('|')) {
        row.push_back(take());
        continue;
      }
      const bool ends_header = line().find('=') != std::string_view::npos && table_.rows.empty();
      (ends_header ? table_.header : table_.rows.emplace_back()) = std::exchange(row, {});
      take();
    }
    const bool is_closed = text_[table_.end - 1] == '+';
    return is_closed && !table_.rows.empty() && table_.columns.size() > 1 ? std::optional(table_)
                                                                          : std::nullopt;
  }

  std::optional<LinedTable> piped() {
    const auto bars = std::ranges::count(line(), '|');
    const bool is_plain =
        line().find_first_of("`\\") == std::string_view::npos && line().find_first_of(" |>#-*") != 0;
    if (!is_plain) return std::nullopt;
    table_.form = LinedTable::Form::piped;
    table_.columns.resize(bars + 1);
    table_.header = {take()};
    for (; !is_blank(); table_.rows.push_back({take()})) {
      if (std::ranges::count(line(), '|') != bars || is_made_of("|-: ")) return std::nullopt;
    }
    return table_.rows.size() > (bars == 1 ? 1U : 0U) ? std::optional(table_) : std::nullopt;
  }

  std::optional<LinedTable> dashed() {
    constexpr size_t most_header_lines = 4;
    const bool has_border = is_dashes() && trim(line()).find(' ') == std::string_view::npos;
    if (has_border) take();
    // A sentence that leads up to the table is not its header.
    if (trim(line()).ends_with(':') && trim(line()).find("  ") == std::string_view::npos) return std::nullopt;
    while (!is_blank() && !is_dashes() && table_.header.size() < (has_border ? most_header_lines : 1))
      table_.header.push_back(take());
    if (!is_dashes()) return std::nullopt;
    take_columns("-");
    if (table_.columns.size() < 2 || is_blank()) return std::nullopt;
    if (has_border || table_.header.empty()) return rows_to_border();
    while (!is_blank() && !is_dashes()) table_.rows.push_back({take()});
    if (is_dashes()) take();
    return table_.rows.empty() ? std::nullopt : std::optional(table_);
  }

  // Blank lines part the rows, if there are any.
  std::optional<LinedTable> rows_to_border() {
    table_.rows.emplace_back();
    while (!is_dashes()) {
      if (at_ >= text_.size() || (is_blank() && table_.rows.back().empty())) return std::nullopt;
      const bool ends_row = is_blank();
      const Extent taken = take();
      ends_row ? void(table_.rows.emplace_back()) : table_.rows.back().push_back(taken);
    }
    take();
    if (table_.rows.size() == 1) {
      const Lines lines = std::exchange(table_.rows, {})[0];
      for (const Extent single : lines) table_.rows.push_back({single});
    }
    std::erase_if(table_.rows, [](const Lines& row) { return row.empty(); });
    return table_;
  }

  std::string_view text_;
  size_t at_;
  LinedTable table_;
};

// A word that hangs over the start of a column stays whole, in the column before.
Extent cell_in(std::string_view text, Extent line, const LinedTable& table, size_t column) {
  if (table.form == LinedTable::Form::piped) {
    const std::string_view cell = split(text.substr(line.begin, line.end - line.begin), '|')[column];
    const size_t begin = cell.data() - text.data();
    return {begin, begin + cell.size()};
  }
  const bool is_grid = table.form == LinedTable::Form::grid;
  const auto offset_of = [&](size_t characters) {
    size_t at = line.begin;
    for (; characters > 0 && at < line.end; --characters) next_character(text, at);
    while (!is_grid && at > line.begin && at < line.end && text[at] != ' ' && text[at - 1] != ' ') ++at;
    return at;
  };
  const TableColumn& own = table.columns[column];
  if (is_grid) return {offset_of(own.begin), offset_of(own.end)};
  return {column == 0 ? line.begin : offset_of(own.begin),
          column + 1 == table.columns.size() ? line.end : offset_of(table.columns[column + 1].begin)};
}

// By where the heading stands over its dashes.
Markup::Align alignment_of(std::string_view text, const LinedTable& table, size_t column) {
  if (table.header.empty() || table.form != LinedTable::Form::dashed) return Markup::Align::none;
  const auto [begin, end] = cell_in(text, table.header[0], table, column);
  const std::string_view cell = text.substr(begin, end - begin), words = trim(cell);
  const size_t start = count_characters(
      text.substr(table.header[0].begin, words.data() - text.data() - table.header[0].begin));
  if (words.empty() || start <= table.columns[column].begin) return Markup::Align::none;
  return start + count_characters(words) >= table.columns[column].end ? Markup::Align::right
                                                                      : Markup::Align::centre;
}

Markup cell_node(const SourceText& source, const Lines& lines, const LinedTable& table, size_t column,
                 Diagnostics& warnings) {
  Markup cell{.kind = Markup::Kind::cell, .align = alignment_of(source.text(), table, column)};
  std::string text;
  std::vector<SourceText::Anchor> anchors;
  for (const Extent line : lines) {
    const auto [begin, end] = cell_in(source.text(), line, table, column);
    const SourceText piece = source.slice(begin, end).trimmed();
    if (!text.empty()) text += ' ';
    anchors.push_back({text.size(), piece.span().begin});
    text += piece.text();
  }
  parse_markdown({text, source.span(), anchors}, Dialect::cell, warnings).walk([&](const Markup& node) {
    const bool holds_words = node.kind == Markup::Kind::paragraph || node.kind == Markup::Kind::heading;
    if (holds_words) cell.children.insert(cell.children.end(), node.children.begin(), node.children.end());
  });
  return cell;
}

}  // namespace

std::optional<Insert> lined_table_at(const SourceText& source, size_t at, Diagnostics& warnings) {
  constexpr size_t most_columns = 50;
  std::optional<LinedTable> found = TableFinder(source.text(), at).find();
  if (!found || found->columns.size() > most_columns) return std::nullopt;
  Markup table{Markup::Kind::table, {"", source.span(at, at)}};
  found->rows.insert(found->rows.begin(), found->header);
  for (const Lines& lines : found->rows) {
    Markup& row = table.children.emplace_back(Markup{Markup::Kind::row, table.source});
    for (size_t column = 0; column < found->columns.size(); ++column)
      row.children.push_back(cell_node(source, lines, *found, column, warnings));
  }
  return Insert{{at, found->end}, {std::move(table)}};
}

}  // namespace muster::input
