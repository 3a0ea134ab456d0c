#include "impose/marks.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "layout/drawing.h"
#include "layout/prose.h"

namespace muster::impose {
namespace {

using layout::Setting;
using page::Path;

constexpr Length mark_gap = 0.7_mm, mark_length = 2.6_mm, least_edge = 3_mm;
constexpr Length legend_height = 7.5_pt, legend_inset = 6.2_mm, ruler_length = 2_in;

// Centimetres above its line and inches below.
page::Shape check_ruler(Length x, page::Colour ink) {
  const Length middle = legend_height / 2, tick = legend_height * 0.42;
  Path path = Path::line({x, middle}, {x + ruler_length, middle});
  for (int n = 0; n <= 5; ++n) path.move_to({x + 10_mm * n, middle}).line_to({x + 10_mm * n, middle - tick});
  for (int n = 0; n <= 2; ++n) path.move_to({x + 1_in * n, middle}).line_to({x + 1_in * n, middle + tick});
  return {.path = path, .stroke = page::Stroke{ink, 0.4_pt}};
}

// Its numbers run so that the reading is what must be added to the offset, whichever way the sheet was
// turned.
doc::Marks calibration_scales(Point centre, bool long_edge, const theme::Palette& colours) {
  constexpr int reach = 8;
  doc::Marks marks;
  const auto letter = [&](const std::string& text, Point at, doc::Align align) {
    marks.emplace_back(doc::Lettering{
        .text = text, .place = {.at = centre + at, .align = align}, .size = theme::smallest_text});
  };
  for (int n = -reach; n <= reach; ++n) {
    const bool numbered = n % 4 == 0;
    const Length at = 1_mm * n, end = 1_mm * (reach + (numbered ? 1.5 : 0));
    Path lines = Path::line(centre + Point{at, -end}, centre + Point{at, end});
    lines.append(Path::line(centre + Point{-end, at}, centre + Point{end, at}));
    marks.emplace_back(doc::Shape{
        .path = lines,
        .stroke = doc::Stroke{numbered ? colours.ink : colours.muted, numbered ? 0.4_pt : 0.15_pt}});
    if (!numbered) continue;
    const auto reading = [](int value) {
      return value == 0 ? "0" : fmt::format("{}{}", value < 0 ? "−" : "+", std::abs(value));
    };
    letter(reading(long_edge ? n : -n), {at, end + 2_mm}, doc::Align::centre);
    letter(reading(long_edge ? -n : n), {end + 1_mm, at}, doc::Align::left);
  }
  letter("x", {{}, 15_mm}, doc::Align::centre);
  letter("y", {16_mm, {}}, doc::Align::left);
  return marks;
}

}  // namespace

page::Items sheet_legend(const std::vector<std::string>& notes, LegendSide side, const Setting& sheet) {
  const doc::Document& document = sheet.context->document;
  const Length length = (side == LegendSide::bottom ? sheet.width : sheet.height) - 20_mm;
  Setting own = sheet.styled("footer").narrowed(length / 2);
  own.scale = theme::smallest_text / own.style->size;
  doc::Text words = document.footer;
  for (const std::string& note : notes) words += (words.empty() ? "" : " · ") + note;
  layout::Phrase check = layout::set_one_line(document.words.actual_size + ": 5 cm, 2 in", own);
  const Length check_x = length - ruler_length - 4_pt - check.width;
  layout::Phrase about = layout::set_one_line(words, own.narrowed(check_x - 8_pt));
  page::Items items = std::move(about.slice.items);
  // A credit goes after those words, or above them if they leave no room.
  layout::Phrase credit = layout::set_one_line(document.footer_note, own.narrowed(check_x - 8_pt));
  const bool follows = about.width + credit.width + 16_pt < check_x;
  page::append_moved(items, std::move(credit.slice.items),
                     follows ? Point{about.width + 8_pt, {}} : Point{{}, -credit.slice.height});
  page::append_moved(items, std::move(check.slice.items), {check_x, {}});
  items.emplace_back(check_ruler(length - ruler_length, sheet.theme().colours.ink));
  if (side == LegendSide::left) {
    return {page::group_of(std::move(items), page::Transform::turn(90).then(page::Transform::move(
                                                 {legend_inset + legend_height, 10_mm})))};
  }
  page::move_items(items, {10_mm, sheet.height - legend_inset - legend_height});
  return items;
}

page::Shape cut_marks(const Rect& block, const std::vector<Length>& upright_cuts,
                      const std::vector<Length>& level_cuts, const Setting& sheet, Length room) {
  const Rect near = block.inset(-mark_gap), far = block.inset(-std::min(room, mark_gap + mark_length));
  Path path;
  for (const Length x : upright_cuts) {
    path.move_to({x, near.y}).line_to({x, std::max(far.y, least_edge)});
    path.move_to({x, near.bottom()}).line_to({x, std::min(far.bottom(), sheet.height - least_edge)});
  }
  for (const Length y : level_cuts) {
    path.move_to({near.x, y}).line_to({std::max(far.x, least_edge), y});
    path.move_to({near.right(), y}).line_to({std::min(far.right(), sheet.width - least_edge), y});
  }
  return {.path = path, .stroke = page::Stroke{sheet.theme().colours.ink, 0.35_pt}};
}

page::Shape registration_marks(const Rect& area, page::Colour ink) {
  constexpr Length arm = 2_mm, aside = 4_mm;
  Path path;
  for (const Length x : {area.x - aside, area.right() + aside}) {
    for (const Length y : {area.y + arm, area.bottom() - arm}) {
      path.append(Path::circle({x, y}, arm * 0.6));
      path.move_to({x - arm, y}).line_to({x + arm, y}).move_to({x, y - arm}).line_to({x, y + arm});
    }
  }
  return {.path = path, .stroke = page::Stroke{ink, 0.35_pt}};
}

std::vector<page::Page> calibration_sheet(const doc::Pieces& pieces, const Setting& sheet) {
  const doc::Words& words = sheet.context->document.words;
  const bool long_edge = pieces.backs == doc::Pieces::Backs::long_edge;
  const Size size{sheet.width, sheet.height};
  const Point centre{size.width / 2, size.height / 2};
  doc::Drawing front{.size = size, .marks = calibration_scales(centre, long_edge, sheet.theme().colours)};
  const doc::Blocks advice = {
      doc::Paragraph{.text = words.calibration},
      doc::Paragraph{.text = replace_all(fmt::format("x = {:g} mm, y = {:g} mm", pieces.back_offset.x.mm(),
                                                     pieces.back_offset.y.mm()),
                                         "-", "−"),
                     .style = "formula"}};
  front.marks.emplace_back(doc::TextBox{.box = {size.width * 0.2, 15_mm, size.width * 0.6, centre.y - 33_mm},
                                        .content = advice,
                                        .align = doc::Align::centre,
                                        .vertical = doc::VerticalAlign::bottom});
  std::vector<page::Page> sides(2, {size});
  sides[0].items = layout::set_drawing(front, sheet);
  const Point cross = centre + pieces.back_offset;
  Path lines = Path::line(cross - Point{20_mm, {}}, cross + Point{20_mm, {}});
  lines.append(Path::line(cross - Point{{}, 20_mm}, cross + Point{{}, 20_mm}));
  sides[1].items.emplace_back(page::Shape{.path = lines, .stroke = page::Stroke{page::black, 0.9_pt}});
  page::append_moved(
      sides[0].items,
      sheet_legend({long_edge ? words.long_edge : words.short_edge}, LegendSide::bottom, sheet), {});
  page::append_moved(sides[1].items, sheet_legend({words.backs}, LegendSide::bottom, sheet), {});
  return sides;
}

}  // namespace muster::impose
