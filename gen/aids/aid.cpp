#include "aids/aid.h"

#include <algorithm>

#include "aids/exhibits.h"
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

void add_odds_booklet(Studio& studio, check::View& view, Aids& aids) {
  Composer composer(studio, view);
  doc::Flow flow{.columns = 2};
  doc::Fitted one_page{.columns = 2};
  for (const game::OddsTable& table : view.game().odds) {
    if (!view.owns(table.audience)) continue;
    append(flow.content,
           one_page.blocks.emplace_back(show(composer, game::Kind::odds, table, Titling::heading)));
  }
  if (flow.content.empty()) return;
  Aid& aid = aids.emplace_back(composer.finish(Kind::odds, "odds", composer.words().odds, nullptr, {}));
  // Tables that would run on to a second page are packed as a reference card is, if one page then holds them.
  constexpr size_t most_on_a_page = 16;
  if (one_page.blocks.size() > 1 && one_page.blocks.size() <= most_on_a_page)
    aid.alternatives.emplace_back(aid.document).body = std::move(one_page);
  aid.document.body = std::move(flow);
}

}  // namespace muster::aids
