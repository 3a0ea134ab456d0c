#include "theme/values.h"

#include <fmt/format.h>

#include "base/strings.h"

namespace muster::theme {

using input::TomlValue;

const Keys style_keys{
    "a style",
    {},
    {
        Key("font", Type::text, "A key of `[fonts]`."),
        Key("size", Type::length, "A plain number is in points.").within(smallest_text.pt(), 200),
        Key("line_height", Type::number, "Times the size.").within(0.9, 3),
        Key("bold", Type::boolean, "Sets it in bold."),
        Key("italic", Type::boolean, "Sets it in italic."),
        Key("capitals", Type::boolean, "Sets it in capitals."),
        Key("letter_spacing", Type::number, "Times the size.").within(-0.1, 1),
        Key("colour", Type::colour, "Of the letters."),
        Key("align", Type::choice, "Only justified text is freely hyphenated.")
            .among("left centre/center right justify"),
        Key("space_above", Type::length, "Between two paragraphs, the larger space applies.").within(0, 144),
        Key("space_below", Type::length, "Likewise.").within(0, 144),
    }};

Colour read_colour(const TomlValue& value) {
  const auto colour = page::parse_colour(value.as_text().text());
  if (!colour) value.reject("a colour", "write it as \"#8c2a24\", or as a plain word such as \"red\"");
  return *colour;
}

Paint read_paint(const TomlValue& value, const Palette& palette) {
  std::string name(trim(value.as_text().text()));
  Paint paint;
  if (const size_t space = name.rfind(' '); space != std::string::npos && name.ends_with('%')) {
    const auto strength = parse_rational(name.substr(space + 1));
    if (!strength || *strength < 0 || *strength > 1) value.reject("a colour with a strength from 0% to 100%");
    paint.strength = strength->get_d();
    name = std::string(trim(name.substr(0, space)));
  }
  paint.is_on = name.size() > 3 && name_key(name).starts_with("on ");
  if (paint.is_on) name.erase(0, 3);
  if (name.starts_with('{') && name.ends_with('}')) paint.field = trim(name.substr(1, name.size() - 2));
  name = lower_case(name);
  const std::map<std::string, Colour> named = {
      {"ink", palette.ink},   {"muted", palette.muted},       {"rule", palette.rule}, {"tint", palette.tint},
      {"good", palette.good}, {"middling", palette.middling}, {"bad", palette.bad}};
  if (name == "accent" || !paint.field.empty()) {
    paint.source = Paint::Source::accent;
  } else if (const auto found = named.find(name); found != named.end()) {
    paint.colour = found->second;
  } else if (const auto colour = page::parse_colour(name)) {
    paint.colour = *colour;
  } else {
    value.reject("a colour",
                 "use accent, on-accent, ink, muted, rule or tint, a word such as \"red\", \"#8c2a24\", or a "
                 "field in braces");
  }
  return paint;
}

void read_type_size(input::TomlTable& table, std::string_view key, Length& size) {
  table.with(key, [&](const TomlValue& value) {
    if (!value.is(TomlValue::Kind::number)) return convert(value, table.key(key), size);
    double points = 0;
    convert(value, table.key(key), points);
    size = Length::points(points);
  });
}

void read_style(input::TomlTable& table, const Theme& theme, Style& style) {
  table.with("font", [&](const TomlValue& value) {
    const std::string role = lower_case(value.as_text().text());
    if (!theme.fonts.contains(role))
      reject_name(value.span(), "entry under [fonts]", role, names_in(theme.fonts));
    style.font = role;
  });
  read_type_size(table, "size", style.size);
  table.read("line_height", style.line_height);
  table.read("letter_spacing", style.letter_spacing);
  table.read("bold", style.bold);
  table.read("italic", style.italic);
  table.read("capitals", style.capitals);
  table.with("colour", [&](const TomlValue& value) { style.colour = read_paint(value, theme.colours); });
  table.read("align", style.align);
  table.read("space_above", style.space_above);
  table.read("space_below", style.space_below);
}

void reject_name(const Span& span, std::string_view what, std::string_view name,
                 const std::vector<std::string>& known) {
  const Hint guess = did_you_mean(name, known);
  throw Error(Code::unknown_name, span, fmt::format("there is no {} called '{}'", what, name),
              guess.empty() ? "use " + join_words(known, "or") : guess);
}

}  // namespace muster::theme
