// Rulers, templates and mats at true size, and the tracks that belong to no unit.
#include <fmt/format.h>

#include <algorithm>

#include "aids/makers.h"
#include "aids/tool_drawings.h"
#include "aids/tracks.h"

namespace muster::aids {
namespace {

std::optional<Rational> distance_of(Composer& composer, const SourceText& steps) {
  constexpr int longest = 1000;
  auto distance = composer.view().number_of(steps);
  if (distance && (sgn(*distance) <= 0 || *distance > longest)) {
    throw Error(Code::type, steps.span(), fmt::format("a tool cannot measure {}", distance->get_str()),
                "give a distance above 0, up to 1000");
  }
  return distance;
}

std::vector<Gauge::Band> regular_bands(Composer& composer, const game::Tool& tool, const Rational& length) {
  constexpr int most_bands = 500;
  const auto every = distance_of(composer, tool.every);
  std::vector<Gauge::Band> bands;
  if (!every) return bands;
  if (length / *every > most_bands)
    throw Error(Code::limit, tool.every.span(), "this is over the limit of 500 bands", "use a longer step");
  for (Rational end = *every; end < length + *every; end += *every) {
    const Rational distance = std::min(end, length);
    bands.push_back(
        {distance.get_d(), composer.text(tool.label, {{"distance", lang::Value::number(distance)}})});
  }
  return bands;
}

std::optional<Gauge> gauge_of(Composer& composer, const game::Tool& tool) {
  const game::Units units = composer.kit().units;
  if (units != game::Units::inches && units != game::Units::centimetres) {
    throw Error(Code::type, tool.span,
                "a tool is printed at true size, so the kit must measure in inches or centimetres",
                "give the larger units to the map instead");
  }
  Gauge gauge{.title = composer.name(tool),
              .units = units,
              .colour = tool.side ? composer.colour_of_side(tool.side.id) : composer.accent(),
              .ink = composer.colours().ink,
              .fills = composer.theme().fills,
              .glue = composer.words().glue,
              .span = tool.span};
  for (const game::Tool::Band& band : tool.bands) {
    const auto to = distance_of(composer, band.to);
    if (!to) return std::nullopt;
    if (to->get_d() <= gauge.length)
      throw Error(Code::type, band.to.span(), "each band must reach farther than the one before",
                  "list them from near to far");
    gauge.length = to->get_d();
    gauge.bands.push_back(
        {gauge.length, composer.text(band.title, {{"distance", lang::Value::number(*to)}})});
  }
  if (tool.length.empty()) return gauge;
  const auto length = distance_of(composer, tool.length);
  if (!length) return std::nullopt;
  gauge.length = std::max(gauge.length, length->get_d());
  if (!tool.every.empty()) gauge.bands = regular_bands(composer, tool, *length);
  return gauge;
}

std::vector<doc::Drawing> drawings_of(Composer& composer, const game::Tool& tool) {
  if (tool.type == game::Tool::Type::mat) return {mat_drawing(composer, tool)};
  const auto gauge = gauge_of(composer, tool);
  if (!gauge) return {};
  if (tool.type == game::Tool::Type::scatter) return {scatter_drawing(composer, tool, *gauge)};
  return tool.type == game::Tool::Type::ruler ? ruler_drawings(*gauge) : radius_drawings(*gauge);
}

std::optional<Aid> cut_out_tools(Composer& composer, const std::string& /*subject*/) {
  constexpr size_t drawing_cost = 2000;
  doc::Pieces pieces{.kind = doc::Pieces::Kind::tools};
  for (const game::Tool* tool : composer.view().own(kinds::tool)) {
    if (!tool->prints()) continue;
    std::vector<doc::Drawing> drawings;
    composer.view().diagnostics().attempt([&] { drawings = drawings_of(composer, *tool); });
    composer.spend(drawing_cost * drawings.size() * tool->copies, tool->span);
    for (doc::Drawing& drawing : drawings) {
      pieces.pieces.push_back({tool->name(), std::make_shared<const doc::Drawing>(std::move(drawing)),
                               nullptr, static_cast<size_t>(tool->copies), tool->span});
    }
  }
  if (pieces.pieces.empty()) return std::nullopt;
  return composer.finish(composer.words().tools, nullptr, {.body = std::move(pieces)});
}

std::optional<Aid> game_tracks(Composer& composer, const std::string& /*subject*/) {
  doc::Blocks content;
  for (const game::Track* track : composer.view().own(kinds::track)) {
    if (track->print && track->per == game::Track::Per::game) append(content, marker_track(composer, *track));
  }
  if (content.empty()) return std::nullopt;
  return composer.finish(composer.words().tracks, nullptr,
                         {.body = doc::Flow{.content = std::move(content), .is_component = true}});
}

Plans plan_tools(const view::View& /*view*/) {
  return {{"tools", "", cut_out_tools}, {"tracks", "", game_tracks}};
}

}  // namespace

const Maker makers::tools{"tools", plan_tools, Maker::Stock::card};

}  // namespace muster::aids
