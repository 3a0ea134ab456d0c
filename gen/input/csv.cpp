#include "input/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/diagnostic.h"
#include "base/strings.h"

namespace muster::input {
namespace {

constexpr size_t sampled_rows = 60;

class RowReader {
 public:
  RowReader(std::shared_ptr<const SourceFile> file, size_t start, char separator, ValueAllowance& allowance)
      : file_(std::move(file)),
        text_(file_->text),
        at_(start),
        separator_(separator),
        allowance_(allowance) {}

  // The next row that holds anything.
  std::optional<Csv::Row> next() {
    while ((at_ = text_.find_first_not_of('\n', at_)) < text_.size()) {
      Csv::Row row = next_line();
      if (std::ranges::any_of(row, [](const SourceText& cell) { return !cell.empty(); })) return row;
    }
    return std::nullopt;
  }

  bool is_at_end() const { return at_ >= text_.size(); }

  Csv::Row next_line() {
    Csv::Row row;
    do {
      allowance_.spend(1, {file_, at_, at_});
      row.push_back(read_cell().trimmed());
    } while (at_ < text_.size() && text_[at_++] == separator_);
    return row;
  }

 private:
  size_t end_of_cell(size_t at) const {
    while (at < text_.size() && text_[at] != separator_ && text_[at] != '\n') ++at;
    return at;
  }

  SourceText read_cell() {
    const size_t first = text_.find_first_not_of(' ', at_);
    if (first < text_.size() && text_[first] == '"') {
      if (auto quoted = read_quoted(first)) return *quoted;
    }
    const size_t begin = std::exchange(at_, end_of_cell(at_));
    return {std::string(text_.substr(begin, at_ - begin)), {file_, begin, at_}};
  }

  // Nothing for a cell that merely starts with a quotation, such as: "Charge!" he cried
  std::optional<SourceText> read_quoted(size_t open) {
    std::string content;
    std::vector<SourceText::Anchor> anchors;
    for (size_t from = open + 1;;) {
      const size_t quote = text_.find('"', from);
      if (quote == std::string_view::npos) reject_unclosed(open);
      content += text_.substr(from, quote - from);
      if (text_.substr(quote).starts_with(R"("")")) {
        content += '"';
        from = quote + 2;
        anchors.push_back({content.size(), from});
        continue;
      }
      const size_t end = end_of_cell(quote);
      if (!trim(text_.substr(quote + 1, end - quote - 1)).empty()) {
        if (content.find('\n') != std::string::npos) reject_unclosed(open);
        return std::nullopt;
      }
      at_ = end;
      return SourceText(std::move(content), {file_, open + 1, quote}, std::move(anchors));
    }
  }

  [[noreturn]] void reject_unclosed(size_t open) const {
    throw Error(Code::syntax, {file_, open, open + 1}, "this cell's opening quote is never closed",
                R"(end the cell with a quote, and write a quote inside it as "")");
  }

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  size_t at_;
  char separator_;
  ValueAllowance& allowance_;
};

size_t filled_cells(const Csv::Row& row) {
  return std::ranges::count_if(row, [](const SourceText& cell) { return !cell.empty(); });
}

size_t used_width(const Csv::Row& row) {
  return row.rend() -
         std::find_if(row.rbegin(), row.rend(), [](const SourceText& cell) { return !cell.empty(); });
}

bool names_any(const Csv::Row& row, const std::vector<std::string>& expected) {
  return std::ranges::any_of(row, [&](const SourceText& cell) {
    return std::ranges::find(expected, column_name(cell.text())) != expected.end();
  });
}

// The commonest number of cells in the first rows, leaving out rows of one, and how many rows have it.
std::pair<size_t, size_t> usual_width(const std::vector<Csv::Row>& rows) {
  std::map<size_t, size_t> counts;
  for (size_t i = 0; i < std::min(rows.size(), sampled_rows); ++i) {
    if (used_width(rows[i]) > 1) ++counts[used_width(rows[i])];
  }
  std::pair<size_t, size_t> usual = {1, 0};
  for (const auto& [width, count] : counts) {
    if (count >= usual.second) usual = {width, count};
  }
  return usual;
}

// Higher is likelier: a header that it brings to light counts first, then rows of one width.
std::pair<int, size_t> separator_score(const std::shared_ptr<const SourceFile>& file, char separator,
                                       const std::vector<std::string>& expected) {
  std::vector<Csv::Row> rows;
  ValueAllowance allowance;
  RowReader reader(file, 0, separator, allowance);
  // The true reading reports its own faults later.
  Diagnostics().attempt([&] {
    while (rows.size() < sampled_rows) {
      auto row = reader.next();
      if (!row) break;
      rows.push_back(std::move(*row));
    }
  });
  const bool header =
      std::ranges::any_of(rows, [&](const auto& row) { return row.size() > 1 && names_any(row, expected); });
  return {header ? 1 : 0, usual_width(rows).second};
}

struct Separation {
  char separator = ',';
  size_t start = 0;
};

Separation separation_of(const std::shared_ptr<const SourceFile>& file,
                         const std::vector<std::string>& expected) {
  const std::string_view first_line = line_of({file, 0, 0});
  const std::string declared = replace_all(lower_case(first_line.substr(0, 8)), "\"", "");
  if (declared.starts_with("sep=") && declared.size() > 4) return {declared[4], first_line.size()};
  Separation separation;
  std::pair<int, size_t> best = {0, 0};
  // The comma comes last, and so loses ties, because it is also common in numbers and prose.
  for (const char separator : {'\t', ';', '|', ','}) {
    const auto score = separator_score(file, separator, expected);
    if (score > best) best = score, separation.separator = separator;
  }
  return separation;
}

size_t header_index(const std::vector<Csv::Row>& rows, const std::vector<std::string>& expected) {
  const auto sample_end = rows.begin() + std::min(rows.size(), sampled_rows);
  const auto first = [&](auto&& wanted) { return std::find_if(rows.begin(), sample_end, wanted); };
  auto header = first([&](const Csv::Row& row) { return filled_cells(row) > 1 && names_any(row, expected); });
  if (header == sample_end) header = first([&](const Csv::Row& row) { return names_any(row, expected); });
  if (header != sample_end) return header - rows.begin();
  // A title is narrower than the table. So is a ragged header, but that fills most of the width.
  const size_t width = usual_width(rows).first;
  header = first([&](const Csv::Row& row) {
    return used_width(row) > 1 &&
           (filled_cells(row) > 2 ? filled_cells(row) * 2 > width : used_width(row) >= width);
  });
  return header == sample_end ? 0 : header - rows.begin();
}

void drop_empty_first_columns(std::vector<Csv::Row>& rows) {
  size_t empty = rows.front().size();
  for (const Csv::Row& row : rows) {
    empty = std::min<size_t>(empty, std::ranges::find_if_not(row, &SourceText::empty) - row.begin());
  }
  for (Csv::Row& row : rows) row.erase(row.begin(), row.begin() + empty);
}

// A table copied from a web page or a chat may still have its Markdown fence.
bool is_fence(const Csv::Row& row) { return used_width(row) == 1 && row[0].text().starts_with("```"); }

bool same_cells(const Csv::Row& a, const Csv::Row& b) {
  return std::ranges::equal(a, b, {}, &SourceText::text, &SourceText::text);
}

}  // namespace

Csv parse_csv(const std::shared_ptr<const SourceFile>& file, const std::vector<std::string>& expected,
              ValueAllowance& allowance) {
  const Separation separation = separation_of(file, expected);
  RowReader reader(file, separation.start, separation.separator, allowance);
  std::vector<Csv::Row> rows;
  while (auto row = reader.next()) rows.push_back(std::move(*row));
  if (!rows.empty() && is_fence(rows.back())) rows.pop_back();
  if (!rows.empty() && is_fence(rows.front())) rows.erase(rows.begin());
  return table_in(std::move(rows), file, expected);
}

std::vector<Csv::Row> parse_csv_grid(const std::shared_ptr<const SourceFile>& file,
                                     ValueAllowance& allowance) {
  const Separation separation = separation_of(file, {});
  RowReader reader(file, separation.start + (separation.start > 0 ? 1 : 0), separation.separator, allowance);
  std::vector<Csv::Row> rows;
  while (!reader.is_at_end()) rows.push_back(reader.next_line());
  return rows;
}

Csv table_in(std::vector<Csv::Row> rows, const std::shared_ptr<const SourceFile>& file,
             const std::vector<std::string>& expected) {
  if (rows.empty()) {
    throw Error(Code::table_shape, {file, 0, 0}, "the file is empty", "it needs a header row, then the rows");
  }
  rows.erase(rows.begin(), rows.begin() + header_index(rows, expected));
  drop_empty_first_columns(rows);
  Csv csv{std::move(rows.front())};
  csv.header.resize(used_width(csv.header));
  for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
    row->resize(std::clamp(csv.header.size(), used_width(*row), row->size()));
    // Exports of several pages repeat the header.
    if (row->size() < 2 || !same_cells(*row, csv.header)) csv.rows.push_back(std::move(*row));
  }
  return csv;
}

std::string column_name(std::string_view header) {
  std::string name;
  for (const char c : lower_case(trim(replace_all(header, "\u00A0", " ")))) {
    const bool gap = c == ' ' || c == '-' || c == '\n' || c == '\t';
    if (!gap || !name.ends_with('_')) name += gap ? '_' : c;
  }
  return name;
}

}  // namespace muster::input
