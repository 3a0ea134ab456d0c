// Where the sampler's rolls come from.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/exact.h"
#include "base/source.h"

namespace muster::odds {

class DiceSource {
 public:
  struct Chance {
    bool happened = false;
    std::optional<int64_t> d100;  // the roll, if one decided it
  };

  virtual ~DiceSource() = default;
  // A face of a die, from 1 to `faces`.
  virtual int64_t face(int64_t faces, const Span& place) = 0;
  // A place in a list or among the cards left in a deck, from 1 to `count`.
  virtual int64_t position(int64_t count, const Span& place) { return face(count, place); }
  // `p` lies from 0 to 1.
  virtual Chance chance(const Rational& p, const Span& place) = 0;
};

// The same seed gives the same rolls on every machine.
class SeededDice : public DiceSource {
 public:
  explicit SeededDice(uint64_t seed) : state_(seed) {}
  int64_t face(int64_t faces, const Span& place) override;
  Chance chance(const Rational& p, const Span& place) override;

 private:
  uint64_t state_;
};

// The dice that were really thrown, in order. A 0 is the top face of a d10 or d100. Throws Error for a face
// that the die lacks, and when the list runs out, unless there is a source for the `rest`.
class ForcedDice : public DiceSource {
 public:
  // Faults are reported at `list`, or at the die if that is nowhere.
  explicit ForcedDice(std::vector<int64_t> faces, Span list = {}, DiceSource* rest = nullptr);
  int64_t face(int64_t faces, const Span& place) override;
  int64_t position(int64_t count, const Span& place) override;
  Chance chance(const Rational& p, const Span& place) override;

  size_t unused() const { return faces_.size() - used_; }

 private:
  int64_t take(int64_t faces, bool is_die, const Span& place);

  std::vector<int64_t> faces_;
  Span list_;
  DiceSource* rest_;
  size_t used_ = 0;
};

}  // namespace muster::odds
