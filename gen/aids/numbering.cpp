#include "aids/numbering.h"

#include <fmt/format.h>

namespace muster::aids {
namespace {

doc::Text case_lead(doc::Heading heading) {
  const std::string words = doc::plain_text(heading.text);
  doc::Text lead = heading.number;
  if (!lead.empty() && !words.empty()) lead += "\u00A0";
  lead += std::move(heading.text);
  if (!words.empty() && std::string_view(".:?!").find(words.back()) == std::string_view::npos) lead += ".";
  if (!lead.empty() && !heading.anchor.empty()) lead.runs[0].anchors.push_back(heading.anchor);
  return doc::bold(std::move(lead));
}

}  // namespace

doc::Heading book_heading(Composer& composer, doc::Heading heading, const view::Numbering::Entry& number) {
  heading.number = number.number;
  if (number.is_typed && !heading.text.empty()) heading.text.runs[0].text.erase(0, number.number.size() + 1);
  heading.listed = heading.level < 3 && !heading.text.empty();
  if (!composer.kit().index) return heading;
  if (heading.anchor.empty()) heading.anchor = composer.new_anchor();
  composer.terms.add(doc::plain_text(heading.text), heading.anchor);
  return heading;
}

void run_cases_in(doc::Blocks& content) {
  doc::Blocks cases;
  for (size_t n = 0; n < content.size(); ++n) {
    auto* heading = std::get_if<doc::Heading>(&content[n].kind());
    if (heading == nullptr || heading->listed) {
      cases.push_back(std::move(content[n]));
      continue;
    }
    doc::Text lead = case_lead(std::move(*heading));
    auto* next = n + 1 < content.size() ? std::get_if<doc::Paragraph>(&content[n + 1].kind()) : nullptr;
    if (next == nullptr || !next->style.empty()) {
      cases.emplace_back(doc::Paragraph{.text = std::move(lead), .keep_with_next = true});
    } else if (!lead.empty()) {
      next->text = std::move(lead) + " " + std::move(next->text);
    }
  }
  content = std::move(cases);
}

std::string rule_number(const view::View& view, const game::Item& item) {
  const game::Rule* rule = item.as(kinds::rule);
  return rule != nullptr ? view.numbering().of(*rule).number : view.numbering().showing(item.id);
}

doc::Text cited_number(Composer& composer, const game::Name& name) {
  view::View& view = composer.view();
  const view::Headings::Place* heading =
      view.has(name.id, {&kinds::rule}) ? nullptr : view.headings().find(name.id);
  const game::Item* rule = heading != nullptr ? nullptr : view.find(name, {&kinds::rule});
  if (heading == nullptr && rule == nullptr) return {};
  const std::string number =
      rule != nullptr ? rule_number(view, *rule) : view.numbering().of(*heading->node).number;
  if (number.empty()) {
    view.diagnostics().add(Code::type, name.span, fmt::format("'{}' has no number to print", name.id),
                           R"(write numbering = "cases" under [kit], or link to it with [words](#id))");
  }
  return doc::linked({number, name.span}, "#" + (rule != nullptr ? anchor_of(*rule) : heading->address));
}

doc::Text with_rule_number(const Composer& composer, doc::Text aside, const doc::Text& number) {
  if (number.empty()) return aside;
  if (!aside.empty()) aside += " · ";
  return std::move(aside) + filled(composer.words().see_rule, doc::plain_text(number));
}

}  // namespace muster::aids
