#include "engine/formats.h"

#include <algorithm>
#include <array>
#include <functional>

#include "engine/print/design.h"
#include "html/html.h"
#include "text/hyphenation.h"

namespace muster::engine {
namespace {

void write_html(const DocumentPack& pack, const output::Sink& sink, Diagnostics& diagnostics) {
  const game::Words& words = pack.words;
  const impose::Printer& printer = pack.design.printer();
  output::File file = html::write_site(
      {.title = pack.title,
       .audience = pack.audience,
       .documents = pack.documents,
       .words = {words.contents, words.search, words.not_found, words.close, words.enlarge, words.clear,
                 words.clear_all, words.picture, words.jottings},
       .accent = pack.accent,
       .right_to_left = text::runs_right_to_left(pack.documents.front()->language),
       .theme = pack.design.theme(),
       .own = pack.own,
       .draw = [&](const doc::Drawing& drawing,
                   const doc::Document& document) { return printer.draw(drawing, document, diagnostics); },
       .fit = std::bind_front(&impose::Printer::fit, &printer),
       .natural_size = [&](const page::Asset& picture) { return printer.natural_size(picture); }});
  if (!diagnostics.has_errors()) sink(std::move(file));
}

}  // namespace

std::span<const Format> all_formats() {
  static constexpr auto table = std::to_array<Format>({
      {"pdf", "For a home printer or a tablet", output::write_pdf},
      {.name = "press",
       .help = "PDF/X-1a, for a print shop",
       .exporter = output::write_press,
       .is_cmyk = true,
       .is_for_shops = true},
      {.name = "png",
       .help = "A picture of each page, map, card and counter",
       .exporter = output::write_png,
       .is_raster = true,
       .is_for_shops = true,
       .with_boards = tabletop::write_boards},
      {"svg", "A drawing of each page, card and counter", output::write_svg},
      {.name = "tts",
       .help = "The whole game, decks and counters for Tabletop Simulator",
       .exporter = output::write_tts,
       .is_selective = true,
       .with_table = tabletop::write_saved_object},
      {"html", "One web page, for a phone", write_html},
      {.name = "vassal",
       .help = "The whole game as a module for VASSAL",
       .exporter = tabletop::write_vassal,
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
    if (!maker->opens_pack && std::ranges::count(kinds, maker->kind) == 0) kinds.emplace_back(maker->kind);
  }
  kinds.emplace_back("pack");
  return kinds;
}

}  // namespace muster::engine
