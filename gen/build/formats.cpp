#include "build/formats.h"

namespace muster::build {

void Renderer::render(const page::Volume& volume, const std::string& stem, const output::TakeFile& take,
                      Diagnostics& diagnostics) {
  if (volume.pages.empty()) return;
  if (format_.name == "press") {
    output::write_press(volume, stem, {format_.profile, format_.ink_limit}, take, diagnostics);
  } else if (format_.name == "png") {
    output::write_png(volume, stem, format_.dpi, take);
  } else if (format_.name == "svg") {
    output::write_svg(volume, stem, take);
  } else if (format_.name == "tts") {
    output::write_tts(volume, stem, take);
  } else {
    take({stem + ".pdf", pdf_.write(volume), volume.pages.size()});
  }
}

void Renderer::render_pack(const std::string& title, const std::vector<const page::Volume*>& parts,
                           const std::string& stem, const output::TakeFile& take, Diagnostics& diagnostics) {
  const page::Volume pack = page::join_volumes(title, parts);
  if (format_.name != "pdf" || pack.pages.empty()) return render(pack, stem, take, diagnostics);
  take({stem + ".pdf", pdf_.write_pack(pack, parts), pack.pages.size()});
}

}  // namespace muster::build
