#include "impose/sharing.h"

#include <algorithm>

namespace muster::impose {
namespace {

constexpr Length gap_above_footer = 3_mm, gap_between_aids = 9_mm, sharing_margin = 10_mm;

// An aid of one sheet, with its footer drawn up under it.
struct Strip {
  std::shared_ptr<const page::Volume> volume;
  Rect body, footer;

  Length height() const { return body.height + gap_above_footer + footer.height; }
  bool is_cut() const { return volume->is_cut_up || volume->flip; }
  Size paper() const { return volume->pages[0].size; }
};

std::optional<Rect> bounds_of_all(std::span<const page::Item> items) {
  std::optional<Rect> all;
  for (const page::Item& item : items) {
    if (const auto bounds = page::ink_bounds(item)) all = page::united(all.value_or(*bounds), *bounds);
  }
  return all;
}

// Backs stay level with their fronts only if the sheet turns about its long edge.
std::optional<Strip> strip_of(const std::shared_ptr<const page::Volume>& volume) {
  const size_t sides = volume->flip == page::Flip::long_edge ? 2 : 1;
  if (volume->pages.size() != sides || volume->is_book || volume->pages[0].footer_at == 0)
    return std::nullopt;
  const page::Page& front = volume->pages[0];
  const auto body = bounds_of_all(std::span(front.items).first(front.footer_at)),
             footer = bounds_of_all(std::span(front.items).subspan(front.footer_at));
  if (!body || !footer || footer->y < body->bottom()) return std::nullopt;
  return Strip{volume, *body, *footer};
}

void add_side(const Strip& strip, size_t side, Length top, page::Page& sheet) {
  const page::Page& own = strip.volume->pages[side];
  const auto footer = own.items.begin() + static_cast<ptrdiff_t>(own.footer_at);
  const auto add = [&](page::Items items, Length drop) {
    page::Group group = page::group_of(std::move(items), page::Transform::move({{}, drop}));
    group.provenance = own.provenance;
    sheet.items.emplace_back(std::move(group));
  };
  add({own.items.begin(), footer}, top - strip.body.y);
  add({footer, own.items.end()}, top + strip.body.height + gap_above_footer - strip.footer.y);
}

std::shared_ptr<const page::Volume> joined(const std::vector<Strip>& strips) {
  const page::Volume& first = *strips[0].volume;
  page::Volume sheet{
      .language = first.language, .pages = {{strips[0].paper()}}, .right_to_left = first.right_to_left};
  Length top = sharing_margin;
  for (const Strip& strip : strips) {
    const std::string& title = strip.volume->title;
    sheet.pages[0].items.emplace_back(
        page::Anchor{.at = {{}, top}, .name = title, .bookmark = title, .level = 0});
    sheet.pages.resize(std::max(sheet.pages.size(), strip.volume->pages.size()), {strip.paper()});
    for (size_t side = 0; side < strip.volume->pages.size(); ++side)
      add_side(strip, side, top, sheet.pages[side]);
    top += strip.height() + gap_between_aids;
  }
  sheet.two_sided = sheet.pages.size() > 1;
  sheet.is_cut_up = strips[0].is_cut() && !sheet.two_sided;
  if (sheet.two_sided) sheet.flip = page::Flip::long_edge;
  return std::make_shared<const page::Volume>(std::move(sheet));
}

struct SharedSheet {
  size_t position = 0;  // among the volumes
  std::vector<Strip> strips;
  Length used;

  bool takes(const Strip& strip) const {
    return strip.is_cut() == strips[0].is_cut() && strip.paper() == strips[0].paper() &&
           used + gap_between_aids + strip.height() <= strip.paper().height - sharing_margin * 2;
  }
};

}  // namespace

Volumes share_sheets(const Volumes& volumes) {
  Volumes kept;
  std::vector<SharedSheet> sheets;
  for (const auto& volume : volumes) {
    const std::optional<Strip> strip = strip_of(volume);
    const auto sheet =
        std::ranges::find_if(sheets, [&](const SharedSheet& open) { return strip && open.takes(*strip); });
    if (strip && sheet != sheets.end()) {
      sheet->strips.push_back(*strip);
      sheet->used += gap_between_aids + strip->height();
      continue;
    }
    if (strip) sheets.push_back({kept.size(), {*strip}, strip->height()});
    kept.push_back(volume);
  }
  for (const SharedSheet& sheet : sheets) {
    if (sheet.strips.size() > 1) kept[sheet.position] = joined(sheet.strips);
  }
  return kept;
}

}  // namespace muster::impose
