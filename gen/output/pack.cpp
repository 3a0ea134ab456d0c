#include "output/pack.h"

#include <algorithm>

namespace muster::output {

PackPlan::PackPlan(const Pages& pages, bool is_for_home) {
  const bool is_home_pack = is_for_home && pages.pack_title;
  is_two_sided_ =
      is_home_pack && std::ranges::any_of(pages.parts, [](const auto& part) { return part->two_sided; });
  const auto stands_alone = [&](const page::Volume& part) {
    return is_two_sided_ && (part.two_sided || part.is_cut_up || part.is_book);
  };
  bool must_start = false;
  for (size_t n = 0; n < pages.parts.size(); ++n) {
    const page::Volume& part = *pages.parts[n];
    // However the pack is printed, no secret may be on the back of a public sheet.
    must_start = must_start || (n > 0 && n == pages.secret_parts);
    if (part.pages.empty()) continue;
    if (must_start || part.two_sided || stands_alone(part)) sheet_starters_.insert(&part);
    must_start = stands_alone(part);
  }
  if (!is_home_pack) return;
  // Cards say on their sheets how to turn them, and a booklet does not, so it gives way.
  for (const bool takes_books : {false, true}) {
    for (const auto& part : pages.parts) {
      if (!flip_ && part->is_book == takes_books) flip_ = part->flip;
    }
  }
}

bool PackPlan::needs_blank_before(const page::Volume& part, size_t page, size_t pages_so_far) const {
  const bool needs_own_sheet = page == 0 ? sheet_starters_.contains(&part) : is_two_sided_ && part.is_cut_up;
  return needs_own_sheet && pages_so_far % 2 == 1;
}

bool PackPlan::is_upside_down(const page::Volume& part, size_t page) const {
  return flip_ && part.flip && part.flip != flip_ && page % 2 == 1;
}

const char* PackPlan::duplex() const {
  return flip_ == page::Flip::short_edge ? "DuplexFlipShortEdge"
         : is_two_sided_                 ? "DuplexFlipLongEdge"
                                         : "Simplex";
}

}  // namespace muster::output
