// Text that runs from page to page, laid out again until its page references settle.
#include <fmt/format.h>

#include <algorithm>

#include "layout/blocks.h"
#include "layout/documents.h"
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
                                                             const Pagination& pagination) {
  std::map<std::string, size_t, std::less<>> numbers;
  for (size_t index = 0; index < pagination.pages.size(); ++index) {
    for (const ColumnFill& fill : pagination.pages[index]) {
      for (size_t n = fill.begin; n < fill.end; ++n) {
        for (const page::Item& item : slices[n]->items) {
          if (const auto* anchor = std::get_if<page::Anchor>(&item)) numbers.emplace(anchor->name, index + 1);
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

Galley set_galley(const doc::Flow& flow, const Setting& surroundings, const ColumnRoom& room) {
  Galley galley{.passages = passages_of(flow.content)};
  const Setting setting = surroundings.reporting_to(galley.findings);
  Context& context = *setting.context;
  const auto shows_page_numbers = [](const Passage& passage) { return passage.needs_setting; };
  for (int pass = 0; pass < most_passes; ++pass) {
    galley.slices = set_passages(galley.passages, setting);
    galley.pagination = paginate(galley.slices, room, galley.findings);
    if (!galley.pagination.complete) check_page_count(most_pages + 1, context.document);
    if (std::none_of(galley.passages.begin(), galley.passages.end(), shows_page_numbers)) break;
    auto numbers = find_page_numbers(galley.slices, galley.pagination);
    if (numbers == context.page_numbers) break;
    context.page_numbers = std::move(numbers);
  }
  return galley;
}

// Whether a short document runs only a little way on to its last page.
bool barely_spills(const Pagination& pagination, const ColumnRoom& room, const std::vector<Slice*>& slices) {
  if (pagination.pages.size() < 2 || pagination.pages.size() > most_pages_to_tighten) return false;
  Length used;
  for (const ColumnFill& fill : pagination.pages.back()) {
    used += fill.height / (slices[fill.begin]->wide ? 1 : static_cast<double>(room.columns));
  }
  return used < room.height / 4;
}

bool has_grid(const doc::Flow& flow) {
  return std::ranges::any_of(
      flow.content, [](const doc::Block& block) { return std::holds_alternative<doc::Grid>(block); });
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
  size_t columns = std::clamp(flow.columns, 1, 4);
  while (columns > 1 && frame.setting(columns).width < narrowest_column) --columns;
  const ColumnRoom room = frame.room(columns, most_pages);
  Setting setting = frame.setting(columns);
  Galley galley = set_galley(flow, setting, room);
  for (const double scale : tighter_scales) {
    if (!barely_spills(galley.pagination, room, galley.slices) || (scale < tightest_prose && !has_grid(flow)))
      break;
    setting.scale = scale;
    Galley tighter = set_galley(flow, setting, room);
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

}  // namespace muster::layout
