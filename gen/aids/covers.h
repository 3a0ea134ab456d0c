// The covers and the background of a book.
#pragma once

#include "aids/composer.h"

namespace muster::aids {

// Those that the kit asks for. With no front cover, its players, time and table join the byline.
void add_covers(Composer& composer, doc::Document& book);
// Null if the kit has none, or the theme has no fills.
doc::PageArt page_background(Composer& composer);

}  // namespace muster::aids
