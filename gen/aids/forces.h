// Units on paper: one unit's sheet, and a list of many.
#pragma once

#include "aids/composer.h"

namespace muster::aids {

using Units = std::vector<const game::Unit*>;

Units units_of_side(const view::View& view, const std::string& side);
doc::Panel unit_sheet(Composer& composer, const game::Unit& unit);
// `starts` is empty, or says where each unit begins.
doc::Table order_of_battle(Composer& composer, const Units& units, const std::vector<doc::Text>& starts,
                           const Span& span);

doc::Text stat_title(Composer& composer, const std::string& id);
doc::Text stat_value(Composer& composer, const game::Stat& stat);
// The name of its type, or nothing.
doc::Text type_name(Composer& composer, const game::Unit& unit);
// Its own symbol, or a plain frame.
game::Name symbol_of(const Composer& composer, const game::Unit& unit);

}  // namespace muster::aids
