#include "html/blocks.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "html/text.h"

namespace muster::html {
namespace {

using output::css_colour;

// Below every level of heading.
constexpr int level_of_a_panel = 9;

// Any other style of the theme is plain text here.
std::string style_class(const std::string& style) {
  for (const char* known : {"lead", "note", "caption", "formula", "quote", "code", "legend", "table"}) {
    if (style == known) return attribute("class", style);
  }
  return {};
}

}  // namespace

std::string accent_style(const theme::Theme& theme, doc::Colour accent) {
  return fmt::format("--accent:{};--on-accent:{};--accent-ink:{}", css_colour(accent),
                     css_colour(readable_on(accent, page::legible_on(accent, theme.colours.ink))),
                     css_colour(readable_on(theme.colours.tint, accent)));
}

BlockWriter::BlockWriter(Markup& out, std::string key) : out_(out), key_(std::move(key)) {}

void BlockWriter::write_blocks(const doc::Blocks& blocks, Length column) {
  place_.column = column;
  write(blocks);
}

void BlockWriter::write_text(const doc::Text& text) { html::write_text(out_, text, place_.ground); }

// A new kind of block does not compile until it has a write() of its own.
void BlockWriter::write(const doc::Blocks& blocks) {
  for (const doc::Block& block : blocks) {
    std::visit(
        [this]<typename Kind>(const Kind& kind) {
          void (BlockWriter::*const exact)(const Kind&) = &BlockWriter::write;
          (this->*exact)(kind);
        },
        block.kind());
  }
}

std::string BlockWriter::id_of(const std::string& anchor) {
  return anchor.empty() ? "" : attribute("id", out_.place(anchor));
}

std::string BlockWriter::field_key(const std::string& name) {
  const std::string key = fmt::format("{}/{}/{}", key_, place_.title, name);
  return fmt::format("{}/{}", key, ++fields_[key]);
}

void BlockWriter::write(const doc::Paragraph& paragraph) {
  const bool is_centred = paragraph.align == doc::Align::centre;
  out_ << "<p" << style_class(paragraph.style) << (is_centred ? R"( style="text-align:center">)" : ">");
  write_text(paragraph.text);
  out_ << "</p>\n";
}

std::string BlockWriter::heading_tag(int level) {
  constexpr size_t first_tag = 3, last_tag = 6;
  while (!open_levels_.empty() && open_levels_.back() >= level) open_levels_.pop_back();
  open_levels_.push_back(level);
  return fmt::format("h{}", std::min(first_tag + open_levels_.size() - 1, last_tag));
}

void BlockWriter::write_aside(const doc::Text& aside) {
  if (aside.empty()) return;
  out_ << " <small>";
  write_text(aside);
  out_ << "</small>";
}

void BlockWriter::write(const doc::Heading& heading) {
  const std::string id = out_.place(heading.anchor, heading.number), words = doc::plain_text(heading.text);
  if (trim(words).empty()) return void(out_ << "<span" << attribute("id", id) << "></span>");
  const std::string tag = heading_tag(heading.level);
  if (heading.listed) listings_.push_back({id, heading.number, words, heading.level});
  place_.title = words;
  out_ << fmt::format(R"(<{} id="{}" class="level{}"><span>)", tag, id, heading.level);
  if (!heading.number.empty()) out_.text(heading.number + "\u2002");
  write_text(heading.text);
  out_ << "</span>";
  write_aside(heading.aside);
  out_ << "</" << tag << ">\n";
}

// With no pages to cite, a term leads to its first place, and numbers to the others.
void BlockWriter::write(const doc::Index& index) {
  doc::List list;
  for (const doc::Index::Entry& entry : index.entries) {
    doc::Text line = doc::linked(entry.term, "#" + entry.anchors.front());
    for (size_t n = 1; n < entry.anchors.size(); ++n)
      line += ", " + doc::linked(fmt::format("({})", n + 1), "#" + entry.anchors[n]);
    list.items.push_back({doc::Paragraph{std::move(line)}});
  }
  write(list);
}

void BlockWriter::write(const doc::List& list) {
  out_ << (list.numbered ? fmt::format(R"(<ol start="{}">)", list.start) : "<ul>");
  for (const doc::Blocks& item : list.items) {
    out_ << "<li>";
    write(item);
    out_ << "</li>";
  }
  out_ << (list.numbered ? "</ol>\n" : "</ul>\n");
}

void BlockWriter::write(const doc::Panel& panel) {
  using Kind = doc::Panel::Kind;
  const theme::Theme& theme = out_.site().theme;
  const Place outer = place_;
  const std::vector<int> outer_levels = open_levels_;
  const std::string id = out_.place(panel.anchor), title = doc::plain_text(panel.title);
  const char* kind = panel.kind == Kind::framed ? "framed" : panel.kind == Kind::quoted ? "quoted" : "tinted";
  out_ << fmt::format(R"(<div id="{}" class="panel {}")", id, kind)
       << (panel.colour ? attribute("style", accent_style(theme, *panel.colour)) : "") << ">";
  if (!trim(title).empty()) {
    const std::string tag = heading_tag(level_of_a_panel);
    if (panel.bookmark) listings_.push_back({id, "", title, 2});
    place_.title = title;
    if (panel.kind == Kind::framed)
      place_.ground = panel.colour.value_or(out_.document().accent.value_or(theme.colours.accent));
    out_ << "<" << tag << R"( class="band"><span>)";
    write_text(panel.icon.empty() ? panel.title : doc::icon(panel.icon, panel.span) + " " + panel.title);
    out_ << "</span>";
    write_aside(panel.aside);
    out_ << "</" << tag << ">";
  }
  place_.ground = panel.kind == Kind::tinted ? theme.colours.tint : outer.ground;
  write(panel.content);
  out_ << "</div>\n";
  place_ = outer;
  open_levels_ = outer_levels;
}

// The figures that it pictures are always printed beside it.
void BlockWriter::write(const doc::Bar& bar) {
  out_ << (bar.outlined ? R"(<div class="bar outlined">)" : R"(<div class="bar">)");
  for (const doc::Bar::Part& part : bar.parts) {
    out_ << fmt::format(R"(<span style="width:{}%;background:{}"></span>)",
                        output::css_number(part.share * 100, 1), css_colour(part.colour));
  }
  out_ << "</div>";
}

void BlockWriter::write(const doc::Grid& grid) {
  const Length column = std::exchange(place_.column, place_.column / std::min<double>(grid.across, 2));
  out_ << (grid.across > 2    ? R"(<div class="grid fine">)"
           : grid.across == 2 ? R"(<div class="grid">)"
                              : "<div>");
  write(grid.items);
  out_ << "</div>\n";
  place_.column = column;
}

void BlockWriter::write_caption(const doc::Text& caption, std::string_view tag) {
  if (caption.empty()) return;
  out_ << "<" << tag << R"( class="caption">)";
  write_text(caption);
  out_ << "</" << tag << ">";
}

void BlockWriter::write(const doc::Image& image) {
  const std::optional<Size> natural = out_.site().natural_size(image.file);
  if (!natural) return write_caption(image.caption, "p");
  const std::string width = image.width > 0 ? output::css_number(image.width * 100, 1) + "%"
                                            : output::css_number(natural->width.pt(), 1) + "pt";
  out_ << "<figure>";
  write_drawing(out_, drawing_of(image.file, *natural, place_.column, image.span),
                doc::plain_text(image.caption), "width:" + width);
  write_caption(image.caption, "figcaption");
  out_ << "</figure>\n";
}

void BlockWriter::write(const doc::Figure& figure) {
  constexpr Length page_height = 240_mm, widest_on_a_phone = 100_mm;
  constexpr double pixels_to_a_point = 1.8;
  if (!figure.drawing && !figure.draw) return;
  const Size room{place_.column, page_height * std::clamp(figure.max_height, 0.02, 1.0)};
  const doc::Drawing drawing =
      figure.drawing ? *figure.drawing : out_.site().fit(figure, room, out_.document());
  out_ << (drawing.size.width > widest_on_a_phone ? R"(<figure><div class="large">)" : "<figure><div>");
  write_drawing(out_, drawing, figure.caption.empty() ? place_.title : doc::plain_text(figure.caption),
                fmt::format("width:{}px", output::css_number(drawing.size.width.pt() * pixels_to_a_point, 0)),
                out_.site().words.picture);
  out_ << "</div>";
  write(figure.legend);
  write_caption(figure.caption, "figcaption");
  out_ << "</figure>\n";
}

void BlockWriter::write(const doc::Section& section) {
  constexpr Length page_width = 150_mm;
  // Its heading goes with the list.
  if (!section.content.empty() && std::holds_alternative<doc::Contents>(section.content.back().kind()))
    return;
  const Length column = std::exchange(place_.column, section.wide ? page_width : place_.column);
  out_ << "<div" << id_of(section.anchor) << style_class(section.style) << ">";
  write(section.content);
  out_ << "</div>\n";
  place_.column = column;
}

void BlockWriter::write(const doc::WritingLines& lines) {
  constexpr size_t most_rows = 8;
  const std::string label = doc::plain_text(lines.label);
  out_ << R"(<label class="lines">)";
  write_text(lines.label);
  out_ << fmt::format(R"(<textarea rows="{}")", std::clamp<size_t>(lines.count, 1, most_rows))
       << attribute("data-key", field_key(label))
       << (trim(label).empty() ? attribute("aria-label", out_.site().words.notes) : "")
       << "></textarea></label>\n";
}

void BlockWriter::write(const doc::Divider& /*divider*/) { out_ << "<hr>\n"; }

}  // namespace muster::html
