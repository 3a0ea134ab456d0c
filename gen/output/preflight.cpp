#include "output/preflight.h"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <utility>

namespace muster::output {
namespace {

constexpr double least_press_dpi = 300;

// Of its coarsest bitmap. Vectors alone are as fine as can be.
double dpi_of(const page::Picture& picture, const page::Transform& to_page) {
  const page::Image& image = *picture.image;
  if (!image.vectors)
    return image.bitmap.width / (picture.box.width.in() * std::hypot(to_page.xx, to_page.yx));
  double least = HUGE_VAL;
  const auto visit = [&](const page::Item& item, const page::Transform& transform) {
    if (const auto* inner = std::get_if<page::Picture>(&item))
      least = std::min(least, dpi_of(*inner, transform));
  };
  page::for_each_item(*image.vectors, visit, page::vectors_of(picture).transform.then(to_page));
  return least;
}

class Preflight {
 public:
  explicit Preflight(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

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
    const Rect safe = Rect{{}, {}, card.size.width, card.size.height}.inset(page::safe_margin - 0.05_pt);
    bool warned = false;
    page::for_each_item(*face, [&](const page::Item& item, const page::Transform& transform) {
      const auto* run = std::get_if<page::GlyphRun>(&item);
      if (!run || safe.contains(transform.apply(page::bounds_of(*run))) || std::exchange(warned, true))
        return;
      diagnostics_.add(Code::unsafe_zone, card.span,
                       fmt::format("on the card '{}', '{}' is so near the edge that it may be cut off",
                                   card.name, run->text),
                       "keep text at least 3.2 mm (⅛ in) inside the edge");
    });
  }

 private:
  void check_picture(const page::Picture& picture, const page::Transform& to_page) {
    const double dpi = dpi_of(picture, to_page);
    if (std::round(dpi) >= least_press_dpi) return;
    coarse_.insert(picture.image.get());
    const double inches = picture.box.width.in() * std::hypot(to_page.xx, to_page.yx);
    const std::string remedy =
        picture.image->vectors
            ? "take out its filters, masks and coarse photographs"
            : fmt::format("use a picture at least {:.0f} pixels wide", std::ceil(inches * least_press_dpi));
    diagnostics_.add(Code::low_resolution, picture.file->span,
                     fmt::format("{}'{}' prints at {:.0f} dpi, and a press needs 300",
                                 picture.image->vectors ? "part of " : "", picture.file->name, dpi),
                     remedy + ", or print it smaller, as in ![](gun.png \"40%\")");
  }

  Diagnostics& diagnostics_;
  std::set<const page::Image*> coarse_;
  std::set<const page::Items*> faces_;
};

}  // namespace

void preflight(const page::Volume& volume, Diagnostics& diagnostics) {
  Preflight preflight(diagnostics);
  for (const page::Card& card : volume.cards) {
    preflight.check_face(card, card.front.get());
    preflight.check_face(card, card.back.get());
  }
  if (!volume.cards.empty()) return;
  for (const page::Page& page : volume.reading_order()) preflight.check_pictures(page.items);
}

}  // namespace muster::output
