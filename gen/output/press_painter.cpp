#include "output/press_painter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/overloaded.h"

namespace muster::output {

void PressPainter::write(std::initializer_list<double> numbers, std::string_view command) {
  for (const double number : numbers) {
    // PDF 1.3 allows no larger real number, and no exponent.
    fmt::format_to(std::back_inserter(operators_), "{:.4f}",
                   std::isnan(number) ? 0 : std::clamp(number, -32767.0, 32767.0));
    while (operators_.back() == '0') operators_.pop_back();
    if (operators_.back() == '.') operators_.pop_back();
    operators_ += ' ';
  }
  operators_.append(command).push_back('\n');
}

void PressPainter::write_path(const page::Path& path) {
  const Point* at = path.points().data();
  for (const page::Path::Verb verb : path.verbs()) {
    if (verb == page::Path::Verb::close) {
      write({}, "h");
    } else if (verb == page::Path::Verb::curve) {
      write({at[0].x.pt(), at[0].y.pt(), at[1].x.pt(), at[1].y.pt(), at[2].x.pt(), at[2].y.pt()}, "c");
      at += 3;
    } else {
      write({at->x.pt(), at->y.pt()}, verb == page::Path::Verb::move ? "m" : "l");
      ++at;
    }
  }
}

// Black text and lines print over what is beneath, so that a slipped plate leaves no white edge around them.
// A black area knocks out, or what is beneath would show through it.
void PressPainter::use_ink(page::Colour colour, std::string_view command, bool may_overprint) {
  const Cmyk ink = inks_.of(colour);
  write({}, may_overprint && ink == solid_black ? "/Over gs" : "/Knock gs");
  write({ink[0] / 255.0, ink[1] / 255.0, ink[2] / 255.0, ink[3] / 255.0}, command);
}

void PressPainter::paint_shape(const page::Shape& shape) {
  if (shape.path.empty()) return;
  if (shape.fill) {
    use_ink(*shape.fill, "k", false);
    write_path(shape.path);
    write({}, shape.even_odd ? "f*" : "f");
  }
  if (!shape.stroke || shape.stroke->width <= 0_pt) return;
  use_ink(shape.stroke->colour, "K", true);
  write({shape.stroke->width.pt()}, shape.stroke->round ? "w 1 J 1 j [" : "w 0 J 0 j [");
  for (const Length length : shape.stroke->dash) write({std::max(length.pt(), 0.01)}, "");
  write({}, "] 0 d");
  write_path(shape.path);
  write({}, "S");
}

void PressPainter::paint_text(const page::GlyphRun& run) {
  const auto [entry, is_new] = font_numbers_.try_emplace(run.font.get(), fonts_.size());
  if (is_new) fonts_.emplace_back(run.font);
  PressFont& font = fonts_[entry->second];
  font.use(run);
  use_ink(run.colour, "k", true);
  operators_ += fmt::format("BT /F{} ", entry->second);
  write({run.size.pt()}, "Tf");
  const double thousandths = 1000 / run.size.pt();
  for (auto glyph = run.glyphs.begin(); glyph != run.glyphs.end();) {
    // The page is upside down, so the text is turned back up.
    const page::Glyph& first = *glyph;
    write({1, 0, 0, -1, run.origin.x.pt() + first.x, run.origin.y.pt() + first.y}, "Tm");
    operators_ += "[<";
    for (long pen = 0; glyph != run.glyphs.end() && glyph->y == first.y; ++glyph) {
      const long place = std::lround((glyph->x - first.x) * thousandths);
      if (place != pen) fmt::format_to(std::back_inserter(operators_), ">{}<", pen - place);
      fmt::format_to(std::back_inserter(operators_), "{:04X}", glyph->id);
      pen = place + font.width_of(glyph->id);
    }
    write({}, ">] TJ");
  }
  write({}, "ET");
}

page::Items PressPainter::drawn_under(const Rect& place) const {
  page::Items inner;
  for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
    const bool is_innermost = level == levels_.rbegin();
    page::Items items;
    for (const page::Item& item :
         std::span(*level->group->items).first(level->next - (is_innermost ? 0 : 1))) {
      const auto ink = page::ink_bounds(item);
      if (ink && level->to_page.apply(*ink).overlaps(place)) items.push_back(item);
    }
    items.insert(items.end(), inner.begin(), inner.end());
    inner = {page::group_of(std::move(items), level->group->transform, level->group->clip)};
  }
  return inner;
}

void PressPainter::paint_picture(const page::Picture& picture) {
  const Rect& box = picture.box;
  if (box.width <= 0_pt || box.height <= 0_pt) return;
  const page::Transform to_page = levels_.back().to_page;
  const PdfReference image =
      pictures_.embed(picture, to_page, [&] { return drawn_under(to_page.apply(box)); });
  auto named = std::find_if(page_pictures_.begin(), page_pictures_.end(), [&](const auto& entry) {
    return std::get<PdfReference>(entry.second).object == image.object;
  });
  if (named == page_pictures_.end())
    named = page_pictures_.emplace(named, fmt::format("P{}", page_pictures_.size()), image);
  write({}, "q /Knock gs");
  write({box.width.pt(), 0, 0, -box.height.pt(), box.x.pt(), box.bottom().pt()},
        "cm /" + named->first + " Do Q");
}

void PressPainter::paint_group(const page::Group& group) {
  const page::Transform& to = group.transform;
  write({}, "q");
  write({to.xx, to.yx, to.xy, to.yy, to.shift.x.pt(), to.shift.y.pt()}, "cm");
  if (!group.clip.empty()) {
    write_path(group.clip);
    write({}, "W n");
  }
  levels_.push_back({&group, 0, levels_.empty() ? to : to.then(levels_.back().to_page)});
  for (const page::Item& item : *group.items) {
    ++levels_.back().next;
    std::visit(Overloaded{[&](const page::Shape& shape) { paint_shape(shape); },
                          [&](const page::GlyphRun& run) { paint_text(run); },
                          [&](const page::Picture& picture) { paint_picture(picture); },
                          [&](const page::Group& inner) { paint_group(inner); }, [](const auto&) {}},
               item.kind());
  }
  levels_.pop_back();
  write({}, "Q");
}

PressContent PressPainter::paint(const page::Items& items, Point origin) {
  operators_.clear();
  write({1, 0, 0, -1, origin.x.pt(), origin.y.pt()}, "cm");
  paint_group(page::group_of(items));
  return {file_.add_stream(operators_), std::exchange(page_pictures_, {})};
}

PdfEntries PressPainter::shared_resources() const {
  PdfEntries fonts;
  for (const PressFont& font : fonts_)
    fonts.emplace_back(fmt::format("F{}", fonts.size()), font.embed(file_));
  const auto state = [](bool overprint) {
    return PdfEntries{{"Type", PdfName{"ExtGState"}}, {"OP", overprint}, {"op", overprint}, {"OPM", 1}};
  };
  return {{"Font", file_.add_dictionary(fonts)},
          {"ExtGState", file_.add_dictionary({{"Over", state(true)}, {"Knock", state(false)}})}};
}

}  // namespace muster::output
