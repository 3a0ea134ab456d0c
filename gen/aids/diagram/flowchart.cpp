// A flowchart's steps, as words and the arrows between them.
#include <algorithm>

#include "aids/diagram/flow_sketch.h"
#include "aids/diagram/illustration.h"

namespace muster::aids {
namespace {

doc::Text step_title(Composer& composer, const game::Flowchart::Step& step) {
  doc::Text title = doc::bold(composer.text(step.title));
  composer.use_icon(step.icon);
  if (step.icon)
    title = doc::icon(step.icon.id, step.icon.span) + (title.empty() ? "" : "\u00A0") + std::move(title);
  if (!step.aside.empty()) title += doc::Text(title.empty() ? "" : " · ") + composer.text(step.aside);
  return title;
}

// A branch to a step that is hidden is left out with it. Answers that lead to the same step share an arrow.
void add_arrows(Composer& composer, const game::Flowchart& chart, size_t from,
                std::vector<FlowSketch::Arrow>& arrows) {
  const game::Flowchart::Step& step = chart.steps[from];
  if (step.branches.empty() && !step.ends && from + 1 < chart.steps.size())
    arrows.push_back({from, from + 1});
  for (const game::Flowchart::Branch& branch : step.branches) {
    auto target = std::ranges::find(chart.steps, branch.to.id, &game::Flowchart::Step::id);
    if (target == chart.steps.end())
      target = std::ranges::find_if(chart.steps,
                                    [&](const auto& other) { return other.title.words() == branch.to.id; });
    if (target == chart.steps.end()) continue;
    const size_t to = target - chart.steps.begin();
    const auto same =
        std::ranges::find_if(arrows, [&](const auto& arrow) { return arrow.from == from && arrow.to == to; });
    if (same == arrows.end()) {
      arrows.push_back({from, to, composer.text(branch.label)});
    } else {
      same->label += ", " + composer.text(branch.label);
    }
  }
}

}  // namespace

std::optional<doc::Figure> flowchart_figure(Composer& composer, const game::Flowchart& chart) {
  constexpr size_t step_cost = 1000;
  if (chart.steps.empty()) return std::nullopt;
  FlowSketch sketch{
      .colours = composer.colours(), .accent = composer.accent(), .fills = composer.theme().fills};
  for (size_t index = 0; index < chart.steps.size(); ++index) {
    const game::Flowchart::Step& step = chart.steps[index];
    composer.spend(step_cost, step.span);
    const size_t before = sketch.arrows.size();
    add_arrows(composer, chart, index, sketch.arrows);
    const bool ends = sketch.arrows.size() == before;
    sketch.steps.push_back({step_title(composer, step), composer.blocks(step.text),
                            !ends && !sketch.arrows.back().label.empty(), ends, step.span});
  }
  const auto draw = [shared = std::make_shared<const FlowSketch>(std::move(sketch)),
                     share = chart.breadth.share,
                     is_strip = chart.layout == game::Flowchart::Layout::strip](doc::Room room) {
    constexpr double least_scale = 0.8;
    room.width = room.width * share;
    for (;; room.scale = std::max(room.scale * 0.93, least_scale)) {
      doc::Drawing drawing = is_strip ? draw_strip(*shared, room) : draw_chart(*shared, room);
      if (drawing.size.height <= room.height || room.scale <= least_scale) return drawing;
    }
  };
  return doc::Figure{.draw = draw, .span = chart.span};
}

}  // namespace muster::aids
