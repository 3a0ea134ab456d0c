// Where pieces go on the fronts of sheets: geometry alone.
#pragma once

#include "doc/document.h"
#include "impose/marks.h"

namespace muster::impose {

// A tool too long for the paper is cut into lengths, and each but the last ends in a tab for gluing.
inline constexpr Length glue_tab = 12_mm;

struct Slot {
  size_t piece = 0;
  Rect part;                // of the piece's drawing: usually all of it
  Rect box;                 // where that part is on the sheet, as cut
  bool turned = false;      // a quarter turn clockwise
  Rect reach, back_reach;   // how far its front's and its back's artwork may run
  std::optional<Rect> tab;  // in the piece's coordinates
};

// Pieces of one size in rows and columns, with cuts that run right across.
struct CutBlock {
  Rect box;  // with the bleed
  std::vector<Length> upright_cuts, level_cuts;
};

struct Sheet {
  std::vector<Slot> slots;
  std::vector<CutBlock> blocks;
};

struct SheetPlan {
  std::vector<Sheet> sheets;
  LegendSide legend = LegendSide::bottom;
  bool mirror_across = true;  // backs are mirrored left to right, rather than top to bottom
  Rect area;                  // that the pieces keep within
};

// Throws `overflow` for a piece that is too large for the paper.
SheetPlan plan_sheets(const doc::Pieces& pieces, Size paper, bool folded);

// sheet_packing.cpp: tools of any sizes, on shelves.
std::vector<Sheet> pack_tools(const doc::Pieces& pieces, const Rect& area);
[[noreturn]] void reject_too_large(const doc::Piece& piece, const Rect& area);

}  // namespace muster::impose
