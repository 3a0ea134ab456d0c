// Units on paper: one unit's sheet or card, and a list of many.
#pragma once

#include "aids/composer.h"
#include "doc/templates.h"

namespace muster::aids {

using Units = std::vector<const game::Unit*>;

Units units_of_side(const view::View& view, const std::string& side);
// Like units share one profile, with a line of boxes for each.
doc::Panel unit_sheet(Composer& composer, const Units& alike);
// A sheet for each unit, or for each set of like ones.
doc::Grid unit_sheets(Composer& composer, const Units& units);
// The units in sets, each of which needs only one profile.
std::vector<Units> like_units(const Units& units);
// Its name, without the number of a copy.
doc::Text common_name(Composer& composer, const game::Unit& unit);
// Its stats, as a sheet heads them, but not its points.
doc::Blocks stat_lines(Composer& composer, const game::Unit& unit, size_t most_across);
// What its card says.
doc::Blocks card_text(Composer& composer, const game::Unit& unit);
// The fields of the `profile` template.
void fill_profile_card(Composer& composer, const game::Unit& unit, doc::Face& face);
// "110 pts", or nothing for none.
std::string points_text(const Composer& composer, const Rational& points);

// In order_of_battle.cpp. Under their formations, with subtotals.
struct Listing {
  std::vector<doc::Text> starts;  // empty, or where each unit begins, in place of its stats
  bool boxes = false;             // a line of them for each unit
  bool equipment = false;         // the names of its weapons and abilities
};
doc::Table order_of_battle(Composer& composer, const Units& units, const Listing& listing, const Span& span);

// The name of its type, or nothing.
doc::Text type_name(Composer& composer, const game::Unit& unit);
// Its own symbol, or a plain frame.
game::Name symbol_of(Composer& composer, const game::Unit& unit);

}  // namespace muster::aids
