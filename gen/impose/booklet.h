#pragma once

#include "page/page.h"

namespace muster::impose {

// Two pages to a side, in the order that reads correctly once the sheets are printed on both sides (flipping
// on the short edge), stacked and folded. Blank pages at the end make up a multiple of four.
std::vector<page::Page> fold_booklet(const std::vector<page::Page>& leaves, bool right_to_left);

}  // namespace muster::impose
