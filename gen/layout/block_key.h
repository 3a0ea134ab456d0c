// All that decides how a block is set, as bytes that can be compared.
#pragma once

#include "layout/setting.h"

namespace muster::layout {

// Spans are kept apart, since an edit moves all those after it and changes nothing about their blocks.
struct BlockKey {
  std::string bytes;
  std::vector<Span> spans;
};

// Nothing if the block has a picture or drawing, which cannot be compared.
std::optional<BlockKey> key_of(const doc::Block& block, const Setting& setting);

}  // namespace muster::layout
