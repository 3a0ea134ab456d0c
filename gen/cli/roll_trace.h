// What happened in a roll, for reading and as JSON.
#pragma once

#include <string>

#include "odds/sampler.h"

namespace muster::cli {

// A line for each event, set in by `indent` spaces and further within calls, then the result.
std::string trace_text(const odds::Sample& sample, size_t indent);
std::string trace_json(const odds::Sample& sample);

}  // namespace muster::cli
