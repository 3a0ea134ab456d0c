// PDF/X-1a has no transparency, so what can be seen through is merged with all that lies beneath it.
#pragma once

#include "output/pdf/store.h"

namespace muster::output {

// Follows a painter through the groups of a page.
class Flattener {
 public:
  explicit Flattener(PdfStore& store) : store_(store) {}

  // The group must last until it is left.
  void enter(const page::Group& group);
  // Before each item of the innermost group is painted.
  void step() { ++levels_.back().reached; }
  void leave() { levels_.pop_back(); }

  // An opaque picture, in inks alone, of the page so far, up to and including the last item stepped to. The
  // area is in that item's coordinates, and shrinks to what its clips let be seen. `pixels_across` would be
  // its own detail.
  std::optional<page::Picture> patch(Rect area, std::optional<int> pixels_across = {});

 private:
  struct Level {
    const page::Group* group;
    size_t reached;
    page::Transform to_page;
  };

  page::Items drawn_under(const Rect& place) const;

  PdfStore& store_;
  std::vector<Level> levels_;
};

}  // namespace muster::output
