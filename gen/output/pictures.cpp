// Pages and cards as PNG and SVG files.
#include <cairo-svg.h>
#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/strings.h"
#include "output/pack.h"
#include "output/raster.h"

namespace muster::output {
namespace {

using DrawFile = std::function<void(const std::string& name, const page::Items& items, const Rect& view)>;

// With enough zeros in front that the files sort.
std::string numbered(const std::string& stem, size_t index, size_t count) {
  return fmt::format("{}-{:0{}}", stem, index + 1, std::to_string(count).size());
}

// A pack is shown as its sheets.
std::vector<const page::Page*> pages_to_draw(const Pages& source, std::deque<page::Page>& blanks) {
  std::vector<const page::Page*> pages;
  for (const auto& part : source.parts) {
    if (needs_blank_before(*part, pages.size()))
      pages.push_back(&blanks.emplace_back(page::Page{pages.back()->size}));
    for (const page::Page& page : source.pack_title ? part->pages : part->reading_order())
      pages.push_back(&page);
  }
  return pages;
}

void for_each_picture(const Pages& source, const DrawFile& draw) {
  const std::string& stem = source.stem;
  std::deque<page::Page> blanks;
  const std::vector<const page::Page*> pages = pages_to_draw(source, blanks);
  for (size_t n = 0; n < pages.size(); ++n) {
    draw(pages.size() == 1 ? stem : numbered(stem + "-page", n, pages.size()), pages[n]->items,
         {{}, {}, pages[n]->size.width, pages[n]->size.height});
  }
  if (source.pack_title || pages.empty()) return;
  const auto& cards = source.parts[0]->cards;
  const bool one_back = std::all_of(cards.begin(), cards.end(),
                                    [&](const page::Card& card) { return card.back == cards[0].back; });
  for (size_t n = 0; n < cards.size(); ++n) {
    const Rect view = Rect{{}, {}, cards[n].size.width, cards[n].size.height}.inset(-page::shop_bleed);
    const std::string name = numbered(stem + "-card", n, cards.size());
    draw(name, *cards[n].front, view);
    if (cards[n].back && (!one_back || n == 0))
      draw(one_back ? stem + "-card-back" : name + "-back", *cards[n].back, view);
  }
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

page::Bitmap draw_page(const page::Page& page, double pixels_a_point) {
  CairoPainter painter;
  return rasterise(page.items, page::Transform::scale(pixels_a_point), page.size.width.pt() * pixels_a_point,
                   page.size.height.pt() * pixels_a_point, painter);
}

void write_png(const Pages& pages, const Options& options, Cache&, const Sink& sink, Diagnostics&) {
  const int dpi = options.dpi;
  CairoPainter painter;
  for_each_picture(pages, [&](const std::string& name, const page::Items& items, const Rect& view) {
    const auto to_pixels = page::Transform::move(view.origin() * -1).then(page::Transform::scale(dpi / 72.0));
    sink({name + ".png",
          encode_png(rasterise(items, to_pixels, view.width.in() * dpi, view.height.in() * dpi, painter),
                     dpi)});
  });
}

void write_svg(const Pages& pages, const Options&, Cache&, const Sink& sink, Diagnostics&) {
  CairoPainter painter;
  for_each_picture(pages, [&](const std::string& name, const page::Items& items, const Rect& view) {
    std::string svg;
    const Surface surface =
        own(cairo_svg_surface_create_for_stream(append_to_string, &svg, view.width.pt(), view.height.pt()));
    cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PT);
    const Canvas canvas = canvas_on(surface);
    cairo_translate(canvas.get(), -view.x.pt(), -view.y.pt());
    painter.paint(canvas.get(), {page::Shape{.path = page::Path::rectangle(view), .fill = page::white}});
    painter.paint(canvas.get(), items);
    check_cairo(cairo_status(canvas.get()));
    cairo_surface_finish(surface.get());
    check_cairo(cairo_surface_status(surface.get()));
    sink({name + ".svg", with_own_ids(svg)});
  });
}

}  // namespace muster::output
