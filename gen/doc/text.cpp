#include "doc/text.h"

#include "doc/drawing.h"

namespace muster::doc {

Text::Text(std::string words, Span span) {
  if (!words.empty()) runs.push_back({.text = std::move(words), .span = std::move(span)});
}

Text& Text::operator+=(Text more) {
  for (Run& run : more.runs) runs.push_back(std::move(run));
  return *this;
}

Text operator+(Text first, Text second) {
  first += std::move(second);
  return first;
}

Text bold(Text text) {
  for (Run& run : text.runs) run.bold = true;
  return text;
}

Text italic(Text text) {
  for (Run& run : text.runs) run.italic = true;
  return text;
}

Text superscript(Text text) {
  for (Run& run : text.runs) run.superscript = true;
  return text;
}

Text coloured(Text text, Colour colour) {
  for (Run& run : text.runs) run.colour = colour;
  return text;
}

Text linked(Text text, const std::string& target) {
  for (Run& run : text.runs) run.link = target;
  return text;
}

Text term(Text name, const std::string& anchor) {
  name = linked(std::move(name), "#" + anchor);
  for (Run& run : name.runs) run.is_term = true;
  return name;
}

Text line_break() { return "\n"; }

Text page_number_of(std::string anchor) {
  return Run{.text = std::move(anchor), .kind = Run::Kind::page_number};
}

Text referring_to(Text label, const std::string& anchor, const std::string& here) {
  Run reference{.text = anchor, .kind = Run::Kind::reference};
  if (!here.empty() && !label.empty()) {
    label.runs.back().anchors.push_back(here);
    reference.anchors = {here};
  }
  label.runs.push_back(std::move(reference));
  return linked(std::move(label), "#" + anchor);
}

Text die_face(int face, int sides) {
  return Run{.text = std::to_string(face), .kind = Run::Kind::die, .sides = sides};
}

Text icon(std::string name, Span span) {
  return Run{.text = std::move(name), .kind = Run::Kind::icon, .span = std::move(span)};
}

Text inline_drawing(Drawing drawing) {
  return Run{.kind = Run::Kind::drawing, .drawing = std::make_shared<const Drawing>(std::move(drawing))};
}

std::string plain_text(const Text& text) {
  std::string words;
  for (const Run& run : text.runs) {
    if (run.kind == Run::Kind::words || run.kind == Run::Kind::die) words += run.text;
  }
  return words;
}

Span span_of(const Text& text) {
  for (const Run& run : text.runs) {
    if (run.span) return run.span;
  }
  return {};
}

}  // namespace muster::doc
