// PDF for a home printer or a tablet.
#include "output/cache.h"
#include "output/pack.h"
#include "output/pdf/navigation.h"
#include "output/pdf/painter.h"
#include "output/pdf/structure.h"

namespace muster::output {

void write_pdf(const Pages& pages, const Options&, Cache& cache, const Sink& sink, Diagnostics&) {
  PdfStore& store = cache.contents().home;
  const auto draw = [&](const page::Volume& volume) {
    PdfPainter painter(store);
    DrawnVolume drawn;
    Tags tags = tags_of(volume);
    for (const page::Page& page : volume.pages)
      drawn.pages.push_back(painter.paint(page.items, page.size, {{}, {}, page.size.width, page.size.height},
                                          tags.items[drawn.pages.size()]));
    drawn.tags = std::move(tags.all);
    drawn.fonts = painter.take_fonts();
    return drawn;
  };
  HaruFile file(HaruFile::Version::pdf_1_6);
  const Binding binding = bind_pages(pages, draw, store, file);
  if (binding.parts.empty()) return;
  const page::Volume& first = *binding.parts[0].volume;
  PdfEntries catalogue = add_navigation(binding, pages.pack_title.has_value(), file);
  for (auto& entry : add_structure(binding, pages.pack_title.has_value(), file))
    catalogue.push_back(std::move(entry));
  catalogue.emplace_back("Lang", pdf_text(first.language));
  PdfEntries preferences = {{"PrintScaling", PdfName{"None"}}, {"DisplayDocTitle", true}};
  if (pages.pack_title) preferences.emplace_back("Duplex", PdfName{PackPlan(pages, true).duplex()});
  catalogue.emplace_back("ViewerPreferences", std::move(preferences));
  const PdfEntries information = {{"Title", pdf_text(pages.pack_title.value_or(first.title))},
                                  {"Creator", std::string("Muster")}};
  sink({pages.stem + ".pdf", file.finish(catalogue, information), binding.page_count});
}

}  // namespace muster::output
