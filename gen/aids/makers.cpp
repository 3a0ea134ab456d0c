#include "aids/makers.h"

#include <array>

namespace muster::aids {

std::span<const Maker* const> all_makers() {
#define MUSTER_LIST_MAKER(name) &makers::name,
  static constexpr std::array table = {MUSTER_MAKERS(MUSTER_LIST_MAKER)};
#undef MUSTER_LIST_MAKER
  return table;
}

}  // namespace muster::aids
