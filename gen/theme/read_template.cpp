#include "theme/read_template.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "page/piece_outline.h"
#include "theme/values.h"

namespace muster::theme {
namespace {

using input::TomlTable;
using input::TomlValue;

constexpr size_t most_parts = 200;
constexpr Length longest_distance = 1200_mm;

Key thickness_key(std::string_view name, std::string_view help) {
  return Key(name, Type::length, help).within(0, (100_mm).pt());
}

extern const Keys part_keys, stacked_part_keys;

const Keys content_keys{
    "any part of a template",
    {&style_keys},
    {
        Key("text", Type::text, "Words, with fields in braces. The part then also takes any key of a style."),
        Key("style", Type::text, "The style that its text starts from.").or_else("card_text"),
        Key("ruled", Type::boolean, "Puts lines between its text's paragraphs.").or_else("false"),
        Key("icon", Type::icon, "Or an icon's name, or a field."),
        Key("symbol", Type::text, "Or a [unit symbol](#unit-symbols). Any other icon gets a unit's frame."),
        Key("echelon", Type::text, "Or the marks of a unit's [size](#unit-symbols)."),
        Key("image", Type::file, "Or a PNG, JPEG or SVG file in the kit, or a field."),
        Key("cover", Type::boolean, "Fills the box with its image, and crops the rest.").or_else("false"),
        Key("colour", Type::colour, "Of text, an icon, a line or a pattern."),
        Key("pattern", Type::choice, "Faintly over a shape, or on a panel behind an icon.")
            .among("none lattice rays stripes dots"),
        Key("fill", Type::colour, "Inside an icon's outline or a shape."),
        thickness_key("line_width", "Of a line or an outline."),
        Key("height", Type::text, R"(A length, or a share of the box around it, such as `"10%"`.)"),
        Key("when", Type::list, "It is drawn only if one of these fields is given."),
        Key("unless", Type::list, "It is left out if one of these is."),
    }};

const Keys stacked_part_keys{
    "a part of a stack",
    {&content_keys},
    {Key("shape", Type::choice, "A line across the stack.").among("line"),
     Key("grow", Type::boolean, "An icon or image takes the height that the stack has to spare.")
         .or_else("false")}};

const Keys part_keys{
    "this part of a template",
    {&content_keys},
    {
        Key("shape", Type::choice,
            "A line runs along the middle of its box. A hexagon's points are at the ends of its box.")
            .among("line rectangle ellipse hexagon"),
        Key("outline", Type::colour, "Of a shape."),
        thickness_key("radius", "Of a rectangle's corners."),
        Key("parts", Type::list,
            "Placed within a shape, which clips their fills and artwork, or within a part "
            "that only groups them.")
            .holding(part_keys),
        Key("stack", Type::list, "Texts, icons, images and lines, one under another.")
            .holding(stacked_part_keys),
        Key("vertical", Type::choice,
            "Where text or a stack stands in its box. The default is the middle for text, and the top for a "
            "stack.")
            .among("top middle bottom"),
        Key("min_size", Type::length,
            "How small its text may be as printed, if not 6.5 pt. A plain number is in points.")
            .within(smallest_print.pt(), 200),
        Key("turn", Type::number,
            "Degrees clockwise. At −90 text reads upwards, and runs the height of its box.")
            .within(-360, 360),
        Key("left", Type::text,
            "The distance from that edge of the box around it, as a length or a share. With no distances, it "
            "fills the box."),
        Key("right", Type::text, "Likewise."),
        Key("top", Type::text, "Likewise."),
        Key("bottom", Type::text, "Likewise."),
        Key("inset", Type::text, "All four at once."),
        Key("width", Type::text, "A length or a share. With neither edge given, it is centred."),
        Key("dock", Type::choice, "It goes to that edge, and the parts after it get what is left.")
            .among("none top bottom")
            .or_else("none"),
        Key("bleed", Type::boolean, "Where a shape or image reaches the cut, it runs ⅛ in past.")
            .or_else("false"),
    }};

Distance read_distance(const TomlValue& value) {
  const std::string_view text = trim(value.as_text().text());
  if (!text.ends_with('%')) {
    Distance distance;
    convert(value, Key(value.key, Type::length, "").within(-longest_distance.pt(), longest_distance.pt()),
            distance.length);
    return distance;
  }
  const auto share = parse_rational(text);
  if (!share || abs(*share) > 2) value.reject("a length such as \"3 mm\", or a share such as \"25%\"");
  return {.share = share->get_d()};
}

class TemplateReader {
 public:
  TemplateReader(const std::string& name, const KitFiles& kit, Theme& theme, Diagnostics& diagnostics)
      : name_(name), kit_(kit), theme_(theme), diagnostics_(diagnostics) {}

  std::vector<Part> read_parts(TomlTable& table, std::string_view key, bool in_stack) {
    std::vector<Part> parts;
    table.each(key, [&](const TomlValue& value) {
      if (++count_ == most_parts + 1) {
        throw Error(Code::limit, value.span(),
                    fmt::format("a template may have at most {} parts", most_parts));
      }
      if (count_ <= most_parts) parts.push_back(read_part(value, in_stack));
    });
    return parts;
  }

 private:
  Part read_part(const TomlValue& value, bool in_stack) {
    TomlTable table(value, in_stack ? stacked_part_keys : part_keys, diagnostics_);
    Part part{.span = table.place()};
    read_kind(table, part, in_stack);
    for (const SourceText& field : table.texts("when")) part.when.push_back(field.text());
    for (const SourceText& field : table.texts("unless")) part.unless.push_back(field.text());
    table.with("height", [&](const TomlValue& height) { part.height = read_distance(height); });
    if (!in_stack) read_place(table, part);
    if (in_stack && (part.kind == Part::Kind::icon || part.kind == Part::Kind::image))
      table.read("grow", part.grows);
    read_appearance(table, part);
    table.finish();
    return part;
  }

  static void read_kind(TomlTable& table, Part& part, bool in_stack) {
    using Kind = Part::Kind;
    const std::pair<std::string_view, Kind> kinds[] = {
        {"text", Kind::text},   {"icon", Kind::icon},       {"symbol", Kind::icon}, {"echelon", Kind::icon},
        {"image", Kind::image}, {"shape", Kind::rectangle}, {"stack", Kind::stack}};
    std::string_view given;
    for (const auto& [key, kind] : kinds) {
      if ((in_stack && kind == Kind::stack) || !table.find(key)) continue;
      if (!given.empty()) table.exclusive(given, key);
      given = key;
      part.kind = kind;
    }
    if (given == "symbol" || given == "echelon")
      part.sign = given == "symbol" ? Part::Sign::symbol : Part::Sign::echelon;
    if (part.kind == Kind::rectangle) {
      part.kind = table.chooses("shape", "rectangle") ? Kind::rectangle
                  : table.chooses("shape", "ellipse") ? Kind::ellipse
                  : table.chooses("shape", "hexagon") ? Kind::hexagon
                                                      : Kind::line;
    } else if (part.kind != Kind::stack && part.kind != Kind::group) {
      table.read(given, part.source);
    }
  }

  static void read_place(TomlTable& table, Part& part) {
    table.with("inset", [&](const TomlValue& value) {
      part.left = part.right = part.top = part.bottom = read_distance(value);
    });
    const std::pair<std::string_view, std::optional<Distance>*> distances[] = {{"left", &part.left},
                                                                               {"right", &part.right},
                                                                               {"top", &part.top},
                                                                               {"bottom", &part.bottom},
                                                                               {"width", &part.width}};
    for (const auto& entry : distances) {
      table.with(entry.first, [&](const TomlValue& value) { *entry.second = read_distance(value); });
    }
    table.read("dock", part.dock);
    table.read("bleed", part.bleed);
    table.read("turn", part.turn);
    if (part.kind == Part::Kind::text || part.kind == Part::Kind::stack) {
      part.vertical = part.kind == Part::Kind::stack ? VerticalAlign::top : VerticalAlign::middle;
      table.read("vertical", part.vertical);
      read_type_size(table, "min_size", part.min_size);
    }
  }

  void read_appearance(TomlTable& table, Part& part) {
    const auto paint = [&](std::string_view key, std::optional<Paint>& into) {
      table.with(key, [&](const TomlValue& value) { into = read_paint(value, theme_.colours); });
    };
    switch (part.kind) {
      case Part::Kind::rectangle:
      case Part::Kind::ellipse:
      case Part::Kind::hexagon:
        paint("fill", part.fill);
        paint("outline", part.outline);
        table.read("line_width", part.line_width);
        table.read("radius", part.radius);
        table.read("pattern", part.pattern);
        if (part.pattern != Part::Pattern::none) paint("colour", part.colour);
        [[fallthrough]];
      case Part::Kind::group: part.parts = read_parts(table, "parts", false); break;
      case Part::Kind::line:
        paint("colour", part.colour);
        table.read("line_width", part.line_width);
        break;
      case Part::Kind::icon:
        paint("colour", part.colour);
        paint("fill", part.fill);
        table.read("pattern", part.pattern);
        break;
      case Part::Kind::image: read_image(table, part); break;
      case Part::Kind::text: read_text_style(table, part); break;
      case Part::Kind::stack: part.parts = read_parts(table, "stack", true); break;
    }
  }

  void read_image(TomlTable& table, Part& part) {
    table.read("cover", part.cover);
    if (part.source.empty() || part.source.find('{') != std::string::npos || !kit_.read_picture) return;
    table.with("image",
               [&](const TomlValue& value) { part.picture = kit_.read_picture(part.source, value.span()); });
  }

  void read_text_style(TomlTable& table, Part& part) {
    Style style = theme_.style(table.key("style").default_value);
    table.with("style", [&](const TomlValue& value) {
      const std::string name = lower_case(value.as_text().text());
      if (!theme_.styles.contains(name)) reject_name(value.span(), "style", name, names_in(theme_.styles));
      style = theme_.style(name);
    });
    read_style(table, theme_, style);
    table.read("ruled", part.ruled);
    part.style = fmt::format("{}/{}", name_, count_);
    theme_.styles[part.style] = style;
  }

  const std::string& name_;
  const KitFiles& kit_;
  Theme& theme_;
  Diagnostics& diagnostics_;
  size_t count_ = 0;
};

}  // namespace

const Keys template_keys{
    "a template",
    {},
    {
        Key("size", Type::text,
            "The size that it is drawn for. At any other, its lengths and text are scaled.")
            .or_else("poker"),
        Key("shape", Type::choice,
            "The shape that it is drawn for. A square design shrinks to fit inside a piece of another shape. "
            "Without this key, it does so only in a hexagon.")
            .among(piece_shape_names),
        Key("extends", Type::text, "A template whose parts are drawn first."),
        Key("parts", Type::list, "Up to 200 parts, each drawn over those before.").holding(part_keys),
    }};

void read_template(const std::string& name, const TomlValue& root, const KitFiles& kit, Theme& theme,
                   Diagnostics& diagnostics) {
  TomlTable table(root, template_keys, diagnostics);
  Template design{.size = theme.card_size(table.key("size").default_value)};
  table.with("extends", [&](const TomlValue& value) {
    const auto parent = theme.templates.find(lower_case(value.as_text().text()));
    if (parent == theme.templates.end()) {
      reject_name(value.span(), "template", value.as_text().text(), names_in(theme.templates));
    }
    design = *parent->second;
  });
  table.with("size", [&](const TomlValue& value) {
    design.size = theme.card_size(value.as_text().text(), value.span());
  });
  table.read("shape", design.shape);
  if (design.shape && table.find("size") != nullptr && design.size.width == design.size.height)
    design.size = page::size_of(*design.shape, design.size.width);
  // The styles of a template that replaces its parent must not replace the parent's.
  const std::string style_prefix = fmt::format("{}/{}", name, theme.styles.size());
  for (Part& part : TemplateReader(style_prefix, kit, theme, diagnostics).read_parts(table, "parts", false)) {
    design.parts.push_back(std::move(part));
  }
  table.finish();
  theme.templates[name] = std::make_shared<const Template>(std::move(design));
}

}  // namespace muster::theme
