// Each kind of block into slices.
#pragma once

#include <span>

#include "layout/setting.h"

namespace muster::layout {

Slices set_blocks(std::span<const doc::Block> blocks, const Setting& setting);
Slices set_block(const doc::Block& block, const Setting& setting);
Widths widths_of(std::span<const doc::Block> blocks, const Setting& setting);
// A heading, or a paragraph that introduces what follows.
bool leads_on(const doc::Block& block);
// The space around a table, figure or panel.
inline Length block_gap(const Setting& setting) { return 7_pt * setting.scale; }
// Adds a caption that stays with the last slice.
void add_caption(Slices& slices, const doc::Text& caption, const Setting& setting);

// headings.cpp
// In the style of its level, unless another is given.
Slices set_heading(const doc::Heading& heading, const Setting& setting, std::string_view style = {});
Slices set_contents(const doc::Contents& contents, const Setting& setting);

// index.cpp
Slices set_index(const doc::Index& index, const Setting& setting);

// bleed.cpp
Slices set_bleeding(const doc::Section& section, const Setting& setting);

// panels.cpp
Slices set_panel(const doc::Panel& panel, const Setting& setting, Length least_height = {});
Slices set_grid(const doc::Grid& grid, const Setting& setting);
Widths widths_of(const doc::Panel& panel, const Setting& setting);

// tables.cpp
Slices set_table(const doc::Table& table, const Setting& setting);
Widths widths_of(const doc::Table& table, const Setting& setting);

// tracks.cpp
Slices set_track(const doc::Track& track, const Setting& setting);
Widths widths_of(const doc::Track& track, const Setting& setting);
Slices set_bar(const doc::Bar& bar, const Setting& setting);

// figures.cpp
Slices set_image(const doc::Image& image, const Setting& setting);
Slices set_figure(const doc::Figure& figure, const Setting& setting);

}  // namespace muster::layout
