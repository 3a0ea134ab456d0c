#include "reference/snapshot.h"

#include <fmt/format.h>

#include <cmath>

#include "base/strings.h"

namespace muster::test {
namespace {

// The nudge keeps round numbers, such as 0.25, from falling either way by the last bit of their arithmetic.
long tenths(double points) { return std::lround(points * 10 + 1e-3); }
long tenths(Length length) { return tenths(length.pt()); }

std::string hex(page::Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::string escaped(const std::string& text) {
  return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), "\"", "&quot;");
}

std::string box_of(const Rect& box) {
  return fmt::format(R"(x="{}" y="{}" width="{}" height="{}")", tenths(box.x), tenths(box.y),
                     tenths(box.width), tenths(box.height));
}

// Each step is from the last point, so that an outline which moves differs only in its first.
std::string outline_of(const page::Path& path) {
  std::string text;
  auto point = path.points().begin();
  std::pair<long, long> pen, start;
  for (const page::Path::Verb verb : path.verbs()) {
    using enum page::Path::Verb;
    text += "mlcz"[static_cast<size_t>(verb)];
    const auto from = pen;
    for (int left = verb == curve ? 3 : verb == close ? 0 : 1; left > 0; --left, ++point) {
      pen = {tenths(point->x), tenths(point->y)};
      text += fmt::format("{} {}{}", pen.first - from.first, pen.second - from.second, left > 1 ? " " : "");
    }
    if (verb == move) start = pen;
    if (verb == close) pen = start;
  }
  return replace_all(text, " -", "-");
}

std::string stroke_of(const page::Stroke& stroke) {
  std::string text =
      fmt::format(R"( stroke="{}" stroke-width="{:.3g}")", hex(stroke.colour), stroke.width.pt() * 10);
  std::vector<std::string> dashes;
  for (const Length dash : stroke.dash) dashes.push_back(std::to_string(tenths(dash)));
  if (!dashes.empty()) text += fmt::format(R"( stroke-dasharray="{}")", join(dashes, " "));
  return stroke.round ? text + R"( class="round")" : text;
}

uint16_t checksum_of(const page::GlyphRun& run) {
  uint64_t sum = tenths(run.width);
  for (const page::Glyph& glyph : run.glyphs) {
    for (const long part : {long{glyph.id}, tenths(glyph.x), tenths(glyph.y)}) sum = sum * 31 + part;
  }
  return sum % 65521;
}

class SnapshotWriter {
 public:
  std::string finish(const std::vector<page::Page>& pages) && {
    constexpr Length gap = 10_pt;
    Size all;
    for (const page::Page& page : pages) {
      line(R"-(<g transform="translate({})">)-", tenths(all.width));
      line(R"(<rect class="page" {}/>)", box_of({{}, {}, page.size.width, page.size.height}));
      write(page.items);
      line("</g>");
      all = {all.width + page.size.width + gap, std::max(all.height, page.size.height)};
    }
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {}\" fill=\"none\">\n{}</svg>\n",
        tenths(all.width - gap), tenths(all.height), text_);
  }

 private:
  template <typename... Values>
  void line(fmt::format_string<Values...> format, Values&&... values) {
    text_ += fmt::format(format, std::forward<Values>(values)...) + "\n";
  }

  void write(const page::Items& items) {
    for (const page::Item& item : items) std::visit([&](const auto& part) { write(part); }, item.kind());
  }

  void write(const page::Shape& shape) {
    line(R"(<path d="{}"{}{}{}/>)", outline_of(shape.path),
         shape.fill ? fmt::format(R"( fill="{}")", hex(*shape.fill)) : "",
         shape.even_odd ? R"( fill-rule="evenodd")" : "", shape.stroke ? stroke_of(*shape.stroke) : "");
  }

  void write(const page::GlyphRun& run) {
    line(R"(<text x="{}" y="{}" class="{}" font-size="{}" fill="{}" sum="{:x}">{}</text>)",
         tenths(run.origin.x), tenths(run.origin.y), run.font->name, tenths(run.size), hex(run.colour),
         checksum_of(run), escaped(run.text));
  }

  void write(const page::Group& group) {
    const page::Transform& by = group.transform;
    // How items are gathered makes no difference to a page.
    if (by.only_moves() && group.clip.empty()) {
      page::Items moved = *group.items;
      page::move_items(moved, by.shift);
      return write(moved);
    }
    const auto ratio = [](double value) { return std::round(value * 1e4) / 1e4 + 0.0; };
    const std::string linear =
        fmt::format("{} {} {} {}", ratio(by.xx), ratio(by.yx), ratio(by.xy), ratio(by.yy));
    std::string clip;
    if (!group.clip.empty()) {
      line(R"(<clipPath id="c{}"><path d="{}"/></clipPath>)", ++clips_, outline_of(group.clip));
      clip = fmt::format(R"-( clip-path="url(#c{})")-", clips_);
    }
    line(R"-(<g transform="matrix({} {} {})"{}>)-", linear, tenths(by.shift.x), tenths(by.shift.y), clip);
    write(*group.items);
    line("</g>");
  }

  void write(const page::Picture& picture) { line(R"(<rect class="picture" {}/>)", box_of(picture.box)); }
  void write(const page::TickBox& tick) { line(R"(<rect class="tick" {}/>)", box_of(tick.box)); }
  void write(const page::Link& link) {
    line(R"(<rect class="link" {} to="{}"/>)", box_of(link.box), escaped(link.target));
  }
  void write(const page::Anchor& anchor) {
    line(R"(<circle class="anchor" cx="{}" cy="{}" r="20" name="{}" bookmark="{}" level="{}"/>)",
         tenths(anchor.at.x), tenths(anchor.at.y), escaped(anchor.name), escaped(anchor.bookmark),
         anchor.level);
  }

  std::string text_;
  int clips_ = 0;
};

}  // namespace

std::string snapshot_of(const std::vector<page::Page>& pages) { return SnapshotWriter().finish(pages); }

}  // namespace muster::test
