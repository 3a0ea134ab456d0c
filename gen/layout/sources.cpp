#include "layout/sources.h"

#include <algorithm>

namespace muster::layout {

page::SourceId Sources::id_of(const Span& span) {
  if (!span) return 0;
  const size_t count = spans_.size();
  for (size_t step = 0; step < (searches_ ? count : std::min<size_t>(count, 1)); ++step) {
    if (const size_t index = (last_ + step) % count; spans_[index] == span) {
      last_ = index;
      return index + 1;
    }
  }
  spans_.push_back(span);
  last_ = count;
  return count + 1;
}

}  // namespace muster::layout
