#include "odds/pools/terms.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace muster::odds::pools {

using lang::Value;

namespace {

// Terms are rebuilt by recursion, which must fit the smallest stack of any host.
constexpr unsigned tallest_term = 600;
constexpr int32_t unbounded = std::numeric_limits<int32_t>::max();
constexpr int64_t bytes_of_a_node = 112;

uint32_t hash_node(Form form, uint32_t label, Operands operands) {
  uint64_t hash = uint64_t{label} << 8 | static_cast<uint8_t>(form);
  for (const Term operand : operands)
    hash = (std::rotl(hash, 29) ^ static_cast<uint32_t>(operand.bits())) * 0x9E3779B97F4A7C15U;
  return lang::mix_hash(hash >> 31, hash) >> 32;
}

Sort sort_of_constant(const Value& value) {
  if (value.is_none()) return Sort::unknown;
  if (value.is_boolean()) return Sort::boolean;
  return value.is_number() ? Sort::number : value.is_list() ? Sort::list : Sort::other;
}

}  // namespace

Terms::Terms(Direction direction) : direction_(direction), index_(256) {
  for (const Value& value : {Value(), Value::boolean(false), Value::boolean(true), Value::list({})})
    constant(value);
}

Term Terms::constant(const Value& value) {
  if (value.is_small() && std::abs(value.small()) <= Term::largest) return Term::of(value.small());
  lang::meter.work += 30;
  const auto [entry, is_new] = constants_.try_emplace(value);
  if (!is_new) return entry->second;
  const double truth = value.is_true() ? 1 : 0;
  values_.push_back(value);
  memory_.add(bytes_of_a_node);
  return entry->second =
             add({.sort = sort_of_constant(value), .label = static_cast<uint32_t>(values_.size() - 1)}, {},
                 value.is_boolean() ? Bounds{truth, truth} : Bounds());
}

Value Terms::value(Term constant) const {
  return constant.is_whole() ? Value::integer(constant.whole()) : values_[label(constant)];
}

Term Terms::variable(size_t pool, int64_t size, int64_t most) {
  return add({.form = Form::variable,
              .sort = Sort::whole,
              .pools = static_cast<uint16_t>(1U << pool),
              .label = variables_++},
             std::array{Term::of(static_cast<int64_t>(pool)), Term::of(size)},
             {0, static_cast<double>(most)});
}

Term Terms::hole(unsigned level, uint32_t number, Sort sort) {
  const Term made = make(Form::hole, {Term::of(level), Term::of(static_cast<int>(sort))}, sort, {}, number);
  nodes_[made.index()].hole_level = level;
  return made;
}

uint32_t Terms::label_of(const lang::Expr& expr) {
  const auto [entry, is_new] = expression_labels_.try_emplace(&expr, expressions_.size());
  if (is_new) expressions_.push_back(&expr);
  return entry->second;
}

Bounds Terms::bounds(Term term) const {
  if (term.is_whole()) return {static_cast<double>(term.whole()), static_cast<double>(term.whole())};
  const Node& found = nodes_[term.index()];
  return {found.low == -unbounded ? -Bounds::endless : found.low,
          found.high == unbounded ? Bounds::endless : found.high};
}

Term Terms::make(Form form, Operands operands, Sort sort, Bounds bounds, uint32_t label) {
  lang::meter.work += 25 + 3 * operands.size();
  if (2 * nodes_.size() > index_.size()) grow_index();
  const uint32_t hash = hash_node(form, label, operands);
  const size_t mask = index_.size() - 1;
  size_t place = hash & mask;
  for (; index_[place] != 0; place = (place + 1) & mask) {
    if (index_[place] >> 32 != hash) continue;
    const Term known = Term::node(static_cast<uint32_t>(index_[place]));
    if (this->form(known) == form && this->label(known) == label &&
        std::ranges::equal(this->operands(known), operands))
      return known;
  }
  index_[place] = uint64_t{hash} << 32 | nodes_.size();
  return add({.form = form, .sort = sort, .is_shuffled = form == Form::shuffled, .label = label}, operands,
             sort == Sort::boolean ? Bounds{0, 1} : bounds);
}

Term Terms::add(Node made, Operands operands, Bounds bounds) {
  for (const Term operand : operands) {
    const Node& inner = node(operand);
    made.hole_level = std::max(made.hole_level, inner.hole_level);
    made.is_shuffled |= inner.is_shuffled;
    made.pools |= inner.pools;
    made.height = std::max<uint16_t>(made.height, inner.height + 1);
    made.first_rank = std::min(made.first_rank, inner.first_rank);
    if (inner.ready != unset && (made.ready == unset || inner.ready < made.ready)) made.ready = inner.ready;
  }
  if (made.height > tallest_term || nodes_.size() == Term::largest) throw Unsuited();
  const auto kept = [](double bound, int32_t otherwise) {
    return std::abs(bound) <= Term::largest ? static_cast<int32_t>(bound) : otherwise;
  };
  made.low = kept(bounds.low, -unbounded);
  made.high = kept(bounds.high, unbounded);
  made.arity = operands.size();
  made.operands = stored(operands);
  nodes_.push_back(made);
  memory_.add(bytes_of_a_node + 4 * std::ssize(operands));
  lang::meter.work += 60 + 4 * operands.size();
  return Term::node(nodes_.size() - 1);
}

const Term* Terms::stored(Operands operands) {
  constexpr size_t terms_a_page = 2048;
  if (pages_.empty() || pages_.back().size() + operands.size() > pages_.back().capacity())
    pages_.emplace_back().reserve(std::max(terms_a_page, operands.size()));
  std::vector<Term>& page = pages_.back();
  page.insert(page.end(), operands.begin(), operands.end());
  return page.data() + page.size() - operands.size();
}

void Terms::grow_index() {
  const std::vector<uint64_t> old =
      std::exchange(index_, std::vector<uint64_t>(std::bit_ceil(3 * nodes_.size())));
  const size_t mask = index_.size() - 1;
  for (const uint64_t entry : old) {
    if (entry == 0) continue;
    size_t place = (entry >> 32) & mask;
    while (index_[place] != 0) place = (place + 1) & mask;
    index_[place] = entry;
  }
}

// A node comes after its operands.
void Terms::set_ranks(std::span<const uint32_t> ranks) {
  lang::meter.work += 10 * nodes_.size();
  for (Node& each : nodes_) {
    each.first_rank = each.form == Form::variable ? ranks[each.label] : no_rank;
    for (const Term operand : Operands(each.operands, each.arity))
      each.first_rank = std::min(each.first_rank, first_rank(operand));
  }
}

}  // namespace muster::odds::pools
