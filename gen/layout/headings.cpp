// Headings, and the contents that list them.
#include <algorithm>

#include "layout/blocks.h"
#include "layout/prose.h"

namespace muster::layout {
namespace {

// Puts a phrase on the first baseline of a slice.
void add_on_baseline(Slice& slice, Phrase phrase, Length x) {
  const Length drop = slice.baseline - phrase.slice.baseline;
  page::append_moved(slice.items, std::move(phrase.slice.items), {x, drop});
  slice.height = std::max(slice.height, drop + phrase.slice.height);
}

// It takes what the heading's words leave, and wraps before they do.
Phrase set_aside(const doc::Heading& heading, const Setting& own) {
  if (heading.aside.empty()) return {};
  const Length left = own.width - shape_text(heading.text, own).natural_width() - own.text_size() * 1.05;
  Setting aside = own.styled("aside").narrowed(std::max(left, own.width * 0.36));
  aside.align = Align::right;
  return set_phrase(heading.aside, aside);
}

Slice set_contents_entry(const doc::Heading& heading, Length number_width, const Setting& setting) {
  const bool is_chapter = heading.level <= 1;
  Setting own = setting.within(page::Role::list_item).styled("table");
  own.bold = is_chapter;
  own.align = Align::left;
  const Length em = own.text_size();
  const Length number_indent = is_chapter ? 0_pt : number_width + em * (heading.level - 2);
  Setting number_setting = own;
  if (is_chapter) number_setting.ink = setting.accent;
  Phrase number = set_phrase(heading.number, number_setting);
  const Length indent =
      is_chapter ? number_width
                 : number_indent + (number.width > 0_pt ? std::max(number.width + em * 0.6, em * 2.1) : 0_pt);
  const std::string anchor = setting.context->anchor_of(heading);
  Phrase page_number = set_phrase(doc::page_number_of(anchor), own);
  // The room for the page number is fixed, so that the number cannot move the pages that it counts.
  Phrase title = set_phrase(doc::linked(heading.text, ""), own.narrowed(own.width - indent - em * 2.6));

  Slice entry{.baseline = page_number.slice.baseline, .space_above = em * (is_chapter ? 0.32 : 0.08)};
  const Length dots_from = indent + title.width + em * 0.5, dots = own.width - dots_from - em * 1.7;
  const Length number_x = own.from_start(number_indent, number.width),
               title_x = own.from_start(indent, title.width);
  const Length page_x = own.aligned(Align::right, page_number.width);
  add_on_baseline(entry, std::move(number), number_x);
  add_on_baseline(entry, std::move(title), title_x);
  add_on_baseline(entry, std::move(page_number), page_x);
  if (dots > em) {
    const Length x = own.from_start(dots_from, dots), y = entry.baseline - 0.4_pt;
    entry.items.emplace_back(
        page::Shape{.path = page::Path::line({x + dots, y}, {x, y}),
                    .stroke = page::Stroke{setting.theme().colours.muted, 0.7_pt, {0.01_pt, 3_pt}, true}});
  }
  entry.items.emplace_back(page::Link{{{}, {}, own.width, entry.height}, "#" + anchor});
  return entry;
}

}  // namespace

Slices set_heading(const doc::Heading& heading, const Setting& setting, std::string_view style) {
  const int level = std::clamp(heading.level, 1, 3);
  const bool is_main = level == 1 && style.empty();
  const bool is_banded = is_main && setting.theme().measures.heading_band && setting.theme().fills;
  const Length pad = is_banded ? 4_pt * setting.scale : 0_pt, bar = pad * 0.8;
  Setting own = setting.within(page::Role::heading, level)
                    .styled(style.empty() ? "heading" + std::to_string(level) : std::string(style))
                    .narrowed(setting.width - pad * 3 - bar);
  own.align.reset();
  const Length em = own.text_size();
  Phrase aside = set_aside(heading, own), number = set_phrase(heading.number, own);
  const Length indent = number.width > 0_pt ? number.width + em * 0.6 : 0_pt;
  Setting text_setting = own.narrowed(own.width - indent - (aside.width > 0_pt ? aside.width + em : 0_pt));
  // A long word shrinks its heading rather than break.
  if (const Length word = shape_text(heading.text, own).longest_word(); word > text_setting.width)
    text_setting.scale *= std::max(0.6, text_setting.width / word);
  Phrase words{stacked(set_text(heading.text, text_setting)), text_setting.width};

  Slice slice{.baseline = std::max({words.slice.baseline, number.slice.baseline, aside.slice.baseline}),
              .space_above = own.style->space_above * own.scale,
              .space_below = own.style->space_below * own.scale,
              .keep_with_next = true};
  const Length number_x = own.from_start({}, number.width), aside_x = own.aligned(Align::right, aside.width);
  add_on_baseline(slice, std::move(number), number_x);
  add_on_baseline(slice, std::move(words), own.from_start(indent, text_setting.width));
  add_on_baseline(slice, std::move(aside), aside_x);
  if (is_banded) {
    page::move_items(slice.items, {setting.from_start(bar + pad * 1.5, own.width), pad * 0.7});
    slice.height += pad * 1.4;
    slice.baseline += pad * 0.7;
    slice.items.insert(
        slice.items.begin(),
        {filled({{}, {}, setting.width, slice.height}, page::mix(page::white, setting.accent, 0.12)),
         filled({setting.from_start({}, bar), {}, bar, slice.height}, setting.accent)});
  } else if (const Length rule = setting.theme().measures.heading_rule; is_main && rule > 0_pt) {
    slice.height += em * 0.08 + rule;
    slice.items.emplace_back(
        horizontal_rule({{}, slice.height - rule / 2}, own.width, own.text_colour(), rule));
  }
  const std::string title =
      heading.number + (heading.number.empty() ? "" : " ") + doc::plain_text(heading.text);
  slice.items.emplace_back(page::Anchor{
      .name = setting.context->anchor_of(heading), .bookmark = heading.listed ? title : "", .level = level});
  return {std::move(slice)};
}

Slices set_contents(const doc::Contents& contents, const Setting& setting) {
  Setting numbers = setting.styled("table");
  numbers.bold = true;
  Length number_width;
  for (const doc::Heading* heading : setting.context->headings) {
    if (heading->level > 1 || heading->number.empty()) continue;
    number_width =
        std::max(number_width, set_phrase(heading->number, numbers).width + numbers.text_size() * 0.7);
  }
  Slices entries;
  bool after_chapter = false;
  for (const doc::Heading* heading : setting.context->headings) {
    if (heading->level > contents.depth) continue;
    if (after_chapter && heading->level > 1) entries.back().keep_with_next = true;
    entries.push_back(set_contents_entry(
        *heading, heading->level > 1 ? std::max(number_width, numbers.text_size()) : number_width, setting));
    after_chapter = heading->level <= 1;
  }
  if (height_of(entries) < setting.height / 2) keep_together(entries);
  space_around(entries, {}, block_gap(setting));
  return entries;
}

}  // namespace muster::layout
