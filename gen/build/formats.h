// The output formats.
#pragma once

#include "build/request.h"
#include "page/page.h"

namespace muster::build {

struct RenderedFile {
  std::string name;  // with its extension
  std::string bytes;
  size_t pages = 1;
};

// Gives `take` each file that the volume makes in this format. Their names begin with `stem`.
void render(const page::Volume& volume, const std::string& stem, const FormatOptions& format,
            const std::function<void(RenderedFile)>& take, Diagnostics& diagnostics);

}  // namespace muster::build
