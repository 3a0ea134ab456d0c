// Pages, cards and counters as PNG and SVG files.
#include <cairo-svg.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "output/pack.h"
#include "output/preflight.h"
#include "output/raster.h"
#include "output/shop_pages.h"
#include "page/piece_outline.h"

namespace muster::output {
namespace {

// Nothing lies under items that are cut out.
using DrawFile =
    std::function<void(const std::string& name, const page::Items& items, const Rect& view, bool is_cut_out)>;

// With enough zeros in front that the files sort.
std::string numbered(const std::string& stem, size_t index, size_t count) {
  return fmt::format("{}-{:0{}}", stem, index + 1, std::to_string(count).size());
}

struct PageView {
  const page::Items* items;
  Rect view;
};

// A pack is shown as its sheets.
std::vector<PageView> pages_at_home(const Pages& source) {
  static const page::Items blank;
  const PackPlan plan(source, false);
  std::vector<PageView> pages;
  for (const auto& part : source.parts) {
    if (!part->pages.empty() && plan.needs_blank_before(*part, 0, pages.size()))
      pages.push_back({&blank, pages.back().view});
    for (const page::Page& page : source.pack_title ? part->pages : part->reading_order())
      pages.push_back({&page.items, with_bleed(page.size, {})});
  }
  return pages;
}

// A shop lays out its own sheets of cards and counters.
std::vector<PageView> pages_for_shop(const page::Volume& volume, const page::Shop& shop) {
  std::vector<PageView> pages;
  for (size_t n = 0; volume.cards.empty() && volume.counters.empty() && n < padded_page_count(volume, shop);
       ++n)
    pages.push_back({&items_of_page(volume, n, shop), sheet_of_page(volume, n, shop)});
  return pages;
}

void draw_pieces(const std::string& stem, const std::vector<page::Card>& pieces, Length bleed,
                 bool needs_backs, const DrawFile& draw) {
  const bool one_back =
      std::ranges::all_of(pieces, [&](const page::Card& piece) { return piece.back == pieces[0].back; });
  for (size_t n = 0; n < pieces.size(); ++n) {
    const page::Card& piece = pieces[n];
    const std::string name = numbered(stem, n, pieces.size());
    const Rect view = with_bleed(piece.size, bleed);
    const auto draw_face = [&](const std::string& file, const page::Items& face) {
      if (!is_hexagon(piece.shape) || bleed > 0_pt) return draw(file, face, view, false);
      const page::Path outline = page::outline_of(piece.shape, view);
      draw(file, {page::Shape{outline, page::white}, page::group_of(face, {}, outline)}, view, true);
    };
    draw_face(name, *piece.front);
    if ((piece.back || needs_backs) && (!one_back || n == 0))
      draw_face((one_back ? stem : name) + "-back", piece.back ? *piece.back : page::Items());
  }
}

void for_each_picture(const Pages& source, const std::optional<page::Shop>& shop, const DrawFile& draw) {
  const std::string& stem = source.stem;
  const std::vector<PageView> pages =
      shop && !source.pack_title ? pages_for_shop(*source.parts.at(0), *shop) : pages_at_home(source);
  for (size_t n = 0; n < pages.size(); ++n)
    draw(pages.size() == 1 ? stem : numbered(stem + "-page", n, pages.size()), *pages[n].items, pages[n].view,
         source.parts[0]->is_cut_lines);
  if (source.pack_title) return;
  const page::Volume& volume = *source.parts.at(0);
  const bool needs_backs = shop && shop->backs;
  draw_pieces(stem + "-card", volume.cards, page::shop_bleed, needs_backs, draw);
  draw_pieces(stem + "-counter", volume.counters, shop ? page::shop_bleed : 0_pt, needs_backs, draw);
}

// Cairo numbers surfaces and images from one counter for the whole process, which would make a file's bytes
// depend on what else had been drawn.
std::string with_own_ids(std::string_view svg) {
  std::map<std::string_view, size_t> numbers;
  std::string renumbered;
  size_t copied = 0;
  for (size_t at = 0; (at = svg.find_first_of("\"#", at)) != std::string_view::npos;) {
    const std::string_view rest = svg.substr(++at);
    const size_t word = rest.starts_with("surface") ? 7 : rest.starts_with("image") ? 5 : 0;
    size_t end = word;
    while (word > 0 && end < rest.size() && is_digit(rest[end])) ++end;
    if (end == word) continue;
    renumbered.append(svg, copied, at + word - copied);
    renumbered += std::to_string(numbers.try_emplace(rest.substr(0, end), numbers.size() + 1).first->second);
    copied = at + end;
  }
  return renumbered.append(svg, copied);
}

}  // namespace

void write_png(const Pages& pages, const Options& options, Cache&, const Sink& sink,
               Diagnostics& diagnostics) {
  const int dpi = options.dpi.value_or(options.shop_or_any().dpi);
  for (const auto& part : pages.parts) {
    if (options.shop) preflight(*part, *options.shop, diagnostics);
  }
  CairoPainter painter;
  for_each_picture(pages, options.shop,
                   [&](const std::string& name, const page::Items& items, const Rect& view, bool is_cut_out) {
                     const auto to_pixels =
                         page::Transform::move(view.origin() * -1).then(page::Transform::scale(dpi / 72.0));
                     sink({name + ".png", encode_png(rasterise(items, to_pixels, view.width.in() * dpi,
                                                               view.height.in() * dpi, painter, is_cut_out),
                                                     dpi, is_cut_out)});
                   });
}

void write_svg(const Pages& pages, const Options&, Cache&, const Sink& sink, Diagnostics&) {
  CairoPainter painter;
  for_each_picture(
      pages, {}, [&](const std::string& name, const page::Items& items, const Rect& view, bool is_cut_out) {
        std::string svg;
        const Surface surface = own(
            cairo_svg_surface_create_for_stream(append_to_string, &svg, view.width.pt(), view.height.pt()));
        cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PT);
        const Canvas canvas = canvas_on(surface);
        cairo_translate(canvas.get(), -view.x.pt(), -view.y.pt());
        if (!is_cut_out)
          painter.paint(canvas.get(),
                        {page::Shape{.path = page::Path::rectangle(view), .fill = page::white}});
        painter.paint(canvas.get(), items);
        check_cairo(cairo_status(canvas.get()));
        cairo_surface_finish(surface.get());
        check_cairo(cairo_surface_status(surface.get()));
        sink({name + ".svg", with_own_ids(svg)});
      });
}

}  // namespace muster::output
