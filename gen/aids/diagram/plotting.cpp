#include "aids/diagram/plotting.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace muster::aids {
namespace {

class Plotter {
 public:
  Plotter(view::View& view, const game::Diagram& diagram)
      : view_(view), diagram_(diagram), plotted_(diagram.features.size()), states_(diagram.features.size()) {}

  std::optional<std::vector<Plotted>> plot_all() {
    for (size_t index = 0; index < plotted_.size(); ++index) plot(index);
    if (diagram_.grid.size > 0) stop_at_counters();
    return is_sound_ ? std::optional(std::move(plotted_)) : std::nullopt;
  }

 private:
  enum class State { waiting, started, placed };

  double number(const game::Amount& amount) {
    constexpr int farthest = 1'000'000;
    if (amount.steps.empty()) return amount.number;
    const std::optional<Rational> value = view_.number_of(amount.steps);
    if (value && abs(*value) > farthest)
      throw Error(Code::limit, amount.steps.span(), "this is over the limit of 1,000,000",
                  "use larger units");
    is_sound_ = is_sound_ && value;
    return value ? approximate(*value) : 1;
  }

  std::optional<double> size(const std::optional<game::Amount>& amount, double least = 0.001) {
    if (!amount) return std::nullopt;
    const double value = number(*amount);
    if (value < least) {
      throw Error(Code::type, amount->steps.span(),
                  least > 0 ? "a size must be above 0" : "a distance cannot be below 0",
                  "give it in the diagram's units");
    }
    return value;
  }

  // The reader has seen that every name is there, so one that is missing here is a secret.
  Footprint find(const game::Name& name) {
    const auto found = std::ranges::find_if(diagram_.features, [&](const game::DiagramFeature& feature) {
      return feature.id == name.id || feature.label.words() == name.id;
    });
    if (found == diagram_.features.end()) {
      if (const auto place = diagram_.place_named(name.id)) return {{plotted_at(*place)}};
      const game::Map* map = view_.get(game::kinds::map, diagram_.map.id);
      if (const game::Feature* place = map != nullptr ? map->feature_named(name.id) : nullptr) {
        const bool is_in_hex = map->grid.has_hexes() && game::is_area(place->motif) && !place->cells.empty();
        return {
            {plotted_at(is_in_hex ? map->centre_of(place->cells.front()) : game::middle_of(*map, *place))}};
      }
      throw Error(Code::secret_leak, name.span,
                  fmt::format("this shows where the secret place '{}' is", name.id),
                  "give this feature the same audience");
    }
    const size_t index = found - diagram_.features.begin();
    if (states_[index] == State::started) {
      throw Error(Code::type, name.span, fmt::format("the place of '{}' depends on itself", name.id),
                  "give one of these features a place or a facing of its own, such as at = [0, 0]");
    }
    plot(index);
    return plotted_[index].footprint;
  }

  // Clockwise from the x axis.
  double degrees(const game::Heading& heading, Point from) {
    return heading.feature ? degrees_along(from, find(heading.feature).centre()) : heading.degrees - 90;
  }

  // `own` is what is to stand there, if anything is.
  Footprint stop_at(const game::Spot& spot, const Footprint& own) {
    if (!spot.feature) return {{plotted_at({number(spot.east), number(spot.north)})}};
    Footprint host = find(spot.feature);
    if (!spot.distance) return host;
    const Length gap = Length::points(*size(spot.distance, 0));
    return {{centre_apart(host, own, degrees(spot.heading, host.centre()), gap)}};
  }

  static Footprint cover(const game::DiagramFeature& feature, const Plotted& plotted, Point centre) {
    if (feature.sign != game::Sign::base && feature.sign != game::Sign::counter) return {{centre}};
    const Size each{Length::points(*plotted.width), Length::points(*plotted.depth)};
    if (feature.sign == game::Sign::base && feature.figures == 1 && feature.round &&
        each.width == each.height)
      return {{centre}, each.width / 2};
    const int files = (feature.figures + feature.ranks - 1) / feature.ranks;
    return Footprint::rectangle(centre, {each.width * files, each.height * feature.ranks},
                                plotted.facing.value_or(0));
  }

  void plot_sizes(const game::DiagramFeature& feature, Plotted& plotted) {
    plotted.width = size(feature.across);
    plotted.depth = size(feature.deep);
    plotted.radius = Length::points(size(feature.radius).value_or(0));
    plotted.angle = std::min(size(feature.angle).value_or(90), 360.0);
    if (feature.heading && !feature.heading->feature) plotted.facing = feature.heading->degrees;
    if (feature.sign != game::Sign::base && feature.sign != game::Sign::counter) return;
    const bool fills_hex = feature.sign == game::Sign::counter && diagram_.grid.has_hexes();
    plotted.width = plotted.width.value_or(fills_hex ? diagram_.grid.size * 0.74 : usual_base(diagram_));
    plotted.depth = plotted.depth.value_or(*plotted.width);
  }

  // What faces the feature that it stands away from must be turned before the gap is measured.
  void plot_stops(const game::DiagramFeature& feature, Plotted& plotted) {
    for (const game::Spot& spot : feature.spots) {
      if (spot.distance && feature.heading && feature.heading->feature.id == spot.feature.id)
        plotted.facing = degrees(spot.heading, find(spot.feature).centre()) + 270;
      plotted.stops.push_back(stop_at(spot, cover(feature, plotted, {})));
    }
    for (const game::MapPoint point : feature.points) plotted.stops.push_back({{plotted_at(point)}});
    for (const game::Cell cell : feature.cells)
      plotted.stops.push_back({{plotted_at(diagram_.centre_of(cell))}});
  }

  // An arc looks the way that its base does, unless it says otherwise.
  std::optional<double> facing_at(const game::Spot& spot) const {
    for (size_t index = 0; spot.feature && index < plotted_.size(); ++index) {
      const game::DiagramFeature& other = diagram_.features[index];
      if (other.id == spot.feature.id || other.label.words() == spot.feature.id)
        return plotted_[index].facing;
    }
    return std::nullopt;
  }

  void plot(size_t index) {
    if (states_[index] != State::waiting) return;
    states_[index] = State::started;
    const game::DiagramFeature& feature = diagram_.features[index];
    Plotted& plotted = plotted_[index];
    plot_sizes(feature, plotted);
    plot_stops(feature, plotted);
    Points centres;
    for (const Footprint& stop : plotted.stops) centres.push_back(stop.centre());
    const Point middle = bounds_of(centres).centre();
    plotted.footprint = cover(feature, plotted, middle);
    // Two may face each other, so each has its place before it turns.
    states_[index] = State::placed;
    if (feature.heading) plotted.facing = degrees(*feature.heading, middle) + 90;
    if (!feature.heading && feature.sign == game::Sign::arc)
      plotted.facing = facing_at(feature.spots.front());
    plotted.footprint = cover(feature, plotted, middle);
  }

  // A line or a call-out that names a cell keeps to the edge of the counter there.
  void stop_at_counters() {
    for (size_t index = 0; index < plotted_.size(); ++index) {
      if (diagram_.features[index].sign != game::Sign::counter) continue;
      const Footprint counter = plotted_[index].footprint;
      for (size_t other = 0; other < plotted_.size(); ++other) {
        const game::DiagramFeature& feature = diagram_.features[other];
        if (feature.sign != game::Sign::callout && feature.motif != game::Motif::arrow) continue;
        for (Footprint& stop : plotted_[other].stops) {
          if (stop.core.size() == 1 && distance_between(stop.centre(), counter.centre()) < 1e-6_pt)
            stop = counter;
        }
      }
    }
  }

  view::View& view_;
  const game::Diagram& diagram_;
  std::vector<Plotted> plotted_;
  std::vector<State> states_;
  bool is_sound_ = true;
};

}  // namespace

Points Plotted::line() const {
  Points points;
  for (const Footprint& stop : stops) points.push_back(stop.centre());
  if (stops.size() < 2) return points;
  points.front() = span_between(stops.front(), stops.size() == 2 ? stops[1] : Footprint{{points[1]}}).first;
  points.back() =
      span_between(stops.size() == 2 ? stops[0] : Footprint{{points[stops.size() - 2]}}, stops.back()).second;
  return points;
}

std::optional<std::vector<Plotted>> plot_diagram(view::View& view, const game::Diagram& diagram) {
  std::optional<std::vector<Plotted>> plotted;
  view.diagnostics().attempt([&] { plotted = Plotter(view, diagram).plot_all(); });
  return plotted;
}

double usual_base(const game::Diagram& diagram) {
  // A map's grid may be only a guide for setting out the table.
  const std::optional<Length> unit = game::table_length(diagram.units);
  const bool fills_cell = diagram.grid.kind != game::Grid::Kind::none &&
                          !(diagram.map && unit && diagram.grid.kind == game::Grid::Kind::squares);
  return fills_cell ? diagram.grid.size * 0.62 : unit ? 1_in / *unit : 1;
}

}  // namespace muster::aids
