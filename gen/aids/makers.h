// The table of play aids, in the order of a pack. To add one, define its maker and give it a line here.
#pragma once

#include "aids/composer.h"

// clang-format off
#define MUSTER_MAKERS(MAKER) \
  MAKER(pack_cover) \
  MAKER(rulebook) \
  MAKER(reference) \
  MAKER(default_reference) \
  MAKER(odds_booklet) \
  MAKER(handout) \
  MAKER(map) \
  MAKER(army) \
  MAKER(roster) \
  MAKER(sheets) \
  MAKER(deck) \
  MAKER(counters) \
  MAKER(tools) \
  MAKER(form) \
  MAKER(packing_list)
// clang-format on

namespace muster::aids::makers {

#define MUSTER_DECLARE_MAKER(name) extern const Maker name;
MUSTER_MAKERS(MUSTER_DECLARE_MAKER)
#undef MUSTER_DECLARE_MAKER

}  // namespace muster::aids::makers
