#include "view/examples.h"

#include <fmt/format.h>

#include <algorithm>

#include "view/odds_grid.h"

namespace muster::view {
namespace {

using game::Example;
using game::Exercise;

Rational chance_of_expected(const odds::Distribution& odds, const Exercise& exercise) {
  Rational chance = 0;
  for (const odds::Outcome& outcome : odds.outcomes) {
    if (is_expected(outcome.value, exercise)) chance += odds.chance(outcome);
  }
  return chance;
}

Worked play_through(View& view, const Question& question, const Exercise& exercise, const Scope& scope) {
  odds::ForcedDice dice(exercise.dice.value_or(std::vector<int64_t>()), exercise.dice_span);
  odds::Sample sample = view.sample(question, dice, values_of(scope), odds::Tracing::in_full);
  if (dice.unused() > 0) {
    throw Error(Code::example_failed, exercise.dice_span,
                fmt::format("the example rolls only {} of these {} dice",
                            exercise.dice->size() - dice.unused(), exercise.dice->size()),
                "list exactly the dice that are rolled, in order");
  }
  Worked worked{.result = std::move(sample.result),
                .working = std::move(sample.working),
                .program = question.program,
                .scope = scope};
  for (const auto& [name, value] : sample.names) set_binding(worked.scope, {name, value});
  return worked;
}

Worked work_out_odds(View& view, const Question& question, const Exercise& exercise, const Scope& scope) {
  const odds::Distribution odds = view.solve(question, values_of(scope));
  const Span& place = exercise.of.span();
  Worked worked{.scope = scope};
  if (exercise.chance)
    worked.chance =
        exercise.equals.is_none() ? chance_of_true(odds, place) : chance_of_expected(odds, exercise);
  if (exercise.mean || exercise.tally) worked.mean = mean_of(odds, exercise.tally, place);
  if (worked.chance || worked.mean) return worked;
  if (const lang::Value* certain = odds.certain()) {
    // Steps that roll dice to no effect have a result, but nothing to show.
    Diagnostics().attempt([&] { worked = play_through(view, question, exercise, scope); });
    worked.result = *certain;
  } else if (!exercise.equals.is_none()) {
    throw Error(
        Code::example_failed, exercise.equals_span,
        fmt::format("the result depends on the dice, and is {} only {} of the time",
                    lang::brief_text(exercise.equals), percent_text(chance_of_expected(odds, exercise))),
        "give the rolls in 'dice', or state a 'chance' or 'mean'");
  } else {
    (odds.is_boolean() ? worked.chance : worked.mean) = mean_of(odds, {}, place);
  }
  return worked;
}

// Whether the dice or the expected value no longer suit the steps, rather than the steps having a fault.
bool is_mismatch(const Diagnostic& fault, const Exercise& exercise) {
  return fault.code == Code::example_failed || (exercise.dice && fault.span == exercise.dice_span);
}

ExampleOutcome work_exercise(View& view, const Exercise& exercise, const Scope& scope) {
  const auto run = [&](View& asked) -> std::optional<ExampleOutcome> {
    const auto question = asked.compile(exercise.of, names_of(scope));
    if (!question) return std::nullopt;
    try {
      return exercise.dice ? play_through(asked, *question, exercise, scope)
                           : work_out_odds(asked, *question, exercise, scope);
    } catch (const Error& error) {
      if (!is_mismatch(error.diagnostic, exercise)) throw;
      Diagnostic mismatch = error.diagnostic;
      mismatch.code = Code::example_failed;
      return mismatch;
    }
  };
  return view.ask(exercise.of.span(), run).value_or(ExampleOutcome());
}

// A name that the author has given to something else keeps that meaning.
void let_text_read_outcome(const View& view, const Exercise& exercise, Worked& worked) {
  const auto offer = [&](const std::string& name, const lang::Value& value) {
    const bool is_taken = std::ranges::count(worked.scope, name, &Binding::name) > 0 ||
                          view.has(name, {&game::kinds::constant});
    if (!is_taken && !value.is_none()) worked.scope.push_back({name, value});
  };
  offer("result", worked.result);
  if (!exercise.dice) return;
  std::vector<lang::Value> faces;
  for (const int64_t face : *exercise.dice) faces.push_back(lang::Value::integer(face));
  offer("dice", lang::Value::list(std::move(faces)));
}

}  // namespace

// Quotes do not say whether "1" or "true" is text, so a result that prints as typed is the one meant.
bool is_expected(const lang::Value& result, const Exercise& exercise) {
  if (result.is_text()) return result.as_text() == exercise.equals_typed;
  return lang::equals(result, exercise.equals) ||
         (result.is_boolean() && lang::to_text(result) == exercise.equals_typed);
}

ExampleOutcome work_example(View& view, const Example& example) {
  if (example.broken) return {};
  ExampleOutcome outcome =
      example.of.empty() && !example.stages.empty() ? Worked() : work_exercise(view, example, {});
  auto* whole = std::get_if<Worked>(&outcome);
  if (whole == nullptr) return outcome;
  Scope carried = whole->scope;
  for (const Example::Stage& stage : example.stages) {
    ExampleOutcome next = stage.of.empty() ? Worked{.scope = carried} : work_exercise(view, stage, carried);
    auto* worked = std::get_if<Worked>(&next);
    if (worked == nullptr) return next;
    if (stage.id && !worked->result.is_none()) set_binding(worked->scope, {stage.id.id, worked->result});
    carried = worked->scope;
    let_text_read_outcome(view, stage, *worked);
    whole->stages.push_back(std::move(*worked));
  }
  whole->scope = std::move(carried);
  let_text_read_outcome(view, example, *whole);
  return outcome;
}

}  // namespace muster::view
