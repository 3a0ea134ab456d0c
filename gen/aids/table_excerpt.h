// The part of a table that an example reads.
#pragma once

#include "aids/example_steps.h"

namespace muster::aids {

// The rows read, between their neighbours, with what was read marked. All are readings of one table.
doc::Table table_excerpt(Composer& composer, const std::vector<ExampleStep::Reading>& readings);

}  // namespace muster::aids
