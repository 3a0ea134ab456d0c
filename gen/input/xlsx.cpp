// Office Open XML, in which a cell has a value and a format, and the text that it shows must be worked out.
#include <algorithm>
#include <charconv>

#include "base/strings.h"
#include "base/utf8.h"
#include "input/number_format.h"
#include "input/workbook_grid.h"

namespace muster::input {
namespace {

struct CellPlace {
  size_t row = 0, column = 0;
};

// "B7" is row 6 and column 1.
std::optional<CellPlace> place_named(std::string_view name) {
  constexpr size_t most_letters = 3;
  const size_t letters = std::ranges::find_if_not(name, is_letter) - name.begin();
  CellPlace place;
  std::from_chars(name.data() + letters, name.data() + name.size(), place.row);
  if (letters == 0 || letters > most_letters || place.row == 0) return std::nullopt;
  for (const char letter : lower_case(name.substr(0, letters)))
    place.column = place.column * 26 + (letter - 'a' + 1);
  return CellPlace{place.row - 1, place.column - 1};
}

// Excel writes what XML cannot hold as _x000D_.
std::string unescaped(std::string_view text) {
  constexpr size_t length = 7;
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view code = text.substr(at, length);
    unsigned character = 0;
    const bool is_escape = code.size() == length && code.starts_with("_x") && code.ends_with('_') &&
                           std::from_chars(&code[2], &code[6], character, 16).ptr == &code[6];
    is_escape ? append_utf8(plain, character) : void(plain += text[at]);
    if (is_escape) at += length - 1;
  }
  return plain;
}

bool is_on(pugi::xml_node flag) { return !flag.empty() && flag.attribute("val").as_bool(true); }

GridCell text_cell(pugi::xml_node string) {
  RichText text;
  for (const pugi::xml_node part : string.children()) {
    const std::string_view name = part.name();
    const pugi::xml_node font = part.child("rPr");
    if (name == "t" || name == "r")
      text.add(unescaped(name == "t" ? part.child_value() : part.child_value("t")), is_on(font.child("b")),
               is_on(font.child("i")));
  }
  return text.cell();
}

class XlsxReader {
 public:
  XlsxReader(Archive& archive, WorkbookBuilder& builder) : archive_(archive), builder_(builder) {}

  void read() {
    constexpr size_t most_sheets = 200;
    pugi::xml_document book, links;
    const pugi::xml_node root = archive_.read_xml(folder_ + "workbook.xml", book);
    if (root.empty()) archive_.reject("holds no workbook");
    const pugi::xml_node parts = archive_.read_xml(folder_ + "_rels/workbook.xml.rels", links);
    counts_from_1904_ = root.child("workbookPr").attribute("date1904").as_bool();
    read_strings();
    read_formats();
    size_t count = 0;
    for (const pugi::xml_node sheet : root.child("sheets").children("sheet")) {
      if (++count > most_sheets) archive_.reject("has over 200 sheets");
      const char* id = sheet.attribute("r:id").as_string(sheet.attribute("id").value());
      const std::string target = parts.find_child_by_attribute("Id", id).attribute("Target").value();
      read_sheet(target.starts_with('/') ? target.substr(1) : folder_ + target);
      builder_.finish_sheet(sheet.attribute("name").value(),
                            std::string_view(sheet.attribute("state").as_string("visible")) != "visible");
    }
  }

 private:
  void read_strings() {
    pugi::xml_document document;
    for (const pugi::xml_node string :
         archive_.read_xml(folder_ + "sharedStrings.xml", document).children("si"))
      strings_.push_back(text_cell(string));
  }

  void read_formats() {
    pugi::xml_document document;
    const pugi::xml_node styles = archive_.read_xml(folder_ + "styles.xml", document);
    std::map<int, std::string_view> own;
    for (const pugi::xml_node format : styles.child("numFmts").children("numFmt"))
      own[format.attribute("numFmtId").as_int()] = format.attribute("formatCode").value();
    for (const pugi::xml_node style : styles.child("cellXfs").children("xf")) {
      constexpr size_t longest_format = 255;
      const int id = style.attribute("numFmtId").as_int();
      formats_.push_back(
          sound_text((own.contains(id) ? own[id] : built_in_format(id)).substr(0, longest_format)));
    }
  }

  void read_sheet(const std::string& path) {
    pugi::xml_document document;
    const pugi::xml_node sheet = archive_.read_xml(path, document);
    size_t next_row = 0;
    for (const pugi::xml_node row : sheet.child("sheetData").children("row")) {
      CellPlace next{row.attribute("r").as_uint() > 0 ? row.attribute("r").as_uint() - 1 : next_row};
      next_row = next.row + 1;
      for (const pugi::xml_node cell : row.children("c")) {
        next = place_named(cell.attribute("r").value()).value_or(next);
        builder_.set(next.row, next.column++, cell_of(cell));
      }
    }
    for (const pugi::xml_node merge : sheet.child("mergeCells").children("mergeCell")) {
      const std::vector<std::string_view> ends = split(merge.attribute("ref").value(), ':');
      const auto first = place_named(ends.front()), last = place_named(ends.back());
      if (first && last && last->row > first->row)
        builder_.merge_down(first->row, first->column, last->row - first->row + 1);
    }
  }

  GridCell cell_of(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").value(), value = cell.child_value("v");
    if (type == "inlineStr") return text_cell(cell.child("is"));
    // A formula that gives empty text has an empty value, but says that it is text.
    if (value.empty())
      return {.fault = !cell.child("f").empty() && type != "str" ? GridCell::Fault::no_result
                                                                 : GridCell::Fault::none};
    if (type == "s")
      return cell.child("v").text().as_uint() < strings_.size() ? strings_[cell.child("v").text().as_uint()]
                                                                : GridCell();
    if (type == "b") return {value == "0" ? "FALSE" : "TRUE"};
    if (type == "e") return {.shown = sound_text(value), .fault = GridCell::Fault::error_value};
    const auto number = type == "str" || type == "d" ? std::nullopt : stored_number(value);
    if (!number) return {std::string(trim(sound_text(unescaped(value))))};
    const size_t style = cell.attribute("s").as_uint();
    const std::string_view format = style < formats_.size() ? std::string_view(formats_[style]) : "General";
    GridCell made{std::string(trim(format_number(*number, format, counts_from_1904_)))};
    if (!is_date_format(format)) made.set_number(value);
    return made;
  }

  Archive& archive_;
  WorkbookBuilder& builder_;
  std::string folder_ = archive_.has("workbook.xml") ? "" : "xl/";
  std::vector<GridCell> strings_;
  std::vector<std::string> formats_;  // by style
  bool counts_from_1904_ = false;
};

}  // namespace

void read_xlsx(Archive& archive, WorkbookBuilder& builder) { XlsxReader(archive, builder).read(); }

}  // namespace muster::input
