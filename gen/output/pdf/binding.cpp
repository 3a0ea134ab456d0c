#include "output/pdf/binding.h"

#include "output/pack.h"

namespace muster::output {
namespace {

PdfEntries boxes_of(Size size, bool for_press) {
  const double width = size.width.pt(), height = size.height.pt(), bleed = page::shop_bleed.pt();
  if (!for_press) return {{"MediaBox", PdfArray{0, 0, width, height}}};
  const PdfArray sheet = {0, 0, width + 2 * bleed, height + 2 * bleed};
  return {{"MediaBox", sheet},
          {"BleedBox", sheet},
          {"TrimBox", PdfArray{bleed, bleed, width + bleed, height + bleed}}};
}

}  // namespace

Binding bind_pages(const Pages& pages, const DrawVolume& draw, PdfStore& store, HaruFile& file) {
  store.forget_expired();
  Binding binding;
  std::vector<const FontUses*> uses;
  for (const auto& volume : pages.parts) {
    if (volume->pages.empty()) continue;
    auto drawn =
        store.volumes.get(volume, [&] { return std::make_shared<const DrawnVolume>(draw(*volume)); });
    uses.push_back(&drawn->fonts);
    binding.parts.push_back({volume.get(), std::move(drawn)});
  }
  const std::vector<PdfReference> fonts = embed_fonts(uses, store, file);
  Size last_size;
  const auto add_page = [&](Size size, PdfEntries resources) {
    PdfEntries entries = boxes_of(last_size = size, store.inks() != nullptr);
    entries.emplace_back("Resources", std::move(resources));
    ++binding.page_count;
    return file.add_page(entries);
  };
  for (size_t n = 0; n < binding.parts.size(); ++n) {
    BoundPart& part = binding.parts[n];
    if (needs_blank_before(*part.volume, binding.page_count)) add_page(last_size, {});
    for (const auto& page : part.drawn->pages) {
      PdfEntries resources = page->resources;
      resources.emplace_back("Font", fonts[n]);
      part.pages.push_back(add_page(page->size, std::move(resources)));
      file.extend(part.pages.back(), {{"Contents", page->content}});
    }
  }
  return binding;
}

}  // namespace muster::output
