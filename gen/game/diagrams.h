// Pictures that explain a rule: diagrams of the table, and flowcharts.
#pragma once

#include "game/maps.h"

namespace muster::game {

struct Diagram;
struct Flowchart;

namespace kinds {
extern const KindOf<Diagram> diagram;
extern const KindOf<Flowchart> flowchart;
}  // namespace kinds

// How wide a picture is among the text.
struct Breadth {
  double share = 1;   // of its place
  bool wide = false;  // whether that place is across all the columns
};

// A number, or steps that give one, so that a diagram follows the constants.
struct Amount {
  double number = 0;
  SourceText steps;
};

// Degrees clockwise from the top, or towards a feature.
struct Heading {
  double degrees = 0;
  Name feature;
};

// A place in a diagram: by its distances from the origin, or else at a feature or some way from it.
struct Spot {
  Amount east, north;
  Name feature;
  Heading heading;
  std::optional<Amount> distance;
};

// What a diagram can show that a map does not.
enum class Sign { base, counter, measure, radius, arc, sight, callout };

struct DiagramFeature : Feature {
  std::optional<Sign> sign;  // in place of its motif
  std::vector<Spot> spots;   // that give its points
  std::optional<Amount> across, deep, radius, angle;
  std::optional<Heading> heading;
  Name icon;
  SourceText colour;
  Prose text;
  int figures = 1, ranks = 1, lost = 0;
  bool round = true, faded = false, blocks = false;
  bool is_turned_over = false;

  std::vector<std::string> names() const;
};

struct Diagram : Item, Surface {
  bool is_fitted = true;       // it shows just enough to hold its features
  Name map;                    // whose ground lies under it
  std::optional<MapBox> crop;  // the part of that which shows
  bool has_setup = false;      // and whether the counters that start there do
  Breadth breadth;
  bool has_north = false, has_scale = false, has_legend = false;
  std::vector<DiagramFeature> features;

  static void parts(auto& self, PartWalk& walk) {
    walk.link(Tie::needs, kinds::map, self.map);
    walk.parts(self.features);
  }
};

struct Flowchart : Item {
  enum class Layout { chart, strip };

  struct Branch {
    Prose label;
    Name to;
  };
  struct Step {
    std::string id;
    Prose title, text, aside;
    Name icon;
    std::vector<Branch> branches;  // with none, it leads to the step after it
    bool ends = false;
    Audience audience;
    Span span;

    static constexpr std::string_view noun = "step";
    std::vector<std::string> names() const { return {id, title.words(), text.words()}; }
  };

  Layout layout = Layout::chart;
  Breadth breadth;
  std::vector<Step> steps;

  static void parts(auto& self, PartWalk& walk) { walk.parts(self.steps); }
};

}  // namespace muster::game
