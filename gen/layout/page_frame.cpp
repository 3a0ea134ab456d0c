#include "layout/page_frame.h"

#include <algorithm>

#include "layout/drawing.h"
#include "layout/prose.h"

namespace muster::layout {
namespace {

using Opening = doc::Flow::Opening;

constexpr Length running_head_height = 24_pt, footer_gap = 10_pt;
// Home printers leave a wider strip blank at the foot than elsewhere.
constexpr Length least_foot_margin = 8.5_mm;

constexpr size_t footer_items = 4;  // usually

// The longest line, in ems, of a book that has one column.
constexpr double longest_book_line = 39;

const doc::Flow* flow_of(const doc::Document& document) { return std::get_if<doc::Flow>(&document.body); }

Length width_between_margins(const Context& context, Length page_width, Length margin) {
  const doc::Flow* flow = flow_of(context.document);
  const bool is_plain_book = flow && flow->opening == Opening::title_block && flow->columns <= 1;
  const Length longest = context.resources.theme.style("body").size * longest_book_line;
  return std::min(page_width - margin * 2, is_plain_book ? longest : page_width);
}

// One line if shrinking by up to a third will do it.
Phrase set_title(const doc::Text& title, Setting setting) {
  const Length wanted = shape_text(title, setting).natural_width();
  if (wanted > setting.width) setting.scale *= std::max(0.66, setting.width / wanted);
  return set_phrase(title, setting);
}

bool has_title_band(const theme::Theme& theme) { return theme.measures.title_band && theme.fills; }

// Sets something within a band of the accent.
Slice banded(const Setting& setting, Length padding, const std::function<Slice(const Setting&)>& set) {
  Setting inner = setting.narrowed(setting.width - padding * 3);
  inner.ink = page::legible_on(setting.accent, setting.theme().colours.ink);
  Slice content = set(inner);
  Slice band{.height = content.height + padding * 2};
  band.items.emplace_back(page::Shape{
      page::Path::rectangle({{}, {}, setting.width, band.height}, setting.theme().measures.corner_radius),
      setting.accent});
  page::append_moved(band.items, std::move(content.items), {padding * 1.5, padding});
  return band;
}

Slice set_masthead(const doc::Document& document, const Setting& setting) {
  Setting tag_setting = setting.styled("tag").narrowed(setting.width * 0.42);
  tag_setting.align = Align::right;
  Phrase tag = set_phrase(document.tag, tag_setting);
  Phrase title =
      set_title(document.title, setting.styled("title").narrowed(setting.width - tag.width - 12_pt));
  // Both stand on the rule, by their last lines.
  const Length title_descent = setting.styled("title").text_size() * 0.22,
               tag_descent = tag_setting.text_size() * 0.3;
  const Length foot = std::max(title.slice.height - title_descent, tag.slice.height - tag_descent);
  const Length rule = has_title_band(setting.theme()) ? 0_pt : setting.theme().measures.title_rule;
  Slice slice{.height = foot + title_descent + 2_pt + rule};
  page::append_moved(slice.items, std::move(title.slice.items),
                     {setting.from_start({}, title.width), foot + title_descent - title.slice.height});
  page::append_moved(slice.items, std::move(tag.slice.items),
                     {setting.aligned(Align::right, tag.width), foot + tag_descent - tag.slice.height});
  if (rule > 0_pt)
    slice.items.emplace_back(
        horizontal_rule({{}, slice.height - rule / 2}, setting.width, setting.accent, rule));
  Slices slices = {std::move(slice)};
  slices[0].space_below = 5_pt;
  append(slices, set_text(document.subtitle, setting.styled("subtitle")));
  return stacked(std::move(slices));
}

Slice set_title_block(const doc::Document& document, Setting setting) {
  const bool is_banded = has_title_band(setting.theme());
  setting.align = is_banded ? Align::left : Align::centre;
  Slices slices;
  const auto add = [&](const doc::Text& text, std::string_view style, double scale, Length above) {
    Setting own = setting.styled(style);
    own.scale *= scale;
    Phrase phrase = set_title(text, own);
    if (text.empty()) return;
    page::move_items(phrase.slice.items, {setting.aligned(*setting.align, phrase.width), {}});
    phrase.slice.space_above = above * setting.scale;
    slices.push_back(std::move(phrase.slice));
  };
  const Length rule = setting.theme().measures.title_rule;
  const auto add_rule = [&](Length thickness, Length above) {
    if (rule <= 0_pt || is_banded) return;
    slices.push_back(
        {.items = {horizontal_rule({{}, thickness / 2}, setting.width, setting.accent, thickness)},
         .height = thickness,
         .space_above = above});
  };
  slices.push_back({});
  add(document.tag, "tag", 1, 10_pt);
  add(document.title, "title", 1.65, 10_pt);
  add(document.subtitle, "subtitle", 1.15, 8_pt);
  add(document.byline, "table", 1, 9_pt);
  add_rule(rule, 18_pt * setting.scale);
  add_rule(0.5_pt, 1.6_pt);
  slices.push_back({.height = 6_pt});
  return stacked(std::move(slices));
}

// The title of the first chapter that starts among these items.
const std::string* chapter_in(const page::Items& items) {
  for (const page::Item& item : items) {
    const auto* anchor = std::get_if<page::Anchor>(&item);
    if (anchor && anchor->level == 1 && !anchor->bookmark.empty()) return &anchor->bookmark;
  }
  return nullptr;
}

size_t count_items(const std::vector<Slice*>& slices, const std::vector<ColumnFill>& fills) {
  size_t count = 0;
  for (const ColumnFill& fill : fills) {
    for (size_t n = fill.begin; n < fill.end; ++n) count += slices[n]->items.size();
  }
  return count;
}

}  // namespace

PageFrame::PageFrame(Context& context, Size size, Opening opening, Diagnostics& diagnostics)
    : size_(size),
      has_running_head_(opening != Opening::none),
      has_chapters_(opening == Opening::title_block) {
  const bool is_small = std::min(size.width, size.height) < 170_mm;
  const theme::Measures& measures = context.resources.theme.measures;
  margin_ = std::max({measures.margin * (is_small ? 0.8 : 1), measures.safe_margin, 18_pt});
  whole_ =
      Setting::of(context, diagnostics, {width_between_margins(context, size.width, margin_), size.height});
  Setting title = whole_.within(page::Role::title);
  title.scale = is_small ? 0.8 : 1;
  const doc::Flow* flow = flow_of(context.document);
  context.page = size;
  if (flow && flow->background) background_ = page::group_of(set_drawing(flow->background(size), whole_));
  if (flow && flow->cover) first_folio_ = 2;
  if (opening == Opening::none) return;
  if (flow && flow->cover && !flow->repeats_title) {
    opening_ = {running_head(""), running_head_height};
    return;
  }
  const auto set = [&](const Setting& own) {
    return opening == Opening::masthead ? set_masthead(context.document, own)
                                        : set_title_block(context.document, own);
  };
  opening_ = has_title_band(title.theme()) ? banded(title, 7_pt * title.scale, set) : set(title);
  opening_.height += 13_pt * title.scale;
  if (opening_.height > size.height / 2) {
    throw Error(Code::overflow, context.document.span, "the title takes up over half of the page",
                "shorten the title or subtitle");
  }
}

Rect PageFrame::body(size_t page_index) const {
  const Length top = margin_ + (page_index == 0     ? opening_.height
                                : has_running_head_ ? running_head_height
                                                    : 0_pt);
  const Length footer_height = whole_.styled("footer").text_size() * 1.2;
  const Length foot =
      std::max({margin_ - footer_height, least_foot_margin, whole_.theme().measures.safe_margin}) +
      footer_height + footer_gap;
  return {(size_.width - whole_.width) / 2, top, whole_.width, size_.height - foot - top};
}

ColumnRoom PageFrame::room(size_t columns, size_t page_limit) const {
  return {body(0).height, body(1).height, columns, page_limit};
}

Setting PageFrame::setting(size_t columns) const {
  const Length gutter = whole_.theme().measures.gutter;
  Setting setting = whole_.narrowed((whole_.width + gutter) / static_cast<double>(columns) - gutter);
  setting.height = std::min(body(0).height, body(1).height);
  if (columns > 1) setting.wide_width = whole_.width;
  return setting;
}

page::Items PageFrame::running_head(const std::string& chapter) const {
  const doc::Document& document = whole_.context->document;
  Setting own = whole_.styled("tag").narrowed(whole_.width * 0.48);
  own.scale = 0.82;
  const bool is_banded = has_title_band(whole_.theme());
  if (is_banded) own.ink = page::legible_on(own.accent, own.theme().colours.ink);
  Phrase left = set_one_line(document.title, own);
  if (!is_banded) own.ink = whole_.theme().colours.muted;
  const bool names_chapter = !chapter.empty() && (has_chapters_ || document.tag.empty());
  Phrase right = set_one_line(names_chapter ? doc::Text(chapter) : document.tag, own);
  const Length inset = is_banded ? 6_pt : 0_pt, drop = is_banded ? 2.2_pt : 0_pt;
  page::Items items = {
      is_banded ? filled({{}, {}, whole_.width, 14_pt}, own.accent)
                : horizontal_rule({{}, 11.5_pt}, whole_.width, whole_.theme().colours.rule, 0.5_pt)};
  page::append_moved(items, std::move(left.slice.items), {whole_.from_start(inset, left.width), drop});
  page::append_moved(items, std::move(right.slice.items),
                     {whole_.from_start(whole_.width - inset - right.width, right.width), drop});
  return items;
}

page::Items PageFrame::footer(size_t number, size_t count) const {
  const doc::Document& document = whole_.context->document;
  const Setting own = whole_.styled("footer");
  Phrase folio =
      set_phrase(count > 1 ? doc::bold(doc::coloured(std::to_string(number), own.accent)) : doc::Text(), own);
  const Length room = own.width - (count > 1 ? folio.width + 10_pt : 0_pt);
  const Length note_wants = std::min(shape_text(document.footer_note, own).natural_width(), room * 0.4);
  Phrase left = set_one_line(document.footer, own.narrowed(room - note_wants - 8_pt));
  Phrase note = set_one_line(document.footer_note, own.narrowed(room - left.width - 8_pt + tolerance));
  // A booklet's page numbers are at its outer edges.
  const bool folio_leads = flow_of(document) && flow_of(document)->booklet && number % 2 == 0;
  const Length indent = folio_leads ? own.width - room : 0_pt;
  page::Items items;
  page::append_moved(items, std::move(left.slice.items), {own.from_start(indent, left.width), {}});
  page::append_moved(items, std::move(note.slice.items),
                     {own.from_start(indent + room - note.width, note.width), {}});
  page::append_moved(items, std::move(folio.slice.items),
                     {own.aligned(folio_leads ? Align::left : Align::right, folio.width), {}});
  return items;
}

page::Page PageFrame::frame_page(size_t index, size_t count, page::Items content,
                                 const std::string& chapter) const {
  const Rect area = body(index);
  page::Page page{size_};
  page.items.reserve(content.size() + opening_.items.size() + footer_items);
  if (background_) page.items.emplace_back(*background_);
  page::append_moved(page.items,
                     index == 0          ? opening_.items
                     : has_running_head_ ? running_head(chapter)
                                         : page::Items(),
                     {area.x, margin_});
  page.items.insert(page.items.end(), std::make_move_iterator(content.begin()),
                    std::make_move_iterator(content.end()));
  page.footer_at = background_ ? 0 : page.items.size();
  page::append_moved(page.items, footer(index + first_folio_, count + first_folio_ - 1),
                     {area.x, area.bottom() + footer_gap});
  return page;
}

std::vector<page::Page> PageFrame::make_pages(const std::vector<Slice*>& slices, const Pagination& pagination,
                                              size_t columns) const {
  const Length column_width = setting(columns).width, pitch = column_width + whole_.theme().measures.gutter;
  std::vector<page::Page> pages;
  std::string chapter;
  for (const std::vector<ColumnFill>& fills : pagination.pages) {
    if (!fills.empty() && fills[0].is_plate) {
      pages.push_back({size_, *slices[fills[0].begin]->plate});
      continue;
    }
    const Rect area = body(pages.size());
    const std::string* opens = fills.empty() ? nullptr : chapter_in(slices[fills[0].begin]->items);
    const std::string head = opens ? *opens : chapter;
    page::Items items;
    items.reserve(count_items(slices, fills));
    for (const ColumnFill& fill : fills) {
      const Length x = slices[fill.begin]->wide
                           ? 0_pt
                           : whole_.from_start(pitch * static_cast<double>(fill.column), column_width);
      Point at = area.origin() + Point{x, fill.top};
      if (const auto& header = slices[fill.begin]->header) {
        page::append_moved(items, header->items, at);
        at.y += header->height;
      }
      for (size_t n = fill.begin; n < fill.end; ++n) {
        if (n > fill.begin) at.y += slices[n - 1]->height + gap_between(*slices[n - 1], *slices[n]);
        if (const std::string* title = chapter_in(slices[n]->items)) chapter = *title;
        page::append_moved(items, std::move(slices[n]->items), at);
      }
    }
    pages.push_back(frame_page(pages.size(), pagination.pages.size(), std::move(items), head));
  }
  return pages;
}

}  // namespace muster::layout
