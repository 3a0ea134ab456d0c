// The spans that some items lead back to, which they know only by number.
#pragma once

#include "page/structure.h"

namespace muster::layout {

class Sources {
 public:
  // For a document, which takes in whatever it is given.
  Sources() = default;
  // For a block whose spans have been listed, in about the order in which they will be asked for.
  explicit Sources(std::vector<Span> listed) : spans_(std::move(listed)), searches_(true) {}

  page::SourceId id_of(const Span& span);
  const Span& span_of(page::SourceId id) const { return spans_[id - 1]; }
  std::vector<Span> take() { return std::move(spans_); }

 private:
  std::vector<Span> spans_;
  bool searches_ = false;
  size_t last_ = 0;  // the index that was last given
};

}  // namespace muster::layout
