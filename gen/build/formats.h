// The output formats.
#pragma once

#include "build/request.h"
#include "output/output.h"

namespace muster::build {

output::Exporter& exporter_for(const FormatOptions& format);
// Reads the profile, if the format needs one.
output::Options export_options(const FormatOptions& format);

}  // namespace muster::build
