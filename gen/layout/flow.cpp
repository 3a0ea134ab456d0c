// Text that runs from page to page, laid out again until its page references settle.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "layout/blocks.h"
#include "layout/documents.h"
#include "layout/drawing.h"
#include "layout/page_frame.h"

namespace muster::layout {
namespace {

constexpr int most_passes = 6;
// A short document is set at these shares of its size, if that saves a page with little on it.
constexpr double tighter_scales[] = {0.96, 0.92, 0.88, 0.84};
// Prose stops here. A grid of data sheets goes on, since its tables have their own floor.
constexpr double tightest_prose = 0.92;
constexpr size_t most_pages_to_tighten = 5;
constexpr Length narrowest_column = 48_mm;

// A block with the headings that lead to it. Only those that show page numbers are set more than once.
struct Passage {
  std::span<const doc::Block> blocks;
  Slices slices;
  bool needs_setting = true;
};

std::vector<Passage> passages_of(std::span<const doc::Block> blocks) {
  std::vector<Passage> passages;
  for (size_t begin = 0, n = 0; n < blocks.size(); ++n) {
    if (leads_on(blocks[n]) && n + 1 < blocks.size()) continue;
    passages.push_back({.blocks = blocks.subspan(begin, n + 1 - begin)});
    begin = n + 1;
  }
  return passages;
}

std::vector<Slice*> set_passages(std::vector<Passage>& passages, const Setting& setting) {
  std::vector<Slice*> slices;
  Length height;
  for (Passage& passage : passages) {
    if (passage.needs_setting) {
      setting.context->read_page_numbers = false;
      passage.slices = set_blocks(passage.blocks, setting);
      passage.needs_setting = setting.context->read_page_numbers;
    }
    for (Slice& slice : passage.slices) slices.push_back(&slice);
    // Stops before the slices of an enormous document fill the memory.
    height += height_of(passage.slices);
    check_page_count(height / setting.height / 4, setting.context->document);
  }
  return slices;
}

std::map<std::string, size_t, std::less<>> find_page_numbers(const std::vector<Slice*>& slices,
                                                             const Pagination& pagination,
                                                             size_t first_folio) {
  std::map<std::string, size_t, std::less<>> numbers;
  for (size_t index = 0; index < pagination.pages.size(); ++index) {
    for (const ColumnFill& fill : pagination.pages[index]) {
      for (size_t n = fill.begin; n < fill.end; ++n) {
        for (const page::Item& item : slices[n]->items) {
          if (const auto* anchor = std::get_if<page::Anchor>(&item))
            numbers.emplace(anchor->name, index + first_folio);
        }
      }
    }
  }
  return numbers;
}

struct Galley {
  std::vector<Passage> passages;
  std::vector<Slice*> slices;
  Pagination pagination;
  Diagnostics findings;
};

// One that is once found away from its target stays worded, so that the passes settle.
std::set<std::string> near_references(const Context& context, bool is_first_pass) {
  std::set<std::string> near;
  for (const auto& [here, target] : context.references) {
    const auto own = context.page_numbers.find(here), other = context.page_numbers.find(target);
    const bool are_placed = own != context.page_numbers.end() && other != context.page_numbers.end();
    if (are_placed && own->second == other->second &&
        (is_first_pass || context.near_references.contains(here)))
      near.insert(here);
  }
  return near;
}

Galley set_galley(std::span<const doc::Block> content, const Setting& surroundings, const ColumnRoom& room,
                  size_t first_folio) {
  Galley galley{.passages = passages_of(content)};
  const Setting setting = surroundings.reporting_to(galley.findings);
  Context& context = *setting.context;
  context.near_references.clear();
  const auto shows_page_numbers = [](const Passage& passage) { return passage.needs_setting; };
  for (int pass = 0; pass < most_passes; ++pass) {
    galley.slices = set_passages(galley.passages, setting);
    galley.pagination = paginate(galley.slices, room, galley.findings);
    if (!galley.pagination.complete) check_page_count(most_pages + 1, context.document);
    if (std::none_of(galley.passages.begin(), galley.passages.end(), shows_page_numbers)) break;
    const auto before =
        std::exchange(context.page_numbers, find_page_numbers(galley.slices, galley.pagination, first_folio));
    const auto near_before = std::exchange(context.near_references, near_references(context, pass == 0));
    if (before == context.page_numbers && near_before == context.near_references) break;
  }
  return galley;
}

bool opens_with_contents(const doc::Flow& flow) {
  const auto* section =
      flow.content.empty() ? nullptr : std::get_if<doc::Section>(&flow.content.front().kind());
  return section && !section->content.empty() &&
         std::holds_alternative<doc::Contents>(section->content.back().kind());
}

// Whether a short document runs only a little way on to its last page.
bool barely_spills(const Pagination& pagination, const ColumnRoom& room, const std::vector<Slice*>& slices) {
  if (pagination.pages.size() < 2 || pagination.pages.size() > most_pages_to_tighten) return false;
  Length used;
  for (const ColumnFill& fill : pagination.pages.back()) {
    if (fill.is_plate) return false;
    used += fill.height / (slices[fill.begin]->wide ? 1 : static_cast<double>(room.columns));
  }
  return used < room.height / 4;
}

bool has_grid(const doc::Flow& flow) {
  return std::ranges::any_of(
      flow.content, [](const doc::Block& block) { return std::holds_alternative<doc::Grid>(block); });
}

std::vector<page::Page> lay_out_text(const doc::Flow& flow, const PageFrame& frame, Context& context,
                                     Diagnostics& diagnostics) {
  size_t columns = std::clamp(flow.columns, 1, 4);
  while (columns > 1 && frame.setting(columns).width < narrowest_column) --columns;
  const ColumnRoom room = frame.room(columns, most_pages);
  Setting setting = frame.setting(columns);
  setting.is_in_flow = true;
  std::span<const doc::Block> content = flow.content;
  Galley galley = set_galley(content, setting, room, frame.first_folio());
  // One page needs no list of what is on it.
  if (galley.pagination.pages.size() <= 2 && opens_with_contents(flow)) {
    Galley bare = set_galley(content.subspan(1), setting, room, frame.first_folio());
    if (bare.pagination.pages.size() == 1) {
      content = content.subspan(1);
      galley = std::move(bare);
    }
  }
  for (const double scale : tighter_scales) {
    if (!barely_spills(galley.pagination, room, galley.slices) || (scale < tightest_prose && !has_grid(flow)))
      break;
    setting.scale = scale;
    Galley tighter = set_galley(content, setting, room, frame.first_folio());
    if (tighter.pagination.pages.size() >= galley.pagination.pages.size()) continue;
    galley = std::move(tighter);
    break;
  }
  diagnostics.merge(galley.findings);
  for (const size_t index : galley.pagination.too_tall) {
    const Slice& slice = *galley.slices[index];
    diagnostics.add(
        Code::overflow, slice.source > 0 ? context.sources.span_of(slice.source) : context.document.span,
        fmt::format("this is {:.0f} mm tall and cannot be split, and a page has room for {:.0f} mm",
                    slice.height.mm(), frame.body(1).height.mm()),
        "divide it into smaller ones, or use a larger paper");
  }
  return frame.make_pages(galley.slices, galley.pagination, columns);
}

}  // namespace

void check_page_count(double pages, const doc::Document& document) {
  if (pages <= most_pages) return;
  throw Error(Code::limit, document.span, fmt::format("'{}' would have over 10,000 pages", document.name),
              "print less of it, or print it smaller");
}

std::vector<page::Page> lay_out_flow(const doc::Flow& flow, Size page_size, Context& context,
                                     Diagnostics& diagnostics) {
  const PageFrame frame(context, page_size, flow.opening, diagnostics);
  std::vector<page::Page> pages;
  const auto add_cover = [&](const doc::PageArt& art) {
    if (art) pages.push_back({page_size, set_drawing(art(page_size), frame.setting(1))});
  };
  add_cover(flow.cover);
  if (!flow.content.empty() || !flow.cover)
    std::ranges::move(lay_out_text(flow, frame, context, diagnostics), std::back_inserter(pages));
  add_cover(flow.back_cover);
  return pages;
}

}  // namespace muster::layout
