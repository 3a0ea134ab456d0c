#include "output/pdf/binding.h"

#include "output/pack.h"

namespace muster::output {
namespace {

PdfEntries boxes_of(const DrawnPage& page, bool for_press) {
  const PdfArray sheet = {0, 0, page.sheet.width.pt(), page.sheet.height.pt()};
  if (!for_press) return {{"MediaBox", sheet}};
  const Length left = -page.sheet.x, foot = page.sheet.bottom() - page.size.height;
  return {{"MediaBox", sheet},
          {"BleedBox", sheet},
          {"TrimBox",
           PdfArray{left.pt(), foot.pt(), (left + page.size.width).pt(), (foot + page.size.height).pt()}}};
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
  const PackPlan plan(pages, store.inks() == nullptr);
  const DrawnPage* last = nullptr;
  const auto add_page = [&](const DrawnPage& page, PdfEntries resources) {
    PdfEntries entries = boxes_of(*(last = &page), store.inks() != nullptr);
    entries.emplace_back("Resources", std::move(resources));
    ++binding.page_count;
    return file.add_page(entries);
  };
  for (size_t n = 0; n < binding.parts.size(); ++n) {
    BoundPart& part = binding.parts[n];
    for (const auto& page : part.drawn->pages) {
      const size_t index = part.pages.size();
      if (last && plan.needs_blank_before(*part.volume, index, binding.page_count)) add_page(*last, {});
      PdfEntries resources = page->resources;
      resources.emplace_back("Font", fonts[n]);
      part.places.push_back(binding.page_count);
      part.pages.push_back(add_page(*page, std::move(resources)));
      file.extend(part.pages.back(), {{"Contents", page->content}});
      if (plan.is_upside_down(*part.volume, index)) file.extend(part.pages.back(), {{"Rotate", 180}});
    }
  }
  return binding;
}

}  // namespace muster::output
