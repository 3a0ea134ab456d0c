#include "aids/map/legend.h"

#include <algorithm>

#include "aids/map/figure.h"
#include "aids/map/swatches.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

struct LegendEntry {
  doc::Drawing swatch;
  doc::Text words;
};

struct Legend {
  std::vector<LegendEntry> entries;
  std::optional<doc::Colour> rule;
  Span span;
};

void add_terrain_entries(Composer& composer, const Sketch& sketch, std::vector<LegendEntry>& entries) {
  std::set<std::string> listed;
  for (const Sketch::Feature& feature : sketch.features) {
    const game::Terrain* terrain = composer.view().get(kinds::terrain, feature.type.id);
    if ((!game::is_terrain(feature.motif) && terrain == nullptr) || !listed.insert(feature.type.id).second)
      continue;
    doc::Text words = doc::bold(terrain_name(composer, feature));
    if (terrain != nullptr && !terrain->effect.empty()) words += ": " + composer.text(terrain->effect);
    if (terrain != nullptr) words += composer.mark(terrain->origin);
    entries.push_back(
        {sketch.map.grid.has_hexes() ? draw_hex_swatch(sketch, feature, 22_pt) : draw_swatch(sketch, feature),
         std::move(words)});
  }
}

// Each symbol of each side, with the types of unit that have it. A lone side goes unnamed.
void add_unit_entries(Composer& composer, const Sketch& sketch, std::vector<LegendEntry>& entries) {
  constexpr size_t most_types = 3;
  std::map<std::pair<size_t, std::string>, std::pair<const Sketch::Feature*, std::vector<std::string>>>
      symbols;
  for (const Sketch::Feature& feature : sketch.features) {
    const game::Unit* unit = composer.view().get(kinds::unit, feature.unit.id);
    if (unit == nullptr || feature.counter) continue;
    auto& [sample, types] = symbols[{feature.side_number, feature.icon}];
    if (sample == nullptr) sample = &feature;
    const game::Unit* type = composer.view().get(kinds::unit_type, unit->type.id);
    const std::string name = type != nullptr ? doc::plain_text(composer.name(*type))
                             : unit->symbol
                                 ? title_from_id(replace_all(split(feature.icon, ':').back(), "-", "_"))
                                 : "";
    if (!name.empty() && types.size() <= most_types && std::ranges::count(types, name) == 0)
      types.push_back(name);
  }
  const bool has_sides = !symbols.empty() && symbols.begin()->first.first != symbols.rbegin()->first.first;
  for (auto& [key, symbol] : symbols) {
    auto& [sample, types] = symbol;
    if (types.size() > most_types) types.back() = "…";
    const game::Side* side = has_sides ? composer.view().get(kinds::side, sample->side.id) : nullptr;
    doc::Text words = side != nullptr ? doc::bold(composer.name(*side)) : doc::Text();
    if (!types.empty())
      words += side != nullptr ? doc::Text(": " + join(types, "; ")) : doc::bold(join(types, "; "));
    if (!words.empty()) entries.push_back({draw_swatch(sketch, *sample), std::move(words)});
  }
}

class LegendPainter {
 public:
  LegendPainter(const Legend& legend, const doc::Room& room) : legend_(legend), room_(room) {
    for (size_t index = 0; index < legend.entries.size(); ++index)
      natural_.push_back(room.measure(words_of(index, room.width - pad * 2 - indent)).width + indent);
  }

  // In as few rows as hold the entries without much wrapping. They run down each column in turn.
  doc::Drawing paint() const {
    const size_t count = legend_.entries.size();
    size_t rows = 1;
    while (rows < count && total(column_widths(rows, widest_entry)) > room_.width) ++rows;
    Length cap = room_.width;
    while (cap > 40_pt && total(column_widths(rows, cap)) > room_.width) cap = cap * 0.95;
    const std::vector<Length> widths = column_widths(rows, cap);
    doc::Drawing drawing{{total(widths), {}}};
    Length x = pad;
    for (size_t column = 0; column < widths.size(); x += widths[column++] + gutter) {
      Length y = pad;
      for (size_t index = column * rows; index < std::min(count, (column + 1) * rows); ++index)
        y += add_entry(index, {x, y}, widths[column], drawing.marks);
      drawing.size.height = std::max(drawing.size.height, y + pad);
    }
    const Rect box{{}, {}, drawing.size.width, drawing.size.height};
    if (legend_.rule)
      drawing.marks.emplace_back(doc::Shape{.path = doc::Path::rectangle(box.inset(0.3_pt)),
                                            .stroke = doc::Stroke{*legend_.rule, 0.6_pt}});
    return drawing;
  }

 private:
  static constexpr Length pad = 3.5_pt, gutter = 8_pt, indent = 24_pt, widest_entry = 150_pt;

  static Length total(const std::vector<Length>& widths) {
    Length sum = pad * 2 - gutter + 2_pt;
    for (const Length width : widths) sum += width + gutter;
    return sum;
  }

  doc::TextBox words_of(size_t index, Length width) const {
    return {.box = {{}, {}, std::max(width, 20_pt), 10'000_pt},
            .content = {doc::Paragraph{legend_.entries[index].words}},
            .style = "table",
            .vertical = doc::VerticalAlign::middle,
            .scale = 0.87,
            .name = "this legend",
            .span = legend_.span};
  }

  std::vector<Length> column_widths(size_t rows, Length cap) const {
    std::vector<Length> widths((natural_.size() + rows - 1) / rows);
    for (size_t index = 0; index < natural_.size(); ++index)
      widths[index / rows] = std::max(widths[index / rows], std::min(natural_[index], cap));
    return widths;
  }

  // Gives its height.
  Length add_entry(size_t index, Point at, Length width, doc::Marks& marks) const {
    const doc::Drawing& swatch = legend_.entries[index].swatch;
    doc::TextBox words = words_of(index, width - indent + 0.01_pt);
    const Length height = std::max(room_.measure(words).height, swatch.size.height) + 1.5_pt;
    words.box = {at.x + indent, at.y, words.box.width, height};
    marks.emplace_back(
        doc::Layer{swatch.marks, doc::Transform::move({at.x, at.y + (height - swatch.size.height) / 2})});
    marks.emplace_back(std::move(words));
    return height;
  }

  const Legend& legend_;
  const doc::Room& room_;
  std::vector<Length> natural_;  // the width of each entry on one line
};

}  // namespace

doc::Blocks legend_of(Composer& composer, const Sketch& sketch, bool is_framed) {
  Legend legend{.span = sketch.span};
  if (is_framed) legend.rule = sketch.colours.ink;
  add_terrain_entries(composer, sketch, legend.entries);
  add_unit_entries(composer, sketch, legend.entries);
  if (legend.entries.empty()) return {};
  const auto draw = [shared = std::make_shared<const Legend>(std::move(legend))](const doc::Room& room) {
    return LegendPainter(*shared, room).paint();
  };
  return {doc::Figure{.draw = draw, .span = sketch.span}};
}

}  // namespace muster::aids
