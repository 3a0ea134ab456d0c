#include "build/formats.h"

namespace muster::build {

void render(const page::Volume& volume, const std::string& stem, const FormatOptions& format,
            const output::TakeFile& take, Diagnostics& diagnostics) {
  if (volume.pages.empty()) return;
  if (format.name == "press") {
    output::write_press(volume, stem, {format.profile, format.ink_limit}, take, diagnostics);
  } else if (format.name == "png") {
    output::write_png(volume, stem, format.dpi, take);
  } else if (format.name == "svg") {
    output::write_svg(volume, stem, take);
  } else if (format.name == "tts") {
    output::write_tts(volume, stem, take);
  } else {
    take({stem + ".pdf", output::write_pdf(volume), volume.pages.size()});
  }
}

}  // namespace muster::build
