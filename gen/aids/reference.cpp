// Quick-reference cards.
#include "aids/exhibits.h"
#include "aids/makers.h"
#include "aids/mechanics.h"

namespace muster::aids {
namespace {

std::optional<Aid> designed_reference(Composer& composer, const std::string& id) {
  const game::Reference& reference = *composer.view().get(kinds::reference, id);
  doc::Fitted fitted{.sides = reference.sides,
                     .half_size = reference.half_size,
                     .landscape = reference.landscape,
                     .columns = reference.columns};
  for (const game::Passage& passage : reference.blocks) {
    if (doc::Blocks blocks = show(composer, passage); !blocks.empty())
      fitted.blocks.push_back(std::move(blocks));
  }
  const bool titled = !reference.title.empty();
  Aid aid =
      composer.finish(composer.words().reference, titled ? &reference : nullptr, {.body = std::move(fitted)});
  aid.document.span = reference.span;
  return aid;
}

// Every table, modifier and formula: on one sheet if they fit, and otherwise on as many as they need.
std::optional<Aid> default_reference(Composer& composer, const std::string& /*subject*/) {
  doc::Fitted fitted{.sides = 2};
  doc::Flow flow{.columns = 2};
  for (const game::Item* item : own_mechanics(composer.view())) {
    doc::Blocks blocks = show(composer, *item, Titling::heading);
    append(flow.content, blocks);
    if (!blocks.empty()) fitted.blocks.push_back(std::move(blocks));
  }
  if (fitted.blocks.empty()) return std::nullopt;
  Aid aid = composer.finish(composer.words().reference, nullptr, {});
  aid.alternatives.emplace_back(aid.document).body = std::move(flow);
  aid.document.body = std::move(fitted);
  return aid;
}

Plans plan_references(const view::View& view) {
  if (view.all(kinds::reference).empty()) return {{"reference", "", default_reference}};
  Plans plans;
  for (const game::Reference& reference : view.all(kinds::reference)) {
    if (reference.prints() && !reference.blocks.empty() && view.adds_to_public(reference))
      plans.push_back({"reference-" + reference.id, reference.id, designed_reference});
  }
  return plans;
}

}  // namespace

const Maker makers::reference{"reference", plan_references, Maker::Stock::card};

}  // namespace muster::aids
