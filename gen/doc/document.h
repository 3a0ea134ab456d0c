// Whole documents, each of which becomes one file.
#pragma once

#include "base/cutting.h"
#include "doc/drawing.h"

namespace muster::doc {

// Fills a page of any size, and runs ⅛ in past its edges.
using PageArt = std::function<Drawing(Size page)>;

// Text that runs from page to page.
struct Flow {
  enum class Opening {
    masthead,     // the title and tag over a rule, as on a handout
    title_block,  // a large centred title, subtitle and byline, as on a rulebook
    none,
  };

  Blocks content;
  int columns = 1;  // the last page's are balanced
  Opening opening = Opening::masthead;
  bool landscape = false;
  bool booklet = false;       // half-size pages, two to a side, in the order for folding and stapling
  bool is_component = false;  // it is cut up or lies on the table, so its backs stay blank
  PageArt cover, back_cover, background;
  bool repeats_title = false;  // otherwise a cover takes the place of the opening
};

// A quick reference: its blocks are packed and scaled to fill the sides, in order and each kept whole.
struct Fitted {
  // The box around a block, whose first heading becomes its band.
  struct Panel {
    double width = 0;  // a share of the page's; 0 is a column, or what it needs
    std::optional<Colour> colour;
  };

  std::vector<Blocks> blocks;
  int sides = 1;           // at most; a second is used only when the first cannot hold everything
  bool half_size = false;  // A5, or half of a Letter sheet
  bool landscape = false;
  int columns = 0;            // 0 chooses
  std::vector<Panel> panels;  // one for each block, or none for plain columns
};

// Something to cut out. Its drawing's size is its size as cut, and artwork may run up to ⅛ in past that.
struct Piece {
  std::string name;
  std::shared_ptr<const Drawing> front;
  std::shared_ptr<const Drawing> back;  // may be null; pieces that share a back should share the pointer
  size_t count = 1;
  Span span;
};

struct Pieces {
  enum class Kind {
    cards,     // also come one by one in the formats for print shops and screens
    counters,  // in strips, to be cut with few strokes
    tools,     // of any sizes, with room between them; each draws its own outline, and may be turned to fit
  };
  enum class Backs { long_edge, short_edge, fold };  // how the sheet is turned over, or folded instead

  std::vector<Piece> pieces;
  Kind kind = Kind::cards;
  Length bleed;  // on the sheets, up to ⅛ in
  Backs backs = Backs::long_edge;
  Point back_offset;         // moves the backs right and down, to suit a printer
  bool calibration = false;  // adds a two-sided sheet from which to read that offset
  PieceShape shape = PieceShape::square;
  Cutting cutting;
};

// A true-size drawing over as many sheets as it takes, after a key to their assembly.
struct Tiled {
  std::shared_ptr<const Drawing> drawing;
  Blocks legend;  // under the key
  Length overlap = 10_mm;
  bool is_poster = false;   // instead, it has one sheet of its own size
  bool has_border = false;  // on which a poster's footer can stand
};

// The fixed words that layout prints, for a kit to translate.
struct Words {
  std::string see_page = "page {}";
  std::string fronts = "Fronts";
  std::string backs = "Backs";
  std::string cut = "Cut at the marks";
  std::string fold = "Fold on the dashed line, glue, then cut";
  std::string long_edge = "Print on both sides, flipping on the long edge";
  std::string short_edge = "Print on both sides, flipping on the short edge";
  std::string actual_size = "Print at actual size";
  std::string assembly =
      "Trim each sheet at its top and left marks, and lay it over its neighbours so that the crosses meet.";
  std::string calibration =
      "Print this sheet on both sides and hold it to the light with this side towards you. Read where the "
      "cross on the other side falls on these scales, in millimetres, and add that to the offset of the "
      "backs.";
};

struct Document {
  std::string name;  // in a viewer's title bar and a pack's bookmarks: "The Bridge: Quick reference"
  Text title;        // "Hold them off the bridge"
  Text tag;          // beside the title: "Boer eyes only"
  Text subtitle;
  Text byline;       // in a title block
  Text footer;       // on every sheet: "The Bridge · Briefing · Boer commander only"
  Text footer_note;  // at the right: "† House ruling"
  std::optional<Colour> accent;
  std::string language = "en";  // chooses hyphenation, and the direction of the page
  Words words;
  std::variant<Flow, Fitted, Pieces, Tiled> body;
  Span span;
};

}  // namespace muster::doc
