#include "build/formats.h"

#include "output/output.h"

namespace muster::build {

void render(const page::Volume& volume, const std::string& stem, const FormatOptions& /*format*/,
            const std::function<void(RenderedFile)>& take, Diagnostics& /*diagnostics*/) {
  take({stem + ".pdf", output::write_pdf(volume), volume.pages.size()});
}

}  // namespace muster::build
