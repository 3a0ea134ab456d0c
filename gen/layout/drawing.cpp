#include "layout/drawing.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/overloaded.h"
#include "layout/icons.h"
#include "layout/labels.h"
#include "layout/prose.h"
#include "text/outline.h"

namespace muster::layout {
namespace {

constexpr Length unbounded = 100'000_pt;

// Lettering that is ready to be put anywhere. Its items are placed from its top left corner.
struct SetLettering {
  page::Items items;
  Size size;
  Colour colour;
};

SetLettering set_lettering(const doc::Lettering& lettering, const Setting& setting) {
  Style style = setting.theme().style(lettering.style);
  if (lettering.size > 0_pt) style.size = lettering.size;
  style.letter_spacing = lettering.letter_spacing.value_or(style.letter_spacing);
  Setting own = setting.narrowed(unbounded);
  own.style = &style;
  own.ink = lettering.colour;
  own.align = lettering.place.align == Align::justify ? Align::left : lettering.place.align;
  Phrase phrase = set_phrase(lettering.text, own);
  SetLettering set{.size = {phrase.width, phrase.slice.height}, .colour = own.text_colour()};
  if (lettering.halo) {
    page::Shape halo{.stroke = page::Stroke{*lettering.halo, own.text_size() * 0.3, {}, true}};
    for (const page::Item& item : phrase.slice.items) {
      if (const auto* run = std::get_if<page::GlyphRun>(&item))
        halo.path.append(text::rough_outline_of(*run));
    }
    set.items.emplace_back(std::move(halo));
  }
  page::append_moved(set.items, std::move(phrase.slice.items), {});
  return set;
}

void put_lettering(SetLettering lettering, const doc::Placement& place, page::Items& items) {
  const page::Transform transform = transform_for(place, lettering.size);
  if (place.degrees == 0) {
    page::append_moved(items, std::move(lettering.items), transform.shift);
  } else {
    items.emplace_back(page::group_of(std::move(lettering.items), transform));
  }
}

page::Items set_picture(const doc::Picture& picture, const Setting& setting) {
  const auto image = load_picture(picture.file, picture.span, setting);
  if (!image || picture.box.width <= 0_pt || picture.box.height <= 0_pt) return {};
  const double across = picture.box.width / image->natural_size.width,
               down = picture.box.height / image->natural_size.height;
  const double scale = picture.cover ? std::max(across, down) : std::min(across, down);
  const Length width = image->natural_size.width * scale, height = image->natural_size.height * scale;
  const Point centre = picture.box.centre();
  page::Items items = {
      place_picture(picture.file, {centre.x - width / 2, centre.y - height / 2, width, height}, setting)};
  if (!picture.cover) return items;
  return {page::group_of(std::move(items), {}, page::Path::rectangle(picture.box))};
}

class MarkSetter {
 public:
  // `labels` is where the drawing's labels went, if it has any.
  MarkSetter(const Setting& setting, const LabelPlacer* labels) : setting_(setting), labels_(labels) {}

  // `to_drawing` leads from the marks' coordinates to those in which labels are placed.
  page::Items set(const doc::Marks& marks, const page::Transform& to_drawing,
                  std::optional<Length> gives_way = {}) const {
    page::Items items;
    const auto add = [&](page::Items more) { page::append_moved(items, std::move(more), {}); };
    const bool may_yield = gives_way && labels_ != nullptr;
    const auto is_clear = [&](const Rect& box) {
      const Point middle = to_drawing.apply(box.centre());
      return !may_yield || !labels_->covers(Rect{middle.x, middle.y}.inset(-*gives_way));
    };
    // The shapes of such a layer are the parts of the same symbols, so the first decides for all.
    std::vector<bool> verdicts;
    const auto clear_part = [&](const page::Path& path) {
      size_t index = 0;
      return path.outlines_where([&](const Rect& box) -> bool {
        if (index == verdicts.size()) verdicts.push_back(is_clear(box));
        return verdicts[index++];
      });
    };
    for (const doc::Mark& mark : marks) {
      std::visit(Overloaded{[&](const page::Shape& shape) {
                              page::Shape kept{may_yield ? clear_part(shape.path) : shape.path,
                                               shape.fill,
                                               shape.stroke,
                                               shape.even_odd,
                                               shape.opacity,
                                               shape.gradient};
                              if (!may_yield || !kept.path.empty()) items.emplace_back(std::move(kept));
                            },
                            [&](const doc::Icon& icon) {
                              add(is_clear(icon.box) ? set_icon(icon, setting_) : page::Items());
                            },
                            [&](const doc::Picture& picture) { add(set_picture(picture, setting_)); },
                            [&](const doc::TextBox& box) { add(set_text_box(box, setting_)); },
                            [&](const doc::Lettering& words) {
                              put_lettering(set_lettering(words, setting_), words.place, items);
                            },
                            [&](const doc::Layer& layer) {
                              Setting own = setting_;
                              own.accent = layer.accent.value_or(own.accent);
                              items.emplace_back(page::group_of(
                                  MarkSetter(own, labels_)
                                      .set(layer.marks, layer.transform.then(to_drawing), layer.gives_way),
                                  layer.transform, layer.clip));
                            }},
                 mark.kind());
    }
    return items;
  }

 private:
  const Setting& setting_;
  const LabelPlacer* labels_;
};

void block_lettering(const doc::Marks& marks, const page::Transform& to_drawing, const Setting& setting,
                     LabelPlacer& placer) {
  for (const doc::Mark& mark : marks) {
    if (const auto* layer = std::get_if<doc::Layer>(&mark))
      block_lettering(layer->marks, layer->transform.then(to_drawing), setting, placer);
    if (const auto* lettering = std::get_if<doc::Lettering>(&mark)) {
      const Size size = set_lettering(*lettering, setting).size;
      placer.block({{}, {}, size.width, size.height}, transform_for(lettering->place, size).then(to_drawing));
    }
  }
}

}  // namespace

std::shared_ptr<const page::Image> load_picture(const page::Asset& file, const Span& span,
                                                const Setting& setting) {
  std::shared_ptr<const page::Image> image;
  if (file)
    setting.diagnostics->attempt([&] { image = setting.context->resources.gallery.load(file, span); });
  if (image && !image->caveat.empty()) {
    setting.diagnostics->add({Code::type, file->span ? file->span : span,
                              fmt::format("'{}' {}", file->name, image->caveat),
                              "open it in a drawing program and export it again", Severity::note});
  }
  return image;
}

page::Picture place_picture(const page::Asset& file, const Rect& box, const Setting& setting) {
  constexpr double least_dpi = 150;
  page::Picture picture{setting.context->resources.gallery.sharpened(file, box.size()), box, file};
  if (const double dpi = picture.image->is_drawn ? page::dpi_of(picture, {}, true) : least_dpi;
      dpi < least_dpi) {
    setting.diagnostics->add(
        Code::low_resolution, file->span,
        fmt::format("the masks and filters of '{}' print at {:.0f} dpi", file->name, dpi),
        "use clips in place of masks, take out the filters, or export it as a large PNG");
  }
  return picture;
}

page::Items set_drawing(const doc::Drawing& drawing, const Setting& setting) {
  Setting own = Setting::of(*setting.context, *setting.diagnostics, drawing.size);
  own.accent = drawing.accent.value_or(setting.accent);
  if (drawing.labels.empty()) return MarkSetter(own, nullptr).set(drawing.marks, {});

  const Rect frame = drawing.frame.value_or(Rect{{}, {}, drawing.size.width, drawing.size.height});
  LabelPlacer placer(frame), placed(frame);
  for (const Rect& obstacle : drawing.obstacles) placer.block(obstacle, {});
  block_lettering(drawing.marks, {}, own, placer);
  page::Items leaders, labels;
  for (const doc::Label& label : drawing.labels) {
    SetLettering words = set_lettering(label.lettering, own);
    const auto choice = placer.place(label, words.size);
    if (!choice) continue;
    if (!choice->leader.empty())
      leaders.emplace_back(page::Shape{.path = choice->leader, .stroke = page::Stroke{words.colour, 0.4_pt}});
    placed.block({{}, {}, words.size.width, words.size.height}, transform_for(choice->place, words.size));
    put_lettering(std::move(words), choice->place, labels);
  }
  page::Items items = MarkSetter(own, &placed).set(drawing.marks, {});
  page::append_moved(items, std::move(leaders), {});
  page::append_moved(items, std::move(labels), {});
  return items;
}

}  // namespace muster::layout
