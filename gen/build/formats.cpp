#include "build/formats.h"

#include <fmt/format.h>

#include "system/disk_files.h"

namespace muster::build {

output::Exporter& exporter_for(const FormatOptions& format) {
  if (format.name == "press") return output::write_press;
  if (format.name == "png") return output::write_png;
  if (format.name == "svg") return output::write_svg;
  return format.name == "tts" ? output::write_tts : output::write_pdf;
}

output::Options export_options(const FormatOptions& format) {
  output::Options options{.dpi = format.dpi, .ink_limit = format.ink_limit};
  if (format.name != "press" || format.profile.empty()) return options;
  const auto bytes = system::map_file(format.profile);
  if (!bytes) {
    throw Error(Code::missing_file, {},
                fmt::format("cannot read the colour profile '{}'", format.profile.string()),
                "give the .icc file that your print shop supplies");
  }
  options.profile = {format.profile.string(), *bytes};
  return options;
}

}  // namespace muster::build
