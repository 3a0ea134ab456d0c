// Call-outs, framed panels, and grids of them.
#include <algorithm>
#include <cmath>
#include <utility>

#include "layout/blocks.h"
#include "layout/icons.h"
#include "layout/prose.h"

namespace muster::layout {
namespace {

using PanelKind = doc::Panel::Kind;

constexpr Length frame_line = 0.7_pt;
// A framed panel that is taller than the page tries each of these before it is continued.
constexpr double panel_scales[] = {1, 0.9, 0.8};
// Of a page's height, for each part of one that is, so that the first fits under a title.
constexpr double share_for_a_part = 0.86;

Length side_padding(const doc::Panel& panel, const Setting& setting) {
  return (panel.kind == PanelKind::framed   ? 6_pt
          : panel.kind == PanelKind::quoted ? 9_pt
                                            : 7_pt) *
         setting.scale;
}

Setting inside_of(const doc::Panel& panel, const Setting& setting) {
  Setting inner = setting.narrowed(setting.width - side_padding(panel, setting) * 2);
  inner.accent = panel.colour.value_or(setting.accent);
  if (panel.kind == PanelKind::quoted && setting.style == &setting.theme().style("body"))
    inner = inner.styled("quote");
  return inner;
}

// The icon, title and aside of a framed panel, each centred in the band's height.
Slice set_band(const doc::Panel& panel, const Setting& inner) {
  if (panel.title.empty() && panel.aside.empty() && panel.icon.empty()) return {};
  Setting title_setting = inner.within(page::Role::heading, 3).styled("band");
  title_setting.ink.reset();
  const Colour ink = title_setting.text_colour();
  const Length em = title_setting.text_size();
  const Size icon = panel.icon.empty() ? Size{} : Size{em * icon_aspect(panel.icon, inner), em};
  const Length indent = panel.icon.empty() ? 0_pt : icon.width + em * 0.45;
  const Length title_wants = shape_text(panel.title, title_setting).natural_width();
  Setting aside_setting =
      inner.styled("table").narrowed(std::max(inner.width * 0.36, inner.width - indent - title_wants - em));
  aside_setting.scale *= 0.92;
  aside_setting.ink = ink;
  aside_setting.align = Align::right;
  Phrase aside = set_phrase(panel.aside, aside_setting);
  const Length room = inner.width - indent - (aside.width > 0_pt ? aside.width + em * 0.5 : 0_pt);
  if (title_wants > room) title_setting.scale *= std::max(0.75, room / title_wants);
  Phrase title = set_phrase(panel.title, title_setting.narrowed(room));

  Slice band{.height = std::max({title.slice.height, aside.slice.height, em * 1.1}) + em * 0.62};
  const auto middle = [&](Length height) { return (band.height - height) / 2; };
  if (!panel.icon.empty()) {
    const Rect box{inner.from_start({}, icon.width), middle(icon.height), icon.width, icon.height};
    band.items = set_icon({panel.icon, box, ink, {}, panel.span}, inner);
  }
  page::append_moved(band.items, std::move(title.slice.items),
                     {inner.from_start(indent, title.width), middle(title.slice.height) + em * 0.02});
  page::append_moved(band.items, std::move(aside.slice.items),
                     {inner.aligned(Align::right, aside.width), middle(aside.slice.height)});
  return band;
}

Slice framed(const doc::Panel& panel, Slice content, const Setting& setting, Length least_height) {
  const theme::Theme& theme = setting.theme();
  const Setting inner = inside_of(panel, setting);
  const Length side = side_padding(panel, setting), padding = 4_pt * setting.scale;
  Slice band = set_band(panel, inner);
  Slice slice{.height = std::max(least_height, band.height + content.height + padding * 2.3)};
  const page::Path frame = page::Path::rectangle(
      Rect{{}, {}, setting.width, slice.height}.inset(frame_line / 2), theme.measures.corner_radius);
  if (band.height > 0_pt && theme.fills) {
    slice.items.emplace_back(
        page::group_of({filled({{}, {}, setting.width, band.height}, inner.accent)}, {}, frame));
  } else if (band.height > 0_pt) {
    slice.items.emplace_back(horizontal_rule({{}, band.height}, setting.width, inner.accent, frame_line));
  }
  page::append_moved(slice.items, std::move(band.items), {side, {}});
  page::append_moved(slice.items, std::move(content.items), {side, band.height + padding});
  slice.items.emplace_back(page::Shape{.path = frame, .stroke = page::Stroke{inner.accent, frame_line}});
  return slice;
}

Slice set_framed(const doc::Panel& panel, const Setting& setting, Length least_height) {
  return framed(panel, stacked(set_blocks(panel.content, inside_of(panel, setting))), setting, least_height);
}

// In parts of about one height, each under the band and its table's header.
Slices set_continued(const doc::Panel& panel, const Setting& setting) {
  Slices content = set_blocks(panel.content, inside_of(panel, setting));
  const Length room = setting.height * share_for_a_part - framed(panel, {}, setting, {}).height;
  const Length even = height_of(content) / std::ceil(height_of(content) / (room * 0.95));
  Slices parts, part;
  for (size_t n = 0; n < content.size(); ++n) {
    if (part.empty() && n > 0 && content[n].header) part.push_back(*content[n].header);
    part.push_back(std::move(content[n]));
    const bool is_last = n + 1 == content.size();
    const Length height = height_of(part);
    if (is_last || (height >= even && !part.back().keep_with_next) ||
        height + gap_between(part.back(), content[n + 1]) + content[n + 1].height > room)
      parts.push_back(framed(panel, stacked(std::exchange(part, {})), setting, {}));
  }
  return parts;
}

// What lies between the sides of a frame, with room below it.
Slice framed_strip(Slice content, Length below, const Setting& inner, const Setting& setting) {
  Slice strip{.height = content.height + below, .keep_with_next = content.keep_with_next};
  for (const Length x : {frame_line / 2, setting.width - frame_line / 2}) {
    strip.items.emplace_back(page::Shape{.path = page::Path::line({x, {}}, {x, strip.height}),
                                         .stroke = page::Stroke{inner.accent, frame_line}});
  }
  page::append_moved(strip.items, std::move(content.items), {(setting.width - inner.width) / 2, {}});
  return strip;
}

// The part of a whole frame from one height to another.
Slice part_of(Slice frame, Length top, Length bottom, const Setting& setting) {
  Slice part{.height = bottom - top};
  const page::Path window = page::Path::rectangle({{}, top, setting.width, part.height});
  page::append_moved(part.items, {page::group_of(std::move(frame.items), {}, window)}, {{}, -top});
  return part;
}

// As strips, so that columns fill. Its band is repeated wherever it goes on.
Slices set_breakable(const doc::Panel& panel, const Setting& setting) {
  const Setting inner = inside_of(panel, setting);
  const Length padding = 4_pt * setting.scale;
  const Slice empty = framed(panel, {}, setting, {});
  const Slice foot = framed({.kind = panel.kind, .colour = panel.colour}, {}, setting, {});
  Slice head = part_of(empty, {}, empty.height - padding * 1.3, setting);
  head.keep_with_next = true;
  Slices content = set_blocks(panel.content, inner), strips = {head};
  for (size_t n = 0; n < content.size(); ++n) {
    const bool is_last = n + 1 == content.size();
    Slices repeated = {head};
    if (content[n].header) repeated.push_back(framed_strip(*content[n].header, {}, inner, setting));
    const Length below = is_last ? 0_pt : gap_between(content[n], content[n + 1]);
    Slice& strip = strips.emplace_back(framed_strip(std::move(content[n]), below, inner, setting));
    strip.header = std::make_shared<const Slice>(stacked(std::move(repeated)));
    constexpr size_t fewest_apart = 3;
    strip.keep_with_next |= n + 1 < fewest_apart || n + fewest_apart >= content.size();
  }
  strips.push_back(part_of(foot, padding, foot.height, setting));
  return strips;
}

Slices set_sheet(const doc::Panel& panel, const Setting& setting, Length least_height) {
  constexpr double share_kept_whole = 0.2;
  for (const double scale : panel_scales) {
    Setting smaller = setting;
    smaller.scale *= scale;
    Slice whole = set_framed(panel, smaller, {});
    if (panel.may_break && whole.height > setting.height * share_kept_whole)
      return set_breakable(panel, setting);
    if (whole.height <= setting.height)
      return {whole.height < least_height ? set_framed(panel, smaller, least_height) : std::move(whole)};
  }
  return set_continued(panel, setting);
}

// The tint, outline or side rule behind one strip of a call-out.
page::Items call_out_ground(const doc::Panel& panel, const Setting& setting, Length height, bool whole) {
  const theme::Theme& theme = setting.theme();
  const Rect box{{}, {}, setting.width, height};
  const Length radius = whole ? theme.measures.corner_radius : 0_pt;
  if (panel.kind == PanelKind::tinted && theme.fills) {
    const Colour tint = panel.colour ? page::mix(page::white, *panel.colour, 0.1) : theme.colours.tint;
    return {page::Shape{.path = page::Path::rectangle(box, radius), .fill = tint}};
  }
  if (panel.kind == PanelKind::tinted && whole) {
    return {page::Shape{.path = page::Path::rectangle(box.inset(0.25_pt), radius),
                        .stroke = page::Stroke{theme.colours.muted, 0.5_pt}}};
  }
  const Length thickness = theme.fills ? 1.8_pt : 0.8_pt;
  return {filled({setting.from_start({}, thickness), {}, thickness, height},
                 panel.colour.value_or(setting.accent))};
}

Slices call_out_content(const doc::Panel& panel, const Setting& inner) {
  Slices content;
  if (!panel.title.empty() || !panel.aside.empty()) {
    Setting heading = inner;
    heading.ink = inner.accent;
    const doc::Text symbol = panel.icon.empty() ? doc::Text() : doc::icon(panel.icon, panel.span) + " ";
    const doc::Heading title{.text = symbol + panel.title, .level = 3, .aside = panel.aside, .listed = false};
    content = set_heading(title, heading);
  }
  append(content, set_blocks(panel.content, inner));
  return content;
}

// One that is too tall to stay whole becomes strips, each with its share of the ground.
Slices set_call_out(const doc::Panel& panel, const Setting& setting, Length least_height) {
  const Length padding = (panel.kind == PanelKind::quoted ? 1_pt : 5_pt) * setting.scale;
  Slices content = call_out_content(panel, inside_of(panel, setting));
  const bool whole = height_of(content) + padding * 2 <= setting.height * (panel.may_break ? 0.25 : 0.9);
  if (whole) content = {stacked(std::move(content))};
  Slices strips;
  for (size_t n = 0; n < content.size(); ++n) {
    const Length above = n == 0 ? padding : 0_pt;
    const Length below = n + 1 == content.size() ? padding : gap_between(content[n], content[n + 1]);
    Slice strip{.height = std::max(above + content[n].height + below, whole ? least_height : 0_pt),
                .keep_with_next = content[n].keep_with_next || (panel.may_break && n + 1 < content.size() &&
                                                                (n < 3 || n + 3 >= content.size()))};
    strip.items = call_out_ground(panel, setting, strip.height, whole);
    page::append_moved(strip.items, std::move(content[n].items), {side_padding(panel, setting), above});
    strips.push_back(std::move(strip));
  }
  return strips;
}

Length grid_gap(const Setting& setting) { return setting.theme().measures.gutter * 0.6 * setting.scale; }

Length grid_cell_width(size_t across, const Setting& setting) {
  return (setting.width + grid_gap(setting)) / static_cast<double>(across) - grid_gap(setting);
}

// What stands in one place of a grid: an item, or a part of a panel that is continued.
struct GridCell {
  Slice slice;
  const doc::Panel* panel = nullptr;
  bool is_whole = true;
};

Slice side_by_side(std::span<GridCell> cells, const Setting& inner, const Setting& setting) {
  Slice row{.space_above = block_gap(setting), .space_below = grid_gap(setting)};
  for (const GridCell& cell : cells) row.height = std::max(row.height, cell.slice.height);
  for (size_t n = 0; n < cells.size(); ++n) {
    auto& [slice, panel, is_whole] = cells[n];
    if (panel && is_whole && slice.height < row.height) slice = stacked(set_panel(*panel, inner, row.height));
    if (panel && (row.source == 0 || slice.height >= row.height)) row.source = setting.source_of(panel->span);
    const Length indent = (inner.width + grid_gap(setting)) * static_cast<double>(n);
    page::append_moved(row.items, std::move(slice.items), {setting.from_start(indent, inner.width), {}});
  }
  return row;
}

Slices set_grid_row(std::span<const doc::Block> items, size_t across, const Setting& setting) {
  const Setting inner = setting.narrowed(grid_cell_width(across, setting));
  std::vector<GridCell> cells;
  for (const doc::Block& item : items) {
    const auto* panel = std::get_if<doc::Panel>(&item);
    Slices slices = set_block(item, inner);
    if (!panel || panel->kind != PanelKind::framed) slices = {stacked(std::move(slices))};
    for (Slice& slice : slices) cells.push_back({std::move(slice), panel, slices.size() == 1});
  }
  Slices rows;
  for (size_t begin = 0; begin < cells.size(); begin += across)
    rows.push_back(side_by_side(std::span(cells).subspan(begin, std::min(across, cells.size() - begin)),
                                inner, setting));
  return rows;
}

}  // namespace

Slices set_panel(const doc::Panel& panel, const Setting& surroundings, Length least_height) {
  const Setting setting = surroundings.within(page::Role::panel);
  Slices slices = (panel.kind == PanelKind::framed ? set_sheet : set_call_out)(panel, setting, least_height);
  if (slices.empty()) return slices;
  if (!panel.anchor.empty() || panel.bookmark) {
    slices[0].items.emplace_back(page::Anchor{
        .name = panel.anchor, .bookmark = panel.bookmark ? doc::plain_text(panel.title) : "", .level = 3});
  }
  const page::SourceId source = setting.source_of(panel.span);
  for (Slice& slice : slices) slice.source = source;
  space_around(slices, block_gap(setting),
               panel.kind == PanelKind::framed ? grid_gap(setting) : block_gap(setting));
  return slices;
}

Widths widths_of(const doc::Panel& panel, const Setting& setting) {
  return widths_of(panel.content, inside_of(panel, setting)).plus(side_padding(panel, setting) * 2);
}

Slices set_grid(const doc::Grid& grid, const Setting& setting) {
  std::vector<size_t> most_across;
  for (const doc::Block& item : grid.items) {
    const Length needed = widths_of({&item, 1}, setting).comfortable;
    size_t across = std::clamp<size_t>(grid.across, 1, 24);
    while (across > 1 && grid_cell_width(across, setting) < needed) --across;
    most_across.push_back(across);
  }
  Slices rows;
  for (size_t begin = 0, end = 0; begin < grid.items.size(); begin = end) {
    const size_t across = most_across[begin];
    end = begin + 1;
    while (end < grid.items.size() && end - begin < across && most_across[end] >= across) ++end;
    append(rows, set_grid_row(std::span(grid.items).subspan(begin, end - begin), across, setting));
  }
  return rows;
}

}  // namespace muster::layout
