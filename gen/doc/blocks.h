// The content tree: what a document says, with nothing measured.
#pragma once

#include <functional>
#include <variant>

#include "doc/text.h"

namespace muster::doc {

struct Block;
using Blocks = std::vector<Block>;

struct Paragraph {
  Text text;
  std::string style;  // of the theme; if empty, that of its surroundings: body, a table's, a text box's
  std::optional<Align> align;
  bool keep_with_next = false;
};

// It always stays with what follows.
struct Heading {
  Text text;
  int level = 1;  // 1 to 3
  std::string number;
  Text aside;  // at the right, such as "d100"
  std::string anchor;
  bool listed = true;  // among the bookmarks and in the contents
};

// The listed headings of the document, with links and page numbers.
struct Contents {
  int depth = 2;
};

// Terms in order, each with the pages of its anchors.
struct Index {
  struct Entry {
    Text term;
    std::vector<std::string> anchors;
    std::string letter;  // that heads its group
  };

  std::vector<Entry> entries;
};

struct List {
  std::vector<Blocks> items;
  bool numbered = false;
  int start = 1;
};

// A box that stays whole, unless it is taller than a page. A framed one then repeats its band.
struct Panel {
  enum class Kind { tinted, framed, quoted };  // a call-out, a data sheet, a rule down the side

  Blocks content;
  Kind kind = Kind::tinted;
  Text title;  // in a coloured band if framed, otherwise a small heading
  Text aside;
  std::string icon;
  std::optional<Colour> colour;  // the accent within it
  std::string anchor;
  bool bookmark = false;   // by its title
  bool may_break = false;  // if it is not short, it may go on in the next column
  Span span;
};

struct Cell {
  Text text;
  Blocks blocks;  // under the text
  std::optional<Align> align;
  std::optional<Colour> fill;
  std::optional<Colour> ink;  // if not given, whatever can be read on the fill
  bool bold = false;
  size_t columns = 1;  // that it spans
};
using Row = std::vector<Cell>;

struct Column {
  Align align = Align::left;
  double stretch = 0;  // its share of the spare width; if no column asks, all share it
  Length min_width;
};

// A row never splits. In a document of two columns, a table too wide for one spans both; one too wide for
// the page is set smaller, and then in several parts that each repeat its key columns.
struct Table {
  std::vector<Column> columns;  // may be fewer than the cells
  std::vector<Row> header;      // repeated after each break
  std::vector<Row> rows;
  Text caption;  // beneath
  Length min_row_height;
  bool grid = false;  // rules between the columns too, as on a form
  size_t key_columns = 1;
  std::vector<size_t> heading_rows;  // in order; each stays with the row after it
  Span span;
};

// Boxes to cross off. They wrap, and each can be ticked on a screen.
struct Track {
  enum class Shape { box, circle, strip };  // a strip is a row of values on alternate tints

  struct LinkedRow {
    Text label;
    std::vector<std::string> values;  // one under each box
  };

  Text label;  // at the left
  size_t count = 0;
  Shape shape = Shape::box;
  std::vector<std::string> numbers;  // inside the boxes, which widen to hold them
  size_t group = 0;                  // a wider gap after every so many
  std::vector<LinkedRow> linked;
  std::optional<Colour> colour;  // of the outlines
  Length box_size;               // if not the theme's
  Span span;
};

// A stacked bar as wide as its place.
struct Bar {
  struct Part {
    double share = 0;  // of the whole width; the shares may add up to less than 1
    Colour colour;
  };

  std::vector<Part> parts;
  bool outlined = true;
};

// Blocks side by side in rows, none of them split. Framed panels in one row are made equally tall.
struct Grid {
  Blocks items;
  size_t across = 2;  // at most: there are fewer where an item needs the width
};

struct Image {
  page::Asset file;  // PNG, JPEG or SVG
  Text caption;
  double width = 0;  // a share of the column; 0 is its natural size, or less if that does not fit
  Span span;
};

struct TextBox;

// The place for which a figure is drawn.
struct Room : Size {
  double scale = 1;  // of the text around it
  // What a box's content takes at the box's width, unshrunk. It is narrower if no line needs all of that.
  // Null where only a picture is wanted, without its words.
  std::function<Size(const TextBox&)> measure;
};

// A drawing among the text. At true size it is `overflow` if it does not fit.
struct Figure {
  std::shared_ptr<const Drawing> drawing;  // at true size, or else:
  // Makes a drawing no larger than the room. It may be called several times, and on any thread.
  std::function<Drawing(const Room& room)> draw;
  double max_height = 1;  // the share of a page's height that `draw` is offered
  Blocks legend;          // kept beneath it, and taken out of the room
  Text caption;
  Align align = Align::centre;
  Span span;
};

// Blocks that belong together.
struct Section {
  enum class Bleed {
    none,
    sides,  // a picture runs off both edges of the page, and anything else stands on a tint that does
    page,   // its picture has a page of its own, to the edges, after the one in hand
  };

  Blocks content;
  bool keep_whole = false;  // if a column can hold it
  bool wide = false;        // across all columns of the page
  std::string anchor;
  std::string style;  // for the text within it, if not that of its surroundings
  Bleed bleed = Bleed::none;
};

struct WritingLines {
  size_t count = 1;
  Text label;  // on the first line
};

struct Divider {
  std::optional<Colour> colour;
  Length thickness;  // if not that of a table's rules
};

struct PageBreak {};

struct Block : std::variant<Paragraph, Heading, Contents, List, Panel, Table, Track, Bar, Grid, Image, Figure,
                            Section, WritingLines, Divider, PageBreak, Index> {
  using variant::variant;
  const variant& kind() const { return *this; }
  variant& kind() { return *this; }
};

// The heading that opens them, however deep in sections, or null.
template <typename SomeBlocks>
auto* first_heading(SomeBlocks& blocks) {
  auto* first = blocks.empty() ? nullptr : &blocks.front().kind();
  for (auto* section = std::get_if<Section>(first); section != nullptr; section = std::get_if<Section>(first))
    first = section->content.empty() ? nullptr : &section->content.front().kind();
  return std::get_if<Heading>(first);
}

}  // namespace muster::doc
