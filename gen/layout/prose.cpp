#include "layout/prose.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "art/die_shapes.h"
#include "art/icons.h"
#include "base/strings.h"
#include "layout/drawing.h"
#include "layout/icons.h"
#include "text/capitals.h"

namespace muster::layout {
namespace {

using Kind = doc::Run::Kind;

// In ems. Lines and inline objects are centred on the middle of the capitals.
constexpr double middle_of_capitals = 0.33, inline_icon_height = 1.0, inline_die_height = 1.12;
constexpr double comfortable_ems = 9;

std::shared_ptr<const text::InlineObject> centred_object(page::Items items, Size size, Length em,
                                                         Length margin) {
  const Length ascent = size.height / 2 + em * middle_of_capitals;
  page::move_items(items, {margin, -ascent});
  return std::make_shared<const text::InlineObject>(
      text::InlineObject{size.width + margin * 2, ascent, size.height - ascent, std::move(items)});
}

// A d6 shows pips, and any other die its number within its own shape.
std::shared_ptr<const text::InlineObject> die_object(const doc::Run& run, Colour colour,
                                                     const Setting& setting) {
  const Length em = setting.text_size(), height = em * inline_die_height;
  if (run.sides == 6 && art::is_icon("die" + run.text)) {
    return centred_object(art::draw_icon("die" + run.text, {{}, {}, height, height}, colour),
                          {height, height}, em, em * 0.06);
  }
  Setting figures = setting.styled("aside").narrowed(1000_pt);
  figures.scale = em * 0.76 / figures.style->size;
  figures.floor = theme::smallest_text;
  figures.ink = colour;
  Phrase number = set_phrase(run.text, figures);
  const art::DieShape shape = art::die_shape(run.sides, height, number.width);
  page::Items items;
  items.emplace_back(page::Shape{.path = shape.outline, .stroke = page::Stroke{colour, em * 0.06, {}, true}});
  if (!shape.facets.empty())
    items.emplace_back(
        page::Shape{.path = shape.facets, .stroke = page::Stroke{colour, em * 0.035, {}, true}});
  page::append_moved(items, std::move(number.slice.items),
                     shape.middle - Point{number.width / 2, number.slice.height / 2 - em * 0.02});
  return centred_object(std::move(items), shape.size, em, em * 0.06);
}

std::shared_ptr<const text::InlineObject> picture_object(const doc::Run& run, const Setting& setting) {
  const auto& [file, ems_wide, ems_tall] = *run.picture;
  const Length em = setting.text_size(), margin = em * 0.05;
  const auto image = load_picture(file, run.span, setting);
  if (!image) return centred_object({}, {}, em, {});
  const double aspect = image->natural_size.width / image->natural_size.height;
  const Length natural = std::min(image->natural_size.width * setting.scale, em * ems_tall * aspect);
  const Length width =
      std::min(ems_wide > 0 ? em * ems_wide : natural, std::max(setting.width - margin * 2, 1_pt));
  const Rect box{{}, {}, width, width / aspect};
  return centred_object({page::Picture{image, box, file}}, box.size(), em, margin);
}

// Only a lone space between words may break or be dropped.
std::string with_fixed_spaces(std::string_view code) {
  std::string fixed;
  for (size_t at = 0; at < code.size(); ++at) {
    const bool is_fixed = code[at] == ' ' && (at == 0 || code[at - 1] == ' ' || code[at - 1] == '\n');
    fixed += is_fixed ? std::string_view("\u00A0") : code.substr(at, 1);
  }
  return fixed;
}

std::shared_ptr<const text::InlineObject> object_of(const doc::Run& run, Colour colour,
                                                    const Setting& setting) {
  const Length em = setting.text_size();
  if (run.kind == Kind::die) return die_object(run, colour, setting);
  if (run.kind == Kind::picture) return picture_object(run, setting);
  if (run.kind == Kind::drawing)
    return centred_object(set_drawing(*run.drawing, setting), run.drawing->size, em, {});
  const double aspect = icon_aspect(run.text, setting);
  const Length height = em * inline_icon_height * (aspect > 1 ? 0.85 : 1);
  const doc::Icon icon{run.text, {{}, {}, height * aspect, height}, colour, {}, run.span};
  return centred_object(set_icon(icon, setting), icon.box.size(), em, em * 0.05);
}

std::shared_ptr<const page::Element> artwork_in(std::shared_ptr<const page::Element> parent,
                                                std::string words) {
  return std::make_shared<const page::Element>(
      page::Element{.role = page::Role::artwork, .parent = std::move(parent), .words = std::move(words)});
}

// So that a screen reader can say it. Its parent is not known until its line is set.
std::shared_ptr<const text::InlineObject> standing_for(const std::string& words, text::InlineObject object) {
  object.items = {page::element_group(std::move(object.items), artwork_in(nullptr, words))};
  return std::make_shared<const text::InlineObject>(std::move(object));
}

void give_element(page::Item& item, const std::shared_ptr<const page::Element>& element) {
  if (auto* run = std::get_if<page::GlyphRun>(&item)) run->element = element;
  auto* group = std::get_if<page::Group>(&item);
  if (group == nullptr || !group->provenance) return;
  const page::Element* own = group->provenance->element.get();
  if (own != nullptr && own->role == page::Role::artwork)
    group->provenance =
        std::make_shared<const page::Provenance>(page::Provenance{artwork_in(element, own->words)});
}

void choose_face(const doc::Run& run, const Setting& setting, text::Stretch& stretch) {
  const Style& style = *setting.style;
  const auto& families = setting.context->resources.families;
  const std::string_view role = run.code ? std::string_view("code") : style.font;
  const text::Family& family = families.find(role)->second;
  const bool italic = style.italic != run.italic;
  stretch.bold = style.bold || setting.bold || run.bold;
  stretch.face = &family.face(stretch.bold, italic);
  stretch.spare_face = &families.find("symbols")->second.face(stretch.bold, false);
  const bool lacks_bold = run.bold && family.faces[0] == family.faces[1];
  const bool lacks_italic = run.italic && !run.code && family.faces[0] == family.faces[2];
  if (lacks_bold || lacks_italic) {
    const theme::FontChoice& choice = setting.theme().fonts.find(role)->second;
    setting.diagnostics->add(Code::missing_font, choice.span,
                             fmt::format("'{}' has no {} face, so that emphasis does not show", choice.family,
                                         lacks_bold ? "bold" : "italic"),
                             "put that face's file in the kit's fonts folder");
  }
}

text::Stretch stretch_of(const doc::Run& run, const Setting& setting) {
  const Style& style = *setting.style;
  const Length em = setting.text_size();
  text::Stretch stretch{.size = em,
                        .letter_spacing = em * style.letter_spacing,
                        .tabular = style.font == "table",
                        .span = run.span ? &run.span : &setting.context->document.span,
                        .source = setting.source_of(run.span)};
  choose_face(run, setting, stretch);
  stretch.anchors = run.anchors;
  if (!run.is_term && setting.context->can_follow(run.link)) stretch.link = run.link;
  stretch.colour =
      run.colour.value_or(stretch.link.empty() || setting.ink ? setting.text_colour() : setting.accent);
  if (run.code && style.font != "code") stretch.size = std::max(em * 0.85, theme::smallest_text);
  if (run.superscript) {
    stretch.size = std::max(em * 0.75, theme::smallest_text);
    stretch.rise = em * 0.28;
  }
  if (run.kind == Kind::words) {
    stretch.text = run.code         ? with_fixed_spaces(run.text)
                   : style.capitals ? text::in_capitals(run.text, setting.context->document.language)
                                    : run.text;
  } else if (run.kind == Kind::page_number) {
    stretch.text = setting.context->page_number_of(run.text);
  } else {
    stretch.object = object_of(run, stretch.colour, setting);
    if (run.kind == Kind::die || run.kind == Kind::icon)
      stretch.object = standing_for(run.text, *stretch.object);
  }
  return stretch;
}

// On paper, a reference gives the page in brackets.
std::array<doc::Run, 3> worded(const doc::Run& reference, const doc::Words& words) {
  const std::string pattern = replace_all(words.see_page, " ", "\u00A0");
  const size_t gap = std::min(pattern.find("{}"), pattern.size());
  std::array runs = {reference, reference, reference};
  for (doc::Run& run : runs) run.anchors.clear();
  runs[0].kind = runs[2].kind = Kind::words;
  runs[0].text = " (" + pattern.substr(0, gap);
  runs[1].kind = Kind::page_number;
  runs[2].text = pattern.substr(std::min(gap + 2, pattern.size())) + ")";
  return runs;
}

bool ends_in_hyphen(const text::Line& line) {
  return std::ranges::any_of(line.items, [](const page::Item& item) {
    const auto* run = std::get_if<page::GlyphRun>(&item);
    return run && run->hyphenated;
  });
}

}  // namespace

text::Paragraph shape_text(const doc::Text& text, const Setting& setting) {
  std::vector<text::Stretch> stretches;
  stretches.reserve(text.runs.size());
  for (const doc::Run& run : text.runs) {
    if (run.kind == Kind::reference) {
      if (setting.context->is_on_its_own_page(run)) continue;
      for (const doc::Run& part : worded(run, setting.context->document.words))
        stretches.push_back(stretch_of(part, setting));
    } else if (run.kind != Kind::drawing || run.drawing) {
      stretches.push_back(stretch_of(run, setting));
    }
  }
  return {std::move(stretches), setting.context->right_to_left, *setting.context->shaper,
          *setting.diagnostics};
}

Widths widths_of(const text::Paragraph& paragraph, const Setting& setting) {
  const Length least = paragraph.longest_word(), natural = paragraph.natural_width();
  return {least, std::max(least, std::min(natural, setting.text_size() * comfortable_ems)), natural};
}

Slices set_lines(const text::Paragraph& paragraph, const Setting& setting) {
  const Length em = setting.text_size(), height = em * setting.style->line_height;
  const Length baseline = height / 2 + em * middle_of_capitals;
  Align align = setting.align.value_or(setting.style->align);
  // Narrow lines cannot be justified without holes.
  if (align == Align::justify && setting.width < em * 15) align = Align::left;
  const auto fill = align == Align::justify  ? text::Fill::justified
                    : align == Align::centre ? text::Fill::balanced
                                             : text::Fill::ragged;
  const bool against_right =
      (align == Align::right) != (paragraph.right_to_left() || setting.context->right_to_left);
  std::vector<text::Line> lines = paragraph.lines(setting.width + tolerance / 2, fill);
  Slices slices(lines.size());
  for (size_t n = 0; n < lines.size(); ++n) {
    const Length slack = setting.width - lines[n].width;
    Slice& slice = slices[n];
    slice.baseline = std::max(baseline, lines[n].ascent + em * 0.04);
    slice.height = slice.baseline + std::max(height - baseline, lines[n].descent + em * 0.04);
    slice.keep_with_next = lines.size() > 1 && (n == 0 || n + 2 == lines.size());
    slice.prefers_next = ends_in_hyphen(lines[n]);
    slice.items = std::move(lines[n].items);
    for (page::Item& item : slice.items) give_element(item, setting.element);
    page::move_items(slice.items, {align == Align::centre ? slack / 2
                                   : against_right        ? slack
                                                          : 0_pt,
                                   slice.baseline});
    if (setting.splits_word && (lines[n].splits_word || slack < -tolerance)) *setting.splits_word = true;
  }
  return slices;
}

Slices set_text(const doc::Text& text, const Setting& setting) {
  if (text.empty()) return {};
  const text::Paragraph paragraph = shape_text(text, setting);
  if (!setting.splits_word || paragraph.longest_word() <= setting.width) return set_lines(paragraph, setting);
  // In a box, one long word makes its own paragraph smaller, and leaves the others as they are.
  Setting smaller = setting;
  smaller.scale = setting.text_size() / setting.style->size * (setting.width / paragraph.longest_word());
  return set_lines(shape_text(text, smaller), smaller);
}

Phrase set_phrase(const doc::Text& text, const Setting& setting) {
  if (text.empty()) return {};
  const text::Paragraph paragraph = shape_text(text, setting);
  const Length width = std::min(paragraph.natural_width(), setting.width);
  Setting snug = setting;
  snug.width = width;
  return {stacked(set_lines(paragraph, snug)), width};
}

Phrase set_one_line(const doc::Text& text, Setting setting) {
  const Length wanted = shape_text(text, setting).natural_width();
  if (wanted > setting.width) setting.scale *= setting.width / wanted;
  const text::Paragraph paragraph = shape_text(text, setting);
  if (paragraph.natural_width() <= setting.width + tolerance) return set_phrase(text, setting);
  std::string words = doc::plain_text(text);
  words.resize(std::min(words.size(), words.find(' ', 400)));
  for (size_t space = 0; (space = words.rfind(' ')) != std::string::npos;) {
    words.resize(space);
    if (shape_text(words + "…", setting).natural_width() <= setting.width)
      return set_phrase(words + "…", setting);
  }
  return {std::move(set_lines(paragraph, setting).front()), setting.width};
}

}  // namespace muster::layout
