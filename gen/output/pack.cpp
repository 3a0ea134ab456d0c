#include "output/pack.h"

namespace muster::output {

// Cards say on their sheets how to turn them, and a booklet does not, so it gives way.
PackPlan::PackPlan(const Pages& pages, bool is_for_home) {
  if (!is_for_home || !pages.pack_title) return;
  for (const bool takes_books : {false, true}) {
    for (const auto& part : pages.parts) {
      if (!flip_ && part->is_book == takes_books) flip_ = part->flip;
    }
  }
}

bool PackPlan::needs_blank_before(const page::Volume& part, size_t page, size_t pages_so_far) const {
  const bool needs_own_sheet = flip_ ? page == 0 || part.is_cut_up : page == 0 && part.two_sided;
  return needs_own_sheet && pages_so_far % 2 == 1;
}

bool PackPlan::is_upside_down(const page::Volume& part, size_t page) const {
  return flip_ && part.flip && part.flip != flip_ && page % 2 == 1;
}

}  // namespace muster::output
