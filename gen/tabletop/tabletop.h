// The exporters of a whole game on a table.
#pragma once

#include "output/output.h"
#include "page/table.h"

namespace muster::tabletop {

// Each gives the same bytes for the same table, and throws an Error if it fails. Its files give their words.
using Exporter = void(const page::Table& table, const output::Options& options, output::Cache& cache,
                      const output::Sink& sink);

// One module for VASSAL.
Exporter write_vassal;
// One saved object for Tabletop Simulator, and a folder of its pictures.
Exporter write_saved_object;
// A PNG file of each map.
Exporter write_boards;

}  // namespace muster::tabletop
