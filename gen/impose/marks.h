// What is printed in the margins of a sheet that will be cut or measured.
#pragma once

#include "layout/setting.h"

namespace muster::impose {

// The widest strip that home printers leave blank, and the margin that also has room for a legend.
inline constexpr Length printer_margin = 0.25_in, legend_margin = 12.5_mm;

enum class LegendSide { bottom, left };

// One line that says what the sheet is, and then a ruler for checking its scale. `sheet` has the sheet's
// size.
page::Items sheet_legend(const std::vector<std::string>& notes, LegendSide side,
                         const layout::Setting& sheet);
// Short lines outside `block` that point along the given cuts, and reach no further from it than `room`.
page::Shape cut_marks(const Rect& block, const std::vector<Length>& upright_cuts,
                      const std::vector<Length>& level_cuts, const layout::Setting& sheet,
                      Length room = 1_in);
// A ringed cross beside each corner of `area`, by which to line a sheet up with its die.
page::Shape registration_marks(const Rect& area, page::Colour ink);
// Both sides of a sheet from which to read how far a printer puts its backs out.
std::vector<page::Page> calibration_sheet(const doc::Pieces& pieces, const layout::Setting& sheet);

}  // namespace muster::impose
