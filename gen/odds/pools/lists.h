// Lists and records as terms. A list is a series of runs, each a value and how often it comes, so a pool is a
// run for each face, and what a loop keeps of it is another such list.
#pragma once

#include <optional>
#include <vector>

#include "odds/pools/terms.h"

namespace muster::odds::pools {

struct Repeat {
  Term value;
  Term count;

  bool operator==(const Repeat&) const = default;
};

struct Sequence {
  std::vector<Repeat> runs;
  Term length = zero;        // the sum of the counts, which may be known before they are
  bool is_shuffled = false;  // the items really come in some other order
};

// Nothing unless the term shows its runs.
std::optional<Sequence> sequence_of(Terms& terms, Term list);
Term list_term(Terms& terms, const Sequence& sequence);
Term list_term(Terms& terms, Operands items);
// `shape` is a constant record with the same names.
Term record_term(Terms& terms, Term shape, Operands fields);
// The fields of a record, or the items of a short list of known length.
std::optional<std::vector<Term>> items_of(Terms& terms, Term whole);
// A list or a record like `whole`, with other items.
Term with_items(Terms& terms, Term whole, Operands items);
// Whether both are lists, or records with the same names.
bool are_alike(Terms& terms, Term a, Term b);
// Where a constant key leads among the items of `whole`.
std::optional<size_t> place_of(Terms& terms, Term whole, Term key, size_t size);

// The runs as terms that each lead to the next, labelled by their places.
Term chain_of(Terms& terms, std::span<const Repeat> runs);
Term run_term(Terms& terms, Repeat run, Term next, uint32_t label);
Term is_outside(Terms& terms, Term position, Term length);
// These two give anything for a position that the list lacks.
Term item_term(Terms& terms, Term position, Term chain);
Term item_of(Terms& terms, const Sequence& sequence, Term position);
// The highest or lowest items, from high to low. Nothing unless the values are constants, or whole numbers
// within narrow bounds.
std::optional<Sequence> kept_items(Terms& terms, const Sequence& sequence, bool highest, Term amount);

// choice(), with what the two values share taken outside it. For joining the paths of an `if`.
Term merged(Terms& terms, Term condition, Term a, Term b);

}  // namespace muster::odds::pools
