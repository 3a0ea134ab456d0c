// What the items of a page are, and where they were written. Nothing here changes what is drawn.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/source.h"

namespace muster::page {

enum class Role : uint8_t {
  document,
  title,
  heading,
  paragraph,
  contents,
  list,
  list_item,
  table,
  row,
  header_cell,
  cell,
  track,
  panel,
  figure,
  artwork,  // what a figure draws, or a die or icon among words
  caption,
  piece,  // a card, counter or tool
};

// One heading, cell or the like. All its runs point to it, on whichever pages they are.
struct Element {
  Role role = Role::paragraph;
  int level = 0;                          // of a heading
  std::shared_ptr<const Element> parent;  // null for the outermost within a Provenance
  uint32_t column = 0, columns = 1;       // where a cell starts, and how many it spans
  std::string words;                      // that artwork stands for, if not those that it draws
};

// The number of a span in the nearest Provenance that has any, from 1. Text that no one wrote has 0.
using SourceId = uint32_t;

// Where some items stand in a document. They do not know that themselves, so that the same items can be used
// again elsewhere, or after an edit has moved their source.
struct Provenance {
  std::shared_ptr<const Element> element;  // that they belong to
  std::vector<Span> spans;
};

}  // namespace muster::page
