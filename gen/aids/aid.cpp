#include "aids/aid.h"

#include <algorithm>

#include "aids/makers.h"

namespace muster::aids {

std::vector<Aid> make_aids(const std::vector<check::View*>& views, const theme::Theme& theme) {
  Studio studio{theme, views.front()->game()};
  Aids aids;
  for (check::View* view : views) {
    for (const auto add : {add_rulebook, add_references, add_odds_booklet, add_handouts, add_maps, add_sheets,
                           add_pieces, add_tools, add_forms, add_packing_lists}) {
      // What a maker throws is a limit, and then the rest would only repeat it.
      if (!view->diagnostics().attempt([&] { add(studio, *view, aids); })) return {};
    }
  }
  return aids;
}

std::vector<check::Target> own_mechanics(const Composer& composer) {
  const game::Game& game = composer.game();
  const check::View& view = composer.view();
  std::vector<check::Target> items;
  for (const game::Table& table : game.tables) {
    if (view.owns(table.audience)) items.push_back({game::Kind::table, &table});
  }
  for (const game::ModifierSet& set : game.modifiers) {
    if (adds_to_public(view, set, composer.public_game().modifiers, &game::ModifierSet::entries))
      items.push_back({game::Kind::modifiers, &set});
  }
  for (const game::Procedure& procedure : game.procedures) {
    if (view.owns(procedure.audience) && !procedure.formula.empty())
      items.push_back({game::Kind::procedure, &procedure});
  }
  std::ranges::sort(items, {}, [](const check::Target& target) { return target.item->position; });
  return items;
}

}  // namespace muster::aids
