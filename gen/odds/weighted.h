// Rows with whole-number weights over one shared total: a set of states, or the odds of a value.
#pragma once

#include <memory>
#include <vector>

#include "odds/rows.h"
#include "odds/weight.h"

namespace muster::odds {

class Weighted {
 public:
  Weighted(size_t width, Count total) : rows_(width), total_(std::move(total)) {}
  static Weighted certain(Row row);
  static Weighted certain(const lang::Value& value) { return certain(Row(&value, 1)); }
  // About what each row takes, with weights up to a total of so many bits.
  static double bytes_each(size_t width, double bits) {
    return 100 + 12 * static_cast<double>(width) + bits / 8;
  }

  size_t size() const { return weights_.size(); }
  bool empty() const { return weights_.empty(); }
  size_t width() const { return rows_.width(); }
  Row row(size_t number) const { return rows_[number]; }
  const lang::Value& value(size_t number) const { return rows_[number][0]; }
  const Weight& weight(size_t number) const { return weights_[number]; }
  Weight& weight(size_t number) { return weights_[number]; }
  const Count& total() const { return total_; }
  bool has_tallies() const;
  int64_t bytes() const { return rows_.bytes() + memory_.bytes(); }

  // The row's weight, which is 0 if the row is new.
  Weight& at(Row row) {
    const size_t number = rows_.intern(row);
    if (number == weights_.size()) push(Weight());
    return weights_[number];
  }
  Weight& at(const lang::Value& value) { return at(Row(&value, 1)); }
  // For a row that is known to be new.
  void append(Row row, Weight weight) {
    rows_.append(row);
    push(std::move(weight));
  }
  void append(const lang::Value& value, Weight weight) { append(Row(&value, 1), std::move(weight)); }

  // Adds the probabilities of `part`, times `share`, and raises the total as far as that needs.
  void add(const Weighted& part, const Weight& share = Weight(1));
  void add(Weighted&& part);
  // Changes the total alone, and so every probability.
  void set_total(Count total) { total_ = std::move(total); }
  // Divides out what the weights and the total have in common.
  void reduce();

 private:
  void push(Weight weight);

  Rows rows_;
  std::vector<Weight> weights_;
  Count total_;
  lang::Metered memory_;
};

using Odds = std::shared_ptr<const Weighted>;

inline Odds share(Weighted weighted) { return std::make_shared<const Weighted>(std::move(weighted)); }

}  // namespace muster::odds
