#include "theme/read_template.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "theme/values.h"

namespace muster::theme {
namespace {

using input::TomlTable;
using input::TomlValue;

constexpr size_t most_parts = 200;
constexpr Length longest_distance = 1200_mm;

Distance read_distance(const TomlValue& value) {
  const std::string_view text = trim(value.as_text().text());
  if (!text.ends_with('%')) return {.length = read_length(value, -longest_distance, longest_distance)};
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
    TomlTable table(value, in_stack ? "a part of a stack" : "this part of a template", diagnostics_);
    Part part{.span = table.place()};
    read_kind(table, part, in_stack);
    for (const SourceText& field : table.texts("when")) part.when.push_back(field.text());
    for (const SourceText& field : table.texts("unless")) part.unless.push_back(field.text());
    table.with("height", [&](const TomlValue& height) { part.height = read_distance(height); });
    if (!in_stack) read_place(table, part);
    read_looks(table, part);
    table.finish();
    return part;
  }

  static void read_kind(TomlTable& table, Part& part, bool in_stack) {
    using Kind = Part::Kind;
    const std::pair<std::string_view, Kind> kinds[] = {{"text", Kind::text},
                                                       {"icon", Kind::icon},
                                                       {"image", Kind::image},
                                                       {"shape", Kind::rectangle},
                                                       {"stack", Kind::stack}};
    std::string_view given;
    for (const auto& [key, kind] : kinds) {
      if ((in_stack && kind == Kind::stack) || !table.find(key)) continue;
      if (!given.empty()) table.exclusive(given, key);
      given = key;
      part.kind = kind;
    }
    if (part.kind == Kind::rectangle) {
      const auto shape =
          table.option<int>("shape", in_stack ? std::vector<std::string>{"line"}
                                              : std::vector<std::string>{"line", "rectangle", "ellipse"});
      part.kind = shape == 1 ? Kind::rectangle : shape == 2 ? Kind::ellipse : Kind::line;
    } else if (part.kind != Kind::stack && part.kind != Kind::group) {
      part.source = table.string(given);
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
    part.dock = table.option<Part::Dock>("dock", {"none", "top", "bottom"}).value_or(part.dock);
    part.bleed = table.boolean("bleed").value_or(false);
    if (part.kind == Part::Kind::text || part.kind == Part::Kind::stack) {
      const auto usual = part.kind == Part::Kind::stack ? VerticalAlign::top : VerticalAlign::middle;
      part.vertical = table.option<VerticalAlign>("vertical", {"top", "middle", "bottom"}).value_or(usual);
    }
  }

  void read_looks(TomlTable& table, Part& part) {
    const auto paint = [&](std::string_view key, std::optional<Paint>& into) {
      table.with(key, [&](const TomlValue& value) { into = read_paint(value, theme_.colours); });
    };
    const auto length = [&](std::string_view key, Length& into) {
      table.with(key, [&](const TomlValue& value) { into = read_length(value, 0_pt, 100_mm); });
    };
    switch (part.kind) {
      case Part::Kind::rectangle:
      case Part::Kind::ellipse:
        paint("fill", part.fill);
        paint("outline", part.outline);
        length("line_width", part.line_width);
        length("radius", part.radius);
        [[fallthrough]];
      case Part::Kind::group: part.parts = read_parts(table, "parts", false); break;
      case Part::Kind::line:
        paint("colour", part.colour);
        length("line_width", part.line_width);
        break;
      case Part::Kind::icon:
        paint("colour", part.colour);
        paint("fill", part.fill);
        break;
      case Part::Kind::image: read_image(table, part); break;
      case Part::Kind::text: read_text_style(table, part); break;
      case Part::Kind::stack: part.parts = read_parts(table, "stack", true); break;
    }
  }

  void read_image(TomlTable& table, Part& part) {
    part.cover = table.boolean("cover").value_or(false);
    if (part.source.empty() || part.source.find('{') != std::string::npos || !kit_.read_picture) return;
    table.with("image",
               [&](const TomlValue& value) { part.picture = kit_.read_picture(part.source, value.span()); });
  }

  void read_text_style(TomlTable& table, Part& part) {
    Style style = theme_.style("card_text");
    table.with("style", [&](const TomlValue& value) {
      const std::string name = lower_case(value.as_text().text());
      if (!theme_.styles.contains(name)) reject_name(value.span(), "style", name, names_in(theme_.styles));
      style = theme_.style(name);
    });
    read_style(table, theme_, style);
    part.ruled = table.boolean("ruled").value_or(false);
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

void read_template(const std::string& name, const TomlValue& root, const KitFiles& kit, Theme& theme,
                   Diagnostics& diagnostics) {
  TomlTable table(root, "a template", diagnostics);
  Template design{.size = theme.card_size("poker")};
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
  // The styles of a template that replaces its parent must not replace the parent's.
  const std::string style_prefix = fmt::format("{}/{}", name, theme.styles.size());
  for (Part& part : TemplateReader(style_prefix, kit, theme, diagnostics).read_parts(table, "parts", false)) {
    design.parts.push_back(std::move(part));
  }
  table.finish();
  theme.templates[name] = std::make_shared<const Template>(std::move(design));
}

}  // namespace muster::theme
