// [diagrams].
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "game/cell_reader.h"
#include "game/surface_reader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

// In the order of Sign.
const std::vector<std::string> sign_names = {"base", "counter", "measure", "radius",
                                             "arc",  "sight",   "callout"};

const Keys offset_keys{
    "a place away from another",
    {},
    {
        Key("from", Type::text, "A feature's `id` or `label`.").required(),
        bearing_key("towards", "Degrees clockwise from the top, a point of the compass, or another feature.")
            .required(),
        Key("distance", Type::steps, "How far. Between bases and counters it is from edge to edge.")
            .required(),
    }};

const Keys diagram_feature_keys{
    "a diagram's feature",
    {&cell_keys},
    {
        Key("type", Type::id, "A kind from the table below, or anything that a map can show.")
            .among(join(sign_names, " ") + " " + join(motif_names(), " "))
            .naming("terrain"),
        Key("unit", Type::id, "Or a unit, as a base with its side, symbol and name.").naming("units"),
        Key("piece", Type::text, "Or the title of one of the kit's counters, drawn as it prints."),
        Key("back", Type::boolean, "Shows that counter's back.").or_else("false"),
        Key("at", Type::any, "Its place.").holding(offset_keys),
        Key("points", Type::list, "Or the places of an outline or a line.").holding(offset_keys),
        Key("width", Type::steps, "Across it. For a base, across each figure."),
        Key("depth", Type::steps, "The other way."),
        Key("radius", Type::steps, "Of a radius or an arc, from the edge of whatever it is `at`."),
        Key("angle", Type::steps, "How wide an arc opens, in degrees. The default is 90."),
        bearing_key("facing", "Degrees clockwise from the top, a point of the compass, or another feature."),
        Key("figures", Type::integer, "How many stand on a base.").within(1, 200).or_else("1"),
        Key("ranks", Type::integer, "How deep they stand.").within(1, 20).or_else("1"),
        Key("lost", Type::integer, "How many of them are crossed out, from the rear.").within(0, 200),
        Key("shape", Type::choice, "Of each figure's base. The default is round, unless it has a `depth`.")
            .among("round square"),
        Key("icon", Type::icon, "On a base or a counter."),
        Key("faded", Type::boolean, "Only an outline, as for where something stood before.").or_else("false"),
        Key("blocks", Type::boolean, "It cuts any line of sight that passes right through it.")
            .or_else("false"),
        Key("contours", Type::integer, "Of a hill or ridge.").within(1, 8).or_else("3"),
        Key("label", Type::text, "Its name. That of a line or a radius can read `distance`."),
        Key("text", Type::markdown, "What a call-out says, in a numbered list under the diagram."),
        Key("id", Type::text, "What other features call it."),
        Key("side", Type::id, "Whose colour it has.").naming("sides"),
        Key("colour", Type::colour, "Or its own."),
        Key("audience", Type::audience, "Who may see it."),
    }};

const Keys diagram_keys{
    "a diagram",
    {&item_keys, &surface_keys},
    {
        Key("features", Type::list, "What is in it, in any order.").holding(diagram_feature_keys),
        Key("width", Type::number, "How much ground it shows. The default is just enough for its features."),
        Key("height", Type::number, "Likewise. A grid or an image needs both."),
        Key("map", Type::id, "Or a map, whose terrain and grid lie under it.").naming("maps"),
        Key("crop", Type::text,
            R"(The block of its cells to show, such as `"1410-1714"`. The default is those around its features.)"),
        Key("setup", Type::boolean, "Shows the counters that start on that map.").or_else("false"),
        breadth_key(),
        Key("scale", Type::boolean, "Adds a scale bar. Giving `north` adds a north point.").or_else("false"),
        Key("legend", Type::boolean, "Adds a legend of its terrain.").or_else("false"),
    }};

Amount amount_of(const TomlValue& value) {
  if (parse_rational(value.as_text().text())) return {coordinate_of(value), {"", value.span()}};
  return {.steps = value.source};
}

std::optional<Amount> amount_in(TomlTable& table, std::string_view key) {
  std::optional<Amount> amount;
  table.with(key, [&](const TomlValue& value) { amount = amount_of(value); });
  return amount;
}

std::optional<Heading> heading_in(TomlTable& table, std::string_view key) {
  std::optional<Heading> heading;
  table.with(key, [&](const TomlValue& value) {
    heading.emplace();
    if (!Diagnostics().attempt([&] { heading->degrees = bearing_of(value, table.key(key)); }))
      heading->feature = {value.as_text().text(), value.span()};
  });
  return heading;
}

class DiagramReader {
 public:
  DiagramReader(Loader& loader, Diagram& diagram) : loader_(loader), diagram_(diagram) {}

  void read_feature(const TomlValue& value) {
    TomlTable table = loader_.inner(value, diagram_feature_keys);
    DiagramFeature feature{{.span = value.span(),
                            .id = table.get<std::string>("id"),
                            .audience = loader_.audience(table.find("audience"))}};
    feature.label = plain(table, "label");
    feature.side = loader_.known(table, "side", kinds::side);
    feature.colour = table.text("colour");
    table.read("blocks", feature.blocks);
    read_type(table, feature);
    read_places(table, feature);
    read_sizes(table, feature);
    if (table.finish()) return diagram_.features.push_back(std::move(feature));
    diagram_.broken = true;
  }

  // Names may be given before the features that have them.
  void check_names() const {
    for (const DiagramFeature& feature : diagram_.features) {
      if (feature.heading) check_name(feature.heading->feature);
      for (const Spot& spot : feature.spots) check_name(spot.feature), check_name(spot.heading.feature);
    }
  }

 private:
  void read_type(TomlTable& table, DiagramFeature& feature) {
    table.exclusive("unit", "piece");
    feature.piece = name_in(table, "piece");
    if (feature.piece) table.read("back", feature.is_turned_over);
    table.with("unit", [&](const TomlValue& id) {
      const std::vector<const Unit*> units = units_named(loader_, id.as_text());
      if (units.empty()) return;
      feature.unit = {units.front()->id, id.span()};
      if (!feature.side) feature.side = units.front()->side;
    });
    if (feature.piece || table.find("unit") != nullptr) {
      feature.sign = feature.piece ? Sign::counter : Sign::base;
    } else {
      table.require("type");
    }
    table.with("type", [&](const TomlValue& type) {
      const std::string name = replace_all(lower_case(type.as_text().text()), "call-out", "callout");
      const auto sign = std::ranges::find(sign_names, name);
      feature.sign.reset();
      if (sign == sign_names.end() || loader_.get(kinds::terrain, name) != nullptr)
        return read_motif(loader_, type, feature, sign_names);
      feature.sign = static_cast<Sign>(sign - sign_names.begin());
    });
  }

  Spot spot_of(const TomlValue& value) const {
    if (value.is(TomlValue::Kind::table)) {
      TomlTable table = loader_.inner(value, offset_keys);
      Spot spot{.feature = name_in(table, "from"),
                .heading = heading_in(table, "towards").value_or(Heading()),
                .distance = amount_in(table, "distance")};
      if (!table.finish()) diagram_.broken = true;
      return spot;
    }
    if (!value.is(TomlValue::Kind::list)) return {.feature = {value.as_text().text(), value.span()}};
    if (value.items.size() != 2)
      value.reject("a place like [12, 30]", "give the distance to the right, then the distance up");
    return {amount_of(value.items[0]), amount_of(value.items[1])};
  }

  void read_places(TomlTable& table, DiagramFeature& feature) {
    CellReader(loader_, diagram_, diagram_).read(table, feature);
    table.with("at", [&](const TomlValue& at) { feature.spots.push_back(spot_of(at)); });
    table.each("points", [&](const TomlValue& point) { feature.spots.push_back(spot_of(point)); });
    const size_t places = feature.spots.size() + feature.cells.size() + feature.points.size();
    loader_.count_printed(1 + feature.spots.size(), "points on maps", feature.span);
    if (!table.is_sound()) return;
    const bool needs_line = feature.sign ? feature.sign == Sign::measure || feature.sign == Sign::sight
                                         : is_linear(feature.motif) || is_linear(feature.built_in_motif);
    if (places == 0) {
      table.require(needs_line ? "points" : "at");
    } else if (needs_line && places < 2) {
      table.report(Code::type, feature.points_span, "a line needs at least two points",
                   R"(write points = ["a", "b"], with the ids of two features)");
    }
  }

  // Only those that apply are asked for, so that the others are reported.
  void read_sizes(TomlTable& table, DiagramFeature& feature) {
    const bool stands = feature.sign == Sign::base || feature.sign == Sign::counter;
    if (stands || !feature.sign) {
      feature.across = amount_in(table, "width");
      feature.deep = amount_in(table, "depth");
    }
    if (stands || !feature.sign || feature.sign == Sign::arc) feature.heading = heading_in(table, "facing");
    if (!feature.sign) table.read("contours", feature.contours);
    if (stands) feature.icon = name_in(table, "icon");
    if (stands) table.read("faded", feature.faded);
    if (feature.sign == Sign::base) read_base(table, feature);
    if (feature.sign == Sign::callout) feature.text = loader_.markdown(table, "text");
    if (feature.sign == Sign::arc) feature.angle = amount_in(table, "angle");
    if (feature.sign != Sign::radius && feature.sign != Sign::arc) return;
    table.require("radius");
    feature.radius = amount_in(table, "radius");
  }

  void read_base(TomlTable& table, DiagramFeature& feature) {
    table.read("figures", feature.figures);
    table.read("ranks", feature.ranks);
    table.read("lost", feature.lost);
    feature.ranks = std::min(feature.ranks, feature.figures);
    feature.round = table.find("shape") != nullptr ? table.chooses("shape", "round") : !feature.deep;
    loader_.count_printed(feature.figures, "points on maps", feature.span);
  }

  void check_name(const Name& name) const {
    std::vector<std::string> names = ids_of(diagram_.features);
    for (const DiagramFeature& feature : diagram_.features) names.push_back(feature.label.words());
    const Map* map = loader_.get(kinds::map, diagram_.map.id);
    if (!name || std::ranges::count(names, name.id) > 0 || diagram_.place_named(name.id) ||
        (map != nullptr && map->feature_named(name.id) != nullptr))
      return;
    const bool is_no_hexside =
        loader_.diagnostics().attempt([&] { CellReader(loader_, diagram_, diagram_).place_of(name); });
    diagram_.broken = true;
    if (!is_no_hexside) return;
    loader_.diagnostics().add(Code::unknown_name, name.span,
                              fmt::format("the diagram '{}' has no place '{}'", diagram_.id, name.id),
                              did_you_mean(name.id, names, "name a feature's id or label, or a cell"));
  }

  Loader& loader_;
  Diagram& diagram_;
};

// Around whole cells. The corners' neighbours within the block are staggered, and may reach farther.
MapBox cropped_box(Loader& loader, const TomlValue& block, const Diagram& diagram) {
  const auto [first, last] = CellReader(loader, diagram, diagram).corners_in(block);
  const auto [west, east] = std::minmax(first.column, last.column);
  const auto [top, bottom] = std::minmax(first.row, last.row);
  MapBox box = box_around(diagram.corners_of(first));
  for (const int column : {west, std::min(west + 1, east), east}) {
    for (const int row : {top, std::min(top + 1, bottom), bottom})
      box = box.with(box_around(diagram.corners_of({column, row})));
  }
  return box;
}

void read_ground(Loader& loader, TomlTable& table, Diagram& diagram) {
  diagram.map = loader.known(table, "map", kinds::map);
  diagram.has_north = table.find("north") != nullptr;
  if (const Map* map = loader.get(kinds::map, diagram.map.id)) {
    static_cast<Surface&>(diagram) = *map;
    diagram.north = bearing_in(table, "north").value_or(map->north);
    diagram.broken = map->broken;
    table.read("setup", diagram.has_setup);
    table.with("crop", [&](const TomlValue& block) { diagram.crop = cropped_box(loader, block, diagram); });
    if (!diagram.crop) table.require("features");
    return;
  }
  for (const char* key : {"width", "height", "grid", "hexes", "image"})
    diagram.is_fitted = diagram.is_fitted && table.find(key) == nullptr;
  table.require("features");
  read_surface(loader, table, diagram, diagram.span);
  if (!diagram.is_fitted) require_size(table);
  if (table.find("references") == nullptr) diagram.grid.references = false;
  diagram.broken = !table.is_sound() || (table.find("hexes") != nullptr && !diagram.grid.has_hexes());
}

void read_diagram(Loader& loader, const Entry& entry) {
  constexpr size_t most_features = 500;
  Diagram diagram;
  diagram.kind = entry.kind;
  TomlTable table = loader.open(entry, diagram);
  read_ground(loader, table, diagram);
  diagram.breadth = breadth_in(table);
  table.read("scale", diagram.has_scale);
  table.read("legend", diagram.has_legend);
  DiagramReader reader(loader, diagram);
  table.each("features", [&](const TomlValue& value) { reader.read_feature(value); });
  if (diagram.features.size() > most_features)
    throw Error(Code::limit, entry.span, "this diagram is over the limit of 500 features", "make it a map");
  if (!diagram.broken && table.is_sound()) reader.check_names();
  loader.close(table, diagram);
  loader.add(std::move(diagram));
}

}  // namespace

const KindOf<Diagram> kinds::diagram({.section = "diagrams",
                                      .noun = "diagram",
                                      .help = "Pictures of the table that explain a rule.",
                                      .keys = &diagram_keys,
                                      .read = read_diagram,
                                      .ids = Kind::Namespace::rules_language});

std::vector<std::string> DiagramFeature::names() const {
  std::string where = sign ? sign_names[static_cast<size_t>(*sign)] : type.id;
  for (const Spot& spot : spots) {
    where += spot.feature ? " " + spot.feature.id
                          : fmt::format(" {}{}, {}{}", spot.east.number, spot.east.steps.text(),
                                        spot.north.number, spot.north.steps.text());
  }
  return {id, label.words(), text.words(), where};
}

Key breadth_key() {
  return Key("size", Type::text,
             R"(As wide as a `column`, a share of one such as `"60%"`, or `wide` across the page.)")
      .among("column wide")
      .or_else("column");
}

Breadth breadth_in(TomlTable& table) {
  Breadth breadth;
  table.with("size", [&](const TomlValue& value) {
    const std::string size = lower_case(value.as_text().text());
    breadth.wide = size == "wide";
    if (breadth.wide || size == "column") return;
    const auto share = size.ends_with('%') ? parse_rational(size) : std::nullopt;
    if (!share || *share < Rational(1, 5) || *share > 1)
      value.reject(R"("column", "wide", or a share from "20%" to "100%")");
    breadth.share = share->get_d();
  });
  return breadth;
}

}  // namespace muster::game
