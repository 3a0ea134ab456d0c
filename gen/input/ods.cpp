// OpenDocument, in which a cell has both its value and the text that it shows.
#include <algorithm>
#include <utility>

#include "input/number_format.h"
#include "input/workbook_grid.h"

namespace muster::input {
namespace {

class OdsReader {
 public:
  explicit OdsReader(WorkbookBuilder& builder) : builder_(builder) {}

  void read(pugi::xml_node content) {
    for (const pugi::xml_node style : content.child("automatic-styles").children("style"))
      styles_[style.attribute("name").value()] = style;
    for (const pugi::xml_node table : content.child("body").child("spreadsheet").children("table")) {
      row_ = 0;
      read_rows(table);
      for (const Merge& merge : std::exchange(merges_, {}))
        builder_.merge_down(merge.row, merge.column, merge.rows);
      builder_.finish_sheet(table.attribute("name").value(),
                            !style_of(table).child("table-properties").attribute("display").as_bool(true));
    }
  }

 private:
  struct Merge {
    size_t row, column, rows;
  };
  struct Emphasis {
    bool is_bold = false, is_italic = false;
  };

  static size_t count_in(pugi::xml_node node, const char* attribute) {
    return std::max(node.attribute(attribute).as_uint(1), 1U);
  }

  pugi::xml_node style_of(pugi::xml_node node) const {
    const auto found = styles_.find(node.attribute("style-name").value());
    return found == styles_.end() ? pugi::xml_node() : found->second;
  }

  // Rows may stand in groups. A million empty ones are written as one that is repeated.
  void read_rows(pugi::xml_node holder) {
    for (const pugi::xml_node node : holder.children()) {
      const std::string_view name = node.name();
      if (name == "table-row-group" || name == "table-header-rows" || name == "table-rows") read_rows(node);
      if (name != "table-row") continue;
      const size_t end = row_ + count_in(node, "number-rows-repeated");
      while (row_ < end && read_row(node)) ++row_;
      row_ = end;
    }
  }

  // Gives whether it holds anything.
  bool read_row(pugi::xml_node row) {
    size_t column = 0;
    bool is_used = false;
    for (const pugi::xml_node node : row.children()) {
      if (node.type() != pugi::node_element) continue;
      const size_t repeats = count_in(node, "number-columns-repeated");
      const GridCell cell = std::string_view(node.name()) == "table-cell" ? cell_of(node) : GridCell();
      for (size_t i = 0; i < repeats && !cell.empty(); ++i) builder_.set(row_, column + i, cell);
      if (const size_t rows = count_in(node, "number-rows-spanned"); rows > 1 && !cell.empty())
        merges_.push_back({row_, column, rows});
      is_used = is_used || !cell.empty();
      column += repeats;
    }
    return is_used;
  }

  void add_text(pugi::xml_node holder, Emphasis emphasis, RichText& text) const {
    constexpr size_t most_spaces = 100;
    const pugi::xml_node font = style_of(holder).child("text-properties");
    emphasis.is_bold |= std::string_view(font.attribute("font-weight").value()) == "bold";
    emphasis.is_italic |= std::string_view(font.attribute("font-style").value()) == "italic";
    const auto add = [&](std::string_view words) { text.add(words, emphasis.is_bold, emphasis.is_italic); };
    for (const pugi::xml_node node : holder.children()) {
      const std::string_view name = node.name();
      if (node.type() != pugi::node_element)
        add(node.value());
      else if (name == "s" || name == "tab")
        add(std::string(std::min(count_in(node, "c"), most_spaces), ' '));
      else if (name == "line-break")
        add("\n");
      else if (name != "annotation")
        add_text(node, emphasis, text);
    }
  }

  GridCell cell_of(pugi::xml_node node) const {
    RichText text;
    for (const pugi::xml_node paragraph : node.children("p")) {
      if (!paragraph.previous_sibling("p").empty()) text.add("\n", false, false);
      add_text(paragraph, {}, text);
    }
    GridCell cell = text.cell();
    const std::string_view type = node.attribute("value-type").value(),
                           value = node.attribute("value").value();
    const bool is_formula = !node.attribute("formula").empty();
    const bool is_error = std::string_view(node.attribute("calcext:value-type").value()) == "error" ||
                          (is_formula && (cell.shown.starts_with("Err:") ||
                                          (cell.shown.starts_with('#') && cell.shown.ends_with('!'))));
    if (is_error) return {.shown = cell.shown, .fault = GridCell::Fault::error_value};
    if (is_formula && type.empty() && node.child("p").empty()) return {.fault = GridCell::Fault::no_result};
    if (type == "boolean") return {node.attribute("boolean-value").as_bool() ? "TRUE" : "FALSE"};
    if (type != "float" && type != "percentage" && type != "currency") return cell;
    if (const auto number = stored_number(value); number && node.child("p").empty())
      cell.shown = format_number(*number, "General");
    cell.set_number(value);
    return cell;
  }

  WorkbookBuilder& builder_;
  std::map<std::string_view, pugi::xml_node> styles_;
  std::vector<Merge> merges_;
  size_t row_ = 0;
};

}  // namespace

void read_ods(Archive& archive, WorkbookBuilder& builder) {
  pugi::xml_document document;
  const pugi::xml_node content = archive.read_xml("content.xml", document);
  if (content.child("body").child("spreadsheet").empty()) archive.reject("holds no spreadsheet");
  OdsReader(builder).read(content);
}

}  // namespace muster::input
