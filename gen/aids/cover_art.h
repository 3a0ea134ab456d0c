// What a cover shows above its title.
#pragma once

#include "aids/composer.h"
#include "page/shop.h"

namespace muster::aids {

// Marks that fill a box, and nothing outside it.
using BoxArt = std::function<doc::Marks(const Rect& box)>;

// Its picture, or else a crop of a map in tones of the colour, or else a field of hexes.
BoxArt cover_art(Composer& composer, const game::Cover& cover, doc::Colour colour);
BoxArt hex_field(doc::Colour colour, bool fills);

inline Rect with_page_bleed(Size page) {
  return Rect{{}, {}, page.width, page.height}.inset(-page::shop_bleed);
}

}  // namespace muster::aids
