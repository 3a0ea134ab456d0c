// From finished pages back to what they were made of.
#pragma once

#include "page/page.h"

namespace muster::page {

// Where the text at that point was written: just its line's share, if the source has those words as they
// print. Nowhere if there is no text, or if Muster supplied it.
Span source_at(const Page& page, Point point);

struct StructureNode {
  Role role = Role::document;
  int level = 0;
  size_t page = 0;                    // on which it starts, from 0
  std::vector<const GlyphRun*> runs;  // its own, apart from its children's
  std::vector<StructureNode> children;
};

// The headings, paragraphs, lists, tables and figures of a volume, in reading order. Running heads and
// footers are left out. It points into the volume.
StructureNode structure_of(const Volume& volume);

}  // namespace muster::page
