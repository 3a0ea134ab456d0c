// A workspace's search for the value that comes nearest a target.
#include <fmt/format.h>

#include <algorithm>

#include "engine/asking.h"
#include "engine/workspace.h"
#include "lang/routine.h"

namespace muster::engine {
namespace {

constexpr size_t most_tried = 10'000;

std::optional<lang::Axis> axis_to_try(view::View& view, const std::string& typed) {
  const SourceText text = typed_text("values", typed);
  std::optional<lang::Axis> axis = view.compile_axis(text);
  if (!axis || axis->has_values()) return axis;
  throw Error(Code::type, text.span(), "this names no values to try", R"(write it like "skill in 2..6")");
}

bool reads(const lang::Expr& expr, lang::Slot slot) {
  return (expr.op == lang::Op::name && expr.slot == slot) ||
         std::ranges::any_of(expr.operands, [&](const lang::Expr& operand) { return reads(operand, slot); });
}

// Every value would give the same figure, and the first would seem the best.
void refuse_unread(const lang::Routine& steps, const lang::Axis& axis) {
  bool is_read = false;
  const lang::Slot slot = steps.parameter_slots.at(0);
  lang::for_each_statement(steps.body, [&](const lang::Statement& statement) {
    is_read |= reads(statement.value, slot) ||
               (statement.slot == slot && statement.kind != lang::Statement::Kind::assign) ||
               std::ranges::any_of(statement.path, [&](const lang::Expr& key) { return reads(key, slot); });
  });
  if (is_read) return;
  throw Error(Code::unknown_name, axis.span, fmt::format("the steps never read '{}'", axis.name),
              "use the name in the steps, or name one of the kit's constants");
}

void check_target(const SolveRequest& request, const Span& place) {
  if (request.target >= 0 && request.target <= 1) return;
  throw Error(Code::type, place,
              fmt::format("these steps give a chance, which cannot be {}", short_decimal(request.target)),
              "give the target as a percentage, such as 50%, or a fraction");
}

Trial trial_of(view::View& view, const view::Question& question, const std::vector<lang::Value>& arguments,
               const SolveRequest& request) {
  const Span& place = question.program.span();
  const odds::Distribution odds = request.sampling ? view.estimate(question, arguments, *request.sampling)
                                                   : view.solve(question, arguments);
  Trial trial{.is_chance = request.tally.empty() && (request.is_percentage || odds.is_boolean())};
  if (trial.is_chance) check_target(request, place);
  trial.figure = trial.is_chance ? view::chance_of_true(odds, place)
                                 : view::mean_of(odds, {request.tally, place}, place);
  if (request.sampling)
    trial.confidence = request.tally.empty() ? odds::confidence_in_mean(odds)
                                             : odds::confidence_in_tally(odds, request.tally);
  return trial;
}

// As a setting is written, in TOML.
std::string setting_text(const lang::Value& value, const Span& place) {
  if (value.is_record()) {
    throw Error(Code::type, place, "a constant cannot be set to a record here",
                "give the values another name, and pass that to a procedure");
  }
  if (value.is_number() && !value.is_whole()) return '"' + lang::to_text(value) + '"';
  if (!value.is_list()) return lang::to_text(value);
  std::string text = "[";
  for (const lang::Value& item : value.items()) text += setting_text(item, place) + ", ";
  return text + "]";
}

void choose_best(Solution& solution) {
  const auto distance = [&](const Trial& trial) { return Rational(abs(trial.figure - solution.target)); };
  solution.best = std::ranges::min_element(solution.tried, {}, distance) - solution.tried.begin();
}

}  // namespace

// A constant is read by the kit's own procedures too, so the kit is loaded afresh with each value.
Result<Trial> Workspace::try_constant(const SolveRequest& request, const lang::Axis& axis,
                                      const lang::Value& value) {
  game::KitSource source = options_.kit;
  source.settings.push_back(
      SourceText::standalone("values", axis.name + " = " + setting_text(value, axis.span)));
  const LoadedKit kit(host_.kit, source, nullptr, *allowance_, answers_);
  return ask_umpire<Trial>(kit, [&](view::View& view) -> std::optional<Trial> {
    const auto question = view.compile(typed_text("steps", request.steps));
    if (!question) return std::nullopt;
    return offering_estimate(!request.sampling, [&] { return trial_of(view, *question, {}, request); });
  });
}

Result<Solution> Workspace::solve(const SolveRequest& request) {
  return ask_umpire<Solution>(current_kit(), [&](view::View& view) -> std::optional<Solution> {
    const std::optional<lang::Axis> axis = axis_to_try(view, request.values);
    if (!axis) return std::nullopt;
    const bool is_constant = view.get(game::kinds::constant, axis->name) != nullptr;
    const auto question = view.compile(typed_text("steps", request.steps), {axis->name});
    if (!question) return std::nullopt;
    if (!is_constant) refuse_unread(*question->program.routine(), *axis);
    const view::OddsGrid::Axis values{axis->name, axis->modifiers != nullptr ? axis->modifiers->id : "",
                                      view.values_along(*axis, most_tried)};
    if (values.values.empty())
      throw Error(Code::type, axis->span, "there are no values to try",
                  "a range runs upwards, unless it has `by -1`");
    Solution solution{.name = axis->name, .target = request.target, .sampling = request.sampling};
    for (const lang::Value& value : values.values) {
      Result<Trial> trial = is_constant ? try_constant(request, *axis, value) : Result<Trial>();
      if (!is_constant)
        trial.value =
            offering_estimate(!request.sampling, [&] { return trial_of(view, *question, {value}, request); });
      view.diagnostics().merge(trial.findings.errors());
      if (!trial.value) return std::nullopt;
      trial.value->value = value;
      trial.value->label = view::heading_of(values, value);
      solution.tried.push_back(std::move(*trial.value));
    }
    choose_best(solution);
    return solution;
  });
}

}  // namespace muster::engine
