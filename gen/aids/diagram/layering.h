// Lays out a graph in rows, from the top down, with its edges routed square and clear of the boxes.
#pragma once

#include <functional>

#include "aids/map/geometry.h"

namespace muster::aids {

struct Graph {
  struct Edge {
    size_t from = 0, to = 0;
    Size label;  // empty if it has none
  };

  size_t nodes = 0;
  std::vector<Edge> edges;
  // A node's size, given the most width that it may have.
  std::function<Size(size_t node, Length most_width)> size_of;
};

struct Layered {
  Size size;
  std::vector<Rect> nodes;
  std::vector<Rect> labels;    // of the edges
  std::vector<Points> routes;  // likewise, each leaving and meeting its nodes from above or below
};

// No row has more nodes than can each be `least_width` wide.
Layered lay_out_graph(const Graph& graph, Length width, Length least_width, double scale);

}  // namespace muster::aids
