// The language's operators and plain functions, on terms.
#pragma once

#include "odds/pools/terms.h"

namespace muster::odds::pools {

// As lang::operate(), but a fault gives `unset`. What has no algebra waits until its operands are constants,
// so `expr` must outlive the terms.
Term operate(Terms& terms, const lang::Expr& expr, Operands operands);
// The same for an operator of two operands that is not written in the steps.
Term operate(Terms& terms, lang::Op op, Term a, Term b);

}  // namespace muster::odds::pools
