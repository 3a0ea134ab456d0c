#include "html/text.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::html {
namespace {

using doc::Run;
using output::css_number;

// The size of text that an inline drawing was made to stand in.
constexpr Length inline_em = 9_pt;

void write_inline(Markup& out, const doc::Drawing& drawing, const std::string& description) {
  write_drawing(out, drawing, description,
                fmt::format("width:{}em", css_number(drawing.size.width / inline_em, 2)));
}

void write_icon(Markup& out, const Run& run, doc::Colour ground) {
  const Length side = inline_em * 1.15;
  const doc::Colour colour = run.colour.value_or(page::legible_on(ground, out.site().theme.colours.ink));
  write_inline(
      out, {.size = {side, side}, .marks = {doc::Icon{run.text, {{}, {}, side, side}, colour, {}, run.span}}},
      replace_all(replace_all(run.text, "_", " "), "-", " "));
}

// Layout knows how each die looks.
void write_die(Markup& out, const Run& run) {
  const Length side = inline_em * 1.5;
  Run face = run;
  face.link.clear();
  const doc::Lettering lettering{.text = face, .place = {{side / 2, side / 2}}, .size = inline_em * 1.1};
  write_inline(out, {.size = {side, side}, .marks = {lettering}}, run.text);
}

void write_picture(Markup& out, const Run& run) {
  const doc::InlinePicture& picture = *run.picture;
  const std::optional<Size> natural = out.site().natural_size(picture.file);
  if (!natural) return;
  const Length width =
      picture.width > 0
          ? inline_em * picture.width
          : std::min(natural->width, inline_em * picture.max_height * (natural->width / natural->height));
  write_inline(out, drawing_of(picture.file, *natural, width, run.span), run.text);
}

void write_words(Markup& out, std::string_view words) {
  for (size_t end = 0; (end = words.find('\n')) != std::string_view::npos; words.remove_prefix(end + 1)) {
    out.text(words.substr(0, end));
    out.part_words();
    out << "<br>";
  }
  out.text(words);
}

void write_content(Markup& out, const Run& run, doc::Colour ground) {
  switch (run.kind) {
    case Run::Kind::words: return write_words(out, run.text);
    case Run::Kind::page_number: return out.number_of(run.text);
    case Run::Kind::reference: return;  // its label is a link already
    case Run::Kind::die: return write_die(out, run);
    case Run::Kind::icon: return write_icon(out, run, ground);
    case Run::Kind::drawing: return write_inline(out, *run.drawing, {});
    case Run::Kind::picture: return write_picture(out, run);
  }
}

void write_run(Markup& out, const Run& run, doc::Colour ground) {
  if (run.kind == Run::Kind::reference) return;
  for (const std::string& anchor : run.anchors)
    out << "<span" << attribute("id", out.place(anchor)) << "></span>";
  std::vector<std::string> tags;
  if (run.bold) tags.emplace_back("b");
  if (run.italic) tags.emplace_back("i");
  if (run.code) tags.emplace_back("code");
  if (run.superscript) tags.emplace_back("sup");
  if (run.colour)
    out << R"(<span style="color:)" << output::css_colour(readable_on(ground, *run.colour)) << "\">";
  for (const std::string& tag : tags) out << "<" << tag << ">";
  write_content(out, run, ground);
  for (auto tag = tags.rbegin(); tag != tags.rend(); ++tag) out << "</" << *tag << ">";
  if (run.colour) out << "</span>";
}

bool shows_something(const Run& run) {
  return run.kind != Run::Kind::reference && (run.kind != Run::Kind::words || !trim(run.text).empty());
}

}  // namespace

void write_text(Markup& out, const doc::Text& text, doc::Colour ground) {
  for (auto first = text.runs.begin(); first != text.runs.end();) {
    const std::string& link = first->link;
    const auto end = std::find_if(first, text.runs.end(), [&](const Run& run) { return run.link != link; });
    const auto write_runs = [&] {
      std::for_each(first, end, [&](const Run& run) { write_run(out, run, ground); });
    };
    const bool has_label = std::any_of(first, end, shows_something);
    if (has_label && link.starts_with('#')) {
      out.link(link.substr(1), first->is_term, write_runs);
    } else if (has_label && is_web_address(link)) {
      out << "<a" << out.label("href", link) << R"( rel="noreferrer">)";
      write_runs();
      out << "</a>";
    } else {
      write_runs();
    }
    first = end;
  }
  out.part_words();
}

void write_drawing(Markup& out, const doc::Drawing& drawing, const std::string& description,
                   const std::string& style, const std::string& otherwise) {
  const page::Page drawn{drawing.size, out.site().draw(drawing, out.document())};
  const std::string words = page::plain_text(drawn);
  std::string name = words.starts_with(description) ? words
                     : words.empty()                ? description
                                                    : description + ": " + words;
  if (name.empty()) name = otherwise;
  out << fmt::format(R"(<svg viewBox="0 0 {} {}" style="{}")", css_number(drawing.size.width.pt(), 2),
                     css_number(drawing.size.height.pt(), 2), style)
      << (name.empty() ? R"( aria-hidden="true")" : R"( role="img")" + out.label("aria-label", name)) << ">"
      << out.svg().content_of(drawn.items) << "</svg>";
}

doc::Drawing drawing_of(const page::Asset& picture, Size natural, Length width, const Span& span) {
  const Length height = width * (natural.height / natural.width);
  return {.size = {width, height},
          .marks = {doc::Picture{.file = picture, .box = {{}, {}, width, height}, .span = span}}};
}

}  // namespace muster::html
