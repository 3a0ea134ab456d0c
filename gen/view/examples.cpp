#include "view/examples.h"

#include <fmt/format.h>

#include "view/odds_grid.h"

namespace muster::view {
namespace {

using game::Example;

Rational chance_of_expected(const odds::Distribution& odds, const Example& example) {
  Rational chance = 0;
  for (const odds::Outcome& outcome : odds.outcomes) {
    if (is_expected(outcome.value, example)) chance += odds.chance(outcome);
  }
  return chance;
}

Worked play_through(View& view, const Question& question, const Example& example) {
  odds::ForcedDice dice(example.dice.value_or(std::vector<int64_t>()), example.dice_span);
  odds::Sample sample = view.sample(question, dice);
  if (dice.unused() > 0) {
    throw Error(Code::example_failed, example.dice_span,
                fmt::format("the example rolls only {} of these {} dice",
                            example.dice->size() - dice.unused(), example.dice->size()),
                "list exactly the dice that are rolled, in order");
  }
  return {.result = std::move(sample.result), .trace = std::move(sample.trace)};
}

Worked work_out_odds(View& view, const Question& question, const Example& example) {
  const odds::Distribution odds = view.solve(question);
  const Span& place = example.of.span();
  Worked worked;
  if (example.chance)
    worked.chance =
        example.equals.is_none() ? chance_of_true(odds, place) : chance_of_expected(odds, example);
  if (example.mean || example.tally) worked.mean = mean_of(odds, example.tally, place);
  if (worked.chance || worked.mean) return worked;
  if (const lang::Value* certain = odds.certain()) {
    // Steps that roll dice to no effect have a result, but nothing to show.
    Diagnostics().attempt([&] { worked = play_through(view, question, example); });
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

// Quotes do not say whether "1" or "true" is text, so a result that prints as typed is the one meant.
bool is_expected(const lang::Value& result, const Example& example) {
  if (result.is_text()) return result.as_text() == example.equals_typed;
  return lang::equals(result, example.equals) ||
         (result.is_boolean() && lang::to_text(result) == example.equals_typed);
}

ExampleOutcome work_example(View& view, const Example& example) {
  const auto run = [&](View& asked) -> std::optional<ExampleOutcome> {
    const auto question = asked.compile(example.of);
    if (!question) return std::nullopt;
    try {
      return example.dice ? play_through(asked, *question, example)
                          : work_out_odds(asked, *question, example);
    } catch (const Error& error) {
      if (!is_mismatch(error.diagnostic, example)) throw;
      Diagnostic mismatch = error.diagnostic;
      mismatch.code = Code::example_failed;
      return mismatch;
    }
  };
  return example.broken ? ExampleOutcome() : view.ask(example.of.span(), run).value_or(ExampleOutcome());
}

}  // namespace muster::view
