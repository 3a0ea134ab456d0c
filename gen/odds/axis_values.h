// The values of an axis, which may be far too many to list.
#pragma once

#include <vector>

#include "odds/engine.h"

namespace muster::odds {

// Each value is one option from each of some independent choices. A range or a list is one choice, and a
// modifier set has one for each group and for each entry without a group.
class AxisValues {
 public:
  struct Applied {
    const lang::Modifier* entry = nullptr;
    uint64_t times = 0;
  };

  // The axis must have values. Throws Error.
  AxisValues(const lang::Axis& axis, Engine& engine);

  // How many options each choice has.
  const std::vector<uint64_t>& choices() const { return choices_; }
  double size() const;
  lang::Value at(std::span<const uint64_t> options) const;
  // A group's options are nothing, then each entry once, twice and so on up to its `max`.
  Applied modifier_at(size_t choice, uint64_t option) const;

 private:
  void add_modifiers(const lang::ModifierSet& set);

  std::vector<uint64_t> choices_;
  lang::Value list_;
  lang::Value first_, step_;  // of a range
  std::vector<std::vector<const lang::Modifier*>> groups_;
  Span span_;
};

// Steps to the next combination of options, the first changing fastest. Returns false after the last.
bool next_combination(std::vector<uint64_t>& options, const std::vector<uint64_t>& choices);

}  // namespace muster::odds
