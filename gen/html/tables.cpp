// Tables and tracks as HTML.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "html/blocks.h"

namespace muster::html {
namespace {

bool is_blank(const doc::Cell& cell) { return cell.blocks.empty() && cell.text.empty(); }

std::string cell_class(const doc::Cell& cell, doc::Align align) {
  std::string names = align == doc::Align::centre ? "c" : align == doc::Align::right ? "r" : "";
  if (cell.bold) names += names.empty() ? "b" : " b";
  return names.empty() ? "" : attribute("class", names);
}

std::string column_name(const doc::Table& table, size_t column) {
  const bool is_named = !table.header.empty() && column < table.header.back().size();
  return is_named ? doc::plain_text(table.header.back()[column].text) : "";
}

}  // namespace

// `scope` is that of the row's cells if they are all headings.
void BlockWriter::write_row(const doc::Table& table, const doc::Row& row, std::string_view scope) {
  const theme::Palette& colours = out_.site().theme.colours;
  const bool is_form = table.grid && table.min_row_height > 0_pt && scope.empty();
  out_ << "<tr>";
  size_t column = 0;
  for (const doc::Cell& cell : row) {
    const bool has_words = !trim(doc::plain_text(cell.text)).empty();
    const bool is_key = column < table.key_columns && !table.header.empty() && row.size() > 1;
    const std::string_view heads = !has_words ? "" : !scope.empty() ? scope : is_key ? "row" : "";
    const doc::Align align =
        cell.align.value_or(column < table.columns.size() ? table.columns[column].align : doc::Align::left);
    const doc::Colour outer = std::exchange(place_.ground, cell.fill.value_or(place_.ground));
    out_ << (heads.empty() ? "<td" : "<th" + attribute("scope", heads)) << cell_class(cell, align);
    if (cell.columns > 1) out_ << attribute("colspan", std::to_string(cell.columns));
    if (cell.fill || cell.ink) {
      const doc::Colour ink =
          readable_on(place_.ground, cell.ink.value_or(page::legible_on(place_.ground, colours.ink)));
      out_ << attribute("style", "color:" + output::css_colour(ink) +
                                     (cell.fill ? ";background:" + output::css_colour(*cell.fill) : ""));
    }
    out_ << ">";
    if (is_form && is_blank(cell)) {
      const std::string name = column_name(table, column);
      out_ << "<input" << attribute("data-key", field_key(name))
           << attribute("aria-label", trim(name).empty() ? out_.site().words.notes : name) << ">";
    }
    write_text(cell.text);
    // A track in a cell goes by the names of its row and column too.
    const std::string title = place_.title;
    if (!cell.blocks.empty())
      place_.title += " " + doc::plain_text(row[0].text) + " " + column_name(table, column);
    write(cell.blocks);
    out_ << (heads.empty() ? "</td>" : "</th>");
    place_.title = title;
    place_.ground = outer;
    column += cell.columns;
  }
  out_ << "</tr>\n";
}

void BlockWriter::write(const doc::Table& table) {
  out_ << (table.grid ? R"(<div class="scroll"><table class="ruled">)" : R"(<div class="scroll"><table>)");
  if (!table.header.empty()) {
    out_ << "<thead>";
    for (const doc::Row& row : table.header) write_row(table, row, "col");
    out_ << "</thead>";
  }
  out_ << "<tbody>";
  for (size_t i = 0; i < table.rows.size(); ++i) {
    const bool is_heading = std::ranges::binary_search(table.heading_rows, i);
    if (is_heading && i > 0) out_ << "</tbody><tbody>";
    write_row(table, table.rows[i], is_heading ? "rowgroup" : "");
  }
  out_ << "</tbody></table></div>";
  write_caption(table.caption, "p");
  out_ << "\n";
}

void BlockWriter::write_box(const doc::Track& track, size_t index, const std::string& name,
                            const std::string& key) {
  const bool has_number = index < track.numbers.size();
  const bool ends_group = track.group > 0 && (index + 1) % track.group == 0;
  std::string spoken =
      fmt::format("{} {}", name, has_number ? track.numbers[index] : std::to_string(index + 1));
  for (const doc::Track::LinkedRow& row : track.linked) {
    if (index < row.values.size())
      spoken += fmt::format(", {} {}", doc::plain_text(row.label), row.values[index]);
  }
  out_ << (ends_group ? R"(<label class="ends">)" : "<label>") << R"(<input type="checkbox")"
       << attribute("data-key", fmt::format("{}/{}", key, index + 1))
       << out_.label("aria-label", trim(spoken)) << "><span>"
       << (has_number ? escaped(track.numbers[index]) : "") << "</span>";
  for (const doc::Track::LinkedRow& row : track.linked)
    out_ << "<small>" << (index < row.values.size() ? escaped(row.values[index]) : "") << "</small>";
  out_ << "</label>";
}

void BlockWriter::write(const doc::Track& track) {
  const std::string label = doc::plain_text(track.label), key = field_key(label);
  const std::string name(trim(place_.title == label ? label : place_.title + " " + label));
  out_ << (track.shape == doc::Track::Shape::circle ? R"(<div class="track round")" : R"(<div class="track")")
       << (track.colour ? attribute("style", "--box:" + output::css_colour(*track.colour)) : "") << ">";
  if (!track.label.empty() || !track.linked.empty()) {
    out_ << R"(<div class="names"><b>)";
    write_text(track.label);
    out_ << "</b>";
    for (const doc::Track::LinkedRow& row : track.linked) {
      out_ << "<small>";
      write_text(row.label);
      out_ << "</small>";
    }
    out_ << "</div>";
  }
  for (size_t i = 0; i < track.count; ++i) write_box(track, i, name, key);
  out_ << "</div>\n";
}

}  // namespace muster::html
