#include "output/preflight.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "page/reading.h"

namespace muster::output {
namespace {

struct StrayText {
  std::string words;
  Rect box;
};

// The first that is not that far inside the edge.
std::optional<StrayText> text_outside(const page::Items& items, Size size, Length margin) {
  const Rect safe = Rect{{}, {}, size.width, size.height}.inset(margin - 0.05_pt);
  std::optional<StrayText> first;
  page::for_each_item(items, [&](const page::Item& item, const page::Transform& transform) {
    const auto* run = std::get_if<page::GlyphRun>(&item);
    if (!run || first) return;
    if (const Rect box = transform.apply(page::bounds_of(*run)); !safe.contains(box))
      first = {run->text, box};
  });
  return first;
}

std::string keep_inside(Length margin) {
  return fmt::format("keep text at least {:.1f} mm ({:.3g} in) inside the edge", margin.mm(), margin.in());
}

class Preflight {
 public:
  Preflight(const page::Shop& shop, Diagnostics& diagnostics) : shop_(shop), diagnostics_(diagnostics) {}

  void check_pictures(const page::Items& items) {
    page::for_each_item(items, [&](const page::Item& item, const page::Transform& transform) {
      const auto* picture = std::get_if<page::Picture>(&item);
      if (picture && picture->file && !coarse_.contains(picture->image.get()))
        check_picture(*picture, transform);
    });
  }

  void check_face(const page::Card& card, const page::Items* face) {
    if (!face || !faces_.insert(face).second) return;
    check_pictures(*face);
    const std::optional<StrayText> stray = text_outside(*face, card.size, shop_.card_margin);
    if (!stray) return;
    diagnostics_.add(Code::unsafe_zone, card.span,
                     fmt::format("on the card '{}', '{}' is so near the edge that it may be cut off",
                                 card.name, stray->words),
                     keep_inside(shop_.card_margin));
  }

  // One page is enough, since the cause is usually on them all.
  void check_margins(const page::Volume& book) {
    for (size_t n = 0; n < book.reading_order().size(); ++n) {
      const page::Page& page = book.reading_order()[n];
      const std::optional<StrayText> stray = text_outside(page.items, page.size, shop_.page_margin);
      if (!stray) continue;
      return diagnostics_.add(Code::unsafe_zone, page::source_at(page, stray->box.centre()),
                              fmt::format("on page {} of '{}', '{}' is too near the edge for {}", n + 1,
                                          book.title, stray->words, shop_.title),
                              keep_inside(shop_.page_margin));
    }
  }

 private:
  void check_picture(const page::Picture& picture, const page::Transform& to_page) {
    const double dpi = page::dpi_of(picture, to_page);
    if (std::round(dpi) >= shop_.dpi) return;
    coarse_.insert(picture.image.get());
    const double inches = picture.box.width.in() * std::hypot(to_page.xx, to_page.yx);
    const std::string remedy =
        picture.image->vectors
            ? "take out its filters, masks and coarse photographs"
            : fmt::format("use a picture at least {:.0f} pixels wide", std::ceil(inches * shop_.dpi));
    diagnostics_.add(
        Code::low_resolution, picture.file->span,
        fmt::format("{}'{}' prints at {:.0f} dpi, and {} needs {}", picture.image->vectors ? "part of " : "",
                    picture.file->name, dpi, shop_.title.empty() ? "a press" : shop_.title, shop_.dpi),
        remedy + ", or print it smaller, as in ![](gun.png \"40%\")");
  }

  const page::Shop& shop_;
  Diagnostics& diagnostics_;
  std::set<const page::Image*> coarse_;
  std::set<const page::Items*> faces_;
};

}  // namespace

void preflight(const page::Volume& volume, const page::Shop& shop, Diagnostics& diagnostics) {
  Preflight preflight(shop, diagnostics);
  for (const page::Card& card : volume.cards) {
    preflight.check_face(card, card.front.get());
    preflight.check_face(card, card.back.get());
  }
  if (!volume.cards.empty()) return;
  for (const page::Page& page : volume.reading_order()) preflight.check_pictures(page.items);
  if (volume.is_book && shop.page_margin > 0_pt) preflight.check_margins(volume);
}

}  // namespace muster::output
