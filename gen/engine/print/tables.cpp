#include "engine/print/tables.h"

#include <algorithm>
#include <set>

#include "aids/table.h"

namespace muster::engine {
namespace {

using Lay = std::function<void(aids::Composer&, const aids::SetDrawing&)>;

void compose_table(const game::Viewer& viewer, view::Model& model, const Design& design, Diagnostics& errors,
                   const Lay& lay) {
  static const aids::Catalogue unread;
  const std::shared_ptr<view::Projection> projection = model.project(viewer);
  view::Record record;
  view::View view(*projection, record);
  // It holds no more than the aids did, and they were within the limit.
  const aids::Supplies supplies = design.supplies(unread, SIZE_MAX);
  aids::Composer composer(supplies, view);
  composer.context.marks = false;
  const doc::Document setting{
      .accent = composer.accent(), .language = view.kit().language, .span = view.kit().span};
  record.findings.attempt([&] {
    lay(composer, [&](const doc::Drawing& drawing) {
      return design.printer().draw(drawing, setting, record.findings);
    });
  });
  errors.merge(record.findings.errors());
}

bool is_chart(const aids::Entry& aid) {
  static const std::set<std::string_view> charts = {"reference", "rulebook", "handout", "sheets",
                                                    "army",      "roster",   "odds"};
  return !aid.maker->reads_catalogue && charts.contains(aid.maker->kind);
}

bool has_tracks(const aids::Entry& aid) { return aid.maker->kind == "tools" && aid.stem == "tracks"; }

// For markers to stand on. It ends where its content does.
page::Board board_from(const page::Page& page, const std::string& title) {
  page::Board board{.title = title, .size = page.size, .items = page.items};
  if (page.footer_at == 0) return board;
  board.items.resize(page.footer_at);
  Length bottom;
  for (const page::Item& item : board.items)
    bottom = std::max(bottom, page::ink_bounds(item).value_or(Rect()).bottom());
  board.size.height = std::min(page.size.height, bottom + 12_mm);
  return board;
}

}  // namespace

bool is_on_table(const aids::Entry& aid) { return is_chart(aid) || has_tracks(aid); }

page::Table table_for(const Pack& pack, const game::Viewer& viewer, view::Model& model, const Design& design,
                      Diagnostics& errors) {
  page::Table table;
  compose_table(viewer, model, design, errors, [&](aids::Composer& composer, const aids::SetDrawing& set) {
    table = aids::lay_table(composer, set);
  });
  for (const auto* parts : {&pack.common, &pack.own}) {
    for (const MadeAid* aid : *parts) {
      const aids::Entry& entry = aid->task->entry;
      if (!aid->volume || aid->volume->pages.empty() || !aid->volume->cards.empty()) continue;
      for (size_t n = 0; has_tracks(entry) && n < aid->volume->pages.size(); ++n)
        table.boards.push_back(board_from(aid->volume->pages[n], aid->task->title));
      if (!is_chart(entry)) continue;
      const bool is_repeated = std::ranges::count(table.charts, aid->task->title, &page::Chart::title) > 0;
      table.charts.push_back(
          {aid->task->title + (is_repeated && !table.audience.empty() ? " (" + table.audience + ")" : ""),
           aid->volume, entry.maker->kind == "reference"});
    }
  }
  std::stable_partition(table.charts.begin(), table.charts.end(), std::mem_fn(&page::Chart::is_card));
  return table;
}

page::Table boards_for(const game::Viewer& viewer, view::Model& model, const Design& design,
                       Diagnostics& errors) {
  page::Table table;
  compose_table(viewer, model, design, errors, [&](aids::Composer& composer, const aids::SetDrawing& set) {
    table.boards = aids::own_boards(composer, set);
  });
  return table;
}

}  // namespace muster::engine
