// Values and columns as the commands write them.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "lang/value.h"

namespace muster::cli {

// Quoted where need be, and text kept from acting as a formula.
std::string csv_of(const lang::Value& value);

// Each column is as wide as its widest cell, and set to the right unless `alignment` has an 'l' in its place.
void write_columns(std::ostream& out, const std::vector<std::vector<std::string>>& rows,
                   std::string_view alignment);

}  // namespace muster::cli
