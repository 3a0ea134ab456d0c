#include "check/examples.h"

#include <fmt/format.h>

#include "check/odds_grid.h"

namespace muster::check {
namespace {

using game::Example;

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

// Quotes do not say whether "1" or "true" is text, so a result that prints as typed is the one meant.
bool is_expected(const lang::Value& result, const Example& example) {
  if (result.is_text()) return result.as_text() == example.equals_typed;
  return lang::equals(result, example.equals) ||
         (result.is_boolean() && lang::to_text(result) == example.equals_typed);
}

Rational chance_of_expected(const odds::Distribution& odds, const Example& example) {
  Rational chance = 0;
  for (const odds::Outcome& outcome : odds.outcomes) {
    if (is_expected(outcome.value, example)) chance += odds.chance(outcome);
  }
  return chance;
}

void report_failure(View& view, Diagnostic failure, const char* consequence = "change this example") {
  if (view.game().house_rules) {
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

void compare(View& view, const Example& example, const Worked& worked) {
  if (example.chance) compare_figure(view, "chance", *worked.chance, *example.chance);
  if (example.mean) compare_figure(view, "mean", *worked.mean, *example.mean);
  if (worked.result.is_none() || example.equals.is_none() || is_expected(worked.result, example)) return;
  report_failure(view, {Code::example_failed,
                        example.equals_span,
                        fmt::format("the example gives {}, not {}", lang::brief_text(worked.result),
                                    lang::brief_text(example.equals)),
                        {"mend the rule or the example; see each step", Control::thrown_dice}});
}

Worked play_through(View& view, const lang::Program& program, const Example& example) {
  odds::ForcedDice dice(example.dice.value_or(std::vector<int64_t>()), example.dice_span);
  odds::Sample sample = odds::sample(view.library(), program, {}, dice, view.engine().budget());
  if (dice.unused() > 0) {
    throw Error(Code::example_failed, example.dice_span,
                fmt::format("the example rolls only {} of these {} dice",
                            example.dice->size() - dice.unused(), example.dice->size()),
                "list exactly the dice that are rolled, in order");
  }
  return {.result = std::move(sample.result), .trace = std::move(sample.trace)};
}

Worked work_out_odds(View& view, const lang::Program& program, const Example& example) {
  const odds::Distribution odds = view.engine().distribution(program);
  const Span& place = example.of.span();
  Worked worked;
  if (example.chance)
    worked.chance =
        example.equals.is_none() ? chance_of_true(odds, place) : chance_of_expected(odds, example);
  if (example.mean || example.tally) worked.mean = mean_of(odds, example.tally, place);
  if (worked.chance || worked.mean) return worked;
  if (const lang::Value* certain = odds.certain()) {
    // Steps that roll dice to no effect have a result, but nothing to show.
    Diagnostics().attempt([&] { worked = play_through(view, program, example); });
    worked.result = *certain;
  } else if (!example.equals.is_none()) {
    throw Error(
        Code::example_failed, example.equals_span,
        fmt::format("the result depends on the dice, and is {} only {} of the time",
                    lang::brief_text(example.equals), percent_text(chance_of_expected(odds, example))),
        "give the rolls in 'dice', or state a 'chance' or 'mean'");
  } else {
    (odds.is_boolean() ? worked.chance : worked.mean) = mean_of(odds, {}, place);
  }
  return worked;
}

// Whether the dice or the expected value no longer suit the steps, rather than the steps having a fault.
bool is_mismatch(const Diagnostic& fault, const Example& example) {
  return fault.code == Code::example_failed || (example.dice && fault.span == example.dice_span);
}

}  // namespace

std::optional<Worked> work_example(View& view, const Example& example) {
  if (example.broken) return std::nullopt;
  std::optional<Worked> worked;
  std::optional<Diagnostic> mismatch;
  const bool finished = view.ask(example.of.span(), [&](View& asked) {
    const auto program = asked.compile(example.of);
    try {
      if (program)
        worked =
            example.dice ? play_through(asked, *program, example) : work_out_odds(asked, *program, example);
    } catch (const Error& error) {
      if (!is_mismatch(error.diagnostic, example)) throw;
      mismatch = error.diagnostic;
      mismatch->code = Code::example_failed;
    }
  });
  if (finished && mismatch)
    report_failure(view, *mismatch, "no longer suit this example, so it is not printed");
  if (!finished || !worked) return std::nullopt;
  compare(view, example, *worked);
  return worked;
}

}  // namespace muster::check
