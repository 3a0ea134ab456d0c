#include <cairo-pdf.h>

#include "output/cache.h"
#include "output/cairo_painter.h"
#include "output/pdf_finish.h"

namespace muster::output {

namespace {

std::string draw_pages(const page::Volume& volume) {
  std::string bytes;
  CairoPainter painter;
  const Surface surface = own(cairo_pdf_surface_create_for_stream(append_to_string, &bytes, 1, 1));
  for (const page::Page& page : volume.pages) {
    cairo_pdf_surface_set_size(surface.get(), page.size.width.pt(), page.size.height.pt());
    const Canvas canvas = canvas_on(surface);
    painter.paint(canvas.get(), page.items);
    cairo_show_page(canvas.get());
    check_cairo(cairo_status(canvas.get()));
  }
  cairo_surface_finish(surface.get());
  check_cairo(cairo_surface_status(surface.get()));
  return bytes;
}

}  // namespace

void write_pdf(const Pages& pages, const Options&, Cache&, const Sink& sink, Diagnostics&) {
  const auto volume = whole_volume(pages);
  if (volume->pages.empty()) return;
  const std::string drawn = draw_pages(*volume);
  sink({pages.stem + ".pdf", finish_pdf(*volume, {{volume.get(), drawn}}), volume->pages.size()});
}

}  // namespace muster::output
