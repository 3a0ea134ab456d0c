#include "odds/hands.h"

#include <algorithm>

#include "lang/operations.h"
#include "odds/semantics.h"
#include "odds/sums.h"

namespace muster::odds {

using lang::Expr;
using lang::Op;
using lang::Value;

namespace {

// Goes from whichever end is nearer to the kept places, and stops at the far side of them.
class FaceWalk {
 public:
  FaceWalk(const Hand& hand, Kept kept, Gather gather, Budget& budget, const Span& place)
      : hand_(hand),
        from_top_(kept.end <= hand.size - kept.first),
        kept_(from_top_ ? kept : Kept{hand.size - kept.end, hand.size - kept.first}),
        gather_(gather),
        budget_(budget),
        place_(place),
        result_(1, 1) {}

  Weighted run() && {
    const Weighted& source = *hand_.source;
    foresee();
    std::vector<size_t> faces = ascending_order(source);
    if (from_top_) std::ranges::reverse(faces);
    Weight rest;
    for (const size_t face : faces) rest += source.weight(face);
    result_.set_total(ways_to_fill(rest, hand_.size).ways);
    for (int64_t placed = 0; placed < kept_.end; ++placed) partial_.emplace_back(1, result_.total());
    partial_[0].append(gather_ == Gather::sum ? Value::integer(0) : Value::list({}), Weight(1));
    std::vector<Weight> with_face = ways_to_finish(rest);
    for (const size_t face : faces) {
      rest -= source.weight(face);
      std::vector<Weight> without_face = ways_to_finish(rest);
      add_face(face, with_face, without_face);
      with_face = std::move(without_face);
    }
    return std::move(result_);
  }

 private:
  void foresee() const {
    const auto faces = static_cast<double>(hand_.source->size());
    const auto kept = static_cast<double>(kept_.size());
    const double bits = hand_.source->total().bits() * static_cast<double>(hand_.size);
    if (gather_ == Gather::sum) {
      if (!hand_.cards)
        budget_.foresee(faces * faces * kept * kept * kept / 12 * (20 + bits / 200), 0, place_);
      return;
    }
    // Cards give at least as many lists as there are ways to choose different values.
    double lists = 1;
    for (double i = 1; i <= (hand_.cards ? std::min(kept, faces - kept) : kept) && lists < 1e18; ++i) {
      lists *= (hand_.cards ? faces + 1 - i : faces - 1 + i) / i;
    }
    budget_.foresee(lists * (300 + 20 * kept), lists * Weighted::bytes_each(kept_.size(), bits), place_);
  }

  // The ways to fill so many places from faces of this weight.
  Weight ways_to_fill(const Weight& faces, int64_t places) const {
    return hand_.cards ? Weight(binomial(faces.ways.small(), places)) : power(faces, places);
  }

  // The same for what is left of the hand, by the number already placed.
  std::vector<Weight> ways_to_finish(const Weight& faces) const {
    std::vector<Weight> ways(kept_.end);
    for (int64_t placed = kept_.end - 1; placed >= 0; --placed) {
      budget_.spend(50, place_);
      const bool first = placed == kept_.end - 1;
      ways[placed] =
          hand_.cards || first ? ways_to_fill(faces, hand_.size - placed) : ways[placed + 1] * faces;
    }
    return ways;
  }

  void add_face(size_t face, const std::vector<Weight>& with_face, const std::vector<Weight>& without_face) {
    const Weight& weight = hand_.source->weight(face);
    for (int64_t placed = kept_.end - 1; placed >= 0; --placed) {
      if (partial_[placed].empty()) continue;
      // All the ways to finish, less those in which this face stops short of the last kept place.
      Weight finishing = with_face[placed];
      finishing -= without_face[placed];
      Weight ways(1);
      for (int64_t copies = 1; placed + copies < kept_.end; ++copies) {
        budget_.spend(60, place_);
        if (hand_.cards && static_cast<uint64_t>(copies) > weight.ways.small()) break;
        if (!hand_.cards) ways = ways * weight;
        ways *= (hand_.cards ? weight.ways.small() : hand_.size - placed) + 1 - copies;
        ways /= copies;
        if (without_face[placed + copies].ways == 0) continue;
        finishing -= ways * without_face[placed + copies];
        extend(placed, placed + copies, face, ways, partial_[placed + copies]);
      }
      if (finishing.ways != 0) extend(placed, kept_.end, face, finishing, result_);
    }
  }

  // Gives the places from `from` up to `to` to a face.
  void extend(int64_t from, int64_t to, size_t face, const Weight& ways, Weighted& into) const {
    const int64_t copies = std::max<int64_t>(0, to - std::max(from, kept_.first));
    const Value& value = hand_.source->value(face);
    const bool sums = gather_ == Gather::sum;
    const Value more = sums ? lang::arithmetic(lang::Op::multiply, value, Value::integer(copies), place_)
                            : Value::list(std::vector(copies, value));
    const Weighted& before = partial_[from];
    for (size_t i = 0; i < before.size(); ++i) {
      const Value& so_far = before.value(i);
      const Value after =
          lang::arithmetic(lang::Op::add, from_top_ ? so_far : more, from_top_ ? more : so_far, place_);
      budget_.spend(10 + 2 * work_of(after), place_);
      into.at(after).add_product(before.weight(i), ways);
    }
  }

  const Hand& hand_;
  bool from_top_;
  Kept kept_;  // counted from the end at which the walk starts
  Gather gather_;
  Budget& budget_;
  const Span& place_;
  std::vector<Weighted> partial_;  // what is kept so far, by the number placed
  Weighted result_;
};

}  // namespace

std::optional<HandUse> hand_use_of(const Expr& expr) {
  const bool ignores_order =
      expr.op == Op::total || ((expr.op == Op::min || expr.op == Op::max) && expr.operands.size() == 1);
  HandUse use{ignores_order || expr.op == Op::index ? expr.operands.data() : &expr, {}};
  for (; use.source->op == Op::highest || use.source->op == Op::lowest;
       use.source = &use.source->operands[1]) {
    use.keeps.insert(use.keeps.begin(), use.source);
  }
  const Op op = use.source->op;
  const bool is_sorted =
      op == Op::pool || op == Op::draw || (op == Op::deal && (ignores_order || !use.keeps.empty()));
  return is_sorted ? std::optional(use) : std::nullopt;
}

bool is_a_hand(const Expr& expr) {
  if (expr.op == Op::highest || expr.op == Op::lowest) return is_a_hand(expr.operands[1]);
  return expr.op == Op::pool || expr.op == Op::draw || expr.op == Op::deal;
}

bool reduces_a_hand(const Expr& expr) { return !is_a_hand(expr) && hand_use_of(expr); }

Weighted copies_among(Row items, Budget& budget, const Span& place) {
  budget.spend(20 * items.size(), place);
  Weighted counts(1, items.size());
  for (const Value& item : items) counts.at(item) += Weight(1);
  return counts;
}

Weighted kept_of(const Hand& hand, Kept kept, Gather gather, Budget& budget, const Span& place) {
  const Value empty = gather == Gather::sum ? Value::integer(0) : Value::list({});
  if (hand.size == 0) return Weighted::certain(empty);
  if (gather == Gather::sum && !hand.cards && kept.size() == hand.size) {
    return sum_of_copies(*hand.source, hand.size, budget, place);
  }
  if (kept.size() > 0) return FaceWalk(hand, kept, gather, budget, place).run();
  // Dice that are all thrown away still tally.
  Weight all;
  for (size_t i = 0; i < hand.source->size(); ++i) all += hand.source->weight(i);
  Weighted nothing(1, 1);
  nothing.append(empty, power(all /= hand.source->total(), hand.size));
  return nothing;
}

Weighted dealt(const Hand& hand, Budget& budget, const Span& place) {
  const Weighted& deck = *hand.source;
  Weighted hands = Weighted::certain(Value::list({}));
  for (int64_t taken = 0; taken < hand.size; ++taken) {
    Weighted longer(1, hands.total() * (deck.total().small() - taken));
    for (size_t i = 0; i < hands.size(); ++i) {
      const Row held = hands.value(i).items();
      for (size_t card = 0; card < deck.size(); ++card) {
        budget.spend(150 + 12 * held.size(), place);
        const uint64_t left = deck.weight(card).ways.small() - std::ranges::count(held, deck.value(card));
        if (left == 0) continue;
        longer.append(lang::arithmetic(lang::Op::add, hands.value(i), Value::list({deck.value(card)}), place),
                      hands.weight(i).ways * left);
      }
    }
    hands = std::move(longer);
  }
  return hands;
}

}  // namespace muster::odds
