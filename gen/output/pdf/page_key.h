// All that decides how a page is drawn, as bytes that can be compared.
#pragma once

#include "output/pdf/tags.h"

namespace muster::output {

// What a group, run or picture shares with others is known by its address, which makes a key far quicker to
// write than its page. No other object can take those addresses while the pins last.
struct PageKey {
  std::string bytes;
  std::vector<std::weak_ptr<const void>> pins;
};

// `state` stands for whatever else the drawing depends on.
PageKey page_key(const page::Items& items, Size size, const Rect& sheet, uint64_t state,
                 const std::vector<Passage>& passages = {});

}  // namespace muster::output
