#include "output/pdf/plates.h"

#include <cstring>
#include <utility>

#include "output/raster.h"

namespace muster::output {
namespace {

// Cairo has three channels, so the four inks take two passes.
enum class Pass : size_t { colours, black };

page::Colour light_left_by(Cmyk inks, Pass pass) {
  const auto left = [&](size_t n) { return static_cast<uint8_t>(255 - inks[pass == Pass::black ? 3 : n]); };
  return {left(0), left(1), left(2)};
}

Plates plates_of(const page::Image& image, const Inks& inks) {
  const std::string samples = inks.of(image);
  Plates plates = {page::Image{.bitmap = image.bitmap}, page::Image{.bitmap = image.bitmap}};
  for (const Pass pass : {Pass::colours, Pass::black}) {
    const char* sample = samples.data();
    for (uint32_t& pixel : plates[static_cast<size_t>(pass)].bitmap.pixels) {
      Cmyk ink;
      std::memcpy(ink.data(), std::exchange(sample, sample + 4), 4);
      const page::Colour light = light_left_by(ink, pass);
      const uint32_t alpha = pixel >> 24;
      const auto scaled = [&](uint32_t value) { return (value * alpha + 127) / 255; };
      pixel = alpha << 24 | scaled(light.red) << 16 | scaled(light.green) << 8 | scaled(light.blue);
    }
  }
  return plates;
}

// Gives each item the colours of one pass.
struct Separator {
  const Inks& inks;
  WeakMemo<page::Image, Plates>& known;
  Pass pass;

  void separate(page::Colour& colour) const { colour = light_left_by(inks.of(colour), pass); }

  page::Item separated(page::Shape shape) const {
    if (shape.fill) separate(*shape.fill);
    if (shape.stroke) separate(shape.stroke->colour);
    if (!shape.gradient) return shape;
    page::Gradient gradient = *shape.gradient;
    for (page::Gradient::Stop& stop : gradient.stops) separate(stop.colour);
    shape.gradient = std::make_shared<const page::Gradient>(std::move(gradient));
    return shape;
  }

  page::Item separated(page::GlyphRun run) const {
    separate(run.colour);
    return run;
  }

  page::Item separated(const page::Picture& picture) const {
    if (picture.box.width <= 0_pt || picture.box.height <= 0_pt) return page::Shape();
    if (picture.image->vectors) return separated(page::vectors_of(picture));
    const auto plates = known.get(
        picture.image, [&] { return std::make_shared<const Plates>(plates_of(*picture.image, inks)); });
    return page::Picture{{plates, &(*plates)[static_cast<size_t>(pass)]}, picture.box};
  }

  page::Item separated(page::Group group) const {
    group.items = std::make_shared<const page::Items>(all_of(*group.items));
    return group;
  }

  page::Items all_of(const page::Items& items) const {
    page::Items all;
    for (const page::Item& item : items) {
      std::visit(
          [&](const auto& kind) {
            if constexpr (requires { separated(kind); }) all.push_back(separated(kind));
          },
          item.kind());
    }
    return all;
  }
};

}  // namespace

std::string rasterise_inks(const page::Items& items, const page::Transform& to_pixels, int width, int height,
                           const Inks& inks, WeakMemo<page::Image, Plates>& known) {
  std::string samples(static_cast<size_t>(width) * height * 4, '\0');
  for (const Pass pass : {Pass::colours, Pass::black}) {
    const page::Items separated = Separator{inks, known, pass}.all_of(items);
    CairoPainter painter;
    const page::Bitmap light = rasterise(separated, to_pixels, width, height, painter);
    char* sample = samples.data();
    for (const uint32_t pixel : light.pixels) {
      if (pass == Pass::black) sample[3] = static_cast<char>(~pixel);
      for (int n = 0; pass == Pass::colours && n < 3; ++n)
        sample[n] = static_cast<char>(~pixel >> (16 - 8 * n));
      sample += 4;
    }
  }
  return samples;
}

}  // namespace muster::output
