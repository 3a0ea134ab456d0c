#include "layout/setting.h"

#include <fmt/format.h>

#include "base/overloaded.h"
#include "text/hyphenation.h"

namespace muster::layout {
namespace {

void index_blocks(const doc::Blocks& blocks, Context& context);

void index_heading(const doc::Heading& heading, Context& context) {
  if (heading.listed) context.headings.push_back(&heading);
  // No author's anchor has a space in it.
  if (heading.anchor.empty())
    context.heading_anchors[&heading] = fmt::format("heading {}", context.heading_anchors.size());
  context.anchors.insert(heading.anchor.empty() ? context.heading_anchors[&heading] : heading.anchor);
}

void count_boxes(const doc::Track& track, Context& context) {
  if (track.count > most_printed_things - context.boxes) {
    throw Error(Code::limit, track.span ? track.span : context.document.span,
                "one document may have at most 50,000 boxes to tick",
                "use fewer boxes, or let each stand for more");
  }
  context.boxes += track.count;
}

// Finds the headings and anchors, which the contents and links need before they are reached.
void index_blocks(const doc::Blocks& blocks, Context& context) {
  const auto index_part = [&](const auto& part) {
    context.anchors.insert(part.anchor);
    index_blocks(part.content, context);
  };
  for (const doc::Block& block : blocks) {
    std::visit(Overloaded{[&](const doc::Heading& heading) { index_heading(heading, context); },
                          [&](const doc::Paragraph& paragraph) {
                            for (const doc::Run& run : paragraph.text.runs)
                              context.anchors.insert(run.anchors.begin(), run.anchors.end());
                          },
                          [&](const doc::Panel& panel) { index_part(panel); },
                          [&](const doc::Section& section) { index_part(section); },
                          [&](const doc::Grid& grid) { index_blocks(grid.items, context); },
                          [&](const doc::Figure& figure) { index_blocks(figure.legend, context); },
                          [&](const doc::Track& track) { count_boxes(track, context); },
                          [&](const doc::List& list) {
                            for (const doc::Blocks& item : list.items) index_blocks(item, context);
                          },
                          [&](const doc::Table& table) {
                            for (const doc::Row& row : table.rows) {
                              for (const doc::Cell& cell : row) index_blocks(cell.blocks, context);
                            }
                          },
                          [](const auto&) {}},
               block.kind());
  }
}

}  // namespace

Context::Context(const Resources& shared, const doc::Document& subject)
    : resources(shared),
      document(subject),
      shaper(shared.shapers.borrow(subject.language)),
      right_to_left(text::runs_right_to_left(subject.language)) {
  if (const auto* flow = std::get_if<doc::Flow>(&subject.body)) index_blocks(flow->content, *this);
  if (const auto* fitted = std::get_if<doc::Fitted>(&subject.body)) {
    for (const doc::Blocks& blocks : fitted->blocks) index_blocks(blocks, *this);
  }
}

const std::string& Context::anchor_of(const doc::Heading& heading) const {
  const auto made = heading_anchors.find(&heading);
  return made == heading_anchors.end() ? heading.anchor : made->second;
}

std::string Context::page_number_of(const std::string& anchor) {
  if (!anchors.contains(anchor)) return "–";
  read_page_numbers = true;
  const auto found = page_numbers.find(anchor);
  return found == page_numbers.end() ? "0" : std::to_string(found->second);
}

bool Context::is_on_its_own_page(const doc::Run& reference) {
  if (reference.anchors.empty()) return false;
  read_page_numbers = true;
  references[reference.anchors[0]] = reference.text;
  return near_references.contains(reference.anchors[0]);
}

Setting Setting::of(Context& context, Diagnostics& diagnostics, Size room) {
  const theme::Theme& theme = context.resources.theme;
  return {.context = &context,
          .diagnostics = &diagnostics,
          .width = room.width,
          .height = room.height,
          .style = &theme.style("body"),
          .accent = context.document.accent.value_or(theme.colours.accent)};
}

Length Setting::aligned(Align alignment, Length extent) const {
  if (alignment == Align::centre) return (width - extent) / 2;
  return from_start(alignment == Align::right ? width - extent : 0_pt, extent);
}

page::SourceId Setting::source_of(const Span& span) const {
  return (context->block_sources ? *context->block_sources : context->sources).id_of(span);
}

Setting Setting::within(page::Role role, int level) const {
  Setting changed = *this;
  changed.element = std::make_shared<const page::Element>(page::Element{role, level, element});
  return changed;
}

Setting Setting::styled(std::string_view style_name) const {
  Setting changed = *this;
  if (!style_name.empty()) changed.style = &theme().style(style_name);
  return changed;
}

Setting Setting::narrowed(Length new_width) const {
  Setting changed = *this;
  changed.width = std::max(new_width, 1_pt);
  changed.wide_width = {};
  changed.is_in_flow = false;
  return changed;
}

Setting Setting::reporting_to(Diagnostics& other) const {
  Setting changed = *this;
  changed.diagnostics = &other;
  return changed;
}

void Widths::include(const Widths& other) {
  least = std::max(least, other.least);
  comfortable = std::max(comfortable, other.comfortable);
  natural = std::max(natural, other.natural);
}

}  // namespace muster::layout
