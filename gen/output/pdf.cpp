#include <cairo-pdf.h>

#include "output/cairo_painter.h"
#include "output/output.h"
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

DrawnVolume PdfWriter::drawn(const page::Volume& volume) {
  std::unique_lock finding(mutex_);
  Drawing& drawing = drawings_[&volume];
  finding.unlock();
  const std::lock_guard only_one_draws(drawing.mutex);
  if (drawing.bytes.empty()) drawing.bytes = draw_pages(volume);
  return {&volume, drawing.bytes};
}

std::string PdfWriter::write(const page::Volume& volume) { return finish_pdf(volume, {drawn(volume)}); }

std::string PdfWriter::write_pack(const page::Volume& pack, const std::vector<const page::Volume*>& parts) {
  std::vector<DrawnVolume> drawings;
  for (const page::Volume* part : parts) {
    if (!part->pages.empty()) drawings.push_back(drawn(*part));
  }
  return finish_pdf(pack, drawings);
}

}  // namespace muster::output
