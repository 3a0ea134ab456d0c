// What the exporters of a table share: its parts as PNG, and its words.
#pragma once

#include "output/cairo_painter.h"
#include "page/table.h"

namespace muster::tabletop {

// That resolution, or else the finest whole one that gives a sane number of pixels.
int board_dpi(const page::Board& board, int wanted);
std::string png_of(const page::Items& items, Size size, int dpi, output::CairoPainter& painter);

// All that can be read anywhere on the table, for the check of secret words.
std::string words_on(const page::Table& table);
std::string words_on(const page::Items& items);
// With whose eyes it is for, so that one audience's game is not taken for another's.
std::string full_title(const page::Table& table);

}  // namespace muster::tabletop
