// Text that runs from page to page, laid out again until its page references settle.
#include <fmt/format.h>

#include <algorithm>

#include "layout/blocks.h"
#include "layout/documents.h"
#include "layout/page_frame.h"

namespace muster::layout {
namespace {

constexpr int most_passes = 6;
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
  std::vector<Passage> passages = passages_of(flow.content);
  std::vector<Slice*> slices;
  Pagination pagination;
  for (int pass = 0; pass < most_passes; ++pass) {
    slices = set_passages(passages, frame.setting(columns));
    pagination = paginate(slices, frame.room(columns, most_pages), diagnostics);
    if (!pagination.complete) check_page_count(most_pages + 1, context.document);
    if (std::none_of(passages.begin(), passages.end(),
                     [](const Passage& passage) { return passage.needs_setting; }))
      break;
    auto numbers = find_page_numbers(slices, pagination);
    if (numbers == context.page_numbers) break;
    context.page_numbers = std::move(numbers);
  }
  for (const size_t index : pagination.too_tall) {
    const Slice& slice = *slices[index];
    diagnostics.add(
        Code::overflow, slice.span && *slice.span ? *slice.span : context.document.span,
        fmt::format("this is {:.0f} mm tall and cannot be split, and a page has room for {:.0f} mm",
                    slice.height.mm(), frame.body(1).height.mm()),
        "divide it into smaller ones, or use a larger paper");
  }
  return frame.make_pages(slices, pagination, columns);
}

}  // namespace muster::layout
