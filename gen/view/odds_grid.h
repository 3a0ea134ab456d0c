// The figures of an [odds] table.
#pragma once

#include "odds/confidence.h"
#include "view/view.h"

namespace muster::view {

struct OddsGrid {
  struct Axis {
    std::string name;       // empty if the table has no such axis; it then has one value, which is none
    std::string modifiers;  // the set whose combinations these are, if any
    std::vector<lang::Value> values = {lang::Value()};
  };

  game::OddsTable::Show show = game::OddsTable::Show::mean;
  Axis rows;
  Axis columns;                              // for `outcomes` and `at_least`, the values are the outcomes
  std::vector<std::vector<Rational>> cells;  // by row, then by column
  bool ordered = false;                      // whether the outcomes run from worst to best
  // If the cells are estimates: how they were made, and how sure each is.
  std::optional<odds::Sampling> sampling;
  std::vector<std::vector<odds::Confidence>> confidence;
};

// As the `show` key has it.
std::string_view name_of(game::OddsTable::Show show);
// A value of an axis, as plain text. A combination of modifiers is "scrub + aimed", or "none".
std::string heading_of(const OddsGrid::Axis& axis, const lang::Value& value);

// The kit's own labels for the values of an axis, as plain text, or else their headings.
std::vector<std::string> labels_of(View& view, const OddsGrid::Axis& axis, const game::Prose& label);

// Reports its faults through the view, and then gives nothing. It is estimated if the table says so, or if
// `sampling` is given.
std::optional<OddsGrid> work_out_grid(View& view, const game::OddsTable& table,
                                      std::optional<odds::Sampling> sampling = std::nullopt);

// The places that the runs of an estimated grid support, or fewer if fewer are wanted.
int places_of_estimate(const OddsGrid& grid, std::optional<int> wanted);
// "≈43%" or "≈2.5". What never came, or always did, is still not sure: "<1%", ">99%".
std::string estimate_text(const Rational& figure, bool is_chance, int places);
// "10,000"
std::string runs_text(uint64_t runs);

// Each throws `type`, at `place`, where the odds have no such figure.
Rational chance_of_true(const odds::Distribution& odds, const Span& place);
// Of the outcomes, or of the tally if one is named.
Rational mean_of(const odds::Distribution& odds, const game::Name& tally, const Span& place);

}  // namespace muster::view
