#include "check/examples.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "base/strings.h"

namespace muster::check {
namespace {

using game::Example;
using view::View;
using view::Worked;

// A figure in the form that the author used: a fraction, a decimal or a percentage, to the same places.
std::string in_form_of(const Rational& number, const Example::Figure& figure) {
  const std::string& typed = figure.text.text();
  const size_t point = typed.find('.');
  const bool percent = typed.find('%') != std::string::npos;
  if (point == std::string::npos && !percent) return number.get_str();
  const size_t end = std::min(typed.find_first_not_of("0123456789", point + 1), typed.size());
  const int places = point == std::string::npos ? 0 : static_cast<int>(end - point - 1);
  return percent ? decimal_text(number * 100, places) + "%" : decimal_text(number, places);
}

void report_failure(View& view, Diagnostic failure, const char* consequence = "change this example") {
  if (view.has_house_rules()) {
    failure.severity = Severity::note;
    failure.hint = fmt::format("the house rules {}", consequence);
  }
  view.diagnostics().add(std::move(failure));
}

void compare_figure(View& view, std::string_view what, const Rational& actual,
                    const Example::Figure& expected) {
  const std::string found = in_form_of(actual, expected);
  if (found == in_form_of(expected.value, expected)) return;
  const bool is_fraction = found.find('/') != std::string::npos;
  report_failure(
      view, {Code::example_failed, expected.text.span(),
             fmt::format("the {} is {}{}, not {}", what, found,
                         is_fraction ? " (about " + decimal_text(actual, 4) + ")" : "", expected.text.text()),
             what == "chance" && expected.value > 1 ? R"(write a percentage with its sign, as in "50%")"
                                                    : "mend the rule or the example"});
}

// "760 <= 750", if the example is one comparison of things that roll nothing.
std::string figures_compared(View& view, const SourceText& steps, const view::Scope& scope) {
  const std::string& text = steps.text();
  const size_t sign = text.find_first_of("<>=!");
  const size_t end = text.find_first_not_of("<>=!", sign);
  if (end == std::string::npos || text.find_first_of("<>=!;{\n", end) != std::string::npos) return {};
  Diagnostics earlier = std::exchange(view.diagnostics(), {});
  const auto left = view.value_of(steps.slice(0, sign), scope),
             right = view.value_of(steps.slice(end, text.size()), scope);
  view.diagnostics() = std::move(earlier);
  return left && right ? fmt::format("{} {} {}", lang::brief_text(*left), text.substr(sign, end - sign),
                                     lang::brief_text(*right))
                       : "";
}

void compare(View& view, const game::Exercise& example, const std::string& name, const Worked& worked) {
  if (example.chance) compare_figure(view, "chance", *worked.chance, *example.chance);
  if (example.mean) compare_figure(view, "mean", *worked.mean, *example.mean);
  if (worked.result.is_none() || example.equals.is_none() || view::is_expected(worked.result, example))
    return;
  if (const std::string figures =
          worked.result.is_boolean() ? figures_compared(view, example.of, worked.scope) : "";
      !figures.empty()) {
    return report_failure(
        view, {Code::example_failed, example.equals_span,
               fmt::format("{} fails, since {} is {}", name, figures, lang::brief_text(worked.result)),
               "mend the kit or the example"});
  }
  report_failure(view, {Code::example_failed,
                        example.equals_span,
                        fmt::format("the example gives {}, not {}", lang::brief_text(worked.result),
                                    lang::brief_text(example.equals)),
                        {"mend the rule or the example; see each step", Control::thrown_dice}});
}

void gather_names(const lang::Value& value, std::set<std::string>& names) {
  if (value.is_text()) names.insert(value.as_text());
  if (value.is_record()) names.insert(value.field_names()->begin(), value.field_names()->end());
}

void gather_names(const std::vector<odds::Working>& working, std::set<std::string>& names) {
  for (const odds::Working& part : working) {
    if (part.statement != nullptr) names.insert(part.name);
    if (part.expr != nullptr && part.expr->callee != nullptr)
      names.insert(part.expr->callee->parameters.begin(), part.expr->callee->parameters.end());
    gather_names(part.value, names);
    gather_names(part.parts, names);
  }
}

void check_aliases(View& view, const Example& example, const Worked& worked) {
  // House rules may take the steps another way.
  if ((example.names.empty() && example.actors.empty()) || view.has_house_rules()) return;
  std::set<std::string> met;
  gather_names(worked.working, met);
  for (const Worked& stage : worked.stages) gather_names(stage.working, met);
  for (const Example::Stage& stage : example.stages) met.insert(stage.id.id);
  met.erase("");
  for (const auto* aliases : {&example.names, &example.actors}) {
    for (const Example::Alias& alias : *aliases) {
      if (met.contains(alias.name.id)) continue;
      Hint hint = did_you_mean(alias.name.id, std::vector<std::string>(met.begin(), met.end()));
      if (hint.empty()) hint = "name an input of a procedure, a name that the steps set, a field or a result";
      view.diagnostics().add(Code::unknown_name, alias.name.span,
                             fmt::format("nothing in this example's working is called '{}'", alias.name.id),
                             hint);
    }
  }
}

}  // namespace

std::optional<Worked> check_example(View& view, const Example& example) {
  view::ExampleOutcome outcome = view::work_example(view, example);
  if (const auto* mismatch = std::get_if<Diagnostic>(&outcome))
    report_failure(view, *mismatch, "no longer suit this example, so it is not printed");
  auto* worked = std::get_if<Worked>(&outcome);
  if (worked == nullptr) return std::nullopt;
  const std::string name = example.title.empty() ? "the example" : "'" + example.name() + "'";
  compare(view, example, name, *worked);
  for (size_t i = 0; i < example.stages.size(); ++i)
    compare(view, example.stages[i], fmt::format("stage {} of {}", i + 1, name), worked->stages[i]);
  check_aliases(view, example, *worked);
  return std::move(*worked);
}

}  // namespace muster::check
