// Excel's number formats, such as `+0;-0`, `0%`, `0000` and `d-mmm`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/exact.h"

namespace muster::input {

// To the fifteen figures that a spreadsheet means. Nothing if it is no number of a sane size.
std::optional<Rational> stored_number(std::string_view text);
std::string_view built_in_format(int id);
bool is_date_format(std::string_view format);
// With a decimal point, and months in English.
std::string format_number(const Rational& number, std::string_view format, bool counts_from_1904 = false);

}  // namespace muster::input
