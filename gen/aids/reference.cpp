// Quick-reference cards.
#include "aids/exhibits.h"
#include "aids/makers.h"

namespace muster::aids {
namespace {

Aid designed_reference(Composer& composer, const game::Reference& reference) {
  doc::Fitted fitted{.sides = reference.sides,
                     .half_size = reference.half_size,
                     .landscape = reference.landscape,
                     .columns = reference.columns};
  for (const game::Passage& passage : reference.blocks) {
    if (doc::Blocks blocks = show(composer, passage); !blocks.empty())
      fitted.blocks.push_back(std::move(blocks));
  }
  const bool titled = !reference.title.empty();
  Aid aid = composer.finish(Kind::reference, "reference-" + reference.id, composer.words().reference,
                            titled ? &reference : nullptr, {.body = std::move(fitted)});
  aid.document.span = reference.span;
  return aid;
}

// Every table, modifier and formula: on one sheet if they fit, and otherwise on as many as they need.
void add_default_reference(Composer& composer, Aids& aids) {
  doc::Fitted fitted{.sides = 2};
  doc::Flow flow{.columns = 2};
  for (const check::Target& target : own_mechanics(composer)) {
    doc::Blocks blocks = show(composer, target.kind, *target.item, Titling::heading);
    append(flow.content, blocks);
    if (!blocks.empty()) fitted.blocks.push_back(std::move(blocks));
  }
  if (fitted.blocks.empty()) return;
  Aid aid = composer.finish(Kind::reference, "reference", composer.words().reference, nullptr, {});
  aid.alternatives.emplace_back(aid.document).body = std::move(flow);
  aid.document.body = std::move(fitted);
  aids.push_back(std::move(aid));
}

}  // namespace

void add_references(Studio& studio, check::View& view, Aids& aids) {
  for (const game::Reference& reference : view.game().references) {
    if (reference.broken || reference.blocks.empty() ||
        !adds_to_public(view, reference, studio.public_game.references, &game::Reference::blocks))
      continue;
    Composer composer(studio, view);
    aids.push_back(designed_reference(composer, reference));
  }
  if (!view.game().references.empty()) return;
  Composer composer(studio, view);
  add_default_reference(composer, aids);
}

}  // namespace muster::aids
