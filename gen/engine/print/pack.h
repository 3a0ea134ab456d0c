// Which aids an audience's pack holds.
#pragma once

#include "engine/print/run.h"

namespace muster::engine {

struct Pack {
  std::string audience;
  const MadeAid* cover = nullptr;
  std::vector<const MadeAid*> own;     // none for the public
  std::vector<const MadeAid*> common;  // without those that it has its own version of
};

// One for each audience that has an aid of its own, with all that it may see.
std::vector<Pack> packs_of(const std::vector<MadeAid>& aids);
// Only what the kit chooses for that audience, or else what it needs on paper.
Pack for_paper(Pack pack, const game::Kit& kit, const game::Viewer& viewer);
// Reports a choice that names no aid.
void check_pack_choices(const game::Kit& kit, const std::vector<MadeAid>& aids, Diagnostics& diagnostics);

}  // namespace muster::engine
