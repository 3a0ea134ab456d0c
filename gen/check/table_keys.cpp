#include "check/table_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "lang/lookup.h"

namespace muster::check {
namespace {

using lang::Along;
using lang::Interval;
using lang::KeyIndex;

std::string_view line_name(Along along) { return along == Along::rows ? "row" : "column"; }

bool ends_later(const Interval& a, const Interval& b) {
  if (!a.high || !b.high) return !a.high && b.high;
  return *a.high != *b.high ? *a.high > *b.high : !a.high_open && b.high_open;
}

// `later` starts no lower than `earlier`.
bool runs_into(const Interval& earlier, const Interval& later) {
  if (!earlier.high || !later.low) return true;
  return *later.low != *earlier.high ? *later.low < *earlier.high : !earlier.high_open && !later.low_open;
}

std::string shared_number(const Interval& earlier, const Interval& later) {
  for (const std::optional<Rational>& end : {later.low, earlier.high, later.high}) {
    for (const int nudge : {0, 1, -1}) {
      const Rational number = end.value_or(0) + nudge;
      if (end && earlier.contains(number) && later.contains(number)) return number.get_str();
    }
  }
  return "some of the same numbers";
}

bool check_axis_overlaps(const lang::Table& table, Along along, Diagnostics& diagnostics) {
  const KeyIndex index(table, along);
  std::set<size_t> blamed;
  const auto report = [&](size_t one, size_t other, const std::string& what) {
    if (one == other || !blamed.insert(std::max(one, other)).second) return;
    const lang::Key& first = *index.keys()[std::min(one, other)];
    const lang::Key& second = *index.keys()[std::max(one, other)];
    diagnostics.add(
        Code::table_overlap, second.span,
        fmt::format("{}s '{}' and '{}' of '{}' both cover {}", line_name(along), first.text, second.text,
                    table.id, what),
        first.intervals.size() == 2 && second.intervals.size() == 2
            ? "a comma in a key lists several numbers; write a decimal with a point"
        : first.is_text() && second.span && is_sheet(second.span.file->name)
            ? "each row needs a key of its own; to print a list of units, name the file under [units]"
            : fmt::format("change one of the keys, so that each value has one {}", line_name(along)));
  };
  const KeyIndex::Stretch* farthest = nullptr;
  for (const KeyIndex::Stretch& stretch : index.stretches()) {
    if (farthest != nullptr && runs_into(*farthest->interval, *stretch.interval)) {
      report(farthest->position, stretch.position, shared_number(*farthest->interval, *stretch.interval));
    }
    if (farthest == nullptr || ends_later(*stretch.interval, *farthest->interval)) farthest = &stretch;
  }
  for (size_t position = 0; position < index.keys().size(); ++position) {
    if (!index.keys()[position]->is_text()) continue;
    const lang::Value word = index.keys()[position]->sample();
    report(index.find(word).value_or(position), position, lang::brief_text(word));
  }
  return blamed.empty();
}

class GapFinder {
 public:
  GapFinder(const lang::Table& table, Along along, const odds::Distribution& roll, Diagnostics& diagnostics)
      : table_(table), along_(along), index_(table, along), diagnostics_(diagnostics) {
    for (const odds::Outcome& outcome : roll.outcomes) {
      if (outcome.value.is_number()) {
        faces_.push_back(outcome.value.rational());
      } else if (!index_.find(outcome.value)) {
        report(index_.keys().back()->span, lang::brief_text(outcome.value), "");
      }
    }
  }

  bool run() {
    const std::vector<KeyIndex::Stretch>& stretches = index_.stretches();
    const KeyIndex::Stretch* farthest = nullptr;
    for (const KeyIndex::Stretch& stretch : stretches) {
      look_between(farthest, &stretch);
      if (farthest == nullptr || ends_later(*stretch.interval, *farthest->interval)) farthest = &stretch;
    }
    look_between(farthest, nullptr);
    return is_sound_;
  }

 private:
  void report(const Span& place, const std::string& rolls, std::string_view other_way) {
    is_sound_ = false;
    diagnostics_.add(Code::table_gap, place,
                     fmt::format("no {} of '{}' covers a roll of {}", line_name(along_), table_.id, rolls),
                     fmt::format("widen a key or add a {}{}", line_name(along_), other_way));
  }

  // Either side is null at an end of the table.
  void look_between(const KeyIndex::Stretch* below, const KeyIndex::Stretch* above) {
    const bool is_inner = below != nullptr && above != nullptr;
    if (is_inner ? table_.between != lang::Between::nothing : table_.clamp && below != above) return;
    const Interval lower = below != nullptr ? *below->interval : Interval();
    const Interval upper = above != nullptr ? *above->interval : Interval();
    if ((below != nullptr && !lower.high) || (above != nullptr && !upper.low)) return;
    const Interval hole{lower.high, upper.low, !lower.high_open, !upper.low_open};
    std::vector<Rational> missing;
    const auto first = std::ranges::partition_point(
        faces_, [&](const Rational& face) { return hole.low && face <= *hole.low && !hole.contains(face); });
    const auto end =
        std::find_if_not(first, faces_.end(), [&](const Rational& face) { return hole.contains(face); });
    if (first != end) missing = {*first, *(end - 1)};
    // Numbers that the roll itself skips, as a d66 does 17 to 20, need no row.
    const bool is_skipped = first == end && first != faces_.begin() && first != faces_.end();
    if (hole.low && hole.high && !is_skipped) {
      for (const Integer& edge : {floor_of(*hole.low), Integer(floor_of(*hole.low) + 1),
                                  Integer(floor_of(*hole.high) - 1), floor_of(*hole.high)}) {
        if (hole.contains(edge)) missing.emplace_back(edge);
      }
    }
    if (missing.empty()) return;
    const auto [least, most] = std::ranges::minmax(missing);
    const KeyIndex::Stretch* beside = above != nullptr ? above : below;
    report(index_.keys()[beside != nullptr ? beside->position : 0]->span,
           least == most ? least.get_str() : least.get_str() + " to " + most.get_str(),
           is_inner ? ""
           : above == nullptr && is_read_from_zero()
               ? fmt::format(R"(; for a die read from 0, the roll is "d{} - 1")", most.get_str())
               : ", or give the table `clamp = true`");
  }

  // A d10 may be read as 0 to 9, and a d100 as 00 to 99.
  bool is_read_from_zero() const {
    const bool is_decimal =
        !faces_.empty() && faces_.front() == 1 && (faces_.back() == 10 || faces_.back() == 100);
    return is_decimal && index_.find(lang::Value::integer(0)) &&
           index_.find(lang::Value::number(faces_.back() - 1));
  }

  const lang::Table& table_;
  Along along_;
  KeyIndex index_;
  Diagnostics& diagnostics_;
  std::vector<Rational> faces_;  // ascending
  bool is_sound_ = true;
};

}  // namespace

bool check_overlaps(const lang::Table& table, Diagnostics& diagnostics) {
  const bool rows_are_sound = check_axis_overlaps(table, Along::rows, diagnostics);
  return check_axis_overlaps(table, Along::columns, diagnostics) && rows_are_sound;
}

bool check_gaps(const lang::Table& table, odds::Engine& engine, Diagnostics& diagnostics) {
  bool is_sound = true;
  for (const Along along : {Along::rows, Along::columns}) {
    const auto roll =
        along == Along::rows ? engine.library().row_roll(table.id) : engine.library().column_roll(table.id);
    if (!roll || (along == Along::columns && !table.is_two_way())) continue;
    is_sound &= GapFinder(table, along, engine.distribution(*roll), diagnostics).run();
  }
  return is_sound;
}

}  // namespace muster::check
