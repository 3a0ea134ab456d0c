// What runs to the edges of a page: a band across it, or a picture that has all of it.
#include "layout/blocks.h"
#include "layout/drawing.h"
#include "layout/prose.h"

namespace muster::layout {
namespace {

constexpr Length band_padding = 11_pt;
// Of a page's height. A taller picture is cropped.
constexpr double tallest_banner = 0.6;

page::Item covering(const doc::Image& image, const Rect& box, const Setting& setting) {
  const doc::Drawing drawing{.size = box.size(), .marks = {doc::Picture{image.file, box, true, image.span}}};
  return page::element_group(set_drawing(drawing, setting), setting.within(page::Role::artwork).element);
}

Slice set_plate(const doc::Image& image, const Setting& setting) {
  const Size size = setting.context->page;
  page::Items items = {
      covering(image, Rect{{}, {}, size.width, size.height}.inset(-page::shop_bleed), setting)};
  Phrase caption = set_phrase(
      image.caption, setting.within(page::Role::caption).styled("caption").narrowed(size.width * 0.7));
  if (caption.width > 0_pt) {
    const Rect box{(size.width - caption.width) / 2, size.height - 16_mm - caption.slice.height,
                   caption.width, caption.slice.height};
    items.emplace_back(filled(box.inset(-4_pt), page::white));
    page::append_moved(items, std::move(caption.slice.items), box.origin());
  }
  return {.keep_with_next = true, .plate = std::make_shared<const page::Items>(std::move(items))};
}

Slices set_banner(const doc::Image& image, Rect band, const Setting& setting) {
  const auto decoded = load_picture(image.file, image.span, setting);
  if (!decoded) return {};
  band.height = std::min(band.width * (decoded->natural_size.height / decoded->natural_size.width),
                         setting.height * tallest_banner);
  Slices slices = {{.items = {covering(image, band, setting)}, .height = band.height}};
  add_caption(slices, image.caption, setting);
  return slices;
}

// Each strip has its share of the tint, so that a long band can go on to the next page.
Slices set_tinted_band(const doc::Section& section, Rect band, const Setting& setting) {
  const auto* panel =
      section.content.size() == 1 ? std::get_if<doc::Panel>(&section.content[0].kind()) : nullptr;
  const bool is_plain_call_out =
      panel != nullptr && panel->title.empty() && panel->kind == doc::Panel::Kind::tinted;
  Slices strips = set_blocks(is_plain_call_out ? panel->content : section.content, setting);
  if (height_of(strips) < setting.height / 2) keep_together(strips);
  strips.insert(strips.begin(), {.height = band_padding, .keep_with_next = true});
  strips.back().keep_with_next = true;
  strips.push_back({.height = band_padding});
  const theme::Theme& theme = setting.theme();
  for (size_t n = 0; n < strips.size(); ++n) {
    Slice& strip = strips[n];
    if (n > 0 && n + 2 < strips.size()) strip.height += gap_between(strip, strips[n + 1]);
    strip.space_above = strip.space_below = {};
    strip.refit = nullptr;
    // A little more than its own height, so that no seam shows.
    band.height = strip.height + 0.3_pt;
    if (theme.fills) strip.items.insert(strip.items.begin(), filled(band, theme.colours.tint));
    if (!theme.fills && (n == 0 || n + 1 == strips.size()))
      strip.items.emplace_back(
          horizontal_rule({band.x, n == 0 ? 0_pt : strip.height}, band.width, theme.colours.muted, 0.5_pt));
  }
  return strips;
}

}  // namespace

Slices set_bleeding(const doc::Section& section, const Setting& setting) {
  const auto* image =
      section.content.size() == 1 ? std::get_if<doc::Image>(&section.content[0].kind()) : nullptr;
  const Setting whole = setting.narrowed(std::max(setting.width, setting.wide_width));
  if (image != nullptr && section.bleed == doc::Section::Bleed::page)
    return {set_plate(*image, whole.within(page::Role::figure))};
  const Length width = setting.context->page.width + page::shop_bleed * 2;
  const Rect band{(whole.width - width) / 2, {}, width, {}};
  Slices slices = image != nullptr ? set_banner(*image, band, whole.within(page::Role::figure))
                                   : set_tinted_band(section, band, whole);
  for (Slice& slice : slices) slice.wide = setting.wide_width > 0_pt;
  space_around(slices, block_gap(setting) * 1.5, block_gap(setting) * 1.5);
  return slices;
}

}  // namespace muster::layout
