// The lines of a worked example: each sum, roll and table of the real calculation.
#pragma once

#include "aids/composer.h"
#include "odds/sampler.h"

namespace muster::aids {

struct ExampleStep {
  enum class Kind { sum, roll, test, reading, other };

  // A place in a table. The column is 0 unless the table is two-way.
  struct Reading {
    const game::Table* table = nullptr;
    size_t row = 0, column = 0;
  };

  Kind kind = Kind::other;
  std::string actor;   // whose it is, if the author has said
  doc::Text label;     // what it finds: "Melee points"
  std::string action;  // the same whenever the same thing is done: "Roll d6"
  doc::Text detail;    // what differs from one time to the next: the faces, or the numbers in a sum
  std::string result;
  std::vector<Reading> readings;
  std::string summary;  // stands for the detail where several are one line: "needing 4 or more"
};
using ExampleSteps = std::vector<ExampleStep>;

ExampleSteps example_steps(Composer& composer, const game::Example& example,
                           const std::vector<odds::Working>& working);

}  // namespace muster::aids
