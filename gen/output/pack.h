// How the parts of a pack fall on the two sides of its sheets.
#pragma once

#include <set>

#include "output/output.h"

namespace muster::output {

class PackPlan {
 public:
  // A pack for a home printer goes through it once, with one setting. If any part needs both sides, all do.
  PackPlan(const Pages& pages, bool is_for_home);

  // Whether that page of the part would otherwise be on the back of a sheet where it does not belong.
  bool needs_blank_before(const page::Volume& part, size_t page, size_t pages_so_far) const;
  // A back that was laid out for the other way of turning the sheet is right for this one when upside down.
  bool is_upside_down(const page::Volume& part, size_t page) const;
  // As a PDF names the printer's setting.
  const char* duplex() const;

 private:
  std::optional<page::Flip> flip_;
  bool is_two_sided_ = false;
  std::set<const page::Volume*> sheet_starters_;
};

}  // namespace muster::output
