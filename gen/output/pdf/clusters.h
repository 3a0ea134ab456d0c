#pragma once

#include <span>

#include "page/page.h"

namespace muster::output {

// Calls `visit` with each smallest piece of a run's text and the glyphs that show it, in reading order.
template <typename Visit>
void for_each_cluster(const page::GlyphRun& run, Visit visit) {
  const size_t count = run.glyphs.size();
  const auto cluster_at = [&](size_t n) { return run.glyphs[run.right_to_left ? count - 1 - n : n].cluster; };
  size_t text_begin = 0;
  for (size_t begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && cluster_at(end) <= cluster_at(begin)) ++end;
    const size_t text_end = end < count ? cluster_at(end) : run.text.size();
    visit(std::string_view(run.text).substr(text_begin, text_end - text_begin),
          std::span(run.glyphs).subspan(run.right_to_left ? count - end : begin, end - begin));
    text_begin = text_end;
  }
}

}  // namespace muster::output
