// How a kit looks: colours, fonts, text styles, sizes and templates, read from layouts/.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "host/files.h"
#include "input/keys.h"
#include "page/assets.h"
#include "page/colour.h"

namespace muster::theme {

using page::Colour;

// Left and right change places in text that runs from right to left.
enum class Align { left, centre, right, justify };
enum class VerticalAlign { top, middle, bottom };

// Nothing prints smaller than the first, and no table smaller than the second.
inline constexpr Length smallest_text = 6.5_pt;
inline constexpr Length smallest_table_text = 8_pt;
// Except the small print of a template that asks for it, as a counter's must.
inline constexpr Length smallest_print = 4_pt;

// A colour as a layout file gives it. The accent depends on the side, so it is filled in at the last moment.
struct Paint {
  enum class Source { fixed, accent };

  Source source = Source::fixed;
  Colour colour;
  double strength = 1;  // less makes a tint
  bool is_on = false;   // white or ink instead, whichever can be read on that colour
  std::string field;    // of a card or counter: if it is given, it takes the accent's place
};

struct Palette {
  Colour ink, muted, rule, tint, accent;
  Colour good, middling, bad;
  Colour shade;
  std::vector<Colour> sides;

  Colour side(size_t index) const { return sides[index % sides.size()]; }
  // The fill for a result: bad at 0, middling at ½, good at 1.
  Colour ramp(double goodness) const;
};

struct Style {
  std::string font = "text";  // a key of Theme::fonts
  Length size = 10_pt;
  double line_height = 1.25;  // times the size
  bool bold = false, italic = false, capitals = false;
  double letter_spacing = 0;  // times the size
  Paint colour;
  Align align = Align::left;
  Length space_above, space_below;
};

struct FontChoice {
  std::string family;
  Span span;
  std::string stand_in;  // the family that `period` has for this role, for when that one is missing
};

// The measurements of a page and of the things on it.
struct Measures {
  Length margin, gutter;
  Length title_rule, heading_rule, table_rule;  // thicknesses; 0 leaves the rule out
  Length cell_padding, corner_radius, box_size;
  bool striped_tables = false;
  bool title_band = false, heading_band = false;
  Length safe_margin;  // a print shop's, within which not even a footer may stand
};

struct Template;

struct Theme {
  std::string name;
  bool fills = true;  // if not, blocks and templates lose their fills; whoever makes a drawing should ask
  Palette colours;
  Measures measures;
  std::map<std::string, FontChoice, std::less<>> fonts;  // by role: text, table, display, code, symbols
  std::vector<page::Asset> kit_fonts;
  std::map<std::string, page::Asset> icons;  // the kit's own, by name_key()
  // body, lead, note, caption, formula, quote, code, table, table_head, track, title, subtitle, tag,
  // heading1, heading2, heading3, aside, band, footer, label, map_label, panel_title, cover_title,
  // cover_text, and those of the templates.
  std::map<std::string, Style, std::less<>> styles;
  std::map<std::string, Size, std::less<>> papers;  // a4, letter, a5, a3, legal, tabloid
  std::map<std::string, Size, std::less<>>
      card_sizes;  // poker, bridge, mini, tarot, standard, euro, a7, a6, a5
  std::map<std::string, std::shared_ptr<const Template>, std::less<>> templates;

  // An unknown name gives the body style.
  const Style& style(std::string_view style_name) const;
  Colour resolve(const Paint& paint, Colour accent) const;
  // A name (in any case) or measurements, such as "63 x 88 mm". These throw an Error with a hint.
  Size paper(std::string_view text, const Span& span = {}) const;
  Size card_size(std::string_view text, const Span& span = {}) const;
};

// What a kit brings of its own.
struct KitFiles {
  // Every TOML file under layouts/, by its path from there: "club.toml", "templates/spell.toml".
  std::map<std::string, std::shared_ptr<const SourceFile>> layouts;
  std::vector<page::Asset> fonts;  // every .ttf, .otf and .ttc file in fonts/
  // Reads a picture that a template names, by its path in the kit, or throws an Error.
  std::function<page::Asset(const std::string& path, const Span& span)> read_picture;
};

// The keys at the top of a theme's file, and of a template's.
extern const input::Keys theme_keys, template_keys;

// The kit's theme of that name, or else the one among Muster's own files. `span` is where the name was given.
// After an error it still returns a theme that can be used.
Theme load_theme(std::string_view name, const Span& span, const host::Files& built_in, const KitFiles& kit,
                 Diagnostics& diagnostics);

}  // namespace muster::theme
