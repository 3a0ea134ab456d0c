// PDF/X-1a for a print shop.
#include <fmt/format.h>

#include <algorithm>

#include "output/cache.h"
#include "output/pdf/binding.h"
#include "output/pdf/painter.h"
#include "output/preflight.h"
#include "output/shop_pages.h"

namespace muster::output {
namespace {

constexpr size_t most_press_pages = 10'000;
// The standard wants dates, and the same kit must give the same bytes.
constexpr const char* fixed_date = "D:20000101000000Z";

// Copies of a card, and cards that share a back, are drawn once.
void draw_cards(const page::Volume& deck, const page::Shop& shop, PdfPainter& painter, DrawnVolume& drawn) {
  const bool backs_lead = shop.backs == page::Shop::Backs::before;
  const bool has_backs = shop.backs || std::ranges::any_of(deck.cards, [](const page::Card& card) {
                           return card.back != nullptr;
                         });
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
        page = painter.paint(face ? *face : blank, card.size, with_bleed(card.size));
      drawn.pages.push_back(page);
    };
    for (size_t copy = 0; copy < card.count; ++copy) {
      if (backs_lead) add(card.back.get());
      add(card.front.get());
      if (has_backs && !backs_lead) add(card.back.get());
    }
  }
}

DrawnVolume draw_for_press(const page::Volume& volume, const page::Shop& shop, PdfStore& store) {
  PdfPainter painter(store);
  DrawnVolume drawn;
  draw_cards(volume, shop, painter, drawn);
  if (drawn.pages.empty()) {
    for (size_t n = 0; n < padded_page_count(volume, shop); ++n)
      drawn.pages.push_back(painter.paint(items_of_page(volume, n, shop), size_of_page(volume, n),
                                          sheet_of_page(volume, n, shop)));
  }
  drawn.fonts = painter.take_fonts();
  return drawn;
}

}  // namespace

void write_press(const Pages& pages, const Options& options, Cache& cache, const Sink& sink,
                 Diagnostics& diagnostics) {
  const std::shared_ptr<PdfStore> store = cache.contents().press_for(options);
  const page::Shop shop = options.shop_or_any();
  const bool is_2003 = shop.standard == page::Shop::Standard::x1a_2003;
  const auto draw = [&](const page::Volume& volume) { return draw_for_press(volume, shop, *store); };
  HaruFile file(is_2003 ? HaruFile::Version::pdf_1_4 : HaruFile::Version::pdf_1_3);
  const Binding binding = bind_pages(pages, draw, *store, file);
  if (binding.parts.empty()) return;
  for (const BoundPart& part : binding.parts) preflight(*part.volume, shop, diagnostics);
  const std::string title = pages.pack_title.value_or(binding.parts[0].volume->title);
  const PdfEntries information = {
      {"Title", pdf_text(title.empty() ? pages.stem : title)},
      {"Creator", std::string("Muster")},
      {"CreationDate", std::string(fixed_date)},
      {"ModDate", std::string(fixed_date)},
      {"Trapped", PdfName{"False"}},
      {"GTS_PDFXVersion", std::string(is_2003 ? "PDF/X-1a:2003" : "PDF/X-1:2001")},
      {"GTS_PDFXConformance", std::string(is_2003 ? "PDF/X-1a:2003" : "PDF/X-1a:2001")}};
  const PdfEntries catalogue = {{"OutputIntents", PdfArray{store->inks()->output_intent()}}};
  sink({pages.stem + ".pdf", file.finish(catalogue, information), binding.page_count});
}

}  // namespace muster::output
