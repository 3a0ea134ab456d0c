#include "service/editing.h"

#include <algorithm>
#include <cmath>

#include "art/icons.h"
#include "base/strings.h"
#include "service/replies.h"

namespace muster::service {
namespace {

Json equipment_reply(const game::Equipment& equipment) {
  Json names = Json::array();
  for (const game::WeaponUse& use : equipment.weapons) names.push_back(use.name);
  for (const game::AbilityUse& use : equipment.abilities) names.push_back(use.name);
  return names;
}

Json option_reply(const game::Option& option) {
  return {{"id", option.id},
          {"title", option.title.words()},
          {"adds", equipment_reply(option.adds)},
          {"removes", equipment_reply(option.removes)},
          {"points", option.points.get_d()},
          {"max", option.max}};
}

Json type_reply(const game::Unit& type) {
  Json options = Json::array();
  for (const game::Option& option : type.options) options.push_back(option_reply(option));
  return {{"id", type.id},
          {"title", type.name()},
          {"keywords", type.keywords},
          {"figures", type.figures.size()},
          {"points", type.total_points().get_d()},
          {"options", std::move(options)}};
}

Json chosen_reply(const game::Roster& roster) {
  Json units = Json::array(), limits = Json::array();
  for (const game::Unit& unit : roster.units)
    units.push_back({{"place", place_reply(unit.span)}, {"points", unit.total_points().get_d()}});
  for (const game::Roster::Limit& limit : roster.limits) {
    const auto counts = [&](const game::Unit& unit) { return limit.counts(unit); };
    limits.push_back({{"keyword", limit.keyword},
                      {"count", std::ranges::count_if(roster.units, counts)},
                      {"least", limit.least},
                      {"most", limit.most ? Json(*limit.most) : Json()}});
  }
  return {{"points", roster.totals().points.get_d()},
          {"figures", roster.totals().figures},
          {"units", std::move(units)},
          {"limits", std::move(limits)}};
}

Json point_reply(game::MapPoint point) {
  constexpr double fineness = 1e5;
  return Json::array({std::round(point.x * fineness) / fineness, std::round(point.y * fineness) / fineness});
}

Json points_reply(const std::vector<game::MapPoint>& points) {
  Json all = Json::array();
  for (const game::MapPoint point : points) all.push_back(point_reply(point));
  return all;
}

// Every cell has the same corners about its centre.
Json grid_reply(const game::Surface& map) {
  if (map.grid.columns == 0) return nullptr;
  Json cells = Json::array();
  for (int column = 0; column < map.grid.columns; ++column) {
    for (int row = 0; row < map.grid.rows; ++row)
      cells.push_back({{"name", map.reference_of(game::Cell{column, row})},
                       {"at", point_reply(map.centre_of({column, row}))}});
  }
  std::vector<game::MapPoint> corners = map.corners_of({0, 0});
  const game::MapPoint centre = map.centre_of({0, 0});
  for (game::MapPoint& corner : corners) corner = {corner.x - centre.x, corner.y - centre.y};
  return {{"size", map.grid.size},
          {"rows", map.grid.rows},
          {"corners", points_reply(corners)},
          {"cells", std::move(cells)}};
}

Json rows_reply(const input::WorkbookSheet& sheet) {
  Json rows = Json::array();
  for (const input::Csv::Row& row : sheet.rows) {
    Json cells = Json::array();
    for (const SourceText& cell : row) cells.push_back(cell.text());
    rows.push_back({{"line", position_of(row.front().span()).line}, {"cells", std::move(cells)}});
  }
  return rows;
}

}  // namespace

Json axis_reply(const engine::AxisOutline& axis) {
  constexpr size_t most_gaps = 200;
  Json keys = Json::array(), gaps = Json::array();
  for (const auto& [key, chance] : axis.chances)
    keys.push_back({{"key", key}, {"percent", percent_text(chance, 1)}, {"decimal", chance.get_d()}});
  for (size_t i = 0; i < std::min(axis.gaps.size(), most_gaps); ++i)
    gaps.push_back(lang::label_of(axis.gaps[i]));
  return {
      {"keys", std::move(keys)}, {"gaps", std::move(gaps)}, {"missed", percent_text(axis.chance_of_gaps, 1)}};
}

Json roster_reply(const engine::RosterOutline& outline) {
  Json types = Json::array();
  for (const game::Unit& type : outline.types) types.push_back(type_reply(type));
  return {{"types", std::move(types)}, {"chosen", outline.roster ? chosen_reply(*outline.roster) : Json()}};
}

Json map_reply(const engine::MapOutline& outline) {
  const game::Surface& map = outline.surface;
  Json features = Json::array();
  for (const auto& [feature, shape] : outline.features) {
    Json cells = Json::array();
    for (const game::Cell cell : feature.cells) cells.push_back(map.reference_of(cell));
    features.push_back({{"place", place_reply(feature.span)},
                        {"motif", game::motif_names()[static_cast<size_t>(feature.motif)]},
                        {"points", points_reply(feature.points)},
                        {"cells", std::move(cells)},
                        {"facing", feature.facing.value_or(0)},
                        {"shape", points_reply(shape)}});
  }
  return {{"width", map.width},
          {"height", map.height},
          {"sign", game::unit_sign(map.units)},
          {"grid", grid_reply(map)},
          {"features", std::move(features)}};
}

Json sheets_reply(const input::Workbook& workbook) {
  Json sheets = Json::array();
  for (const input::WorkbookSheet& sheet : workbook)
    sheets.push_back(
        {{"name", sheet.source->sheet}, {"is_hidden", sheet.is_hidden}, {"rows", rows_reply(sheet)}});
  return sheets;
}

std::shared_ptr<const page::Volume> icon_strip(const std::vector<std::string>& names,
                                               const art::IconSet& set) {
  constexpr Length side = 24_pt;
  page::Page strip{{side * static_cast<double>(std::max<size_t>(names.size(), 1)), side}};
  Rect square{0_pt, 0_pt, side, side};
  for (const std::string& name : names) {
    const Rect box = square.inset(1_pt);
    if (art::is_icon(name))
      page::append_moved(strip.items, art::draw_icon(name, box, page::black), {});
    else if (auto outline = set.outline(name, box))
      strip.items.emplace_back(page::Shape{std::move(*outline), page::black});
    square.x += side;
  }
  page::Volume volume;
  volume.pages.push_back(std::move(strip));
  return std::make_shared<const page::Volume>(std::move(volume));
}

}  // namespace muster::service
