// Content for the tests of layout.
#pragma once

#include "support/printing.h"

namespace muster::test {

// Its cells read "r3c2", under headings "h2".
inline doc::Table numbered_table(int rows, int columns) {
  doc::Table table{.header = {{}}, .rows = std::vector<doc::Row>(rows)};
  for (int column = 0; column < columns; ++column) {
    table.header[0].push_back({.text = "h" + std::to_string(column)});
    for (int row = 0; row < rows; ++row) {
      table.rows[row].push_back({.text = "r" + std::to_string(row) + "c" + std::to_string(column)});
    }
  }
  return table;
}

inline doc::Panel unit_sheet(const std::string& name, int men) {
  doc::Table table{.header = {{{"Man"}, {"Rounds"}}}};
  for (int man = 0; man < men; ++man) {
    table.rows.push_back(
        {{name + " man " + std::to_string(man)}, {.blocks = {doc::Track{.count = 8, .group = 4}}}});
  }
  return {.content = {table},
          .kind = doc::Panel::Kind::framed,
          .title = name,
          .aside = "Infantry",
          .icon = "infantry"};
}

// Every kind of block that holds text.
inline doc::Blocks assorted_blocks() {
  using namespace doc;
  const Track linked{.label = "Competence",
                     .count = 3,
                     .numbers = {"3", "2", "1"},
                     .linked = {{"Morale", {"100", "90", "80"}}}};
  return {
      Heading{
          .text = "A heading that is long enough to wrap in a narrow column", .number = "1", .aside = "d100"},
      Contents{},
      Paragraph{prose + bold("Roll ") + die_face(3) + die_face(17, 20) + icon("skull") + superscript("†") +
                prose},
      List{.items = {{Paragraph{prose}}, {List{.items = {{Paragraph{"Inner"}}}}}},
           .numbered = true,
           .start = 99},
      Panel{.content = {Paragraph{prose}}, .title = "Example"},
      Panel{.content = {Paragraph{prose}}, .kind = Panel::Kind::quoted},
      numbered_table(12, 5),
      numbered_table(3, 18),
      linked,
      Section{.content = {Grid{{unit_sheet("First", 3), unit_sheet("Second", 5)}}}, .wide = true},
      WritingLines{3, "Orders"}};
}

}  // namespace muster::test
