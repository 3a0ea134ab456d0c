// The output formats.
#pragma once

#include "build/request.h"
#include "output/output.h"

namespace muster::build {

using RenderedFile = output::File;

// Gives `take` each file that the volume makes in this format. Their names begin with `stem`.
void render(const page::Volume& volume, const std::string& stem, const FormatOptions& format,
            const output::TakeFile& take, Diagnostics& diagnostics);

}  // namespace muster::build
