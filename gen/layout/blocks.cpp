#include "layout/blocks.h"

#include <algorithm>

#include "base/overloaded.h"
#include "layout/block_memo.h"
#include "layout/prose.h"

namespace muster::layout {
namespace {

constexpr Length writing_line_height = 7.5_mm;
constexpr size_t most_writing_lines = 2'000;
// A section up to this share of a column is kept whole, whatever hole that leaves.
constexpr double share_always_kept = 0.4;

Setting setting_for(const doc::Paragraph& paragraph, const Setting& setting) {
  Setting own = setting.styled(paragraph.style);
  if (paragraph.align) own.align = paragraph.align;
  return own;
}

// A centred line, such as a formula, is set a little smaller if that keeps it whole.
void shrink_to_one_line(const doc::Text& text, Setting& setting) {
  constexpr double least_share = 0.85;
  if (setting.splits_word != nullptr || setting.align.value_or(setting.style->align) != Align::centre) return;
  const double share = setting.width / std::max(shape_text(text, setting).natural_width(), 1_pt);
  if (share < 1 && share >= least_share) setting.scale *= share;
}

// Code may be a diagram, which a broken line would spoil. So it shrinks to fit.
void shrink_code(const doc::Text& text, Setting& setting) {
  const double share = setting.width / std::max(shape_text(text, setting).natural_width(), 1_pt);
  if (share >= 1) return;
  setting.scale *= share;
  if (setting.style->size * setting.scale >= setting.floor) return;
  setting.diagnostics->add(Code::not_printed, doc::span_of(text),
                           "this code is too wide for its column, so its lines are broken",
                           "shorten its longest lines, or write columns = 1 under [kit]");
}

Slices set_paragraph(const doc::Paragraph& paragraph, const Setting& setting) {
  Setting own = setting_for(paragraph, setting.within(page::Role::paragraph));
  paragraph.style == "code" ? shrink_code(paragraph.text, own) : shrink_to_one_line(paragraph.text, own);
  Slices lines = set_text(paragraph.text, own);
  space_around(lines, own.style->space_above * own.scale, own.style->space_below * own.scale);
  if (paragraph.keep_with_next && !lines.empty()) lines.back().keep_with_next = true;
  return lines;
}

Setting list_marker_setting(const Setting& setting, std::shared_ptr<const page::Element> item) {
  Setting marker = setting.styled("aside");
  marker.element = std::move(item);
  marker.scale = setting.text_size() * 0.95 / marker.style->size;
  marker.ink = setting.ink.value_or(setting.accent);
  marker.align = Align::left;
  return marker;
}

std::string list_marker(const doc::List& list, size_t index) {
  return list.numbered ? std::to_string(list.start + static_cast<long long>(index)) : "•";
}

Length list_indent(const doc::List& list, const Setting& setting) {
  const size_t digits =
      list.numbered && !list.items.empty() ? list_marker(list, list.items.size() - 1).size() : 0;
  return setting.text_size() * (0.95 + 0.48 * static_cast<double>(digits));
}

Slices set_list(const doc::List& list, const Setting& setting) {
  // Deep nesting gives up its indent before the text gives up all its width.
  const Length indent = setting.width > setting.text_size() * 7 ? list_indent(list, setting) : 0_pt;
  Setting inner = setting.narrowed(setting.width - indent);
  inner.align = Align::left;
  Slices slices;
  for (size_t n = 0; n < list.items.size(); ++n) {
    inner.element = setting.within(page::Role::list_item).element;
    Slices item = set_blocks(list.items[n], inner);
    for (Slice& slice : item) {
      page::move_items(slice.items, {setting.from_start(indent, inner.width), {}});
      slice.refit = nullptr;
      if (!slice.header) continue;
      Slice header = *slice.header;
      page::move_items(header.items, {setting.from_start(indent, inner.width), {}});
      slice.header = std::make_shared<const Slice>(std::move(header));
    }
    Phrase marker = set_phrase(list_marker(list, n), list_marker_setting(setting, inner.element));
    if (item.empty()) item.push_back({.height = marker.slice.height});
    const Length drop = item[0].baseline > 0_pt ? item[0].baseline - marker.slice.baseline : 0_pt;
    page::move_items(marker.slice.items, {setting.from_start({}, marker.width), drop});
    if (indent > 0_pt)
      item[0].items.insert(item[0].items.begin(), marker.slice.items.begin(), marker.slice.items.end());
    item.front().space_above = {};
    item.back().space_below = setting.text_size() * 0.16 + setting.air / 2;
    if (n + 1 < list.items.size() && (n == 0 || n + 2 == list.items.size()) && item.size() <= 3)
      item.back().keep_with_next = true;
    append(slices, std::move(item));
  }
  space_around(slices, {}, setting.style->space_below * setting.scale);
  return slices;
}

Slices spanning(Slices slices) {
  for (Slice& slice : slices) slice.wide = true;
  return slices;
}

Slices set_section(const doc::Section& section, const Setting& setting) {
  const Setting own = setting.styled(section.style);
  const bool spans = section.wide && setting.wide_width > 0_pt;
  Slices slices = section.bleed != doc::Section::Bleed::none && setting.is_in_flow
                      ? set_bleeding(section, own)
                  : spans ? spanning(set_blocks(section.content, own.widened()))
                          : set_blocks(section.content, own);
  if (section.keep_whole && height_of(slices) <= setting.height) {
    const bool is_short = height_of(slices) <= setting.height * share_always_kept;
    for (size_t n = 0; n + 1 < slices.size(); ++n)
      (is_short ? slices[n].keep_with_next : slices[n].prefers_next) = true;
  }
  if (!section.anchor.empty() && !slices.empty())
    slices[0].items.emplace_back(page::Anchor{.name = section.anchor});
  return slices;
}

Slices set_writing_lines(const doc::WritingLines& lines, const Setting& setting) {
  Slices slices;
  const Length height = writing_line_height * std::max(setting.scale, 0.8);
  for (size_t n = 0; n < std::min(lines.count, most_writing_lines); ++n) {
    Phrase label = n == 0
                       ? set_phrase(lines.label, setting.styled("table_head").narrowed(setting.width * 0.7))
                       : Phrase{};
    Slice line{.height = std::max(height, label.slice.height)};
    const Length indent = label.width > 0_pt ? label.width + 4_pt : 0_pt, rest = setting.width - indent;
    page::append_moved(line.items, std::move(label.slice.items),
                       {setting.from_start({}, label.width), line.height - label.slice.height});
    line.items.emplace_back(horizontal_rule({setting.from_start(indent, rest), line.height - 1.5_pt}, rest,
                                            setting.theme().colours.muted, 0.4_pt));
    slices.push_back(std::move(line));
  }
  space_around(slices, {}, block_gap(setting));
  return slices;
}

Slices set_divider(const doc::Divider& divider, const Setting& setting) {
  const Length thickness =
      divider.thickness > 0_pt ? divider.thickness : std::max(setting.theme().measures.table_rule, 0.3_pt);
  const Length space = setting.text_size() * 0.38;
  Slices slices(1);
  slices[0] = {.height = thickness, .space_above = space, .space_below = space * (divider.colour ? 1.6 : 1)};
  slices[0].items.emplace_back(horizontal_rule(
      {{}, thickness / 2}, setting.width, divider.colour.value_or(setting.theme().colours.rule), thickness));
  return slices;
}

Widths widths_of_block(const doc::Block& block, const Setting& setting) {
  const Length em = setting.text_size();
  const auto of_text = [](const doc::Text& text, const Setting& own) {
    return widths_of(shape_text(text, own), own);
  };
  return std::visit(
      Overloaded{
          [&](const doc::Paragraph& paragraph) {
            return of_text(paragraph.text, setting_for(paragraph, setting));
          },
          [&](const doc::Heading& heading) { return of_text(heading.text, setting.styled("heading1")); },
          [&](const doc::Panel& panel) { return widths_of(panel, setting); },
          [&](const doc::Table& table) { return widths_of(table, setting); },
          [&](const doc::Track& track) { return widths_of(track, setting); },
          [&](const doc::Grid& grid) { return widths_of(grid.items, setting); },
          [&](const doc::Section& section) {
            return widths_of(section.content, setting.styled(section.style));
          },
          [&](const doc::List& list) {
            Widths widths;
            for (const doc::Blocks& item : list.items) widths.include(widths_of(item, setting));
            return widths.plus(list_indent(list, setting));
          },
          [&](const doc::Figure& figure) {
            const Length width = figure.drawing ? figure.drawing->size.width : 0_pt;
            return figure.drawing ? Widths{width, width, width} : Widths{em * 3, em * 6, em * 20};
          },
          [&](const auto&) {
            return Widths{em * 2.5, em * 3.5, em * 6};
          }},
      block.kind());
}

Slices set_afresh(const doc::Block& block, const Setting& setting) {
  using page::Role;
  return std::visit(
      Overloaded{[&](const doc::Paragraph& paragraph) { return set_paragraph(paragraph, setting); },
                 [&](const doc::Heading& heading) { return set_heading(heading, setting); },
                 [&](const doc::Contents& contents) {
                   return set_contents(contents, setting.within(Role::contents));
                 },
                 [&](const doc::Index& index) { return set_index(index, setting.within(Role::list)); },
                 [&](const doc::List& list) { return set_list(list, setting.within(Role::list)); },
                 [&](const doc::Panel& panel) { return set_panel(panel, setting); },
                 [&](const doc::Table& table) { return set_table(table, setting.within(Role::table)); },
                 [&](const doc::Track& track) { return set_track(track, setting.within(Role::track)); },
                 [&](const doc::Bar& bar) { return set_bar(bar, setting); },
                 [&](const doc::Grid& grid) { return set_grid(grid, setting); },
                 [&](const doc::Image& image) { return set_image(image, setting.within(Role::figure)); },
                 [&](const doc::Figure& figure) { return set_figure(figure, setting.within(Role::figure)); },
                 [&](const doc::Section& section) { return set_section(section, setting); },
                 [&](const doc::WritingLines& lines) {
                   return set_writing_lines(lines, setting.within(Role::paragraph));
                 },
                 [&](const doc::Divider& divider) { return set_divider(divider, setting); },
                 [&](const doc::PageBreak&) { return Slices{{.ends_page = true}}; }},
      block.kind());
}

}  // namespace

bool leads_on(const doc::Block& block) {
  const auto* paragraph = std::get_if<doc::Paragraph>(&block);
  return paragraph ? paragraph->keep_with_next : std::holds_alternative<doc::Heading>(block);
}

Slices set_block(const doc::Block& block, const Setting& setting) {
  return remembered_slices(block, setting, set_afresh);
}

Slices set_blocks(std::span<const doc::Block> blocks, const Setting& setting) {
  Slices slices;
  size_t first_lead = 0, first_lead_slice = 0;
  for (size_t n = 0; n < blocks.size(); ++n) {
    Slices next = set_block(blocks[n], setting);
    // The heading of something that spans the columns must span them too.
    if (!next.empty() && next[0].wide && first_lead < n) {
      slices.resize(first_lead_slice);
      append(slices, spanning(set_blocks(blocks.subspan(first_lead, n - first_lead), setting.widened())));
    }
    append(slices, std::move(next));
    if (!leads_on(blocks[n])) {
      first_lead = n + 1;
      first_lead_slice = slices.size();
    }
  }
  return slices;
}

Widths widths_of(std::span<const doc::Block> blocks, const Setting& setting) {
  Widths widths;
  for (const doc::Block& block : blocks) widths.include(remembered_widths(block, setting, widths_of_block));
  return widths;
}

void add_caption(Slices& slices, const doc::Text& caption, const Setting& setting) {
  Slices lines = set_text(caption, setting.within(page::Role::caption).styled("caption"));
  if (lines.empty()) return;
  if (!slices.empty()) {
    slices.back().keep_with_next = true;
    slices.back().space_below = 3_pt * setting.scale;
  }
  keep_together(lines);
  append(slices, std::move(lines));
}

}  // namespace muster::layout
