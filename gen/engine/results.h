// What a workspace is asked, and what it answers. Results are plain values, which outlive it.
#pragma once

#include <algorithm>

#include "engine/diff.h"
#include "engine/exposure.h"
#include "odds/sampler.h"
#include "page/page.h"
#include "view/odds_grid.h"

namespace muster::engine {

template <typename Value>
struct Result {
  Diagnostics findings;
  std::optional<Value> value;  // there unless the findings have an error
};

struct Odds {
  odds::Distribution distribution;
  Span steps;
  std::optional<odds::Sampling> sampling;  // if it is an estimate
};

struct OddsTable {
  std::string id, title, tally;
  std::optional<int> places;
  view::OddsGrid grid;
  std::vector<std::string> row_labels, column_labels;
};

struct RollRequest {
  std::string steps;
  std::vector<int64_t> thrown;   // the faces of the first dice
  std::optional<uint64_t> seed;  // rolls the rest; without it there must be none
  uint64_t times = 1;
};
// Is given each roll in turn, and returns how many bytes it keeps of it, which count against the limit.
using TakeRoll = std::function<size_t(const odds::Sample&)>;

struct SolveRequest {
  std::string steps;
  std::string values;  // "skill in 2..6". If the name is a constant's, the whole kit reads each value
  Rational target;
  bool is_percentage = false;  // so the steps must give true or false
  std::string tally;           // whose mean is the figure
  std::optional<odds::Sampling> sampling;
};

struct Trial {
  lang::Value value;
  std::string label;
  Rational figure;
  bool is_chance = false;
  std::optional<odds::Confidence> confidence;  // if it is an estimate
};

struct Solution {
  std::string name;
  Rational target;
  std::optional<odds::Sampling> sampling;
  std::vector<Trial> tried;  // in the order given
  size_t best = 0;           // the first of those nearest the target

  bool is_chance() const { return std::ranges::all_of(tried, &Trial::is_chance); }
};

struct AidName {
  std::string audience;
  std::string stem;  // of its files: "deck-activation"

  bool operator==(const AidName&) const = default;
};

struct AidInfo : AidName {
  std::string kind;
  std::string title;  // without the kit's
};

struct OutputFile {
  std::string path;  // within the kit's output folder
  std::string kind, audience, format;
  size_t pages = 0;
  host::Bytes bytes;
};
// May be called on several threads at once.
using FileSink = std::function<void(OutputFile)>;

struct Rendering {
  Diagnostics findings;
  bool is_complete = false;  // if not, throw away whatever the sink was given
  std::string format;        // that was written
  Exposures exposures;
};

// A file or folder that the last call asked about, whether or not it is there.
struct Dependency {
  const host::Files* files = nullptr;  // the kit's, or an overlay's
  std::string path;
};

}  // namespace muster::engine
