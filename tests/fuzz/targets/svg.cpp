// Plain SVG, as a decoder might write it, through the reader and the embedding of links.
#include <cmath>

#include "art/svg_links.h"
#include "art/svg_reader.h"
#include "fuzz/targets.h"

namespace muster::fuzz {

void svg(std::string_view bytes) {
  static const auto dot =
      std::make_shared<const page::Image>(page::Image{{1_pt, 1_pt}, {1, 1, {0xFF000000}}});
  if (const auto layers = art::read_plain_svg(bytes, [](const std::string&) { return dot; })) {
    require(layers->size.width > 0_pt && layers->size.height > 0_pt, "a picture has a size");
    require(layers->between.size() <= bytes.size(), "what is left to the host is part of the text");
    for (const page::Items* items : {&layers->below, &layers->above}) {
      page::for_each_item(*items, [](const page::Item& item, const page::Transform& transform) {
        const Rect box = transform.apply(page::ink_bounds(item).value_or(Rect()));
        require(std::isfinite(box.right().pt() + box.bottom().pt()), "everything lies somewhere");
      });
    }
  }
  require(
      art::with_addresses(bytes, [](const art::SvgLink& link) { return std::string(link.address); }) == bytes,
      "only addresses are replaced");
  // Every link leads back to the picture itself.
  page::AssetFile file{"a.svg", std::string(bytes)};
  Diagnostics diagnostics;
  art::embed_links(
      file, [&](const std::string&) { return std::string(bytes); }, diagnostics);
  require_printable(diagnostics);
}

}  // namespace muster::fuzz
