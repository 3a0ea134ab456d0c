// A diagram's features, as words, colours and a key to its call-outs.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "aids/diagram/illustration.h"
#include "aids/diagram/signs.h"
#include "aids/forces.h"
#include "aids/map/figure.h"
#include "aids/map/legend.h"
#include "aids/map/setup.h"
#include "base/strings.h"
#include "game/cell_reader.h"

namespace muster::aids {
namespace {

// To the hundredth where it was meant so, and otherwise as a tape would be read.
Rational as_measured(Length distance) {
  const double hundredths = distance.pt() * 100;
  const int parts = std::abs(hundredths - std::round(hundredths)) < 1e-3 ? 100 : distance >= 2_pt ? 2 : 10;
  return Rational(std::lround(distance.pt() * parts)) / parts;
}

// The ground that terrain takes around each of its places.
Size girth_of(const game::DiagramFeature& feature, const Plotted& plotted) {
  const Length width = Length::points(plotted.width.value_or(0)),
               depth = Length::points(plotted.depth.value_or(0));
  if (plotted.stops.size() == 2 && game::is_area(feature.motif)) {
    const Point across =
        step_along(degrees_along(plotted.stops[0].centre(), plotted.stops[1].centre()) + 90, width);
    return bounds_of({{}, across}).size();
  }
  return plotted.depth && !plotted.facing ? Size{width, depth}
                                          : Size{std::max(width, depth), std::max(width, depth)};
}

class DiagramWriter {
 public:
  DiagramWriter(Composer& composer, const game::Diagram& diagram)
      : composer_(composer),
        diagram_(diagram),
        sketch_{.ground = sketch_of(composer, diagram, under(), diagram.span),
                .base = usual_base(diagram),
                .has_north = diagram.has_north,
                .has_scale = diagram.has_scale,
                .breadth = diagram.breadth} {
    sketch_.ground.extent.clear();
  }

  void add(const game::DiagramFeature& feature, const Plotted& plotted) {
    constexpr size_t feature_cost = 400;
    composer_.spend(feature_cost + 20 * feature.figures, feature.span);
    feature.sign || feature.motif == game::Motif::arrow ? add_sign(feature, plotted)
                                                        : add_ground(feature, plotted);
  }

  doc::Figure finish() && {
    std::ranges::stable_sort(sketch_.ground.features, {},
                             [](const Sketch::Feature& feature) { return feature.motif; });
    const Length width = Length::points(diagram_.width), height = Length::points(diagram_.height);
    sketch_.is_fitted = diagram_.is_fitted && !diagram_.crop;
    sketch_.bounds = diagram_.crop       ? bounds_of({plotted_at({diagram_.crop->west, diagram_.crop->north}),
                                                      plotted_at({diagram_.crop->east, diagram_.crop->south})})
                     : sketch_.is_fitted ? bounds_of(held_.empty() ? passing_ : held_)
                                         : Rect{0_pt, -height, width, height};
    if (diagram_.has_setup) add_setup();
    doc::Figure figure{.max_height = 0.6, .span = diagram_.span};
    if (!key_.items.empty())
      figure.legend.emplace_back(doc::Section{.content = {std::move(key_)}, .style = "table"});
    if (diagram_.has_legend) append(figure.legend, legend_of(composer_, sketch_.ground));
    figure.draw = [shared = std::make_shared<const DiagramSketch>(std::move(sketch_))](Size room) {
      return draw_diagram(*shared, room);
    };
    return figure;
  }

 private:
  std::vector<game::Feature> under() const {
    const game::Map* map = composer_.view().get(kinds::map, diagram_.map.id);
    std::vector<game::Feature> terrain = map != nullptr ? map->features : std::vector<game::Feature>();
    // On a board, names and objectives are part of the ground.
    std::erase_if(terrain, [&](const game::Feature& feature) {
      const bool is_printed = feature.motif == game::Motif::label || feature.motif == game::Motif::objective;
      return !game::is_terrain(feature.motif) && !(is_printed && diagram_.grid.has_hexes());
    });
    return terrain;
  }

  // Those near enough to show, but for any that the diagram puts elsewhere.
  void add_setup() {
    const game::Map* map = composer_.view().get(kinds::map, diagram_.map.id);
    if (map == nullptr) return;
    std::set<std::string> moved;
    for (const game::DiagramFeature& feature : diagram_.features) {
      if (feature.piece) moved.insert(name_key(feature.piece.id));
    }
    const Rect near =
        sketch_.bounds.inset(-Length::points(map->grid.size > 0 ? map->grid.size * 12 : map->width));
    std::vector<view::Placement> placements = view::deployment_on(composer_.view(), *map);
    std::erase_if(placements, [&](const view::Placement& placement) {
      const auto is_moved = [&](const std::string& name) { return moved.contains(name_key(name)); };
      return !placement.at || !near.contains({plotted_at(*placement.at).x, plotted_at(*placement.at).y}) ||
             std::ranges::any_of(names_of(*placement.piece), is_moved);
    });
    add_counters(with_faces(composer_, placements), sketch_.ground);
  }

  void hold(const Rect& box) { held_.insert(held_.end(), {box.origin(), {box.right(), box.bottom()}}); }

  void add_ground(const game::DiagramFeature& feature, const Plotted& plotted) {
    game::Feature ground = feature;
    ground.width = plotted.width, ground.depth = plotted.depth, ground.facing = plotted.facing;
    ground.points.clear();
    const Size size = girth_of(feature, plotted);
    for (const Footprint& stop : plotted.stops) {
      const Point at = stop.centre();
      if (feature.cells.empty()) ground.points.push_back(map_point_of(at));
      // Roads, rivers and the like run off the edge.
      if (game::is_linear(feature.motif) && game::is_terrain(feature.motif) &&
          feature.motif != game::Motif::wall) {
        passing_.push_back(at);
      } else {
        hold({at.x - size.width / 2, at.y - size.height / 2, size.width, size.height});
      }
    }
    if (feature.spots.size() == 1 && !feature.spots[0].distance)
      game::fill_hex(diagram_, feature.spots[0].feature.id, ground);
    Sketch::Feature drawn = sketched(composer_, ground);
    if (!feature.colour.empty()) drawn.colour = composer_.colour(feature.colour, composer_.colours().ink);
    if (feature.blocks) sketch_.blockers.push_back(drawn);
    sketch_.ground.features.push_back(std::move(drawn));
  }

  doc::Text label_of(const game::DiagramFeature& feature, const PlottedSign& sign) {
    const Points line =
        sign.is_arrow && sign.stops.size() > 2 ? smooth_points(sign.line(), false) : sign.line();
    const Rational distance = as_measured(feature.radius ? sign.radius : length_of(line));
    if (!feature.label.empty())
      return composer_.text(feature.label, {{"distance", lang::Value::number(distance)}});
    if (feature.sign == game::Sign::measure || feature.radius)
      return {typeset_number(distance) + std::string(game::unit_sign(diagram_.units)), feature.span};
    const game::Unit* unit = composer_.view().get(kinds::unit, feature.unit.id);
    return unit != nullptr ? composer_.name(*unit) : doc::Text();
  }

  void add_art(const game::DiagramFeature& feature, PlottedSign& sign) {
    const game::Unit* unit = composer_.view().get(kinds::unit, feature.unit.id);
    sign.icon = !feature.icon && unit != nullptr && unit->symbol ? symbol_of(composer_, *unit) : feature.icon;
    composer_.use_icon(sign.icon);
    if (sign.sign != game::Sign::counter) return;
    if (feature.piece) sign.face = counter_named(composer_, feature.piece, feature.is_turned_over);
    sign.round = sign.face && sign.face->shape == PieceShape::round;
  }

  void add_sign(const game::DiagramFeature& feature, const Plotted& plotted) {
    const Sketch::Feature own = sketched(composer_, {.side = feature.side});
    const bool is_accented = feature.sign == game::Sign::callout || feature.radius;
    PlottedSign sign{plotted, feature.sign.value_or(game::Sign::measure), !feature.sign};
    sign.colour = composer_.colour(
        feature.colour,
        own.colour.value_or(is_accented ? composer_.colours().accent : composer_.colours().ink));
    sign.side_number = own.side_number;
    sign.words = label_of(feature, sign);
    sign.figures = feature.figures, sign.ranks = feature.ranks, sign.lost = feature.lost;
    sign.round = feature.round, sign.faded = feature.faded;
    add_art(feature, sign);
    if (sign.sign == game::Sign::callout) {
      key_.items.push_back(composer_.blocks(feature.text));
      sign.number = static_cast<int>(key_.items.size());
    }
    if (feature.blocks) sketch_.screens.push_back(plotted.footprint);
    hold(feature.radius ? bounds_of(reach_of(sign))
                        : page::united(plotted.footprint.bounds(), bounds_of(plotted.line())));
    sketch_.signs.push_back(std::move(sign));
  }

  Composer& composer_;
  const game::Diagram& diagram_;
  DiagramSketch sketch_;
  Points held_, passing_;  // what must show, and what need not
  doc::List key_{.numbered = true};
};

}  // namespace

std::optional<doc::Figure> diagram_figure(Composer& composer, const game::Diagram& diagram) {
  const std::optional<std::vector<Plotted>> plotted = plot_diagram(composer.view(), diagram);
  if (!plotted || (plotted->empty() && !diagram.crop)) return std::nullopt;
  DiagramWriter writer(composer, diagram);
  for (size_t index = 0; index < plotted->size(); ++index)
    writer.add(diagram.features[index], (*plotted)[index]);
  return std::move(writer).finish();
}

}  // namespace muster::aids
