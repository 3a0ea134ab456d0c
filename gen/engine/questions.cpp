// A workspace's odds, rolls and comparisons.
#include <fmt/format.h>

#include "engine/asking.h"
#include "engine/kit.h"
#include "engine/workspace.h"
#include "lang/operations.h"

namespace muster::engine {
namespace {

std::optional<view::Question> compile_steps(view::View& view, const std::string& steps) {
  return view.compile(typed_text("steps", steps));
}

// Counts what it will take to put a roll into words, before that is done.
void foresee_wording(const odds::Sample& sample, const odds::Budget& budget, const Span& place) {
  constexpr double bytes_an_event = 150;
  const double bytes = bytes_an_event * static_cast<double>(sample.trace.size());
  budget.foresee(15 * bytes, 3 * bytes, place);
}

// Gives `roll` the dice of a request, and sees that it uses all those that were thrown.
void with_dice(const RollRequest& request, const Span& place,
               const std::function<void(odds::DiceSource&)>& roll) {
  odds::SeededDice seeded(request.seed.value_or(0));
  odds::ForcedDice dice(request.thrown, {}, request.seed ? &seeded : nullptr);
  if (request.thrown.empty() && request.seed) return roll(seeded);
  roll(dice);
  if (dice.unused() == 0) return;
  throw Error(Code::example_failed, place,
              fmt::format("the steps roll only {} of the {} dice given",
                          request.thrown.size() - dice.unused(), request.thrown.size()),
              "list exactly the dice that are rolled, in order");
}

void roll_all(view::View& view, const view::Question& question, const RollRequest& request,
              odds::DiceSource& dice, const TakeRoll& take) {
  constexpr double least_work_each = 1000;
  constexpr size_t work_of_a_byte = 15, work_of_an_event = 300, bytes_a_roll = 64;
  const Span& place = question.program.span();
  odds::Budget& budget = view.allowance().budget();
  budget.foresee(static_cast<double>(request.times) * least_work_each, 0, place);
  lang::Metered kept;
  for (uint64_t number = 0; number < request.times; ++number) {
    const odds::Sample sample = view.sample(question, dice);
    foresee_wording(sample, budget, place);
    const size_t bytes = take(sample);
    kept.add(static_cast<int64_t>(bytes_a_roll + bytes));
    budget.spend(work_of_a_byte * bytes + work_of_an_event * sample.trace.size(), place);
  }
}

const game::OddsTable& odds_table_named(const view::View& view, const std::string& id) {
  if (const game::OddsTable* table = view.get(game::kinds::odds, id)) return *table;
  const std::vector<std::string> ids = game::ids_of(view.all(game::kinds::odds));
  throw Error(
      Code::unknown_name, {}, fmt::format("the kit has no odds table '{}'", id),
      ids.empty() ? "add one under a heading such as [odds.hits_by_range]" : lang::field_hint(id, ids));
}

template <typename Value, typename Look>
std::optional<Value> despite_errors(const LoadedKit& kit, const Look& look) {
  if (!kit.model) return std::nullopt;
  view::Record unheard;
  view::View view(*kit.model->umpire(), unheard);
  return look(view);
}

}  // namespace

Diagnostics Workspace::load() { return errors_of(current_kit()); }

std::optional<Outline> Workspace::outline() {
  const LoadedKit& kit = current_kit();
  return despite_errors<Outline>(kit, [&](view::View& view) { return outline_of(view, kit.model->whole()); });
}

std::optional<AxisOutline> Workspace::table_axis(const std::string& id, lang::Along along) {
  return despite_errors<AxisOutline>(current_kit(),
                                     [&](view::View& view) { return axis_outline(view, id, along); });
}

std::optional<RosterOutline> Workspace::roster(const std::string& id, const std::string& faction) {
  return despite_errors<RosterOutline>(current_kit(),
                                       [&](view::View& view) { return roster_outline(view, id, faction); });
}

Diagnostics Workspace::check_steps(const std::string& steps) {
  return ask_umpire<view::Question>(current_kit(),
                                    [&](view::View& view) { return compile_steps(view, steps); })
      .findings;
}

Result<Odds> Workspace::odds(const std::string& steps, const std::optional<odds::Sampling>& sampling) {
  const LoadedKit& kit = current_kit();
  return ask_umpire<Odds>(kit, [&](view::View& view) -> std::optional<Odds> {
    const auto question = compile_steps(view, steps);
    if (!question) return std::nullopt;
    // An engine of its own, so that what is allowed does not depend on what was asked before.
    odds::Engine engine(kit.model->umpire()->library(), allowance_->budget());
    const lang::Program& program = question->program;
    return Odds{offering_estimate(!sampling,
                                  [&] {
                                    return sampling ? engine.estimate(program, {}, *sampling,
                                                                      allowance_->executor())
                                                    : engine.distribution(program);
                                  }),
                program.span(), sampling};
  });
}

Result<OddsTable> Workspace::odds_table(const std::string& id,
                                        const std::optional<odds::Sampling>& sampling) {
  Result<OddsTable> result =
      ask_umpire<OddsTable>(current_kit(), [&](view::View& view) -> std::optional<OddsTable> {
        const game::OddsTable& table = odds_table_named(view, id);
        auto grid = view::work_out_grid(view, table, sampling);
        if (!grid) return std::nullopt;
        return OddsTable{table.id,
                         table.name(),
                         table.tally.id,
                         table.places,
                         *grid,
                         view::labels_of(view, grid->rows, table.rows.label),
                         view::labels_of(view, grid->columns, table.columns.label)};
      });
  result.findings = result.findings.errors();
  return result;
}

Diagnostics Workspace::roll(const RollRequest& request, const TakeRoll& take) {
  const auto ask = [&](view::View& view) {
    auto question = compile_steps(view, request.steps);
    if (question)
      with_dice(request, question->program.span(),
                [&](odds::DiceSource& dice) { roll_all(view, *question, request, dice, take); });
    return question;
  };
  return ask_umpire<view::Question>(current_kit(), ask).findings;
}

Result<odds::Distribution> Workspace::roll_totals(const RollRequest& request) {
  const LoadedKit& kit = current_kit();
  return ask_umpire<odds::Distribution>(kit, [&](view::View& view) {
    std::optional<odds::Distribution> totals;
    const auto question = compile_steps(view, request.steps);
    if (!question) return totals;
    odds::Engine engine(kit.model->umpire()->library(), allowance_->budget());
    with_dice(request, question->program.span(), [&](odds::DiceSource& dice) {
      totals = engine.totals_of_rolls(question->program, request.times, dice);
    });
    return totals;
  });
}

Result<std::vector<ChangedItem>> Workspace::diff() {
  const LoadedKit& after = current_kit();
  const game::KitSource& source = options_.kit;
  const LoadedKit before(host_.kit, {source.name, source.shown, source.file}, nullptr, *allowance_, answers_);
  for (const LoadedKit* kit : {&before, &after}) {
    if (Diagnostics errors = errors_of(*kit); errors.has_errors()) return {std::move(errors)};
  }
  view::Record before_record, after_record;
  view::View before_view(*before.model->umpire(), before_record),
      after_view(*after.model->umpire(), after_record);
  std::vector<ChangedItem> changes = changes_between(before_view, after_view);
  for (const view::Record* record : {&before_record, &after_record}) {
    if (record->findings.has_errors()) return {record->findings.errors()};
  }
  return {{}, std::move(changes)};
}

}  // namespace muster::engine
