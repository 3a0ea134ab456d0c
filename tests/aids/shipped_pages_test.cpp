#include "support/kits.h"

namespace muster::test {
namespace {

// The counters of a board wargame have small print, and hide each other in stacks. Even with their bleed,
// they are under the usual 20 mm.
page::Items without_counters(const page::Items& items) {
  page::Items kept;
  for (const page::Item& item : items) {
    const auto* group = std::get_if<page::Group>(&item);
    const Rect clip = group != nullptr && !group->clip.empty() ? group->clip.bounds() : Rect();
    if (clip.width > 0_pt && std::max(clip.width, clip.height) < 19.5_mm) continue;
    kept.push_back(group != nullptr
                       ? page::group_of(without_counters(*group->items), group->transform, group->clip)
                       : item);
  }
  return kept;
}

Length margin_of(const std::string& name, const page::Volume& volume) {
  // A shop prints a poster, and needs only its safe zone.
  if (name.ends_with("-poster")) return 0.125_in;
  // Nine cards fill a Letter sheet, and leave only its very edge for the cut marks.
  return volume.cards.empty() ? 4_mm : 2.9_mm;
}

class ShippedPages : public testing::TestWithParam<const char*> {};

TEST_P(ShippedPages, HaveNoCollidingTextOrStrayInk) {
  for (const auto& [theme, paper] :
       {std::pair("period", "a4"), {"modern", "letter"}, {"ink-saver", "letter"}}) {
    const PrintedKit kit(files_of(GetParam()), {.paper = paper, .theme = theme});
    ASSERT_GE(kit.volumes().size(), 10U);
    for (auto [name, volume] : kit.volumes()) {
      for (page::Page& page : volume.pages) page.items = without_counters(page.items);
      SCOPED_TRACE(name + " in " + theme);
      expect_clean(volume, margin_of(name, volume));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Kits, ShippedPages,
                         testing::Values("starter", "data/bridge", "data/rally-point", "data/bitter-enders",
                                         "data/saltmarch", "data/reaction", "data/amatola", "data/averne"));

}  // namespace
}  // namespace muster::test
