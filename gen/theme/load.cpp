// Finds a theme's files, and reads them from the eldest parent down.
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "theme/layout_files.h"
#include "theme/read_template.h"
#include "theme/values.h"

namespace muster::theme {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys palette_keys{
    "[colours]",
    {},
    {
        Key("ink", Type::colour, "Text."),
        Key("muted", Type::colour, "Captions and footers."),
        Key("rule", Type::colour, "The lines in tables."),
        Key("tint", Type::colour, "Call-outs and stripes."),
        Key("accent", Type::colour, "Headings and bands on pages that belong to no side."),
        Key("sides", Type::list, "The accent of each side that has no colour of its own."),
        Key("good", Type::colour, "The cells and bars of the best of ordered results."),
        Key("middling", Type::colour, "Those in the middle."),
        Key("bad", Type::colour, "The worst."),
        Key("shade", Type::colour, "The cells and bars of odds, which are neither good nor bad."),
    }};

const Keys measure_keys{
    "[page]",
    {},
    {
        Key("margin", Type::length, "Half-size pages take four fifths of it.").within(18, 90),
        Key("gutter", Type::length, "The space between columns.").within(6, 54),
        Key("title_rule", Type::length, "The line under a page's title; 0 for none.").within(0, 12),
        Key("heading_rule", Type::length, "The line under a main heading; 0 for none.").within(0, 6),
        Key("table_rule", Type::length, "The lines between rows; 0 for none.").within(0, 3),
        Key("cell_padding", Type::length, "The space inside a table's cells.").within(1, 12),
        Key("corner_radius", Type::length, "The corners of call-outs and data sheets.").within(0, 12),
        Key("box_size", Type::length, "The boxes of a track.").within(7, 36),
        Key("striped_tables", Type::boolean, "Tints every other row, in place of lines."),
        Key("title_band", Type::boolean, "Sets titles and running heads in a band of the accent."),
        Key("heading_band", Type::boolean, "Sets main headings on a tint, in place of their line."),
    }};

// A theme and its ancestors, eldest first. Every line of descent ends at `period`, which sets everything.
std::vector<TomlValue> read_lineage(std::string name, Span span, LayoutFiles built_in, const KitFiles& kit,
                                    Diagnostics& diagnostics) {
  LayoutFiles own = kit_files(kit, "");
  if (!built_in.contains("period"))
    throw Error(Code::missing_file, {}, "Muster cannot find its themes", "install Muster again");
  std::vector<std::string> known = names_in(built_in);
  for (const std::string& other : names_in(own)) known.push_back(other);
  std::vector<TomlValue> lineage;
  // Each file is taken out as it is used, so that a kit's theme can extend the built-in one of the same name.
  while (built_in.contains("period")) {
    if (!own.contains(name) && built_in.contains(replace_all(name, "_", "-")))
      name = replace_all(name, "_", "-");
    LayoutFiles& files = own.contains(name) && lineage.size() < most_ancestors ? own : built_in;
    const auto file = files.extract(name);
    auto root = file ? input::parse_toml(file.mapped(), diagnostics) : std::nullopt;
    if (!file && std::find(known.begin(), known.end(), name) != known.end()) {
      diagnostics.add(Code::never_ends, span, fmt::format("the theme '{}' ends up extending itself", name),
                      "make one of these themes extend period, modern or ink-saver");
    } else if (!file) {
      diagnostics.attempt([&] { reject_name(span, "theme", name, known); });
    }
    if (!built_in.contains(name)) name = "period";
    if (!root) continue;
    if (const TomlValue* parent = root->find("extends")) {
      diagnostics.attempt([&] { name = lower_case(parent->as_text().text()); });
      span = parent->span();
    }
    lineage.insert(lineage.begin(), std::move(*root));
  }
  return lineage;
}

void read_palette(TomlTable table, Palette& palette) {
  const std::pair<std::string_view, Colour*> colours[] = {
      {"ink", &palette.ink},           {"muted", &palette.muted},   {"rule", &palette.rule},
      {"tint", &palette.tint},         {"accent", &palette.accent}, {"good", &palette.good},
      {"middling", &palette.middling}, {"bad", &palette.bad},       {"shade", &palette.shade}};
  for (const auto& entry : colours) {
    table.with(entry.first, [&](const TomlValue& value) { *entry.second = read_colour(value); });
  }
  std::vector<Colour> sides;
  table.each("sides", [&](const TomlValue& value) { sides.push_back(read_colour(value)); });
  if (!sides.empty()) palette.sides = sides;
  table.finish();
}

void read_measures(TomlTable table, Measures& measures) {
  table.read("margin", measures.margin);
  table.read("gutter", measures.gutter);
  table.read("title_rule", measures.title_rule);
  table.read("heading_rule", measures.heading_rule);
  table.read("table_rule", measures.table_rule);
  table.read("cell_padding", measures.cell_padding);
  table.read("corner_radius", measures.corner_radius);
  table.read("box_size", measures.box_size);
  table.read("striped_tables", measures.striped_tables);
  table.read("title_band", measures.title_band);
  table.read("heading_band", measures.heading_band);
  table.finish();
}

// Calls `read` on each entry of a table whose keys are the author's own.
void each_entry(TomlTable& table, std::string_view key,
                const std::function<void(const std::string&, const TomlValue&)>& read) {
  table.with(key, [&](const TomlValue& entries) {
    for (const TomlValue& entry : entries.as_table()) {
      table.diagnostics().attempt([&] { read(lower_case(entry.key), entry); });
    }
  });
}

void read_settings(TomlTable& table, bool is_eldest, Theme& theme) {
  table.find("extends");
  table.read("fills", theme.fills);
  table.with("colours", [&](const TomlValue& value) {
    read_palette({value, palette_keys, table.diagnostics()}, theme.colours);
  });
  table.with("page", [&](const TomlValue& value) {
    read_measures({value, measure_keys, table.diagnostics()}, theme.measures);
  });
  each_entry(table, "fonts", [&](const std::string& role, const TomlValue& value) {
    const std::string& family = value.as_text().text();
    const auto usual = theme.fonts.find(is_eldest || theme.fonts.contains(role) ? role : "text");
    theme.fonts[role] = {family, value.span(), usual == theme.fonts.end() ? family : usual->second.stand_in};
  });
  each_entry(table, "papers", [&](const std::string& name, const TomlValue& value) {
    theme.papers[name] = theme.paper(value.as_text().text(), value.span());
  });
  each_entry(table, "card_sizes", [&](const std::string& name, const TomlValue& value) {
    theme.card_sizes[name] = theme.card_size(value.as_text().text(), value.span());
  });
}

void read_styles(TomlTable& table, bool is_eldest, Theme& theme) {
  each_entry(table, "styles", [&](const std::string& name, const TomlValue& value) {
    if (!is_eldest && !theme.styles.contains(name))
      reject_name(value.key_span, "style", name, names_in(theme.styles));
    Style& style =
        theme.styles.try_emplace(name, Style{.colour = {.colour = theme.colours.ink}}).first->second;
    TomlTable keys(value, style_keys, table.diagnostics());
    read_style(keys, theme, style);
    keys.finish();
  });
}

// A parent is read before any template that extends it.
void read_templates(LayoutFiles files, const KitFiles& kit, Theme& theme, Diagnostics& diagnostics) {
  const std::function<void(const std::string&, size_t)> read = [&](const std::string& name, size_t depth) {
    const auto file = files.extract(name);
    const auto root = file ? input::parse_toml(file.mapped(), diagnostics) : std::nullopt;
    if (!root) return;
    const TomlValue* parent = root->find("extends");
    if (parent && depth < most_ancestors) read(lower_case(parent->source.text()), depth + 1);
    read_template(file.key(), *root, kit, theme, diagnostics);
  };
  while (!files.empty()) read(std::string(files.begin()->first), 0);
}

}  // namespace

const Keys theme_keys{
    "a theme",
    {},
    {
        Key("extends", Type::text,
            "The theme that it changes. Without it, that is the built-in one of the same name, or else "
            "`period`.")
            .among("period modern ink-saver"),
        Key("fills", Type::boolean,
            "False leaves out every tint, band and shaded cell, and hatches odds bars."),
        Key("colours", Type::table, "Its palette.").holding(palette_keys),
        Key("page", Type::table, "The measurements of a page and of the things on it.").holding(measure_keys),
        Key("styles", Type::table, "How each kind of text is set.").holding_named(style_keys),
        Key("fonts", Type::table, "A family for each role."),
        Key("papers", Type::table, "Names for sizes of paper."),
        Key("card_sizes", Type::table, "Names for sizes of card."),
    }};

Theme load_theme(std::string_view name, const Span& span, const host::Files& built_in, const KitFiles& kit,
                 Diagnostics& diagnostics) {
  Theme theme{.name = lower_case(name), .kit_fonts = kit.fonts};
  const std::vector<TomlValue> lineage =
      read_lineage(theme.name, span, built_in_files(built_in, "layouts"), kit, diagnostics);
  std::vector<TomlTable> tables;
  for (const TomlValue& root : lineage)
    read_settings(tables.emplace_back(root, theme_keys, diagnostics), &root == &lineage.front(), theme);
  // Styles come after every file's colours, so that a new ink reaches the styles that are inherited.
  for (TomlTable& table : tables) {
    read_styles(table, &table == &tables.front(), theme);
    table.finish();
  }
  read_templates(built_in_files(built_in, "layouts/templates"), kit, theme, diagnostics);
  read_templates(kit_files(kit, "templates/"), kit, theme, diagnostics);
  return theme;
}

}  // namespace muster::theme
