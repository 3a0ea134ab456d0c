// Quick-reference cards.
#include "aids/exhibits.h"
#include "aids/makers.h"
#include "aids/mechanics.h"
#include "aids/numbering.h"

namespace muster::aids {
namespace {

// A panel's heading says where the rulebook explains what it shows.
void cite_rule(Composer& composer, const game::Item& item, doc::Blocks& blocks) {
  doc::Heading* heading = doc::first_heading(blocks);
  if (heading != nullptr)
    heading->aside =
        with_rule_number(composer, std::move(heading->aside), rule_number(composer.view(), item));
}

std::optional<Aid> designed_reference(Composer& composer, const std::string& id) {
  const game::Reference& reference = *composer.view().get(kinds::reference, id);
  doc::Fitted fitted{.sides = reference.sides,
                     .half_size = reference.half_size,
                     .landscape = reference.landscape,
                     .columns = reference.columns};
  for (const game::Passage& passage : reference.blocks) {
    doc::Blocks blocks = show(composer, passage);
    if (blocks.empty()) continue;
    if (const game::Item* item = passage.rule ? nullptr : sole_exhibit(composer, passage.text))
      cite_rule(composer, *item, blocks);
    fitted.blocks.push_back(std::move(blocks));
    fitted.panels.push_back({passage.width, composer.colour(passage.colour, composer.accent())});
  }
  if (reference.is_plain) fitted.panels.clear();
  const bool titled = !reference.title.empty();
  Aid aid =
      composer.finish(composer.words().reference, titled ? &reference : nullptr, {.body = std::move(fitted)});
  aid.document.span = reference.span;
  return aid;
}

// Every table, modifier and formula: on one sheet if they fit, and otherwise on as many as they need.
std::optional<Aid> reference_of_everything(Composer& composer, const std::string& /*subject*/) {
  doc::Fitted fitted{.sides = 2};
  doc::Flow flow{.columns = 2};
  for (const game::Item* item : own_mechanics(composer.view())) {
    doc::Blocks blocks = show(composer, *item, Titling::heading);
    if (blocks.empty()) continue;
    cite_rule(composer, *item, blocks);
    append(flow.content, blocks);
    fitted.blocks.push_back(std::move(blocks));
    fitted.panels.emplace_back();
  }
  if (fitted.blocks.empty()) return std::nullopt;
  Aid aid = composer.finish(composer.words().reference, nullptr, {.body = std::move(fitted)});
  aid.alternatives.emplace_back(aid.document).body = std::move(flow);
  return aid;
}

Plans plan_references(const view::View& view) {
  Plans plans;
  for (const game::Reference& reference : view.all(kinds::reference)) {
    if (reference.prints() && !reference.blocks.empty() && view.adds_to_public(reference))
      plans.push_back({"reference-" + reference.id, reference.id, designed_reference});
  }
  return plans;
}

Plans plan_default_reference(const view::View& view) {
  return view.all(kinds::reference).empty() ? Plans{{"reference", "", reference_of_everything}} : Plans();
}

}  // namespace

const Maker makers::reference{
    .kind = "reference", .plan = plan_references, .stock = Maker::Stock::card, .restates = true};
const Maker makers::default_reference{"reference", plan_default_reference, Maker::Stock::card};

}  // namespace muster::aids
