// A reference card of panels: finds the widths, order and size of text that best fill its sides.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "layout/blocks.h"
#include "layout/documents.h"
#include "layout/page_frame.h"
#include "layout/tiling.h"

namespace muster::layout {
namespace {

// Of the theme's sizes.
constexpr double least_panel_scale = 0.74, comfortable_panel_scale = 0.86, most_panel_scale = 1.25;
constexpr Length usual_panel_width = 88_mm, panel_gap = 7_pt, most_panel_air = 7_pt;

// A block's heading, and what follows it.
struct PanelContent {
  const doc::Heading* heading = nullptr;
  doc::Blocks body;
};

PanelContent panel_content(const doc::Blocks& blocks) {
  PanelContent content{doc::first_heading(blocks), blocks};
  doc::Blocks* holder = &content.body;
  while (content.heading != nullptr && !std::holds_alternative<doc::Heading>(holder->front().kind()))
    holder = &std::get<doc::Section>(holder->front().kind()).content;
  if (content.heading != nullptr) holder->erase(holder->begin());
  return content;
}

class PanelCard {
 public:
  PanelCard(const doc::Fitted& fitted, const PageFrame& frame)
      : fitted_(fitted), frame_(frame), whole_(frame.setting(1)), body_style_(*whole_.style) {
    // A card is read in glances, for which even word spaces do more than an even edge.
    if (body_style_.align == Align::justify) body_style_.align = Align::left;
    whole_.style = &body_style_;
    for (const doc::Blocks& blocks : fitted.blocks) contents_.push_back(panel_content(blocks));
  }
  PanelCard(const PanelCard&) = delete;
  PanelCard& operator=(const PanelCard&) = delete;

  // None if they do not fit.
  std::vector<page::Page> pages() const {
    std::optional<Choice> best;
    for (size_t sides = 1; sides <= static_cast<size_t>(std::max(fitted_.sides, 1)); ++sides) {
      best = best_on(sides);
      if (best && best->scale >= comfortable_panel_scale) break;
    }
    return best ? draw(std::move(*best)) : std::vector<page::Page>();
  }

 private:
  struct Choice {
    double scale = 1;
    std::vector<Length> page_heights;
    Tiling tiles;
  };

  Length width_of(int units) const { return (whole_.width + panel_gap) * units / tiling_units - panel_gap; }
  static Length padding(double scale) { return 5.5_pt * scale; }

  Setting inside(size_t n, int units, double scale, Diagnostics& findings) const {
    Setting own = whole_.reporting_to(findings)
                      .narrowed(width_of(units) - padding(scale) * 2)
                      .within(page::Role::panel);
    own.scale = scale;
    own.height = whole_.height * std::min(1.0, scale) * 0.9;
    own.accent = fitted_.panels[n].colour.value_or(whole_.accent);
    return own;
  }

  Slice set_head(size_t n, Setting own) const {
    if (contents_[n].heading == nullptr) return {};
    own.ink = own.theme().fills ? page::legible_on(own.accent, own.theme().colours.ink) : own.accent;
    Slice head = stacked(set_heading(*contents_[n].heading, own, "panel_title"));
    page::move_items(head.items, {{}, padding(own.scale) * 0.5});
    head.height += padding(own.scale);
    return head;
  }

  Length height_of_panel(size_t n, const Setting& own) const {
    return set_head(n, own).height + height_of(set_blocks(contents_[n].body, own)) + padding(own.scale) * 1.6;
  }

  // As many columns as its tables need, unless the author says.
  int units_of(size_t n, int columns, double scale, Diagnostics& findings) const {
    const double asked = fitted_.panels[n].width;
    if (asked > 0) return std::clamp(static_cast<int>(std::lround(asked * tiling_units)), 2, tiling_units);
    const Length needed =
        widths_of(contents_[n].body, inside(n, tiling_units, scale * 0.92, findings)).comfortable;
    int units = tiling_units / columns;
    while (units < tiling_units && width_of(units) - padding(scale) * 2 < needed)
      units += tiling_units / columns;
    return units;
  }

  std::optional<Choice> attempt(size_t sides, int columns, double scale) const {
    Choice choice{scale};
    Length room;
    for (size_t side = 0; side < sides; ++side)
      room += choice.page_heights.emplace_back(frame_.body(side).height + panel_gap);
    Diagnostics unheeded;
    Tiling tiles;
    for (size_t n = 0; n < contents_.size(); ++n) {
      const int units = units_of(n, columns, scale, unheeded);
      tiles.push_back({units, height_of_panel(n, inside(n, units, scale, unheeded)) + panel_gap});
      if ((room -= tiles.back().height * units / tiling_units) < 0_pt) return std::nullopt;
    }
    return arranged(std::move(choice), tiles);
  }

  // In whichever order leaves the last side shortest, and down the columns if there is little in it.
  static std::optional<Choice> arranged(Choice choice, const Tiling& tiles) {
    std::optional<Length> shortest;
    for (const TileOrder order : {TileOrder::down_columns, TileOrder::along_rows}) {
      std::vector<Length> heights = choice.page_heights;
      for (std::optional<Tiling> placed; (placed = place_tiles(tiles, heights, order));
           heights.back() -= 6_pt) {
        const Length handicap = order == TileOrder::along_rows ? 30_pt : 0_pt;
        if (!shortest || heights.back() + handicap < *shortest) {
          shortest = heights.back() + handicap;
          choice.tiles = std::move(*placed);
        }
        if (heights.back() <= 0_pt) break;
      }
    }
    return shortest ? std::optional(std::move(choice)) : std::nullopt;
  }

  std::optional<Choice> largest(size_t sides, int columns, double least) const {
    const double most = std::clamp(width_of(tiling_units / columns) / (whole_.text_size() * 17.5),
                                   comfortable_panel_scale, most_panel_scale);
    std::optional<Choice> best = least <= most ? attempt(sides, columns, least) : std::nullopt;
    if (!best) return best;
    if (auto greatest = attempt(sides, columns, most)) return greatest;
    // Whether they fit does not fall off evenly with size, so this only finds a good size.
    for (double too_large = most; too_large - best->scale > 0.015;) {
      const double middle = (best->scale + too_large) / 2;
      if (auto choice = attempt(sides, columns, middle)) {
        best = std::move(choice);
      } else {
        too_large = middle;
      }
    }
    return best;
  }

  std::optional<Choice> best_on(size_t sides) const {
    const int usual = std::clamp(static_cast<int>(std::lround(whole_.width / usual_panel_width - 0.1)), 1, 3);
    std::optional<Choice> best =
        largest(sides, fitted_.columns > 0 ? std::min(fitted_.columns, usual + 2) : usual, least_panel_scale);
    if (fitted_.columns > 0 || (best && best->scale >= 1)) return best;
    std::optional<Choice> narrower = largest(sides, usual + 1, best ? best->scale * 1.05 : least_panel_scale);
    return narrower ? narrower : best;
  }

  // Gives most of the panel's spare height to its rows.
  Slice set_body(size_t n, Setting own, Length room) const {
    Diagnostics unheeded;
    Setting probe = own.reporting_to(unheeded);
    const Length plain = height_of(set_blocks(contents_[n].body, probe));
    probe.air = 1_pt;
    const double rows = (height_of(set_blocks(contents_[n].body, probe)) - plain).pt();
    probe.air = std::clamp((room - plain) * 0.9 / std::max(rows, 1.0), 0_pt, most_panel_air);
    if (height_of(set_blocks(contents_[n].body, probe)) <= room + tolerance) own.air = probe.air;
    return stacked(set_blocks(contents_[n].body, own));
  }

  page::Items draw_panel(size_t n, const Tile& tile, double scale) const {
    const Setting own = inside(n, tile.width, scale, *whole_.diagnostics);
    const theme::Theme& theme = own.theme();
    const Rect box{{}, {}, width_of(tile.width), tile.height - panel_gap};
    const page::Path outline = page::Path::rectangle(box.inset(0.3_pt), theme.measures.corner_radius);
    Slice head = set_head(n, own), body = set_body(n, own, box.height - head.height - padding(scale) * 1.6);
    page::Items items;
    if (theme.fills) {
      items.emplace_back(page::Shape{outline, page::mix(page::white, own.accent, 0.045)});
      items.emplace_back(page::group_of({filled({{}, {}, box.width, head.height}, own.accent)}, {}, outline));
    } else if (head.height > 0_pt) {
      items.emplace_back(horizontal_rule({{}, head.height}, box.width, own.accent, 0.6_pt));
    }
    page::append_moved(items, std::move(head.items), {padding(scale), {}});
    page::append_moved(items, std::move(body.items), {padding(scale), head.height + padding(scale) * 0.8});
    items.emplace_back(page::Shape{.path = outline, .stroke = page::Stroke{own.accent, 0.6_pt}});
    return items;
  }

  std::vector<page::Page> draw(Choice choice) const {
    close_gaps(choice.tiles, choice.page_heights);
    std::vector<page::Items> sides(1);
    for (size_t n = 0; n < contents_.size(); ++n) {
      const Tile& tile = choice.tiles[n];
      const Length indent = width_of(tile.left) + panel_gap;
      sides.resize(std::max(sides.size(), tile.page + 1));
      page::append_moved(
          sides[tile.page], draw_panel(n, tile, choice.scale),
          frame_.body(tile.page).origin() + Point{whole_.from_start(indent, width_of(tile.width)), tile.top});
    }
    std::vector<page::Page> pages;
    for (page::Items& side : sides)
      pages.push_back(frame_.frame_page(pages.size(), sides.size(), std::move(side)));
    return pages;
  }

  const doc::Fitted& fitted_;
  const PageFrame& frame_;
  Setting whole_;
  Style body_style_;
  std::vector<PanelContent> contents_;
};

}  // namespace

std::vector<page::Page> lay_out_panels(const doc::Fitted& fitted, Size page_size, Context& context,
                                       Diagnostics& diagnostics) {
  const PageFrame frame(context, page_size, doc::Flow::Opening::masthead, diagnostics);
  std::vector<page::Page> pages = PanelCard(fitted, frame).pages();
  if (!pages.empty()) return pages;
  // Plain columns take less room.
  const auto is_styled = [](const doc::Fitted::Panel& panel) { return panel.width > 0; };
  if (std::ranges::any_of(fitted.panels, is_styled)) {
    diagnostics.add(
        {Code::not_printed, context.document.span,
         fmt::format("the panels of '{}' do not fit at their widths, so it is set in plain columns",
                     context.document.name),
         "leave out some of its blocks, change their widths, or give it two sides", Severity::warning});
  }
  return lay_out_fitted(fitted, page_size, context, diagnostics);
}

}  // namespace muster::layout
