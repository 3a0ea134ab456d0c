// Tracks of boxes to cross off, and bars that show odds.
#include <algorithm>
#include <cmath>

#include "layout/blocks.h"
#include "layout/prose.h"

namespace muster::layout {
namespace {

using TrackShape = doc::Track::Shape;

// A track wraps only after this many boxes, if it can help it.
constexpr size_t comfortable_boxes = 10;

class TrackSetter {
 public:
  TrackSetter(const doc::Track& track, const Setting& setting)
      : track_(track),
        setting_(setting),
        figures_(setting.styled("track").narrowed(setting.width)),
        labels_(figures_.narrowed(setting.width)) {
    figures_.bold = false;
    if (track.box_size > 0_pt && track.linked.empty()) figures_.ink = track.colour;
    figures_.align = Align::centre;
    labels_.bold = true;
    labels_.align = Align::left;
    figures_.scale *= scale_of_figures();
    labels_.scale *= track.linked.empty() ? 1.0 : 1.12;
    const Length em = figures_.text_size();
    box_.height = track.box_size > 0_pt ? track.box_size : setting.theme().measures.box_size * setting.scale;
    if (!track.numbers.empty()) box_.height = std::max(box_.height, em * 1.45);
    box_.width = box_.height;
    box_.width = column_ = std::max(box_.width, widest(track.numbers) + em * 0.5);
    label_width_ = shape_text(track.label, labels_).natural_width();
    for (const auto& row : track.linked) {
      column_ = std::max(column_, wrapped_width(row.values) + em * 0.2);
      label_width_ = std::max(label_width_, shape_text(row.label, labels_).natural_width());
    }
    if (label_width_ > 0_pt) label_width_ += em * 0.6;
    if (track.shape == TrackShape::circle && box_.width < box_.height * 1.5) box_.height = box_.width;
    if (track.shape == TrackShape::strip) box_.height = std::max(box_.height, em * 1.7);
    gap_ = track.shape == TrackShape::strip ? 0_pt : box_.height * 0.17;
  }

  Widths widths() const {
    const size_t step = track_.group > 0 ? std::min(track_.group, comfortable_boxes) : 5;
    const auto of = [&](size_t boxes) { return label_width_ + width_of(std::min(boxes, track_.count)); };
    return {of(step), of(comfortable_boxes / step * step), of(track_.count)};
  }

  Slices set() {
    label_width_ = std::min(label_width_, setting_.width * 0.45);
    labels_ = labels_.narrowed(label_width_);
    const Length room = setting_.width - label_width_;
    column_ = std::min(column_, room);
    const size_t across = boxes_across(room);
    if (track_.shape == TrackShape::strip || !track_.linked.empty())
      column_ = std::min(column_ + (room - width_of(across)) / static_cast<double>(across), column_ * 3);
    box_.width = track_.shape == TrackShape::strip ? column_ : std::min(box_.width, column_);
    const Length used = label_width_ + width_of(across);
    const Align align = label_width_ > 0_pt ? Align::left : setting_.align.value_or(Align::left);
    const Length indent = align == Align::centre  ? (setting_.width - used) / 2
                          : align == Align::right ? setting_.width - used
                                                  : 0_pt;
    Slices rows;
    for (size_t first = 0; first < track_.count; first += across) {
      rows.push_back(set_row(first, std::min(first + across, track_.count), indent));
    }
    if (height_of(rows) < setting_.height / 2) keep_together(rows);
    const Length space = std::max(block_gap(setting_) * 0.6, gap_);
    space_around(rows, space, space);
    return rows;
  }

 private:
  Length widest(const std::vector<std::string>& values) const {
    Length width;
    for (size_t n = 0; n < std::min(values.size(), track_.count); ++n)
      width = std::max(width, shape_text(values[n], figures_).natural_width());
    return width;
  }

  // Long ones wrap under their boxes.
  Length wrapped_width(const std::vector<std::string>& values) const {
    Length width = std::min(widest(values), std::max(figures_.text_size() * 5, box_.width));
    for (size_t n = 0; n < std::min(values.size(), track_.count); ++n)
      width = std::max(width, shape_text(values[n], figures_).longest_word());
    return width;
  }

  // Numbers grow with their boxes, and words as far as the boxes hold them. Linked rows are read like a
  // table.
  double scale_of_figures() const {
    const double grown = track_.box_size / 16_pt;
    if (!track_.linked.empty()) return std::clamp(grown, 1.12, 1.6);
    if (grown <= 1) return 1;
    const double fitting = track_.box_size * 0.76 / std::max(widest(track_.numbers), 1_pt);
    return std::min({grown, 3.5, std::max(fitting, 1.3)});
  }

  Length offset_of(size_t position) const {
    const size_t groups = track_.group > 0 ? position / track_.group : 0;
    return (column_ + gap_) * static_cast<double>(position) + gap_ * 1.6 * static_cast<double>(groups);
  }
  Length width_of(size_t boxes) const { return boxes == 0 ? 0_pt : offset_of(boxes - 1) + column_; }

  // As few rows as will do, as even as whole groups allow.
  size_t boxes_across(Length room) const {
    size_t most = 1;
    while (most < track_.count && width_of(most + 1) <= room + tolerance) ++most;
    if (most >= track_.count) return most;
    const size_t step = track_.group > 0 && track_.group <= most ? track_.group : 1;
    const size_t steps = (track_.count + step - 1) / step, rows = (steps + most / step - 1) / (most / step);
    return (steps + rows - 1) / rows * step;
  }

  static void add_centred(page::Items& items, Phrase phrase, const Rect& box) {
    page::append_moved(
        items, std::move(phrase.slice.items),
        {box.x + (box.width - phrase.width) / 2, box.y + (box.height - phrase.slice.height) / 2 + 0.15_pt});
  }

  // Returns the height of the line that it labels.
  Length add_label(page::Items& items, const doc::Text& text, Point at, Length least_height) const {
    Phrase label = set_phrase(text, labels_);
    const Length height = std::max(least_height, label.slice.height);
    const Rect box{setting_.from_start(at.x, label.width), at.y, label.width, height};
    add_centred(items, std::move(label), box);
    return height;
  }

  // Centred in the column at this position.
  Rect place_of(size_t position, Length indent, Length y, Size size) const {
    const Length start = indent + label_width_ + offset_of(position) + (column_ - size.width) / 2;
    return {setting_.from_start(start, size.width), y, size.width, size.height};
  }

  void add_linked_rows(Slice& row, size_t first, size_t end, Length indent) const {
    const theme::Theme& theme = setting_.theme();
    const Length width = label_width_ + width_of(end - first), em = figures_.text_size();
    const auto add_rule = [&] {
      row.items.emplace_back(horizontal_rule({setting_.from_start(indent, width), row.height}, width,
                                             theme.colours.rule, 0.5_pt));
    };
    row.height += em * 0.3;
    for (const auto& linked : track_.linked) {
      add_rule();
      std::vector<Phrase> values;
      Length tallest = em * 1.5;
      for (size_t n = first; n < std::min(end, linked.values.size()); ++n) {
        values.push_back(set_phrase(linked.values[n], figures_.narrowed(column_)));
        tallest = std::max(tallest, values.back().slice.height + em * 0.4);
      }
      const Length height = add_label(row.items, linked.label, {indent, row.height}, tallest);
      for (size_t n = 0; n < values.size(); ++n)
        add_centred(row.items, std::move(values[n]), place_of(n, indent, row.height, {column_, height}));
      row.height += height;
    }
    add_rule();
    row.space_below = em * 0.6;
  }

  Slice set_row(size_t first, size_t end, Length indent) const {
    const theme::Theme& theme = setting_.theme();
    Slice row{.space_below = std::max(gap_ * 1.3, 1.5_pt), .source = setting_.source_of(track_.span)};
    row.height = add_label(row.items, first == 0 ? track_.label : doc::Text(), {indent, {}}, box_.height);
    page::Shape outlines{.stroke = page::Stroke{track_.colour.value_or(theme.colours.ink),
                                                std::max(0.55_pt, box_.height / 60)}};
    for (size_t n = first; n < end; ++n) {
      const Rect box = place_of(n - first, indent, (row.height - box_.height) / 2, box_);
      if (track_.shape != TrackShape::strip) {
        const Length radius =
            track_.shape == TrackShape::circle ? box.height : theme.measures.corner_radius * 0.35;
        outlines.path.append(page::Path::rectangle(box.inset(outlines.stroke->width / 2 + 0.02_pt), radius));
      } else if (!theme.fills) {
        outlines.path.append(page::Path::rectangle(box));
      } else if (n % 2 == 0) {
        row.items.emplace_back(filled(box, theme.colours.tint));
      }
      if (n < track_.numbers.size()) add_centred(row.items, set_phrase(track_.numbers[n], figures_), box);
      row.items.emplace_back(page::TickBox{box});
    }
    if (!outlines.path.empty()) row.items.emplace_back(std::move(outlines));
    if (!track_.linked.empty()) add_linked_rows(row, first, end, indent);
    return row;
  }

  const doc::Track& track_;
  const Setting& setting_;
  Setting figures_, labels_;
  Size box_;
  Length column_;  // of each box, with the values under it
  Length gap_, label_width_;
};

// Stands in for a fill: the darker the colour, the closer its slanting lines, and the darkest are crossed.
page::Items hatching(const Rect& box, Colour colour, Colour ink) {
  const double lightness = page::lightness(colour);
  const Length step = 1.6_pt + 3.4_pt * lightness * lightness;
  page::Shape lines{.stroke = page::Stroke{ink, 0.35_pt}};
  for (Length x = box.x - box.height; lightness < 0.95 && x < box.right(); x += step) {
    lines.path.move_to({x, box.bottom()}).line_to({x + box.height, box.y});
    if (lightness < 0.55) lines.path.move_to({x, box.y}).line_to({x + box.height, box.bottom()});
  }
  const page::Path outline = page::Path::rectangle(box);
  return {page::group_of({std::move(lines)}, {}, outline),
          page::Shape{.path = outline, .stroke = page::Stroke{ink, 0.35_pt}}};
}

}  // namespace

Slices set_track(const doc::Track& track, const Setting& setting) {
  return TrackSetter(track, setting).set();
}

Widths widths_of(const doc::Track& track, const Setting& setting) {
  return TrackSetter(track, setting).widths();
}

Slices set_bar(const doc::Bar& bar, const Setting& setting) {
  const theme::Theme& theme = setting.theme();
  Slice slice{.height = setting.text_size() * 0.72, .space_above = 2_pt, .space_below = 2_pt};
  const Rect whole = Rect{{}, {}, setting.width, slice.height}.inset(0.2_pt);
  Length used;
  for (const doc::Bar::Part& part : bar.parts) {
    const Length width = part.share > 0 ? std::min(whole.width * part.share, whole.width - used) : 0_pt;
    if (width <= 0_pt) continue;
    const Rect box{setting.from_start(whole.x + used, width), whole.y, width, whole.height};
    page::append_moved(
        slice.items,
        theme.fills ? page::Items{filled(box, part.colour)} : hatching(box, part.colour, theme.colours.ink),
        {});
    used += width;
  }
  if (bar.outlined) {
    slice.items.emplace_back(page::Shape{.path = page::Path::rectangle(whole),
                                         .stroke = page::Stroke{theme.colours.muted, 0.35_pt}});
  }
  return {std::move(slice)};
}

}  // namespace muster::layout
