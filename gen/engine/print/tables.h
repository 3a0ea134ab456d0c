// An audience's whole game on a table, for the formats that want one.
#pragma once

#include "engine/print/pack.h"
#include "page/table.h"

namespace muster::engine {

// Whether a table has the aid's pages, as a chart or as a board.
bool is_on_table(const aids::Entry& aid);

// Each draws afresh from the audience's view, and so has both its own pieces and the public's. Findings other
// than errors were made when the aids were, and are dropped.
page::Table table_for(const Pack& pack, const game::Viewer& viewer, view::Model& model, const Design& design,
                      Diagnostics& errors);
// With nothing but the maps that belong in its own files.
page::Table boards_for(const game::Viewer& viewer, view::Model& model, const Design& design,
                       Diagnostics& errors);

}  // namespace muster::engine
