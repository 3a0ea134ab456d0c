// Pictures and drawings among the text.
#include <fmt/format.h>

#include <algorithm>

#include "layout/blocks.h"
#include "layout/drawing.h"

namespace muster::layout {
namespace {

// Whatever goes under a figure, with the space above it.
Slice set_beneath(const doc::Blocks& legend, const doc::Text& caption, const Setting& setting) {
  Slices slices = set_blocks(legend, setting.narrowed(setting.width));
  add_caption(slices, caption, setting);
  if (slices.empty()) return {};
  slices.front().space_above = 5_pt * setting.scale;
  slices.insert(slices.begin(), Slice{});
  return stacked(std::move(slices));
}

Slice above(page::Items artwork, Length height, Slice beneath, const Setting& setting) {
  const Length gap = setting.splits_word ? setting.text_size() * 0.2 : block_gap(setting);
  Slice slice{.items = {page::element_group(std::move(artwork), setting.within(page::Role::artwork).element)},
              .height = height + beneath.height,
              .space_above = gap,
              .space_below = gap * (setting.splits_word ? 1.5 : 1)};
  page::append_moved(slice.items, std::move(beneath.items), {{}, height});
  return slice;
}

Slice image_within(const doc::Image& image, Length height, const Setting& setting) {
  Setting caption = setting;
  caption.align = Align::centre;
  Slice beneath = set_beneath({}, image.caption, caption);
  const auto decoded = load_picture(image.file, image.span, setting);
  if (!decoded) return beneath;
  const Size natural = decoded->natural_size;
  Length width =
      std::min(setting.width, image.width > 0 ? setting.width * image.width : natural.width * setting.scale);
  width = std::min(width, std::max(height - beneath.height, 10_pt) * (natural.width / natural.height));
  const Rect box{(setting.width - width) / 2, {}, width, width * (natural.height / natural.width)};
  return above({place_picture(image.file, box, setting)}, box.height, std::move(beneath), setting);
}

Slice figure_within(const doc::Figure& figure, Length height, const Setting& setting) {
  Slice beneath = set_beneath(figure.legend, figure.caption, setting);
  doc::Drawing made;
  if (!figure.drawing && figure.draw) {
    setting.diagnostics->attempt([&] {
      made = figure.draw(
          room_of({setting.width, std::max(height - beneath.height, std::min(height, 72_pt))}, setting));
    });
  }
  const doc::Drawing& drawing = figure.drawing ? *figure.drawing : made;
  if (drawing.size.width > setting.width + tolerance) {
    setting.diagnostics->add(Code::overflow, figure.span ? figure.span : setting.context->document.span,
                             fmt::format("this is {:.0f} mm wide, and there is room for only {:.0f} mm",
                                         drawing.size.width.mm(), setting.width.mm()),
                             "make it smaller, or use a larger paper");
  }
  page::Items items = set_drawing(drawing, setting);
  page::move_items(items, {setting.aligned(figure.align, drawing.size.width), {}});
  return above(std::move(items), drawing.size.height, std::move(beneath), setting);
}

}  // namespace

Slices set_image(const doc::Image& image, const Setting& setting) {
  Slice slice = image_within(image, setting.height * (setting.splits_word ? 0.5 : 0.9), setting);
  slice.source = setting.source_of(image.span);
  return {std::move(slice)};
}

Slices set_figure(const doc::Figure& figure, const Setting& setting) {
  const bool spans = figure.drawing && figure.drawing->size.width > setting.width + tolerance &&
                     setting.wide_width > setting.width;
  const Setting own = spans ? setting.widened() : setting;
  Slice slice = figure_within(figure, setting.height * std::clamp(figure.max_height, 0.02, 1.0), own);
  slice.wide = spans;
  slice.source = setting.source_of(figure.span);
  if (!figure.drawing) {
    slice.refit = [&figure, own](Length height, Diagnostics& diagnostics) {
      return figure_within(figure, height, own.reporting_to(diagnostics));
    };
  }
  return {std::move(slice)};
}

}  // namespace muster::layout
