// Every [odds] table that an audience may see, in one document.
#include "aids/exhibits.h"
#include "aids/makers.h"

namespace muster::aids {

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
