// An index, with the pages of the pass before.
#include "layout/blocks.h"
#include "layout/prose.h"

namespace muster::layout {
namespace {

// "Rout, 3, 7", with each page once.
doc::Text index_line(const doc::Index::Entry& entry, Context& context) {
  std::map<size_t, const std::string*> pages;
  for (const std::string& anchor : entry.anchors) {
    if (const auto found = context.page_numbers.find(anchor); found != context.page_numbers.end())
      pages.emplace(found->second, &anchor);
  }
  doc::Text line = entry.term;
  for (const auto& [number, anchor] : pages) {
    context.anchors.insert(*anchor);
    line += ", " + doc::linked(std::to_string(number), "#" + *anchor);
  }
  return line;
}

}  // namespace

Slices set_index(const doc::Index& index, const Setting& setting) {
  setting.context->read_page_numbers = true;
  const Length indent = setting.styled("table").text_size() * 2.1;
  Setting own = setting.styled("table").narrowed(setting.width - indent);
  own.align = Align::left;
  Slices slices;
  std::string letter;
  for (const doc::Index::Entry& entry : index.entries) {
    const Setting item = own.within(page::Role::list_item);
    Slice line = stacked(set_text(index_line(entry, *setting.context), item));
    page::move_items(line.items, {setting.from_start(indent, own.width), {}});
    line.space_above = own.text_size() * 0.1;
    if (std::exchange(letter, entry.letter) != entry.letter) {
      Phrase initial = set_phrase(letter, item.styled("tag"));
      page::move_items(initial.slice.items,
                       {setting.from_start({}, initial.width), line.baseline - initial.slice.baseline});
      line.items.insert(line.items.begin(), initial.slice.items.begin(), initial.slice.items.end());
      line.space_above = own.text_size() * 0.6;
    }
    slices.push_back(std::move(line));
  }
  if (height_of(slices) < setting.height / 3) keep_together(slices);
  return slices;
}

}  // namespace muster::layout
