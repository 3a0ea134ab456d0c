// The whole game on a table, for the formats that are played on a screen.
#pragma once

#include "aids/composer.h"
#include "page/table.h"

namespace muster::aids {

using SetDrawing = std::function<page::Items(const doc::Drawing&)>;

// The maps that belong in the viewer's own files, with no pieces on them.
std::vector<page::Board> own_boards(Composer& composer, const SetDrawing& set);
// All that the viewer may see, secret or not. The stem and the charts are left for the caller.
page::Table lay_table(Composer& composer, const SetDrawing& set);

}  // namespace muster::aids
