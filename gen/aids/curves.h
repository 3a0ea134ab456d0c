// A line chart of odds.
#pragma once

#include "aids/composer.h"

namespace muster::aids {

struct Curves {
  struct Line {
    doc::Text label;
    std::vector<double> heights;  // one for each place
  };

  std::vector<double> places;  // along the x axis, ascending
  std::vector<std::string> place_labels;
  doc::Text x_title, key_title;
  std::vector<Line> lines;
  bool percent = false;  // whether the heights are chances
};

// Lines differ in their dashes as well as their colours, so that the key works in grey.
doc::Figure curves_figure(const Composer& composer, Curves curves, const Span& span);

}  // namespace muster::aids
