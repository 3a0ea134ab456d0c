#include "aids/tool_drawings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace muster::aids {
namespace {

constexpr Length longest_piece = 10_in;
constexpr Length widest_piece = 7.25_in;
constexpr Length ruler_width = 20_mm;

Length true_length(const Gauge& gauge, double distance) {
  return *game::table_length(gauge.units) * distance;
}

std::string measure(const Gauge& gauge, double distance) {
  return typeset_number(Rational(std::lround(distance * 1200)) / 1200) +
         std::string(game::unit_sign(gauge.units));
}

// Nearer bands are darker, and neighbours always differ.
std::optional<doc::Colour> band_fill(const Gauge& gauge, size_t index) {
  if (!gauge.fills) return std::nullopt;
  const double nearness = 1 - static_cast<double>(index + 1) / static_cast<double>(gauge.bands.size());
  return page::mix(page::white, gauge.colour,
                   gauge.bands.size() > 5 ? (index % 2 == 0 ? 0.22 : 0.08) : 0.1 + 0.3 * nearness);
}

void add_line(doc::Drawing& drawing, Point from, Point to, const doc::Stroke& stroke) {
  drawing.marks.emplace_back(doc::Shape{.path = doc::Path::line(from, to), .stroke = stroke});
}

doc::TextBox label_box(const Gauge& gauge, const Rect& box, doc::Text text, doc::Align align) {
  return {.box = box,
          .content = {doc::Paragraph{std::move(text)}},
          .style = "table",
          .align = align,
          .vertical = doc::VerticalAlign::middle,
          .name = fmt::format("a label of '{}'", doc::plain_text(gauge.title)),
          .span = gauge.span};
}

void add_ticks(const Gauge& gauge, double from, double to, doc::Drawing& drawing) {
  const int parts = gauge.units == game::Units::inches ? 4 : 2;
  for (auto tick = std::lround(from * parts) + 1; tick <= to * parts + 1e-9; ++tick) {
    const Length x = true_length(gauge, static_cast<double>(tick) / parts - from);
    const bool whole = tick % parts == 0;
    add_line(drawing, {x, 0_pt},
             {x, whole                   ? 3.6_mm
                 : tick * 2 % parts == 0 ? 2.4_mm
                                         : 1.5_mm},
             {gauge.ink, whole ? 0.7_pt : 0.4_pt});
    if (!whole) continue;
    const bool at_end = x > true_length(gauge, to - from) - 3_mm;
    drawing.marks.emplace_back(
        doc::Lettering{doc::bold(std::to_string(tick / parts)),
                       {{at_end ? x - 2_pt : x, 5.6_mm}, at_end ? doc::Align::right : doc::Align::centre}});
  }
}

void add_ruler_bands(const Gauge& gauge, double from, double to, doc::Drawing& drawing) {
  for (size_t i = 0; i < gauge.bands.size(); ++i) {
    const double band_start = i == 0 ? 0 : gauge.bands[i - 1].to;
    const double start = std::max(from, band_start), end = std::min(to, gauge.bands[i].to);
    if (end <= start) continue;
    const Rect box{true_length(gauge, start - from), 7.5_mm, true_length(gauge, end - start), 8_mm};
    drawing.marks.emplace_back(
        doc::Shape{doc::Path::rectangle(box), band_fill(gauge, i), doc::Stroke{gauge.colour}});
    // A band that a join cuts is labelled wherever there is room.
    if (box.width >= 30_mm || (end - start) * 2 >= gauge.bands[i].to - band_start) {
      drawing.marks.emplace_back(
          label_box(gauge, box.inset(0.6_mm), doc::bold(gauge.bands[i].label), doc::Align::centre));
    }
  }
}

doc::Drawing ruler_piece(const Gauge& gauge, double from, double to) {
  constexpr Length tab = 10_mm;
  const Rect face{0_pt, 0_pt, true_length(gauge, to - from), ruler_width};
  const bool joins = to < gauge.length;
  doc::Drawing drawing{{face.width + (joins ? tab : 0_pt), face.height}};
  add_ruler_bands(gauge, from, to, drawing);
  add_ticks(gauge, from, to, drawing);
  if (face.width >= 25_mm) {
    const doc::Text title =
        doc::coloured(doc::bold(gauge.title), gauge.colour) + (" · " + measure(gauge, gauge.length));
    drawing.marks.emplace_back(
        label_box(gauge, {1.5_mm, 15.5_mm, face.width - 3_mm, 4.5_mm}, title, doc::Align::left));
  }
  drawing.marks.emplace_back(
      doc::Shape{.path = doc::Path::rectangle(face), .stroke = doc::Stroke{gauge.ink}});
  if (joins) {
    const Rect box{face.right(), 0_pt, tab, face.height};
    drawing.marks.emplace_back(doc::Shape{.path = doc::Path::rectangle(box),
                                          .stroke = doc::Stroke{gauge.ink, 0.4_pt, {2_pt, 2_pt}}});
    drawing.marks.emplace_back(doc::Lettering{gauge.glue, {.at = box.centre(), .degrees = -90}});
  }
  return drawing;
}

doc::Path sector(Point centre, Length radius, int parts) {
  if (parts == 1) return doc::Path::circle(centre, radius);
  return doc::Path().move_to(centre).arc(centre, radius, parts == 2 ? 180 : 270, 360).close();
}

// Marks off the units along one radius, which is the straight edge of a half or a quarter.
void add_radius_scale(const Gauge& gauge, Point centre, doc::Drawing& drawing) {
  add_line(drawing, centre, centre + Point{true_length(gauge, gauge.length), 0_pt}, {gauge.ink, 0.4_pt});
  for (int unit = 1; true_length(gauge, gauge.length - unit) > 3_mm; ++unit) {
    const Point at = centre + Point{true_length(gauge, unit), 0_pt};
    add_line(drawing, at, at - Point{0_pt, 2_mm}, {gauge.ink, 0.6_pt});
    drawing.marks.emplace_back(doc::Lettering{std::to_string(unit), {at - Point{-1.6_mm, 3.4_mm}}});
  }
}

// The words of the ring from `inner` to `outer`, above the centre and clear of the rim.
doc::TextBox ring_label(const Gauge& gauge, Point centre, Length inner, Length outer, int parts) {
  const Length middle = inner > 0_pt ? (inner + outer) / 2 : outer * 0.56;
  const Length height = std::min((outer - inner) * (inner > 0_pt ? 0.8 : 0.6), 30_mm);
  const Length top = middle + height / 2, bottom = middle - height / 2;
  Length half = outer * std::sqrt(1 - (top / outer) * (top / outer)) * 0.95;
  if (parts == 4) half = std::min(half, bottom);
  return label_box(gauge, {centre.x - half, centre.y - top, half * 2, height}, {}, doc::Align::centre);
}

// The title goes in the broadest ring. A thin ring with no label is left to the scale.
doc::Marks ring_labels(const Gauge& gauge, const std::vector<Gauge::Band>& bands, Point centre, int parts) {
  const auto inner = [&](size_t i) { return true_length(gauge, i == 0 ? 0 : bands[i - 1].to); };
  const auto breadth = [&](size_t i) { return true_length(gauge, bands[i].to) - inner(i); };
  size_t broadest = 0;
  for (size_t i = 1; i < bands.size(); ++i)
    broadest = breadth(i) >= breadth(broadest) - 0.1_mm ? i : broadest;
  doc::Marks labels;
  for (size_t i = 0; i < bands.size(); ++i) {
    if (bands[i].label.empty() && breadth(i) < (i == 0 ? 9_mm : 4.5_mm)) continue;
    doc::TextBox box = ring_label(gauge, centre, inner(i), inner(i) + breadth(i), parts);
    const doc::Text& label = bands[i].label;
    box.content = {
        doc::Paragraph{doc::bold(measure(gauge, bands[i].to)) + (label.empty() ? "" : " ") + label}};
    if (i == broadest && breadth(i) >= 15_mm)
      box.content.insert(box.content.begin(), doc::Paragraph{gauge.title, "tag"});
    box.scale = std::clamp(breadth(i) / 35_mm, 1.0, 1.6);
    labels.emplace_back(std::move(box));
  }
  return labels;
}

doc::Drawing radius_piece(const Gauge& gauge, int parts) {
  const Length radius = true_length(gauge, gauge.length);
  const Point centre{parts == 4 ? 0_pt : radius, radius};
  doc::Drawing drawing{.size = {centre.x + radius, parts == 1 ? radius * 2 : radius}, .accent = gauge.colour};
  Gauge rings = gauge;
  if (rings.bands.empty() || rings.bands.back().to < gauge.length) rings.bands.push_back({gauge.length});
  for (size_t i = rings.bands.size(); i-- > 0;) {
    const bool outermost = i + 1 == rings.bands.size();
    drawing.marks.emplace_back(doc::Shape{sector(centre, true_length(gauge, rings.bands[i].to), parts),
                                          band_fill(rings, i),
                                          doc::Stroke{outermost ? gauge.ink : gauge.colour, 0.7_pt}});
  }
  if (radius >= 30_mm) add_radius_scale(gauge, centre, drawing);
  drawing.marks.emplace_back(doc::Shape{.path = sector(centre, 1.2_mm, parts), .fill = gauge.ink});
  drawing.marks.emplace_back(doc::Layer{ring_labels(gauge, rings.bands, centre, parts),
                                        doc::Transform::turn(parts == 4 ? 45 : 0, centre)});
  return drawing;
}

// The least angle between two arrows, which sets how large their heads and labels can be.
double closest_spacing(const std::vector<game::Tool::Direction>& directions) {
  constexpr double tightest = 18;
  double closest = 360;
  for (size_t i = 0; i < directions.size(); ++i) {
    for (size_t j = 0; j < i; ++j)
      closest = std::min(closest, std::abs(std::remainder(directions[i].facing - directions[j].facing, 360)));
  }
  return std::max(closest, tightest);
}

void add_arrow(doc::Drawing& drawing, const Gauge& gauge, double facing, double spacing, doc::Text label) {
  const Length radius = drawing.size.width / 2;
  const Point centre{radius, radius};
  const doc::Transform turn = doc::Transform::turn(facing, centre);
  const auto at = [&](Length across, Length out) { return turn.apply(centre + Point{across, -out}); };
  const Length head = radius * std::min(0.18, spacing / 150), disc = radius * std::min(0.135, spacing / 210);
  const std::vector<Point> tip = {at(0_pt, radius), at(head / 2, radius - head),
                                  at(-head / 2, radius - head)};
  add_line(drawing, centre, at(0_pt, radius - head), {gauge.colour, 1.6_pt});
  drawing.marks.emplace_back(doc::Shape{.path = doc::Path::polygon(tip), .fill = gauge.colour});
  const Point spot = at(0_pt, radius * 0.62);
  drawing.marks.emplace_back(
      doc::Shape{doc::Path::circle(spot, disc), page::white, doc::Stroke{gauge.colour, 1_pt}});
  doc::TextBox box = label_box(gauge, Rect{spot.x, spot.y}.inset(-disc * 0.85), doc::bold(std::move(label)),
                               doc::Align::centre);
  box.scale = disc / 9.5_pt;
  drawing.marks.emplace_back(std::move(box));
}

}  // namespace

std::vector<doc::Drawing> ruler_drawings(const Gauge& gauge) {
  // Lengths are about equal, and join at a whole number.
  const double longest = gauge.units == game::Units::inches ? 9 : 23;
  const double piece = true_length(gauge, gauge.length) <= longest_piece
                           ? gauge.length
                           : std::ceil(gauge.length / std::ceil(gauge.length / longest));
  std::vector<doc::Drawing> pieces;
  for (int i = 0; i * piece < gauge.length; ++i)
    pieces.push_back(ruler_piece(gauge, i * piece, std::min((i + 1) * piece, gauge.length)));
  return pieces;
}

std::vector<doc::Drawing> radius_drawings(const Gauge& gauge) {
  const Length radius = true_length(gauge, gauge.length);
  if (radius > widest_piece) {
    throw Error(
        Code::overflow, gauge.span,
        fmt::format("even a quarter of a {} radius does not fit on a page", measure(gauge, gauge.length)),
        R"(use type = "ruler")");
  }
  const int parts = radius * 2 <= widest_piece ? 1 : radius * 2 <= longest_piece ? 2 : 4;
  return {static_cast<size_t>(parts), radius_piece(gauge, parts)};
}

doc::Drawing scatter_drawing(Composer& composer, const game::Tool& tool, const Gauge& gauge) {
  const Length radius = gauge.length > 0 ? std::max(true_length(gauge, gauge.length), 20_mm) : 38_mm;
  const Point centre{radius, radius};
  doc::Drawing drawing{.size = {radius * 2, radius * 2}, .accent = gauge.colour};
  const auto tint = gauge.fills ? std::optional(page::mix(page::white, gauge.colour, 0.1)) : std::nullopt;
  drawing.marks.emplace_back(
      doc::Shape{doc::Path::circle(centre, radius), tint, doc::Stroke{gauge.ink, 0.7_pt}});
  const double spacing = closest_spacing(tool.directions);
  int number = 0;
  for (const auto& [title, facing] : tool.directions) {
    ++number;
    add_arrow(drawing, gauge, facing, spacing, title.empty() ? std::to_string(number) : composer.text(title));
  }
  // The words go in the upper half if no arrow does, and otherwise in a hub.
  const bool top_is_free = std::ranges::all_of(tool.directions, [](const game::Tool::Direction& direction) {
    return std::abs(std::remainder(direction.facing, 360)) > 100;
  });
  drawing.marks.emplace_back(doc::Shape{doc::Path::circle(centre, radius * (top_is_free ? 0.05 : 0.4)),
                                        page::white, doc::Stroke{gauge.colour, 1_pt}});
  const Rect room = top_is_free ? Rect{radius * 0.38, radius * 0.22, radius * 1.24, radius * 0.68}
                                : Rect{radius * 0.67, radius * 0.78, radius * 0.66, radius * 0.44};
  doc::TextBox words = label_box(gauge, room, {}, doc::Align::centre);
  words.content = {doc::Paragraph{gauge.title, "tag"}};
  append(words.content, composer.blocks(tool.text));
  drawing.marks.emplace_back(std::move(words));
  return drawing;
}

}  // namespace muster::aids
