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
  const double nearness = 1 - static_cast<double>(index) / std::max<size_t>(gauge.bands.size(), 1);
  return page::mix(page::white, gauge.colour,
                   gauge.bands.size() > 5 ? (index % 2 == 0 ? 0.22 : 0.08) : 0.04 + 0.3 * nearness);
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

doc::Drawing radius_piece(const Gauge& gauge, int parts) {
  const Length radius = true_length(gauge, gauge.length);
  const Point centre{parts == 4 ? 0_pt : radius, radius};
  doc::Drawing drawing{{centre.x + radius, parts == 1 ? radius * 2 : radius}};
  const auto along = [&](Length distance) {
    return doc::Transform::turn(parts == 4 ? 45 : 0, centre).apply(centre - Point{0_pt, distance});
  };
  std::vector<Gauge::Band> bands = gauge.bands;
  if (bands.empty() || bands.back().to < gauge.length) bands.push_back({gauge.length});
  for (size_t i = bands.size(); i-- > 0;) {
    const bool outermost = i + 1 == bands.size();
    drawing.marks.emplace_back(doc::Shape{sector(centre, true_length(gauge, bands[i].to), parts),
                                          band_fill(gauge, gauge.bands.empty() ? 0 : i),
                                          doc::Stroke{outermost ? gauge.ink : gauge.colour, 0.7_pt}});
  }
  for (const Gauge::Band& band : bands) {
    const doc::Text label = doc::bold(measure(gauge, band.to)) + (band.label.empty() ? "" : " ") + band.label;
    drawing.marks.emplace_back(doc::Lettering{
        label,
        {.at = along(true_length(gauge, band.to) - 3.5_mm), .degrees = parts == 4 ? 45.0 : 0.0},
        "table"});
  }
  drawing.marks.emplace_back(doc::Shape{.path = sector(centre, 1.2_mm, parts), .fill = gauge.ink});
  const Length inner = true_length(gauge, bands.front().to);
  const Length width = std::min(parts == 4 ? inner * 0.7 : inner * 1.4, 60_mm);
  const Point corner = parts == 1 ? centre + Point{-width / 2, 2_mm}
                                  : centre + Point{parts == 4 ? 2_mm : -width / 2, -inner * 0.5};
  if (inner >= 15_mm)
    drawing.marks.emplace_back(label_box(gauge, {corner.x, corner.y, width, inner * 0.4},
                                         doc::bold(gauge.title), doc::Align::centre));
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
  const double piece = true_length(gauge, gauge.length) <= longest_piece ? gauge.length
                       : gauge.units == game::Units::inches              ? 9
                                                                         : 20;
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

doc::Drawing mat_drawing(Composer& composer, const game::Tool& tool) {
  constexpr size_t most_across = 4;
  constexpr Length gap = 4_mm;
  const doc::Colour colour = tool.side ? composer.colour_of_side(tool.side.id) : composer.accent();
  const bool fills = composer.theme().fills;
  const Rect whole{0_pt, 0_pt, 180_mm, 118_mm};
  doc::Drawing drawing{.size = whole.size(), .accent = colour};
  const auto add_text = [&](const Rect& box, doc::Blocks content, const char* style,
                            std::optional<doc::Colour> ink = {}) {
    drawing.marks.emplace_back(
        doc::TextBox{.box = box,
                     .content = std::move(content),
                     .style = style,
                     .align = doc::Align::left,
                     .vertical = ink ? doc::VerticalAlign::middle : doc::VerticalAlign::top,
                     .colour = ink,
                     .name = fmt::format("the mat '{}'", tool.name()),
                     .span = tool.span});
  };
  if (fills)
    drawing.marks.emplace_back(
        doc::Shape{.path = doc::Path::rectangle({0_pt, 0_pt, whole.width, 13_mm}), .fill = colour});
  drawing.marks.emplace_back(
      doc::Shape{.path = doc::Path::rectangle(whole), .stroke = doc::Stroke{colour, 0.8_pt}});
  add_text({gap, 1_mm, whole.width - gap * 2, 11_mm}, {doc::Paragraph{composer.title(tool)}}, "band",
           fills ? page::legible_on(colour, composer.colours().ink) : colour);
  Rect room{gap, 13_mm + gap, whole.width - gap * 2, whole.height - 13_mm - gap * 2};
  if (!tool.text.empty()) {
    const Length width = tool.spaces.empty() ? room.width : 62_mm;
    add_text({room.right() - width, room.y, width, room.height}, composer.blocks(tool.text), "card_text");
    room.width -= width + gap;
  }
  const size_t rows = (tool.spaces.size() + most_across - 1) / most_across;
  for (size_t i = 0; i < tool.spaces.size(); ++i) {
    const size_t across = (tool.spaces.size() + rows - 1) / rows;
    const size_t row = i / across;
    const Size step{(room.width + gap) / across, (room.height + gap) / rows};
    const Rect box{room.x + step.width * (i % across), room.y + step.height * row, step.width - gap,
                   step.height - gap};
    const auto tint = fills ? std::optional(page::mix(page::white, colour, 0.07)) : std::nullopt;
    drawing.marks.emplace_back(
        doc::Shape{doc::Path::rectangle(box, 2_mm), tint, doc::Stroke{colour, 0.6_pt}});
    doc::Blocks content = {
        doc::Paragraph{doc::coloured(doc::bold(composer.text(tool.spaces[i].title)), colour)}};
    append(content, composer.blocks(tool.spaces[i].text));
    add_text(box.inset(2_mm), std::move(content), "table");
  }
  return drawing;
}

}  // namespace muster::aids
