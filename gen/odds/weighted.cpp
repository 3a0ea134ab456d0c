#include "odds/weighted.h"

#include <algorithm>

namespace muster::odds {

Weighted Weighted::certain(Row row) {
  Weighted made(row.size(), 1);
  made.append(row, Weight(1));
  return made;
}

bool Weighted::has_tallies() const { return std::ranges::any_of(weights_, &Weight::has_tallies); }

void Weighted::push(Weight weight) {
  if (weights_.empty()) {
    weights_.reserve(4);
    lang::meter.work += 120;
  }
  weights_.push_back(std::move(weight));
  constexpr size_t bytes_of_a_weight = 60;
  const size_t digits = total_.is_small() ? 0 : (total_.words() + 2) * lang::word_bytes;
  memory_.add(static_cast<int64_t>(bytes_of_a_weight + digits));
  lang::meter.work += 40 + digits / 4;
}

void Weighted::add(const Weighted& part, const Weight& share) {
  const Count growth = missing_factor(total_, part.total_);
  if (growth != 1) {
    total_ *= growth;
    for (Weight& weight : weights_) weight *= growth;
    memory_.add(static_cast<int64_t>(static_cast<double>(size()) * growth.bits() / 8));
    lang::meter.work += 5 * size();
  }
  Weight scale = share;
  scale *= total_ / part.total_;
  for (size_t i = 0; i < part.size(); ++i) at(part.row(i)).add_product(part.weight(i), scale);
}

void Weighted::add(Weighted&& part) {
  if (part.size() > size()) std::swap(*this, part);
  if (!part.empty()) add(part);
}

void Weighted::reduce() {
  Count common = total_;
  for (size_t i = 0; i < size() && common != 1; ++i) common = gcd(common, weights_[i].ways);
  if (common == 1) return;
  total_ /= common;
  for (Weight& weight : weights_) weight /= common;
}

}  // namespace muster::odds
