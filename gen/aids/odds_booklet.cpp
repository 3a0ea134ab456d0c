// Every [odds] table that an audience may see, in one document.
#include "aids/exhibits.h"
#include "aids/makers.h"

namespace muster::aids {
namespace {

std::optional<Aid> compose_odds(Composer& composer, const std::string& /*subject*/) {
  doc::Flow flow{.columns = 2};
  doc::Fitted one_page{.columns = 2};
  for (const game::OddsTable* table : composer.view().own(kinds::odds)) {
    if (table->print)
      append(flow.content, one_page.blocks.emplace_back(show(composer, *table, Titling::heading)));
  }
  if (flow.content.empty()) return std::nullopt;
  Aid aid = composer.finish(composer.words().odds, nullptr, {});
  // Tables that would run on to a second page are packed as a reference card is, if one page then holds them.
  constexpr size_t most_on_a_page = 16;
  if (one_page.blocks.size() > 1 && one_page.blocks.size() <= most_on_a_page)
    aid.alternatives.emplace_back(aid.document).body = std::move(one_page);
  aid.document.body = std::move(flow);
  return aid;
}

Plans plan_odds(const view::View& /*view*/) { return {{"odds", "", compose_odds}}; }

}  // namespace

const Maker makers::odds_booklet{"odds", plan_odds};

}  // namespace muster::aids
