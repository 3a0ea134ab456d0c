#include "impose/printer.h"

#include "base/overloaded.h"
#include "impose/booklet.h"
#include "impose/pieces.h"
#include "impose/tiles.h"
#include "layout/documents.h"
#include "layout/drawing.h"
#include "layout/page_frame.h"

namespace muster::impose {
namespace {

Size page_size(Size paper, bool half, bool landscape) {
  const Size size = half ? layout::half_of(paper) : paper;
  return landscape ? layout::turned(size) : size;
}

void print_flow(const doc::Flow& flow, const layout::Setting& paper, page::Volume& volume) {
  const Size size = page_size({paper.width, paper.height}, flow.booklet, flow.landscape && !flow.booklet);
  volume.pages = layout::lay_out_flow(flow, size, *paper.context, *paper.diagnostics);
  volume.is_book = flow.booklet || flow.opening == doc::Flow::Opening::title_block;
  volume.is_cut_up = flow.is_component;
  volume.has_back_cover = flow.back_cover != nullptr;
  volume.right_to_left = paper.context->right_to_left;
  if (!flow.booklet) return;
  constexpr size_t pages_on_a_sheet = 4;
  while (volume.has_back_cover && volume.pages.size() % pages_on_a_sheet != 0)
    volume.pages.insert(volume.pages.end() - 1, {size});
  volume.leaves = std::move(volume.pages);
  volume.pages = fold_booklet(volume.leaves, paper.context->right_to_left);
  volume.two_sided = true;
  volume.flip = page::Flip::short_edge;
}

// A drawing needs nothing of the body, which would be searched for anchors each time.
doc::Document without_body(const doc::Document& document) {
  return {.accent = document.accent, .language = document.language, .span = document.span};
}

}  // namespace

Printer::Printer(const host::Host& host, const theme::Theme& theme, Size paper, Diagnostics& diagnostics)
    : resources_(std::make_unique<layout::Resources>(host, theme, diagnostics)),
      paper_(paper.width > paper.height ? layout::turned(paper) : paper) {}

Printer::~Printer() = default;

std::optional<Size> Printer::natural_size(const page::Asset& picture) const {
  std::optional<Size> size;
  Diagnostics().attempt([&] { size = resources_->gallery.load(picture, {})->natural_size; });
  return size;
}

page::Items Printer::draw(const doc::Drawing& drawing, const doc::Document& document,
                          Diagnostics& diagnostics) const {
  const doc::Document setting = without_body(document);
  layout::Context context(*resources_, setting);
  return layout::set_drawing(drawing, layout::Setting::of(context, diagnostics, paper_));
}

doc::Drawing Printer::fit(const doc::Figure& figure, Size room, const doc::Document& document) const {
  const doc::Document setting = without_body(document);
  layout::Context context(*resources_, setting);
  Diagnostics unheeded;
  return figure.draw(layout::room_of(room, layout::Setting::of(context, unheeded, room)));
}

Size Printer::measure(const doc::TextBox& box, const std::string& language) const {
  const doc::Document setting{.language = language};
  layout::Context context(*resources_, setting);
  Diagnostics unheeded;
  return layout::room_of(box.box.size(), layout::Setting::of(context, unheeded, paper_)).measure(box);
}

page::Volume Printer::print(const doc::Document& document, Diagnostics& diagnostics) const {
  page::Volume volume{.title = document.name, .language = document.language};
  diagnostics.attempt([&] {
    layout::Context context(*resources_, document);
    const layout::Setting paper = layout::Setting::of(context, diagnostics, paper_);
    std::visit(Overloaded{[&](const doc::Flow& flow) { print_flow(flow, paper, volume); },
                          [&](const doc::Fitted& fitted) {
                            const Size size = page_size(paper_, fitted.half_size, fitted.landscape);
                            volume.pages =
                                (fitted.panels.empty() ? layout::lay_out_fitted : layout::lay_out_panels)(
                                    fitted, size, context, diagnostics);
                            volume.two_sided = volume.pages.size() > 1;
                          },
                          [&](const doc::Pieces& pieces) { print_pieces(pieces, paper, volume); },
                          [&](const doc::Tiled& tiled) {
                            volume.pages = (tiled.is_poster ? print_poster : print_tiles)(tiled, paper);
                            volume.is_cut_up = true;
                          }},
               document.body);
    const auto provenance =
        std::make_shared<const page::Provenance>(page::Provenance{.spans = context.sources.take()});
    for (page::Page& page : volume.pages) page.provenance = provenance;
    for (page::Page& leaf : volume.leaves) leaf.provenance = provenance;
  });
  return volume;
}

}  // namespace muster::impose
