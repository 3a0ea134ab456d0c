// The keys of a table's rows and columns.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/source.h"
#include "lang/value.h"

namespace muster::lang {

// The numbers from `low` to `high`. A missing end is unbounded, and an open one is left out ("<3").
struct Interval {
  std::optional<Rational> low, high;
  bool low_open = false;
  bool high_open = false;

  bool contains(const Rational& number) const;
};

struct Key {
  std::string text;  // as typed
  Span span;
  std::vector<Interval> intervals;  // none if the key is plain text

  bool is_text() const { return intervals.empty(); }
  bool matches(const Value& value) const;
  // Some value that it matches.
  Value sample() const;
};

// Reads a key: 7, "+1", "01-33", "1 to 3", "9+", "-1 or less", "<=3", "1,3,5",
// "3:2", or any text. `roll` is the axis's own roll, or empty: under a d10 or d100, a 0 or 00 written last
// (in the key, or alone as the last key) is the top face. Throws Error for an empty key or a backward range.
Key parse_key(const SourceText& typed, std::string_view roll = {}, bool last_of_axis = false);

}  // namespace muster::lang
