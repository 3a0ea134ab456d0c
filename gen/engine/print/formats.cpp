#include "engine/formats.h"

#include <algorithm>
#include <array>

#include "aids/aid.h"

namespace muster::engine {

std::span<const Format> all_formats() {
  static constexpr auto table = std::to_array<Format>({
      {"pdf", "For a home printer or a tablet", output::write_pdf},
      {.name = "press",
       .help = "PDF/X-1a, for a print shop",
       .exporter = output::write_press,
       .is_cmyk = true,
       .is_for_shops = true},
      {.name = "png",
       .help = "A picture of each page, card and counter",
       .exporter = output::write_png,
       .is_raster = true,
       .is_for_shops = true},
      {"svg", "A drawing of each page, card and counter", output::write_svg},
      {.name = "tts",
       .help = "Decks and counters for Tabletop Simulator",
       .exporter = output::write_tts,
       .is_selective = true},
  });
  return table;
}

const Format* format_named(std::string_view name) {
  const auto found = std::ranges::find(all_formats(), name, &Format::name);
  return found == all_formats().end() ? nullptr : &*found;
}

std::vector<std::string> aid_kinds() {
  std::vector<std::string> kinds;
  for (const aids::Maker* maker : aids::all_makers()) {
    if (std::ranges::count(kinds, maker->kind) == 0) kinds.emplace_back(maker->kind);
  }
  kinds.emplace_back("pack");
  return kinds;
}

}  // namespace muster::engine
