#include "aids/line_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "aids/exhibits.h"
#include "aids/numbering.h"
#include "aids/piece_pictures.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "view/odds_grid.h"

namespace muster::aids {
namespace {

using input::Markup;
using view::Placeholder;
using Node = Markup::Kind;

// What a run costs in memory, as a number of characters.
constexpr size_t run_cost = 12;

std::string with_tabs_expanded(std::string_view code) {
  constexpr size_t tab_width = 4;
  std::string expanded;
  size_t column = 0;
  for (size_t at = 0; at < code.size();) {
    const char32_t character = next_character(code, at);
    const size_t width = character == '\t' ? tab_width - column % tab_width : 1;
    character == '\t' ? void(expanded.append(width, ' ')) : append_utf8(expanded, character);
    column = character == '\n' ? 0 : column + width;
  }
  return expanded;
}

}  // namespace

bool has_words(std::span<const Markup> nodes) {
  return std::ranges::any_of(nodes, [](const Markup& node) {
    if (node.kind == Node::text) return !trim(node.source.text()).empty();
    return node.kind == Node::placeholder || (node.kind != Node::image && has_words(node.children));
  });
}

doc::Text LineWriter::cell(const Markup& node) {
  is_in_cell_ = !has_words(node.children);
  doc::Text text = line(node.children);
  is_in_cell_ = false;
  return text;
}

doc::Text LineWriter::lines(const Markup& parent) {
  if (parent.kind == Node::paragraph || parent.kind == Node::heading || parent.kind == Node::cell)
    return line(parent.children);
  if (parent.kind == Node::code_block) return code(parent);
  doc::Text text;
  int number = parent.number;
  for (const Markup& node : parent.children) {
    doc::Text more = lines(node);
    if (more.empty()) continue;
    if (!text.empty()) text += parent.kind == Node::row ? " · " : doc::line_break();
    if (node.kind == Node::item) text += parent.kind == Node::numbered ? fmt::format("{}. ", number++) : "• ";
    text += std::move(more);
  }
  return text;
}

doc::Text LineWriter::picture(const Markup& node) {
  constexpr double ems_in_a_column = 24, ems_among_words = 1.15, ems_alone = 5;
  const page::Asset file = composer_.picture(node.source.text());
  if (!file) return inlines(node.children);
  quotes_.pass_value();
  return doc::Run{.kind = doc::Run::Kind::picture,
                  .picture = std::make_shared<const doc::InlinePicture>(doc::InlinePicture{
                      file, ems_in_a_column * node.number / 100, is_in_cell_ ? ems_alone : ems_among_words}),
                  .span = node.source.span()};
}

doc::Text LineWriter::field(const view::Binding& binding, const Span& place) {
  constexpr size_t deepest = 8;
  if (open_fields_.size() >= deepest || std::ranges::count(open_fields_, &binding) > 0) {
    throw Error(Code::type, place, fmt::format("the field '{}' is made from itself", binding.name),
                "name a column, or another field");
  }
  open_fields_.push_back(&binding);
  doc::Text text = lines(binding.prose->markup());
  open_fields_.pop_back();
  return text;
}

doc::Text LineWriter::inlines(std::span<const Markup> nodes) {
  doc::Text text;
  for (const Markup& node : nodes) {
    doc::Text more = run(node);
    if (more.empty()) continue;
    follows_space_ = more.runs.back().text.ends_with(' ');
    if (!pending_anchors_.empty() && !trim(doc::plain_text(more)).empty())
      std::ranges::move(std::exchange(pending_anchors_, {}), std::back_inserter(more.runs[0].anchors));
    text += std::move(more);
  }
  return text;
}

// The mark of a constant waits for the end of its clause, where it cannot be taken for a power.
doc::Text LineWriter::words(const SourceText& source) {
  std::string text = quotes_.curl(source.text());
  if (std::exchange(skips_space_, false) && text.starts_with(' ')) text.erase(0, 1);
  const Span span = source.span(0, source.text().size());
  const size_t end =
      pending_mark_ == game::Origin::published ? std::string::npos : text.find_first_of(",.;:)");
  if (end == std::string::npos) return {text, span};
  return doc::Text(text.substr(0, end), span) + take_mark() + doc::Text(text.substr(end), span);
}

void LineWriter::note_term(const SourceText& term) {
  skips_space_ = follows_space_;
  if (!composer_.context.is_rulebook || !composer_.kit().index) return;
  std::string_view words = term.text();
  if (words.size() > 1 && words.starts_with('"') && words.ends_with('"'))
    words = words.substr(1, words.size() - 2);
  composer_.terms.add(curled(std::string(words)), pending_anchors_.emplace_back(composer_.new_anchor()));
}

// They stand at its last word, which may be on a later page than its first.
void LineWriter::settle_anchors(doc::Text& text) {
  if (pending_anchors_.empty() || trim(doc::plain_text(text)).empty()) return;
  // A space at the end is not set, and would take them with it.
  while (text.runs.back().kind == doc::Run::Kind::words && trim(text.runs.back().text).empty())
    text.runs.pop_back();
  doc::Run last = text.runs.back();
  const size_t start =
      last.kind == doc::Run::Kind::words ? last.text.rfind(' ', last.text.find_last_not_of(' ')) : 0;
  if (start != std::string::npos && start > 0) {
    text.runs.back().text.resize(start + 1);
    last.text.erase(0, start + 1);
    last.anchors.clear();
    text.runs.push_back(std::move(last));
  }
  std::ranges::move(std::exchange(pending_anchors_, {}), std::back_inserter(text.runs.back().anchors));
}

doc::Text LineWriter::take_mark() {
  return composer_.mark(std::exchange(pending_mark_, game::Origin::published));
}

doc::Text LineWriter::line(std::span<const Markup> nodes) {
  quotes_.start_line();
  follows_space_ = true;
  doc::Text text = inlines(nodes);
  settle_anchors(text);
  return std::move(text) + take_mark();
}

doc::Text LineWriter::run(const Markup& node) {
  const SourceText& source = node.source;
  composer_.spend(run_cost + source.text().size(), source.span());
  switch (node.kind) {
    case Node::text: return words(source);
    case Node::code: return code(node);
    case Node::line_break: return quotes_.start_line(), doc::line_break();
    case Node::emphasis: return doc::italic(inlines(node.children));
    case Node::strong: return doc::bold(inlines(node.children));
    case Node::superscript: return doc::superscript(inlines(node.children));
    case Node::link: return link(node);
    case Node::image: return picture(node);
    case Node::placeholder: {
      doc::Text text = fill(node);
      if (!text.empty()) quotes_.pass_value();
      return text;
    }
    default: return inlines(node.children);
  }
}

doc::Text LineWriter::code(const Markup& node) {
  std::string printed;
  for (const Markup& part : node.children) printed += part.source.text();
  if (printed.ends_with('\n')) printed.pop_back();
  return doc::Run{.text = with_tabs_expanded(printed), .code = true, .span = node.source.span()};
}

doc::Text LineWriter::link(const Markup& node) {
  const std::string& address = node.source.text();
  doc::Text label = inlines(node.children);
  if (!address.starts_with('#'))
    return is_web_address(address) ? doc::linked(std::move(label), address) : label;
  const auto& has_page = composer_.context.has_page;
  const game::Name name{address.substr(1), node.source.span()};
  const bool has_cases = view_.numbering().has_cases();
  const view::Headings::Place* heading = view_.headings().find(name.id);
  if (heading != nullptr && !view_.has(name.id, linkable_kinds())) {
    if (label.empty()) label = doc::Text(heading->words, name.span);
    const view::Numbering::Entry number = view_.numbering().of(*heading->node);
    return reference(std::move(label), heading->address, has_cases && !number.is_typed ? number.number : "",
                     has_page && view_.viewer().owns(heading->audience));
  }
  const game::Item* target = view_.find(name, linkable_kinds());
  if (target == nullptr) return label;
  const std::string number = has_cases && target->is(kinds::rule) ? rule_number(view_, *target) : "";
  if (label.empty() && (number.empty() || !target->title.empty())) label = composer_.name(*target);
  const bool is_here = has_page && has_page(*target);
  if (!is_here && target->is(kinds::ability)) return doc::term(std::move(label), anchor_of(*target));
  return reference(std::move(label), anchor_of(*target), number, is_here);
}

// A case is cited by its number, on any aid. Anything else has its page, if that is in this document.
doc::Text LineWriter::reference(doc::Text label, const std::string& anchor, const std::string& number,
                                bool is_here) {
  if (number.empty() && is_here) return doc::referring_to(std::move(label), anchor, composer_.new_anchor());
  if (!number.empty()) label += label.empty() ? number : " (" + number + ")";
  return doc::linked(std::move(label), "#" + anchor);
}

doc::Text LineWriter::fill(const Markup& node) {
  const Placeholder placeholder = view_.placeholder(node.source);
  const SourceText& argument = placeholder.argument;
  if (std::ranges::any_of(scope_, &view::Binding::is_unknown)) {
    if (const auto letters = in_letters(argument)) return {*letters, argument.span()};
  }
  switch (placeholder.kind) {
    case Placeholder::Kind::value: return value(argument);
    case Placeholder::Kind::percent:
    case Placeholder::Kind::mean: return figure(placeholder);
    case Placeholder::Kind::icon:
      composer_.use_icon({argument.text(), argument.span()});
      return doc::icon(argument.text(), argument.span());
    case Placeholder::Kind::die: return die(argument);
    case Placeholder::Kind::mark:
    case Placeholder::Kind::page: return pointer(placeholder);
    case Placeholder::Kind::number: return cited_number(composer_, {argument.text(), argument.span()});
    case Placeholder::Kind::index: return note_term(argument), doc::Text();
    case Placeholder::Kind::piece:
      return piece_picture(composer_, counter_named(composer_, {argument.text(), argument.span()}), 7_mm);
    case Placeholder::Kind::across:
    case Placeholder::Kind::show: break;
  }
  view_.diagnostics().add(Code::syntax, node.source.span(),
                          fmt::format("{{{{ {} }}}} cannot stand inside a title, cell or emphasis",
                                      placeholder.kind == Placeholder::Kind::show ? "show" : "across"),
                          "put it on a line of its own");
  return {};
}

// Steps that read an unknown, as a sum in letters: "2 × X + 1".
std::optional<std::string> LineWriter::in_letters(const SourceText& steps) const {
  const std::string& text = steps.text();
  std::string written;
  bool has_unknown = false;
  for (auto word = text.begin(); word != text.end();) {
    const auto end =
        is_word_character(*word) ? std::find_if_not(word, text.end(), is_word_character) : word + 1;
    const std::string name(std::exchange(word, end), end);
    const auto binding = std::ranges::find(scope_, name, &view::Binding::name);
    const bool is_unknown = binding != scope_.end() && binding->is_unknown;
    has_unknown = has_unknown || is_unknown;
    written += is_unknown ? binding->value.as_text() : name == "*" ? "×" : name == "-" ? "−" : readable(name);
  }
  return has_unknown ? std::optional(written) : std::nullopt;
}

doc::Text LineWriter::value(const SourceText& steps) {
  const auto binding = std::ranges::find(scope_, steps.text(), &view::Binding::name);
  if (binding != scope_.end() && binding->prose != nullptr) return field(*binding, steps.span());
  const auto value = view_.value_of(steps, scope_);
  if (!value) return {};
  const game::Constant* constant =
      binding == scope_.end() ? view_.get(kinds::constant, steps.text()) : nullptr;
  const std::string typed = binding != scope_.end() ? binding->typed
                            : constant != nullptr   ? constant->typed
                                                    : "";
  const std::string printed = composer_.value(*value, typed);
  composer_.spend(printed.size(), steps.span());
  if (constant != nullptr) pending_mark_ = std::max(pending_mark_, constant->origin);
  return {printed, steps.span()};
}

doc::Text LineWriter::figure(const Placeholder& placeholder) {
  const Span& place = placeholder.argument.span();
  const auto odds = view_.odds_of(placeholder.argument, scope_);
  std::string printed;
  if (!odds) return {};
  view_.diagnostics().attempt([&] {
    if (placeholder.kind == Placeholder::Kind::mean) {
      printed = typeset_mean(view::mean_of(*odds, {}, place));
    } else {
      const lang::Value* certain = odds->certain();
      printed = percent_text(certain != nullptr && certain->is_number() ? certain->rational()
                                                                        : view::chance_of_true(*odds, place));
    }
  });
  return {printed, place};
}

doc::Text LineWriter::die(const SourceText& argument) {
  constexpr int most_faces = 100;
  const std::string text = lower_case(argument.text());
  const size_t gap = text.find(' ');
  const bool named = text.size() > 1 && text[0] == 'd' && is_digit(text[1]) && gap != std::string::npos;
  const auto sides = named ? parse_rational(text.substr(1, gap - 1)) : Rational(6);
  const auto face = view_.number_of(named ? argument.slice(gap, text.size()) : argument, scope_);
  if (!face) return {};
  if (sides && *sides <= most_faces && face->get_den() == 1 && *face >= 0 && *face <= *sides) {
    return doc::die_face(static_cast<int>(face->get_d()), static_cast<int>(sides->get_d()));
  }
  view_.diagnostics().add(Code::type, argument.span(), "no such die face can be drawn",
                          "write {{ die 5 }} or {{ die d10 7 }}");
  return {};
}

doc::Text LineWriter::pointer(const Placeholder& placeholder) {
  const bool is_mark = placeholder.kind == Placeholder::Kind::mark;
  view::Kinds sought = linkable_kinds();
  if (is_mark) sought.insert(sought.begin(), &kinds::ruling);
  const game::Item* target = view_.find({placeholder.argument.text(), placeholder.argument.span()}, sought);
  if (target == nullptr) return {};
  const std::string anchor = anchor_of(*target);
  return doc::linked(is_mark ? composer_.mark(target->origin) : doc::page_number_of(anchor), "#" + anchor);
}

}  // namespace muster::aids
