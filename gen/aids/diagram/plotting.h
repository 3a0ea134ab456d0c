// Works out where a diagram's features lie. Places are Points, with a point for each of the diagram's units
// and the y axis downwards, so that the geometry of the page serves for them.
#pragma once

#include "aids/diagram/footprint.h"
#include "view/view.h"

namespace muster::aids {

struct Plotted {
  std::vector<Footprint> stops;  // for each of its places, whatever stands there
  Footprint footprint;           // of a base or counter; otherwise its middle
  std::optional<double> width, depth, facing;
  Length radius;
  double angle = 0;

  // Through its stops, from the edge of the first to the edge of the last.
  Points line() const;
};

// One for each feature. Nothing, if a fault has been reported.
std::optional<std::vector<Plotted>> plot_diagram(view::View& view, const game::Diagram& diagram);
// How wide a figure's base is, unless it is given.
double usual_base(const game::Diagram& diagram);

inline Point plotted_at(game::MapPoint point) { return {Length::points(point.x), Length::points(-point.y)}; }
inline game::MapPoint map_point_of(Point point) { return {point.x.pt(), -point.y.pt()}; }

}  // namespace muster::aids
