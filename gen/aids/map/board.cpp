#include "aids/map/board.h"

#include <fmt/format.h>

#include <algorithm>

#include "aids/exhibits.h"
#include "aids/map/canvas.h"
#include "aids/map/figure.h"
#include "aids/map/legend.h"
#include "aids/map/panel_layout.h"
#include "aids/quotes.h"
#include "aids/tracks.h"
#include "page/shop.h"

namespace muster::aids {
namespace {

constexpr Length board_gap = 0.16_in, board_margin = 0.4_in;

struct BoardPanel {
  enum class Kind { title, chart, track, box };

  Kind kind = Kind::chart;
  doc::Text title, aside;
  doc::Blocks body;
  doc::Colour colour;
  std::optional<Rect> box;
  Span span;
};

Length handy_unit(const game::Map& map) {
  constexpr Length usual_cell = 19_mm, usual_sheet = 560_mm, largest_sheet = 100_in;
  const double longest = std::max(map.width, map.height);
  return map.grid.size > 0 ? std::min(usual_cell / map.grid.size, largest_sheet / longest)
                           : usual_sheet / longest;
}

// Moves the heading that opens the panel's body into its band.
void lift_heading(BoardPanel& panel) {
  const doc::Heading* heading = doc::first_heading(panel.body);
  if (heading == nullptr) return;
  panel.title = heading->text, panel.aside = heading->aside;
  doc::Blocks* holder = &panel.body;
  while (!std::holds_alternative<doc::Heading>(holder->front().kind()))
    holder = &std::get<doc::Section>(holder->front().kind()).content;
  holder->erase(holder->begin());
}

class BoardWriter {
 public:
  BoardWriter(Composer& composer, const game::Map& map)
      : composer_(composer),
        map_(map),
        unit_(game::table_length(map.units).value_or(handy_unit(map))),
        sketch_(sketch_of(composer, map, fixed_features(map), map.span)),
        colour_(composer.accent()) {
    const Rect taken = on_sheet(box_in_use(sketch_)), sheet = on_sheet({0, 0, map.width, map.height});
    const Length margin = std::clamp(std::min(taken.x, taken.y), 0.25_in, board_margin);
    strips_ = strips_around(taken, sheet.inset(margin), board_gap);
  }

  doc::Drawing write() {
    doc::Drawing drawing = draw_sheet(sketch_, unit_);
    if (map_.grid.is_field && composer_.theme().fills) {
      const Rect sheet = Rect{{}, {}, drawing.size.width, drawing.size.height}.inset(-page::shop_bleed);
      drawing.marks.insert(drawing.marks.begin(), doc::Shape{doc::Path::rectangle(sheet),
                                                             page::mix(page::rgb(0xEFE9D8), colour_, 0.2)});
    }
    std::vector<BoardPanel> panels;
    for (const game::Map::Block& block : map_.blocks) {
      BoardPanel panel = panel_of(block);
      if (panel.box) draw(panel, *panel.box, 1, drawing);
      if (!panel.box && (!panel.body.empty() || panel.kind == BoardPanel::Kind::box))
        panels.push_back(std::move(panel));
    }
    lay_out(panels, drawing);
    return drawing;
  }

 private:
  Rect on_sheet(const game::MapBox& box) const {
    return {unit_ * box.west, unit_ * (map_.height - box.north), unit_ * box.width(), unit_ * box.height()};
  }

  // A track's boxes are large enough for the counters that go in them.
  BoardPanel panel_of(const game::Map::Block& block) {
    BoardPanel panel{.colour = composer_.colour(block.colour, colour_), .span = block.span};
    if (block.box) panel.box = on_sheet(*block.box);
    const game::Item* item = block.title.empty() ? sole_exhibit(composer_, block.text) : nullptr;
    if (const game::Track* track = item != nullptr ? item->as(kinds::track) : nullptr) {
      const auto row =
          std::ranges::find_if(strips_, [](const Rect& strip) { return strip.width > strip.height; });
      const Length box = std::clamp(unit_ * map_.grid.size * 1.1, 15_mm, 25_mm);
      const double across = panel.box              ? panel.box->width / 1.2_in
                            : row != strips_.end() ? row->width / 1.2_in
                                                   : 3;
      panel.kind = BoardPanel::Kind::track;
      panel.title = composer_.title(*track);
      panel.body = track_blocks(composer_, *track, {},
                                {false, box, panel.colour, static_cast<size_t>(std::max(across, 2.0))});
      return panel;
    }
    if (block.text.empty()) panel.kind = BoardPanel::Kind::box;
    panel.body = show(composer_, block);
    lift_heading(panel);
    return panel;
  }

  BoardPanel title_panel() {
    const game::Kit& kit = composer_.kit();
    const doc::Text title =
        map_.title.empty() ? doc::Text(curled(kit.title), kit.span) : composer_.name(map_);
    const bool is_kits = doc::plain_text(title) == curled(kit.title);
    BoardPanel panel{.kind = BoardPanel::Kind::title, .colour = colour_, .span = map_.span};
    panel.body.emplace_back(doc::Paragraph{doc::coloured(title, colour_), "title", doc::Align::centre});
    if (doc::Text under = is_kits ? composer_.text(kit.subtitle) : doc::Text(curled(kit.title));
        !under.empty())
      panel.body.emplace_back(doc::Paragraph{std::move(under), "subtitle", doc::Align::centre});
    panel.body.emplace_back(doc::Figure{.drawing = std::make_shared<const doc::Drawing>(doc::Drawing{
                                            {46_pt, 50_pt}, north_point(sketch_, {23_pt, 27_pt}, 1.05)})});
    if (!map_.note.empty())
      panel.body.emplace_back(doc::Paragraph{composer_.text(map_.note), "caption", doc::Align::centre});
    return panel;
  }

  static Length padding(double scale) { return 6_pt * scale; }
  static Length band_height(const BoardPanel& panel, double scale) {
    return panel.title.empty() ? 0_pt : 18_pt * scale;
  }

  doc::TextBox body_of(const BoardPanel& panel, const Rect& box, double scale) const {
    const Length pad = padding(scale), band = band_height(panel, scale);
    return {.box = {box.x + pad, box.y + band + pad, std::max(box.width - pad * 2, 1_pt),
                    std::max(box.height - band - pad * 2, 1_pt)},
            .content = panel.body,
            .align = panel.kind == BoardPanel::Kind::track ? std::optional(doc::Align::centre) : std::nullopt,
            .vertical = doc::VerticalAlign::middle,
            .scale = scale,
            .name = "this block",
            .span = panel.span};
  }

  PanelNeeds needs_of(const BoardPanel& panel) const {
    using Kind = BoardPanel::Kind;
    static constexpr Length unbounded = 10'000_pt, least_box = 0.95_in;
    const auto height_at = [this, &panel](Length width, double scale) {
      const Length body = panel.kind == Kind::box
                              ? least_box
                              : composer_.measure(body_of(panel, {{}, {}, width, unbounded}, scale)).height;
      return band_height(panel, scale) + body + padding(scale) * 2 + 0.5_pt;
    };
    const Length natural =
        composer_.measure(body_of(panel, {{}, {}, 2.9_in, unbounded}, 1)).width + padding(1) * 2;
    const bool grows = panel.kind == Kind::box || panel.kind == Kind::track;
    return {height_at, std::max(panel.kind == Kind::title ? 0_pt : natural, 1.5_in),
            panel.kind == Kind::track,
            panel.kind == Kind::box ? 1
            : grows                 ? 2.0
                                    : 0};
  }

  // The title and the legend come unasked, so they give way.
  void lay_out(const std::vector<BoardPanel>& asked, doc::Drawing& drawing) {
    const bool has_chart = std::ranges::any_of(map_.blocks, [](const game::Map::Block& block) {
      return block.text.words().find("{{ show terrain }}") != std::string::npos;
    });
    std::vector<BoardPanel> panels = asked;
    const bool has_title = map_.cartouche && !strips_.empty();
    if (has_title) panels.insert(panels.begin(), title_panel());
    doc::Blocks legend =
        map_.legend && !has_chart && !strips_.empty() ? legend_of(composer_, sketch_, false) : doc::Blocks();
    const bool has_legend = !legend.empty();
    if (has_legend)
      panels.push_back({.title = composer_.words().legend,
                        .body = std::move(legend),
                        .colour = colour_,
                        .span = map_.span});
    if (draw_if_they_fit(panels, drawing)) return;
    if (has_legend) panels.pop_back();
    if ((has_legend && draw_if_they_fit(panels, drawing)) || (has_title && draw_if_they_fit(asked, drawing)))
      return;
    throw Error(
        Code::overflow, asked.back().span,
        fmt::format("the blocks of the map '{}' do not fit beside its ground", map_.id),
        map_.grid.is_field
            ? "make its 'width' or 'height' larger, or give it fewer blocks"
            : "give each block its 'points', or write hexes = { size = 0.66, columns = 30, rows = 24 }");
  }

  bool draw_if_they_fit(const std::vector<BoardPanel>& panels, doc::Drawing& drawing) const {
    std::vector<PanelNeeds> needs;
    for (const BoardPanel& panel : panels) needs.push_back(needs_of(panel));
    const std::optional<PanelLayout> layout = lay_out_panels(needs, strips_, board_gap);
    for (size_t i = 0; layout && i < panels.size(); ++i)
      draw(panels[i], layout->boxes[i], layout->scale, drawing);
    return layout.has_value();
  }

  void draw_band(const BoardPanel& panel, const Rect& band, double scale, doc::Marks& marks) const {
    const bool fills = composer_.theme().fills;
    const doc::Colour ink = fills ? page::legible_on(panel.colour, composer_.colours().ink) : panel.colour;
    marks.emplace_back(doc::Shape{doc::Path::rectangle(band), fills ? panel.colour : page::white,
                                  doc::Stroke{panel.colour, 0.8_pt}});
    doc::TextBox words{.box = {band.x + padding(scale), band.y,
                               std::max(band.width - padding(scale) * 2, 1_pt), band.height},
                       .content = {doc::Paragraph{panel.aside, "aside", doc::Align::right}},
                       .vertical = doc::VerticalAlign::middle,
                       .colour = ink,
                       .scale = scale,
                       .name = "this block's title",
                       .span = panel.span};
    if (!panel.aside.empty()) {
      marks.emplace_back(words);
      words.box.width = std::max(words.box.width - composer_.measure(words).width - padding(scale), 1_pt);
    }
    words.content = {doc::Paragraph{panel.title, "panel_title", doc::Align::left}};
    marks.emplace_back(std::move(words));
  }

  void draw(const BoardPanel& panel, const Rect& box, double scale, doc::Drawing& drawing) const {
    const bool is_plain = panel.kind == BoardPanel::Kind::chart || panel.kind == BoardPanel::Kind::track ||
                          !composer_.theme().fills;
    drawing.marks.emplace_back(doc::Shape{doc::Path::rectangle(box),
                                          is_plain ? page::white : page::rgb(0xFCF9EF),
                                          doc::Stroke{panel.colour, 0.8_pt}});
    if (panel.kind == BoardPanel::Kind::title)
      drawing.marks.emplace_back(doc::Shape{.path = doc::Path::rectangle(box.inset(3_pt)),
                                            .stroke = doc::Stroke{panel.colour, 0.35_pt}});
    if (!panel.title.empty())
      draw_band(panel, {box.x, box.y, box.width, band_height(panel, scale)}, scale, drawing.marks);
    if (!panel.body.empty()) drawing.marks.emplace_back(body_of(panel, box, scale));
    drawing.obstacles.push_back(box);
  }

  Composer& composer_;
  const game::Map& map_;
  Length unit_;
  Sketch sketch_;
  doc::Colour colour_;
  std::vector<Rect> strips_;
};

}  // namespace

doc::Drawing board_of(Composer& composer, const game::Map& map) { return BoardWriter(composer, map).write(); }

}  // namespace muster::aids
