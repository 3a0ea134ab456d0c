// A display list as text, with a line for each item. It is also an SVG picture, so that it can be looked at.
#pragma once

#include <string>
#include <vector>

#include "page/page.h"

namespace muster::test {

// The pages side by side. Lengths are in tenths of a point. Text is kept as words, with a checksum of its
// glyphs and their places.
std::string snapshot_of(const std::vector<page::Page>& pages);

}  // namespace muster::test
