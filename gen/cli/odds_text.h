// Values and columns as the commands write them.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "lang/value.h"
#include "odds/distribution.h"

namespace muster::cli {

// Quoted where need be, and text kept from acting as a formula.
std::string csv_of(const lang::Value& value);

struct Band {
  std::string label;
  Integer ways;
};

// A line for each outcome, except that a long run of numbers has each of its far tails on one line.
std::vector<Band> bands_of(const odds::Distribution& odds, bool is_numeric);
// `share` is of the longest bar.
std::string bar_of(double share);

// Each column is as wide as its widest cell, and set to the right unless `alignment` has an 'l' in its place.
void write_columns(std::ostream& out, const std::vector<std::vector<std::string>>& rows,
                   std::string_view alignment);

}  // namespace muster::cli
