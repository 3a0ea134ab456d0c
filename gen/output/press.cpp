// PDF/X-1a for a print shop.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "output/cache.h"
#include "output/press_painter.h"

namespace muster::output {
namespace {

constexpr size_t most_press_pages = 10'000;
// The standard wants dates, and the same kit must give the same bytes.
constexpr const char* fixed_date = "D:20000101000000Z";

struct PressPage {
  Size size;
  PressContent content;
};

void check_safe_zone(const page::Card& card, const page::Items& face, Diagnostics& diagnostics) {
  const Rect safe = Rect{{}, {}, card.size.width, card.size.height}.inset(page::safe_margin - 0.05_pt);
  bool warned = false;
  page::for_each_item(face, [&](const page::Item& item, const page::Transform& transform) {
    const auto* run = std::get_if<page::GlyphRun>(&item);
    if (!run || safe.contains(transform.apply(page::bounds_of(*run))) || std::exchange(warned, true)) return;
    diagnostics.add(Code::unsafe_zone, card.span,
                    fmt::format("on the card '{}', '{}' is so near the edge that it may be cut off",
                                card.name, run->text),
                    "keep text at least 3.2 mm (⅛ in) inside the edge");
  });
}

Point origin_on_sheet(Size size) { return {page::shop_bleed, size.height + page::shop_bleed}; }

// Copies of a card, and cards that share a back, share one content stream.
std::vector<PressPage> paint_cards(const page::Volume& volume, PressPainter& painter,
                                   Diagnostics& diagnostics) {
  const bool has_backs = std::any_of(volume.cards.begin(), volume.cards.end(),
                                     [](const page::Card& card) { return card.back != nullptr; });
  size_t count = 0;
  for (const page::Card& card : volume.cards) {
    count += card.count * (has_backs ? 2 : 1);
    if (count > most_press_pages) {
      throw Error(Code::limit, card.span,
                  fmt::format("one card to a page, '{}' would have over 10,000 pages", volume.title),
                  "divide the deck");
    }
  }
  std::map<const page::Items*, PressContent> painted;
  std::vector<PressPage> pages;
  for (const page::Card& card : volume.cards) {
    const auto add = [&](const page::Items* face) {
      const auto [entry, is_new] = painted.try_emplace(face);
      if (is_new) entry->second = painter.paint(face ? *face : page::Items(), origin_on_sheet(card.size));
      if (is_new && face) check_safe_zone(card, *face, diagnostics);
      pages.push_back({card.size, entry->second});
    };
    for (size_t copy = 0; copy < card.count; ++copy) {
      add(card.front.get());
      if (has_backs) add(card.back.get());
    }
  }
  return pages;
}

void add_press_page(const PressPage& page, PdfEntries resources, HaruFile& file) {
  const double bleed = page::shop_bleed.pt(), width = page.size.width.pt(), height = page.size.height.pt();
  const PdfArray sheet = {0, 0, width + 2 * bleed, height + 2 * bleed};
  if (!page.content.pictures.empty()) resources.emplace_back("XObject", page.content.pictures);
  file.add_page({{"MediaBox", sheet},
                 {"BleedBox", sheet},
                 {"TrimBox", PdfArray{bleed, bleed, width + bleed, height + bleed}},
                 {"Resources", std::move(resources)},
                 {"Contents", page.content.stream}});
}

PdfEntries output_intent(const Inks& inks, bool is_default, HaruFile& file) {
  PdfEntries intent = {{"Type", PdfName{"OutputIntent"}},
                       {"S", PdfName{"GTS_PDFX"}},
                       {"OutputConditionIdentifier", std::string(is_default ? "FOGRA39" : "Custom")},
                       {"Info", pdf_text(inks.profile_name())},
                       {"DestOutputProfile", file.add_stream(inks.profile_bytes(), {{"N", 4}})}};
  if (is_default) intent.emplace_back("RegistryName", std::string("http://www.color.org"));
  return intent;
}

}  // namespace

void write_press(const Pages& source, const Options& options, Cache& cache, const Sink& sink,
                 Diagnostics& diagnostics) {
  const auto whole = whole_volume(source);
  const page::Volume& volume = *whole;
  const std::string& stem = source.stem;
  if (volume.pages.empty()) return;
  Inks inks(options, *cache.contents().host.own);
  HaruFile file;
  PressPainter painter(file, inks, diagnostics);
  std::vector<PressPage> pages = paint_cards(volume, painter, diagnostics);
  if (pages.empty()) {
    for (const page::Page& page : volume.reading_order())
      pages.push_back({page.size, painter.paint(page.items, origin_on_sheet(page.size))});
  }
  const PdfEntries resources = painter.shared_resources();
  for (const PressPage& page : pages) add_press_page(page, resources, file);
  const PdfEntries information = {{"Title", pdf_text(volume.title.empty() ? stem : volume.title)},
                                  {"Creator", std::string("Muster")},
                                  {"CreationDate", std::string(fixed_date)},
                                  {"ModDate", std::string(fixed_date)},
                                  {"Trapped", PdfName{"False"}},
                                  {"GTS_PDFXVersion", std::string("PDF/X-1:2001")},
                                  {"GTS_PDFXConformance", std::string("PDF/X-1a:2001")}};
  const PdfEntries catalogue = {{"OutputIntents", PdfArray{output_intent(inks, !options.profile, file)}}};
  sink({stem + ".pdf", file.finish(catalogue, information), pages.size()});
}

}  // namespace muster::output
