#include "odds/rows.h"

#include <algorithm>
#include <bit>

namespace muster::odds {
namespace {

constexpr size_t most_unindexed = 8;
// Beyond this an index no longer fits the processor's caches, and each look costs much more.
constexpr size_t cached_entries = 1 << 16;

uint32_t hash_row(Row row) {
  uint64_t hash = 0;
  for (const lang::Value& value : row) hash = (std::rotl(hash, 23) ^ value.hash()) * 0x9E3779B97F4A7C15U;
  return lang::mix_hash(hash >> 31, hash) >> 32;
}

bool same_row(Row a, Row b) { return std::equal(a.begin(), a.end(), b.begin()); }

uint64_t index_entry(uint32_t hash, size_t number) { return uint64_t{hash} << 32 | (number + 1); }
size_t number_in(uint64_t entry) { return static_cast<uint32_t>(entry) - 1; }

}  // namespace

size_t Rows::place_of(Row row, uint32_t hash) const {
  lang::meter.work += index_.size() > cached_entries ? 80 : 10;
  const size_t mask = index_.size() - 1;
  for (size_t place = hash & mask;; place = (place + 1) & mask) {
    const uint64_t entry = index_[place];
    if (entry == 0 || (entry >> 32 == hash && same_row((*this)[number_in(entry)], row))) return place;
  }
}

void Rows::update_index() {
  if (index_.size() < 2 * (size_ + 1)) {
    const std::vector<uint64_t> old = std::exchange(index_, std::vector<uint64_t>(std::bit_ceil(3 * size_)));
    memory_.add(static_cast<int64_t>((index_.size() - old.size()) * lang::word_bytes));
    const size_t mask = index_.size() - 1;
    for (const uint64_t entry : old) {
      if (entry == 0) continue;
      size_t place = (entry >> 32) & mask;
      while (index_[place] != 0) place = (place + 1) & mask;
      index_[place] = entry;
    }
  }
  for (; indexed_ < size_; ++indexed_) {
    const uint32_t hash = hash_row((*this)[indexed_]);
    index_[place_of((*this)[indexed_], hash)] = index_entry(hash, indexed_);
  }
}

std::optional<size_t> Rows::find(Row row) {
  lang::meter.work += 10 + 3 * width_;
  if (size_ <= most_unindexed) {
    for (size_t number = 0; number < size_; ++number) {
      if (same_row((*this)[number], row)) return number;
    }
    return std::nullopt;
  }
  update_index();
  const uint64_t entry = index_[place_of(row, hash_row(row))];
  return entry == 0 ? std::nullopt : std::optional(number_in(entry));
}

size_t Rows::intern(Row row) {
  if (size_ <= most_unindexed) {
    if (const std::optional<size_t> found = find(row)) return *found;
  } else {
    lang::meter.work += 3 * width_;
    update_index();
    const uint32_t hash = hash_row(row);
    uint64_t& entry = index_[place_of(row, hash)];
    if (entry != 0) return number_in(entry);
    entry = index_entry(hash, indexed_++);
  }
  append(row);
  return size_ - 1;
}

void Rows::append(Row row) {
  if (cells_.empty()) cells_.reserve(4 * width_);
  cells_.insert(cells_.end(), row.begin(), row.end());
  ++size_;
  // Half as much again, for the room that a growing vector keeps.
  memory_.add(static_cast<int64_t>(width_ * lang::word_bytes * 3 / 2));
  lang::meter.work += 20 + 10 * width_;
}

}  // namespace muster::odds
