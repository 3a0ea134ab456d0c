// The three forms in which `muster odds` answers.
#pragma once

#include <ostream>

#include "engine/results.h"

namespace muster::cli {

// Each refuses beforehand an answer that would take too long to write.
void write_odds_chart(std::ostream& out, const odds::Distribution& odds, const odds::Budget& budget,
                      const Span& place);
void write_odds_json(std::ostream& out, const odds::Distribution& odds, const odds::Budget& budget,
                     const Span& place);
void write_odds_csv(std::ostream& out, const odds::Distribution& odds, const odds::Budget& budget,
                    const Span& place);

void write_estimate_chart(std::ostream& out, const odds::Distribution& odds, const odds::Sampling& sampling);
void write_estimate_csv(std::ostream& out, const odds::Distribution& odds);
void write_roll_summary(std::ostream& out, const odds::Distribution& totals);
// For a figure that is shown with its interval, which range_text() writes.
int estimate_places(const odds::Confidence& confidence, bool is_chance);
std::string range_text(const odds::Confidence& confidence, bool is_chance, int places);
std::string sampling_text(const odds::Sampling& sampling);

void write_table_chart(std::ostream& out, const engine::OddsTable& table);
void write_table_csv(std::ostream& out, const view::OddsGrid& grid);

// A percentage, or a mean to two places, unless the table asks for other places.
std::string figure_text(const Rational& figure, bool is_chance, std::optional<int> places = std::nullopt);

}  // namespace muster::cli
