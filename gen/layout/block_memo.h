// Sets a block once, however many documents and builds hold it. Their pages then share its items, which saves
// memory as well as time.
//
// A block with any finding is set afresh each time, so that findings are those of a first build.
#pragma once

#include "layout/setting.h"

namespace muster::layout {

// The work is done in a setting like the one given, unless its result is remembered.
Slices remembered_slices(const doc::Block& block, const Setting& setting,
                         Slices (*set)(const doc::Block&, const Setting&));
Widths remembered_widths(const doc::Block& block, const Setting& setting,
                         Widths (*measure)(const doc::Block&, const Setting&));

}  // namespace muster::layout
