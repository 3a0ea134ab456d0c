#include "output/pdf/painter.h"

#include <algorithm>
#include <cmath>

#include "base/overloaded.h"
#include "base/utf8.h"
#include "output/pdf/content_stream.h"
#include "output/pdf/flattener.h"
#include "output/pdf/images.h"
#include "output/pdf/page_key.h"

namespace muster::output {
namespace {

// A picture is drawn once for all its sizes, exactly enough for this one.
constexpr Length largest_picture = 28_in;

// How some items are written.
struct Frame {
  page::Transform to_page;
  Point offset;  // of groups that only move their items, which is added to each coordinate
  int decimals = 2;
  bool in_picture = false;
};

// Enough for a hundredth of a point.
int decimals_at(double magnification) {
  int decimals = 2;
  for (; magnification > 1.5 && decimals < Operators::most_decimals - 1; magnification /= 10) ++decimals;
  for (; magnification < 0.1 && decimals > 0; magnification *= 10) --decimals;
  return decimals;
}

// Around all of the items, or only what is translucent among them.
std::optional<Rect> reach_of(std::span<const page::Item> items, bool translucent_only) {
  std::optional<Rect> all;
  for (const page::Item& item : items) {
    if (translucent_only && !page::is_translucent(item)) continue;
    const auto* group = std::get_if<page::Group>(&item);
    auto ink =
        group ? reach_of(*group->items, translucent_only && group->opacity == 1) : page::ink_bounds(item);
    if (!ink) continue;
    if (const auto* shape = std::get_if<page::Shape>(&item); shape && shape->stroke)
      ink = ink->inset(-shape->stroke->width * shape->stroke->style().mitre_limit / 2);
    if (group)
      ink =
          group->transform.apply(group->clip.empty() ? *ink : page::intersection(*ink, group->clip.bounds()));
    all = page::united(*ink, all.value_or(*ink));
  }
  return all;
}

// If its line ends there. Scripts from Thai onwards break lines without one.
bool is_followed_by_space(const page::GlyphRun& run) {
  if (run.text.empty() || run.right_to_left) return false;
  size_t at = run.text.size() - 1;
  while (at > 0 && (run.text[at] & 0xC0) == 0x80) --at;
  const char32_t last = next_character(run.text, at);
  const bool is_sign = last >= 0x1E00 && last < 0x2E00;
  return last != ' ' && last != '-' && (last < 0x0E00 || is_sign);
}

size_t bytes_in_streams(const PdfEntries& entries) {
  size_t bytes = 0;
  for (const auto& entry : entries) {
    if (const auto* inner = std::get_if<PdfEntries>(&entry.second)) bytes += bytes_in_streams(*inner);
    if (const auto* stream = std::get_if<PdfStream>(&entry.second))
      bytes += (*stream)->bytes.size() + bytes_in_streams((*stream)->entries);
  }
  return bytes;
}

size_t bytes_held_by(const KeptPage& page) {
  constexpr size_t bytes_to_a_small_thing = 80;
  const PageMarks& marks = page.drawn->marks;
  const size_t things = page.meanings.size() + page.pins.size() + marks.anchors.size() + marks.links.size() +
                        marks.tick_boxes.size();
  return page.drawn->content->bytes.size() + bytes_in_streams(page.drawn->resources) +
         things * bytes_to_a_small_thing + marks.contents.size() * sizeof(Passage);
}

// Writes one stream: a page, or a form within it.
class StreamPainter {
 public:
  StreamPainter(PdfStore& store, TextWriter& text)
      : store_(store), text_(text), inks_(store.inks()), stream_(inks_), flattener_(store) {}

  DrawnPage paint_page(const page::Items& items, Size size, const Rect& sheet,
                       std::span<const Passage> passages) {
    passages_ = passages;
    stream_.transform({.yy = -1, .shift = {-sheet.x, sheet.bottom()}});
    paint_group({std::shared_ptr<const page::Items>(std::shared_ptr<void>(), &items)}, {});
    end_mark();
    text_.close(stream_.out());
    return {size, sheet, store_.compress(stream_.out().text()), stream_.resources(), std::move(marks_)};
  }

 private:
  void end_mark() {
    if (!open_passage_) return;
    text_.close(stream_.out());
    stream_.out().command("EMC");
    open_passage_.reset();
  }

  void mark(Passage passage) {
    if (open_passage_ == passage) return;
    end_mark();
    open_passage_ = passage;
    if (passage == furniture) return void(stream_.out().command("/Artifact BMC"));
    stream_.out().add("/P<</MCID ").fixed(std::ssize(marks_.contents), 0).command(">>BDC");
    marks_.contents.push_back(passage);
  }

  // Lines end with no space, and a reader of the tags would run their words together.
  void paint_words(const page::GlyphRun& run, Passage passage, const Frame& frame) {
    const Point start = run.origin + frame.offset;
    const Length gap = start.x - words_end_.x;
    if (open_passage_ == passage && wants_space_ && (gap > run.size * 0.15 || gap < -run.size))
      text_.show_space(stream_.out());
    // Poppler takes the end of a span within a mark for the end of the mark.
    if (was_spelt_out_) end_mark();
    mark(passage);
    paint_text(run, frame);
    words_end_ = {start.x + run.width, start.y};
    wants_space_ = is_followed_by_space(run);
  }

  void paint_marked(const page::Item& item, const Frame& frame) {
    if (passages_.empty()) return paint_item(item, frame);
    const Passage passage = passages_.front();
    passages_ = passages_.subspan(1);
    const bool draws_nothing = std::holds_alternative<page::Link>(item) ||
                               std::holds_alternative<page::Anchor>(item) ||
                               std::holds_alternative<page::TickBox>(item);
    if (passage == by_its_items || draws_nothing) return paint_item(item, frame);
    const auto* run = std::get_if<page::GlyphRun>(&item);
    if (run != nullptr && passage != furniture) return paint_words(*run, passage, frame);
    mark(passage);
    // Whatever it holds lies within that one mark.
    const auto later = std::exchange(passages_, {});
    const auto open = std::exchange(open_passage_, std::nullopt);
    paint_item(item, frame);
    passages_ = later;
    open_passage_ = open;
  }

  // Only pictures have forms, so they hold no text.
  PdfStream form_of(const std::shared_ptr<const page::Items>& items, const Rect& box, const Frame& frame,
                    PdfEntries entries) const {
    StreamPainter form(store_, text_);
    form.paint_group({items}, {frame.to_page, {}, frame.decimals, true});
    entries.insert(entries.end(),
                   {{"Type", PdfName{"XObject"}},
                    {"Subtype", PdfName{"Form"}},
                    {"BBox", PdfArray{box.x.pt(), box.y.pt(), box.right().pt(), box.bottom().pt()}},
                    {"Resources", form.stream_.resources()}});
    return compressed_stream(form.stream_.out().text(), std::move(entries));
  }

  void paint_group(const page::Group& group, const Frame& outer) {
    Frame frame = outer;
    frame.to_page = group.transform.then(outer.to_page);
    frame.offset = outer.offset + group.transform.shift;
    const bool transforms = !group.transform.only_moves() || group.opacity < 1;
    const bool saves = transforms || !group.clip.empty();
    // Marks must nest with saved states.
    if (saves) {
      end_mark();
      text_.close(stream_.out());
      stream_.save();
    }
    if (transforms) {
      stream_.transform(group.transform.then(page::Transform::move(outer.offset)));
      frame.offset = {};
      frame.decimals = decimals_at(frame.to_page.magnification());
    }
    if (!group.clip.empty()) clip_to(group.clip, group.even_odd, frame);
    group.opacity < 1 ? paint_faded(group, frame) : paint_items(group, frame);
    if (!saves) return;
    end_mark();
    text_.close(stream_.out());
    stream_.restore();
  }

  void clip_to(const page::Path& path, bool even_odd, const Frame& frame) {
    stream_.out().path(path, frame.offset, frame.decimals);
    stream_.out().command(even_odd ? "W* n" : "W n");
  }

  void paint_faded(const page::Group& group, const Frame& frame) {
    stream_.set_opacity(group.opacity);
    stream_.draw_object(form_of(group.items, reach_of(*group.items, false).value_or(Rect()), frame,
                                {{"Group", PdfEntries{{"S", PdfName{"Transparency"}}, {"I", true}}}}));
  }

  // The part of a picture that a press gets as one patch: from its first translucent item to its last. If
  // that is one group which is not itself translucent, the patch will be found within it.
  std::span<const page::Item> to_be_patched(const page::Items& items, const Frame& frame) const {
    if (!inks_ || !frame.in_picture) return {};
    const auto first = std::ranges::find_if(items, page::is_translucent);
    if (first == items.end()) return {};
    const std::span span(first, std::find_if(items.rbegin(), items.rend(), page::is_translucent).base());
    const auto* group = std::get_if<page::Group>(&span[0]);
    return span.size() == 1 && group && group->opacity == 1 ? std::span<const page::Item>() : span;
  }

  void paint_items(const page::Group& group, const Frame& frame) {
    const std::span<const page::Item> patched = to_be_patched(*group.items, frame);
    flattener_.enter(group);
    for (const page::Item& item : *group.items) {
      flattener_.step();
      if (patched.empty() || !page::is_translucent(item)) {
        paint_marked(item, frame);
      } else if (&item == &patched.back()) {
        paint_patch(flattener_.patch(reach_of(patched, true).value_or(Rect())), frame);
      }
    }
    flattener_.leave();
  }

  void paint_item(const page::Item& item, const Frame& frame) {
    std::visit(Overloaded{[&](const page::Shape& shape) { paint_shape(shape, frame); },
                          [&](const page::GlyphRun& run) { paint_text(run, frame); },
                          [&](const page::Picture& picture) { paint_picture(picture, frame); },
                          [&](const page::Group& group) { paint_group(group, frame); },
                          [&](const page::Link& link) {
                            marks_.links.push_back({frame.to_page.apply(link.box), link.target});
                          },
                          [&](const page::Anchor& anchor) {
                            marks_.anchors.emplace_back(anchor).at = frame.to_page.apply(anchor.at);
                          },
                          [&](const page::TickBox& tick) {
                            marks_.tick_boxes.push_back(frame.to_page.apply(tick.box));
                          }},
               item.kind());
  }

  void paint_text(const page::GlyphRun& run, const Frame& frame) {
    stream_.set_colour(run.colour, ContentStream::Use::text);
    was_spelt_out_ = text_.show(run, frame.offset, frame.decimals, stream_.out());
  }

  void paint_shape(const page::Shape& shape, const Frame& frame) {
    if (shape.path.empty()) return;
    Operators& out = stream_.out();
    text_.close(out);
    stream_.set_opacity(shape.opacity);
    const bool fills = shape.fill && !shape.gradient, strokes = shape.stroke && shape.stroke->width > 0_pt;
    // One operator does both, unless they may differ in overprinting.
    const bool together = fills && strokes && !inks_ && shape.opacity == 1;
    if (shape.gradient) paint_gradient(shape, frame);
    if (fills) stream_.set_colour(*shape.fill, ContentStream::Use::area);
    if (fills && !together) {
      out.path(shape.path, frame.offset, frame.decimals);
      out.command(shape.even_odd ? "f*" : "f");
    }
    if (!strokes) return;
    stream_.set_colour(shape.stroke->colour, ContentStream::Use::line);
    stream_.set_stroke(*shape.stroke, frame.decimals + 1);
    out.path(shape.path, frame.offset, frame.decimals);
    out.command(!together ? "S" : shape.even_odd ? "B*" : "B");
  }

  void paint_gradient(const page::Shape& shape, const Frame& frame) {
    stream_.set_overprint(false);
    stream_.save();
    clip_to(shape.path, shape.even_odd, frame);
    stream_.transform(shape.gradient->transform.then(page::Transform::move(frame.offset)));
    stream_.draw_shading(shading_of(*shape.gradient, inks_));
    stream_.restore();
  }

  void paint_picture(const page::Picture& picture, const Frame& frame) {
    const page::Image& image = *picture.image;
    if (picture.box.width <= 0_pt || picture.box.height <= 0_pt) return;
    text_.close(stream_.out());
    if (inks_ && image.translucent && image.vectors) {
      Frame within = frame;
      within.in_picture = true;
      paint_group(page::vectors_of(picture), within);
    } else if (inks_ && image.translucent) {
      paint_patch(flattener_.patch(picture.box, image.bitmap.width), frame);
    } else {
      const PdfStream object = store_.pictures.get(picture.image, [&] { return object_of(image); });
      place(object, image.vectors ? page::vectors_of(picture).transform : from_unit_square(picture.box),
            frame);
    }
  }

  PdfStream object_of(const page::Image& image) const {
    if (!image.vectors) return bitmap_object(image, inks_);
    const Size size = image.natural_size;
    const double magnification = std::max(1.0, largest_picture / std::max(size.width, size.height));
    return form_of(image.vectors, {{}, {}, size.width, size.height},
                   {page::Transform::scale(magnification), {}, decimals_at(magnification)}, {});
  }

  void paint_patch(const std::optional<page::Picture>& patch, const Frame& frame) {
    if (patch) place(bitmap_object(*patch->image, inks_), from_unit_square(patch->box), frame);
  }

  // A bitmap's first row is at the top of its square.
  static page::Transform from_unit_square(const Rect& box) {
    return {.xx = box.width.pt(), .yy = -box.height.pt(), .shift = {box.x, box.bottom()}};
  }

  void place(const PdfStream& object, const page::Transform& transform, const Frame& frame) {
    stream_.set_opacity(1);
    stream_.set_overprint(false);
    stream_.save();
    stream_.transform(transform.then(page::Transform::move(frame.offset)));
    stream_.draw_object(object);
    stream_.restore();
  }

  PdfStore& store_;
  TextWriter& text_;
  const Inks* inks_;
  ContentStream stream_;
  Flattener flattener_;
  PageMarks marks_;
  std::span<const Passage> passages_;  // of the items still to come
  std::optional<Passage> open_passage_;
  // Of the last run:
  Point words_end_;
  bool wants_space_ = false, was_spelt_out_ = false;
};

}  // namespace

std::shared_ptr<const DrawnPage> PdfPainter::paint(const page::Items& items, Size size, const Rect& sheet,
                                                   const std::vector<Passage>& passages) {
  PageKey key = page_key(items, size, sheet, text_.state(), passages);
  if (const auto kept = store_.pages.find(key.bytes)) {
    text_.repeat(kept->meanings);
    return kept->drawn;
  }
  auto drawn = std::make_shared<const DrawnPage>(
      StreamPainter(store_, text_).paint_page(items, size, sheet, passages));
  auto kept = std::make_shared<const KeptPage>(KeptPage{drawn, text_.take_meanings(), std::move(key.pins)});
  store_.pages.keep(key.bytes, kept, bytes_held_by(*kept));
  return drawn;
}

}  // namespace muster::output
