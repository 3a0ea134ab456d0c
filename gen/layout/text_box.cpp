// Text that shrinks to fit a box.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "layout/blocks.h"
#include "layout/drawing.h"

namespace muster::layout {
namespace {

// Each try is at least this much smaller than the one before.
constexpr double shrinking_step = 0.96;

struct BoxAttempt {
  Slice content;
  Diagnostics findings;
  bool splits_word = false;
  bool fits = false;
};

Setting box_setting(const doc::TextBox& box, double factor, const Setting& surroundings) {
  Setting setting = surroundings.styled(box.style).narrowed(box.box.width);
  setting.height = box.box.height * factor;
  setting.scale = box.scale * factor;
  setting.floor = box.floor;
  setting.align = box.align;
  setting.ink = box.colour;
  return setting;
}

BoxAttempt attempt_box(const doc::TextBox& box, double factor, const Setting& surroundings) {
  BoxAttempt attempt;
  Setting setting = box_setting(box, factor, surroundings.reporting_to(attempt.findings));
  setting.splits_word = &attempt.splits_word;
  attempt.content = stacked(set_blocks(box.content, setting));
  attempt.fits = !attempt.splits_word && attempt.content.height <= box.box.height + tolerance;
  return attempt;
}

// Shrinking stops when the smallest text reaches the floor, so that a title stays larger than what it heads.
double smallest_factor(const doc::TextBox& box, const theme::Theme& theme) {
  std::optional<Length> smallest;
  for (const doc::Block& block : box.content) {
    if (std::holds_alternative<doc::Figure>(block) || std::holds_alternative<doc::Divider>(block)) continue;
    const auto* section = std::get_if<doc::Section>(&block);
    const auto* paragraph = std::get_if<doc::Paragraph>(&block);
    const std::string& own = section ? section->style : paragraph ? paragraph->style : box.style;
    const Length size = theme.style(own.empty() ? box.style : own).size;
    smallest = std::min(size, smallest.value_or(size));
  }
  return std::min(0.6, box.floor / (smallest.value_or(box.floor) * box.scale));
}

// A little of the spare height is left as air, and the figure stays no taller than it is wide.
BoxAttempt grown(doc::TextBox box, double factor, BoxAttempt plain, const Setting& setting) {
  const Length height = box.box.height * factor,
               spare = box.box.height - plain.content.height - 4_pt * box.scale;
  if (spare <= 0_pt) return plain;
  double& share = std::get<doc::Figure>(box.content[*box.growing]).max_height;
  share = std::max(share, std::min(share + spare / height, box.box.width / height));
  BoxAttempt attempt = attempt_box(box, factor, setting);
  return attempt.fits ? std::move(attempt) : std::move(plain);
}

void report_overflow(const doc::TextBox& box, const BoxAttempt& attempt, const Setting& setting) {
  const double excess = 1 - box.box.height / attempt.content.height;
  const std::string advice = excess > 0
                                 ? fmt::format("shorten it by about {:.0f}%", std::ceil(excess * 20) * 5)
                                 : "shorten its longest word";
  setting.diagnostics->add({.code = Code::overflow,
                            .span = box.span ? box.span : setting.context->document.span,
                            .message = fmt::format("{} does not fit, even at {:.3g} pt",
                                                   box.name.empty() ? "this text" : box.name, box.floor.pt()),
                            .hint = advice + ", or choose a larger size",
                            .row = box.row});
}

}  // namespace

doc::Room room_of(Size size, const Setting& setting) {
  const auto measure = [context = setting.context, size](const doc::TextBox& box) {
    Diagnostics unheeded;
    const Setting surroundings = Setting::of(*context, unheeded, size);
    const Length natural = widths_of(box.content, box_setting(box, 1, surroundings)).natural;
    return Size{std::min(natural + tolerance, box.box.width),
                attempt_box(box, 1, surroundings).content.height};
  };
  return {size, setting.scale, measure};
}

page::Items set_text_box(const doc::TextBox& box, const Setting& setting) {
  BoxAttempt best = attempt_box(box, 1, setting);
  const double smallest = best.fits ? 1 : smallest_factor(box, setting.theme());
  double factor = 1;
  while (!best.fits && factor > smallest) {
    // Text takes room as the square of its size.
    const double guess =
        best.content.height > box.box.height ? std::sqrt(box.box.height / best.content.height) : 0.85;
    factor = std::max(smallest, factor * std::clamp(guess, 0.8, shrinking_step));
    best = attempt_box(box, factor, setting);
  }
  if (best.fits && box.growing) best = grown(box, factor, std::move(best), setting);
  setting.diagnostics->merge(best.findings);
  if (!best.fits) {
    report_overflow(box, best, setting);
    return {};
  }
  const Length spare = box.box.height - best.content.height;
  const Length drop = box.vertical == doc::VerticalAlign::top      ? 0_pt
                      : box.vertical == doc::VerticalAlign::middle ? spare / 2
                                                                   : spare;
  page::move_items(best.content.items, {box.box.x, box.box.y + drop});
  return std::move(best.content.items);
}

}  // namespace muster::layout
