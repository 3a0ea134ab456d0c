// A set of equally long rows of values, numbered in the order in which they came.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lang/meter.h"
#include "lang/value.h"

namespace muster::odds {

using Row = std::span<const lang::Value>;

class Rows {
 public:
  explicit Rows(size_t width) : width_(width) {}

  size_t size() const { return size_; }
  size_t width() const { return width_; }
  // Good until the next row is added.
  Row operator[](size_t number) const { return {cells_.data() + number * width_, width_}; }
  int64_t bytes() const { return memory_.bytes(); }

  std::optional<size_t> find(Row row);
  // The row's number, which is the former size if it is new.
  size_t intern(Row row);
  // For a row that is known to be new.
  void append(Row row);

 private:
  // The place in the index that holds the row, or else the free place where it belongs.
  size_t place_of(Row row, uint32_t hash) const;
  void update_index();

  size_t width_;
  size_t size_ = 0;
  size_t indexed_ = 0;
  std::vector<lang::Value> cells_;
  // Open addressing. An entry is a row's hash, then its number plus one. A few rows do without it.
  std::vector<uint64_t> index_;
  lang::Metered memory_;
};

}  // namespace muster::odds
