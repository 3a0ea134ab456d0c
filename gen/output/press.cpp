// PDF/X-1a for a print shop.
#include <fmt/format.h>

#include <algorithm>

#include "output/cache.h"
#include "output/pdf/binding.h"
#include "output/pdf/painter.h"
#include "output/preflight.h"

namespace muster::output {
namespace {

constexpr size_t most_press_pages = 10'000;
// The standard wants dates, and the same kit must give the same bytes.
constexpr const char* fixed_date = "D:20000101000000Z";

// Copies of a card, and cards that share a back, are drawn once.
void draw_cards(const page::Volume& deck, PdfPainter& painter, DrawnVolume& drawn) {
  const bool has_backs =
      std::ranges::any_of(deck.cards, [](const page::Card& card) { return card.back != nullptr; });
  std::map<const page::Items*, std::shared_ptr<const DrawnPage>> faces;
  const page::Items blank;
  for (const page::Card& card : deck.cards) {
    if (drawn.pages.size() + card.count * (has_backs ? 2 : 1) > most_press_pages) {
      throw Error(Code::limit, card.span,
                  fmt::format("one card to a page, '{}' would have over 10,000 pages", deck.title),
                  "divide the deck");
    }
    const auto add = [&](const page::Items* face) {
      auto& page = faces[face];
      if (!page || page->size != card.size)
        page = painter.paint(face ? *face : blank, card.size, page::shop_bleed);
      drawn.pages.push_back(page);
    };
    for (size_t copy = 0; copy < card.count; ++copy) {
      add(card.front.get());
      if (has_backs) add(card.back.get());
    }
  }
}

DrawnVolume draw_for_press(const page::Volume& volume, PdfStore& store) {
  PdfPainter painter(store);
  DrawnVolume drawn;
  draw_cards(volume, painter, drawn);
  if (drawn.pages.empty()) {
    for (const page::Page& page : volume.reading_order())
      drawn.pages.push_back(painter.paint(page.items, page.size, page::shop_bleed));
  }
  drawn.fonts = painter.take_fonts();
  return drawn;
}

}  // namespace

void write_press(const Pages& pages, const Options& options, Cache& cache, const Sink& sink,
                 Diagnostics& diagnostics) {
  const std::shared_ptr<PdfStore> store = cache.contents().press_for(options);
  const auto draw = [&](const page::Volume& volume) { return draw_for_press(volume, *store); };
  HaruFile file(HaruFile::Version::pdf_1_3);
  const Binding binding = bind_pages(pages, draw, *store, file);
  if (binding.parts.empty()) return;
  for (const BoundPart& part : binding.parts) preflight(*part.volume, diagnostics);
  const std::string title = pages.pack_title.value_or(binding.parts[0].volume->title);
  const PdfEntries information = {{"Title", pdf_text(title.empty() ? pages.stem : title)},
                                  {"Creator", std::string("Muster")},
                                  {"CreationDate", std::string(fixed_date)},
                                  {"ModDate", std::string(fixed_date)},
                                  {"Trapped", PdfName{"False"}},
                                  {"GTS_PDFXVersion", std::string("PDF/X-1:2001")},
                                  {"GTS_PDFXConformance", std::string("PDF/X-1a:2001")}};
  const PdfEntries catalogue = {{"OutputIntents", PdfArray{store->inks()->output_intent()}}};
  sink({pages.stem + ".pdf", file.finish(catalogue, information), binding.page_count});
}

}  // namespace muster::output
