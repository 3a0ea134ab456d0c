#include "odds/dice_source.h"

#include <fmt/format.h>

#include "base/diagnostic.h"
#include "base/split_mix.h"

namespace muster::odds {

int64_t SeededDice::face(int64_t faces, const Span& /*place*/) {
  const auto count = static_cast<uint64_t>(faces);
  // Throwing away the few lowest draws leaves a multiple of the count, so every face is equally likely.
  const uint64_t uneven = (0 - count) % count;
  uint64_t bits = split_mix(state_);
  while (bits < uneven) bits = split_mix(state_);
  return static_cast<int64_t>(bits % count) + 1;
}

// Where a chance is not a whole percentage and the d100 lands on its edge, further d100s settle it exactly.
DiceSource::Chance SeededDice::chance(const Rational& p, const Span& place) {
  Rational needed = p;
  for (bool first = true;; first = false) {
    const int64_t roll = face(100, place);
    needed = needed * 100 - static_cast<long>(roll - 1);
    if (sgn(needed) <= 0 || needed >= 1) return {needed >= 1, first ? std::optional(roll) : std::nullopt};
  }
}

ForcedDice::ForcedDice(std::vector<int64_t> faces, Span list, DiceSource* rest)
    : faces_(std::move(faces)), list_(std::move(list)), rest_(rest) {}

int64_t ForcedDice::take(int64_t faces, bool is_die, const Span& place) {
  const std::string wanted =
      is_die ? fmt::format("a d{}", faces) : fmt::format("a position from 1 to {}", faces);
  if (unused() == 0) {
    if (rest_ != nullptr) return rest_->face(faces, place);
    throw Error(Code::example_failed, list_ ? list_ : place,
                fmt::format("the dice run out after {}, and the steps still need {}", used_, wanted),
                "list every roll, in the order in which the steps make them");
  }
  const int64_t face = faces_[used_++];
  if (face == 0 && is_die && (faces == 10 || faces == 100)) return faces;
  if (face >= 1 && face <= faces) return face;
  throw Error(Code::example_failed, list_ ? list_ : place,
              fmt::format("roll {} of the dice is {}, but the steps need {} there", used_, face, wanted));
}

int64_t ForcedDice::face(int64_t faces, const Span& place) { return take(faces, true, place); }

int64_t ForcedDice::position(int64_t count, const Span& place) { return take(count, false, place); }

DiceSource::Chance ForcedDice::chance(const Rational& p, const Span& place) {
  if (unused() == 0 && rest_ != nullptr) return rest_->chance(p, place);
  const int64_t roll = take(100, true, place);
  return {static_cast<long>(roll) <= p * 100, roll};
}

}  // namespace muster::odds
