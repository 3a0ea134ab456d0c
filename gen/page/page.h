// The display list: finished pages as plain data, which every output format draws without measuring.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/piece_shape.h"
#include "page/assets.h"
#include "page/path.h"
#include "page/shop.h"
#include "page/structure.h"

namespace muster::page {

struct Glyph {
  uint32_t id = 0;
  uint32_t cluster = 0;  // where its characters start in the run's text
  float x = 0, y = 0;    // points from the run's origin
};

// Glyphs of one font on one baseline, from left to right.
struct GlyphRun {
  std::shared_ptr<const Font> font;
  Length size;
  Colour colour;
  Point origin;
  Length width;
  std::string text;
  std::vector<Glyph> glyphs;
  bool right_to_left = false;
  bool hyphenated = false;  // its last character is a hyphen that line breaking added
  SourceId source = 0;
  std::shared_ptr<const Element> element;
};

struct Picture {
  std::shared_ptr<const Image> image;
  Rect box;
  Asset file;  // for messages; null within another picture
};

struct Link {
  Rect box;
  std::string target;  // "#anchor", or a URL
};

struct Anchor {
  Point at;
  std::string name;
  std::string bookmark;  // its title in a viewer's outline, if it has one
  int level = 1;         // of the bookmark; 1 is outermost
};

// A place that can be ticked on a screen. It draws nothing.
struct TickBox {
  Rect box;
};

struct Item;
using Items = std::vector<Item>;

struct Group {
  std::shared_ptr<const Items> items;
  Transform transform;
  Path clip;              // in the items' own coordinates; empty for none
  bool even_odd = false;  // of the clip
  float opacity = 1;      // of the items as a whole, within a picture
  std::shared_ptr<const Provenance> provenance;
};

struct Item : std::variant<Shape, GlyphRun, Picture, Group, Link, Anchor, TickBox> {
  using variant::variant;
  const variant& kind() const { return *this; }
  variant& kind() { return *this; }
};

struct Page {
  Size size;
  Items items;
  std::shared_ptr<const Provenance> provenance;
  size_t footer_at = 0;  // the first item of its footer, if that may be moved up to share the sheet
};

// One card or counter by itself, for the formats that do not want sheets. The origin is its top left corner
// as cut.
struct Card {
  std::string name;
  Span span;
  Size size;
  std::shared_ptr<const Items> front, back;  // the back may be null
  size_t count = 1;
  PieceShape shape = PieceShape::square;
};

// The edge about which a sheet is turned for its backs to come out right.
enum class Flip { long_edge, short_edge };

// What one output file holds.
struct Volume {
  std::string title;
  std::string language = "en";
  std::vector<Page> pages;   // as they go through a home printer
  std::vector<Page> leaves;  // of a booklet: its pages in reading order
  std::vector<Card> cards;   // of a deck
  bool two_sided = false;    // fronts and backs alternate, so it starts on a fresh sheet in a pack
  std::vector<Card> counters;
  std::optional<Flip> flip;     // if it is no use unless printed on both sides
  bool is_cut_up = false;       // so nothing else may be on the backs of its sheets
  bool is_book = false;         // it is to be bound
  bool has_back_cover = false;  // so any blank pages go before the last
  bool right_to_left = false;
  std::shared_ptr<const Volume> cut_lines;  // a page for each sheet of fronts, if a machine is to cut them
  bool is_cut_lines = false;                // so it must have no other shape, not even a ground

  const std::vector<Page>& reading_order() const { return leaves.empty() ? pages : leaves; }
};

Group group_of(Items items, const Transform& transform = {}, Path clip = {});
// The items as the content of one element, such as a figure.
Group element_group(Items items, std::shared_ptr<const Element> element);
// The vectors of a picture that has them, in its box.
Group vectors_of(const Picture& picture);
// Of its coarsest bitmap, or only of those drawn from an SVG's own shapes. Vectors are infinitely fine.
double dpi_of(const Picture& picture, const Transform& to_page = {}, bool drawn_only = false);
// Whether it has no colour at all, or no more than rounding leaves if that is allowed for.
bool is_grey(const Bitmap& bitmap, int tolerance = 0);
// Whether any of it must be blended with what lies beneath.
bool is_translucent(const Item& item);
void move_items(Items& items, Point offset);
// Moves `items` by `offset` onto the end of `to`.
void append_moved(Items& to, Items items, Point offset);
// Visits everything but the groups themselves, with the transform from its coordinates to the page's.
void for_each_item(const Items& items, const std::function<void(const Item&, const Transform&)>& visit,
                   const Transform& transform = {});
// From the height of its capitals to a little under its baseline.
Rect bounds_of(const GlyphRun& run);

// Around what it draws, roughly; nothing for a link, anchor or tick box.
std::optional<Rect> ink_bounds(const Item& item);

// The words of a page in the order they were set, with single spaces and with hyphenated words whole.
std::string plain_text(const Page& page);
// The same for all pages, with the title, bookmarks and link targets.
std::string plain_text(const Volume& volume);

}  // namespace muster::page
