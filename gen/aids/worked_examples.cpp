// Worked examples, as call-outs.
#include <fmt/format.h>

#include "aids/example_steps.h"
#include "aids/exhibits.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

std::string with_fraction(std::string rounded, const Rational& exact) {
  constexpr int largest_denominator = 9999;
  if (exact.get_den() == 1 || exact.get_den() > largest_denominator) return rounded;
  return fmt::format("{}\u00A0({})", rounded, replace_all(exact.get_str(), "-", "−"));
}

bool ends_with_answer(const doc::Row& row, const std::string& answer) {
  const std::string last = doc::plain_text(row.back().text);
  return last == answer || last.ends_with(": " + answer) || last.ends_with("→\u00A0" + answer);
}

}  // namespace

std::string example_answer(Composer& composer, const game::Example& example, const view::Worked& worked) {
  std::vector<std::string> parts;
  if (!worked.result.is_none()) parts.push_back(composer.value(worked.result));
  if (worked.chance) {
    const bool to_tenths = example.chance && example.chance->text.text().find('.') != std::string::npos;
    parts.push_back(with_fraction(percent_text(*worked.chance, to_tenths ? 1 : 0), *worked.chance));
  }
  if (worked.mean) parts.push_back(lower_case(composer.words().mean) + "\u00A0" + typeset_mean(*worked.mean));
  return join(parts, ", ");
}

doc::Panel example_panel(Composer& composer, const game::Example& example, const view::Worked& worked) {
  const game::Words& words = composer.words();
  doc::Panel panel{.content = composer.blocks(example.text), .title = words.example, .span = example.span};
  if (!example.title.empty()) panel.title += ": " + composer.title(example);
  doc::Table steps{.columns = {{.stretch = 1}, {doc::Align::right}},
                   .rows = example_steps(composer, worked.trace),
                   .span = example.span};
  const std::string answer = example_answer(composer, example, worked);
  if (worked.result.is_record()) {
    steps.rows.push_back({{.text = words.result + ": " + answer, .columns = 2}});
  } else if (steps.rows.empty() || !ends_with_answer(steps.rows.back(), answer)) {
    steps.rows.push_back({{words.result}, {answer}});
  }
  for (doc::Cell& cell : steps.rows.back()) cell.bold = true;
  panel.content.emplace_back(std::move(steps));
  if (!example.note.empty() && example.origin == game::Origin::published)
    panel.content.emplace_back(doc::Paragraph{composer.text(example.note), "caption"});
  return panel;
}

}  // namespace muster::aids
