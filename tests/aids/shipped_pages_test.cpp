#include "support/kits.h"

namespace muster::test {
namespace {

class ShippedPages : public testing::TestWithParam<const char*> {};

TEST_P(ShippedPages, HaveNoCollidingTextOrStrayInk) {
  for (const auto& [theme, paper] :
       {std::pair("period", "a4"), {"modern", "letter"}, {"ink-saver", "letter"}}) {
    const PrintedKit kit(files_of(GetParam()), {.paper = paper, .theme = theme});
    ASSERT_GT(kit.volumes().size(), 10U);
    for (const auto& [name, volume] : kit.volumes()) {
      SCOPED_TRACE(name + " in " + theme);
      // Nine cards fill a Letter sheet, and leave only its very edge for the cut marks.
      expect_clean(volume, volume.cards.empty() ? 4_mm : 2.9_mm);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Kits, ShippedPages,
                         testing::Values("starter", "data/bridge", "data/rally-point", "data/bitter-enders",
                                         "data/saltmarch", "data/reaction", "data/amatola"));

}  // namespace
}  // namespace muster::test
