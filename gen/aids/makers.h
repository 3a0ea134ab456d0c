// One maker for each kind of aid. Each adds what belongs in the viewer's own folder, which may be nothing.
#pragma once

#include "aids/composer.h"

namespace muster::aids {

using Aids = std::vector<Aid>;

void add_rulebook(Studio& studio, check::View& view, Aids& aids);
void add_references(Studio& studio, check::View& view, Aids& aids);
void add_odds_booklet(Studio& studio, check::View& view, Aids& aids);
void add_sheets(Studio& studio, check::View& view, Aids& aids);
void add_pieces(Studio& studio, check::View& view, Aids& aids);
void add_tools(Studio& studio, check::View& view, Aids& aids);
void add_maps(Studio& studio, check::View& view, Aids& aids);
void add_handouts(Studio& studio, check::View& view, Aids& aids);
void add_forms(Studio& studio, check::View& view, Aids& aids);
// Lists the aids made before it.
void add_packing_lists(Studio& studio, check::View& view, Aids& aids);

// Whether the viewer's copy of an item holds more than the public's: the item is secret, or some of its
// `parts`.
template <typename Item, typename Part>
bool adds_to_public(const check::View& view, const Item& item, const std::vector<Item>& public_items,
                    std::vector<Part> Item::*parts) {
  const Item* common = game::find_id(public_items, item.id);
  return view.viewer().is_public() || common == nullptr || (common->*parts).size() != (item.*parts).size();
}

// The tables, modifiers and formulas that belong in the viewer's own files, in the order written.
std::vector<check::Target> own_mechanics(const Composer& composer);

}  // namespace muster::aids
