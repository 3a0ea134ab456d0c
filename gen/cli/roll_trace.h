// What happened in a roll, for reading.
#pragma once

#include <string>

#include "odds/sampler.h"

namespace muster::cli {

// A line for each event, set in by `indent` spaces and further within calls, then the result.
std::string trace_text(const odds::Sample& sample, size_t indent);

}  // namespace muster::cli
