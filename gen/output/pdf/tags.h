// What each part of a volume's pages is, for a screen reader, and in what order to read them.
#pragma once

#include "page/page.h"

namespace muster::output {

// A passage is what a page draws of one tag, up to where it draws something of another. A page numbers its
// own from 0, so it comes out the same wherever it stands.
using Passage = int32_t;
// What is only for the eye: rules, tints, footers and repeated heads.
inline constexpr Passage furniture = -1;
// A group whose items are marked one by one.
inline constexpr Passage by_its_items = -2;

struct Tag {
  // Another tag, or else a passage of a page.
  struct Kid {
    uint32_t index = 0;  // of the tag or the page
    Passage passage = furniture;

    bool is_tag() const { return passage == furniture; }
  };

  const char* type = "";  // one of PDF's own: "P", "TD"
  uint32_t parent = 0;
  std::vector<Kid> kids;
  std::string alternative;  // words for what is drawn
  size_t columns = 1;       // that a cell spans
};

struct Tags {
  std::vector<Tag> all;  // the first is the whole volume
  // For each page, the passage of each item, with a group's own items straight after it.
  std::vector<std::vector<Passage>> items;
};

Tags tags_of(const page::Volume& volume);

}  // namespace muster::output
