#include "theme/values.h"

#include <fmt/format.h>

#include "base/strings.h"

namespace muster::theme {
namespace {

using input::TomlValue;

double read_between(const TomlValue& value, double least, double most) {
  const double number = value.as_number().get_d();
  if (!(number >= least && number <= most)) value.reject(fmt::format("a number from {} to {}", least, most));
  return number;
}

}  // namespace

Colour read_colour(const TomlValue& value) {
  const auto colour = page::parse_colour(value.as_text().text());
  if (!colour) value.reject("a colour", "write it as \"#8c2a24\", or as a plain word such as \"red\"");
  return *colour;
}

Paint read_paint(const TomlValue& value, const Palette& palette) {
  std::string name = lower_case(trim(value.as_text().text()));
  Paint paint;
  if (const size_t space = name.rfind(' '); space != std::string::npos && name.ends_with('%')) {
    const auto strength = parse_rational(name.substr(space + 1));
    if (!strength || *strength < 0 || *strength > 1) value.reject("a colour with a strength from 0% to 100%");
    paint.strength = strength->get_d();
    name = std::string(trim(name.substr(0, space)));
  }
  name = replace_all(replace_all(name, "_", "-"), " ", "-");
  const std::map<std::string, Colour> named = {
      {"ink", palette.ink},   {"muted", palette.muted},       {"rule", palette.rule}, {"tint", palette.tint},
      {"good", palette.good}, {"middling", palette.middling}, {"bad", palette.bad}};
  if (name == "accent" || name == "on-accent") {
    paint.source = name == "accent" ? Paint::Source::accent : Paint::Source::on_accent;
  } else if (const auto found = named.find(name); found != named.end()) {
    paint.colour = found->second;
  } else if (const auto colour = page::parse_colour(name)) {
    paint.colour = *colour;
  } else {
    value.reject("a colour",
                 "use accent, on-accent, ink, muted, rule or tint, a word such as \"red\", or \"#8c2a24\"");
  }
  return paint;
}

Length read_length(const TomlValue& value, Length least, Length most) {
  const Length length =
      value.is(TomlValue::Kind::number) && value.as_number() == 0 ? 0_pt : value.as_length();
  if (!(length >= least && length <= most)) {
    value.reject(fmt::format("a length from {:.4g} pt to {:.4g} pt", least.pt(), most.pt()));
  }
  return length;
}

void read_style(input::TomlTable& table, const Theme& theme, Style& style) {
  table.with("font", [&](const TomlValue& value) {
    const std::string role = lower_case(value.as_text().text());
    if (!theme.fonts.contains(role))
      reject_name(value.span(), "entry under [fonts]", role, names_in(theme.fonts));
    style.font = role;
  });
  table.with("size", [&](const TomlValue& value) {
    const bool in_points = value.is(TomlValue::Kind::number);
    style.size = in_points ? Length::points(read_between(value, smallest_text.pt(), 200))
                           : read_length(value, smallest_text, 200_pt);
  });
  table.with("line_height", [&](const TomlValue& value) { style.line_height = read_between(value, 0.9, 3); });
  table.with("letter_spacing",
             [&](const TomlValue& value) { style.letter_spacing = read_between(value, -0.1, 1); });
  style.bold = table.boolean("bold").value_or(style.bold);
  style.italic = table.boolean("italic").value_or(style.italic);
  style.capitals = table.boolean("capitals").value_or(style.capitals);
  table.with("colour", [&](const TomlValue& value) { style.colour = read_paint(value, theme.colours); });
  table.with("align", [&](const TomlValue& value) {
    const bool american = lower_case(value.as_text().text()) == "center";
    style.align = american ? Align::centre
                           : static_cast<Align>(value.as_option({"left", "centre", "right", "justify"}));
  });
  table.with("space_above",
             [&](const TomlValue& value) { style.space_above = read_length(value, 0_pt, 144_pt); });
  table.with("space_below",
             [&](const TomlValue& value) { style.space_below = read_length(value, 0_pt, 144_pt); });
}

void reject_name(const Span& span, std::string_view what, std::string_view name,
                 const std::vector<std::string>& known) {
  const Hint guess = did_you_mean(name, known);
  throw Error(Code::unknown_name, span, fmt::format("there is no {} called '{}'", what, name),
              guess.empty() ? "use " + join_words(known, "or") : guess);
}

}  // namespace muster::theme
