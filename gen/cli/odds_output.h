// The three forms in which `muster odds` answers.
#pragma once

#include <ostream>

#include "check/odds_grid.h"
#include "odds/distribution.h"

namespace muster::cli {

// Each refuses beforehand an answer that would take too long to write.
void write_chart(std::ostream& out, const odds::Distribution& odds, odds::Budget& budget, const Span& place);
void write_json(std::ostream& out, const odds::Distribution& odds, odds::Budget& budget, const Span& place);
void write_csv(std::ostream& out, const odds::Distribution& odds, odds::Budget& budget, const Span& place);

void write_chart(std::ostream& out, const game::OddsTable& table, const check::OddsGrid& grid);
void write_json(std::ostream& out, const game::OddsTable& table, const check::OddsGrid& grid);
void write_csv(std::ostream& out, const check::OddsGrid& grid);

// A percentage, or a mean to two places, unless the table asks for other places.
std::string figure_text(const Rational& figure, bool is_chance, std::optional<int> places = std::nullopt);
// A value of an axis. A combination of modifiers is "scrub + aimed", or "none".
std::string heading_of(const check::OddsGrid::Axis& axis, const lang::Value& value);

}  // namespace muster::cli
