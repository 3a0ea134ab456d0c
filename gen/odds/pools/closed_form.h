// What many turns of a loop do to a name, from what one does: `n += x >= 5` adds a multiple of their number,
// and `best = max(best, x)` does no more in many turns than in one.
#pragma once

#include <optional>

#include "odds/pools/terms.h"

namespace muster::odds::pools {

// Follows one name through the runs of a list.
class ClosedForm {
 public:
  // How a turn is to find the name.
  enum class Start {
    as_is,    // with its present value, for a turn that will not change it
    typed,    // with any value of its present sort
    by_item,  // the same for each item or field
    summand,  // `typed`, or any list if it holds one, for a turn that only adds to it
    unknown,
  };

  // Its holes have the level of the probe, and are numbered from `holes` on.
  ClosedForm(Terms& terms, Term value, Start start, unsigned level, uint32_t& holes);

  Term hole() const { return hole_; }
  // Whether a turn that leaves `after` keeps to what the hole assumes.
  bool fits(Term after) const { return fits(hole_, after); }
  // Goes through `count` such turns.
  void advance(Term after, Term count);

  // Nothing if some turn had no closed form.
  const std::optional<Term>& value() const { return value_; }
  // Whether the turns would give the same in any order, or for a list the same items.
  bool ignores_order() const { return rule_ != Rule::mixed; }
  bool appends() const { return rule_ == Rule::append; }

 private:
  enum class Rule { none, sum, greatest, least, all, any, append, mixed };

  Term hole_for(Term value, Start start, uint32_t& holes);
  bool fits(Term hole, Term after) const;
  bool is_free(Term term) const { return terms_.hole_level(term) < level_; }
  void follow(Rule rule) { rule_ = rule_ == Rule::none || rule_ == rule ? rule : Rule::mixed; }
  std::optional<Term> closed(Term before, Term hole, Term after, Term count);
  std::optional<Term> conditional(Term before, Term hole, Term after, Term count);
  std::optional<Term> absorbed(Term before, Term hole, Term after, Term happens);
  std::optional<Term> appended(Term before, Term after, Term count);
  std::optional<Term> item_by_item(Term before, Term hole, Term after, Term count);

  Terms& terms_;
  unsigned level_;
  bool is_list_sum_;
  Term hole_;
  std::optional<Term> value_;
  Rule rule_ = Rule::none;
};

}  // namespace muster::odds::pools
