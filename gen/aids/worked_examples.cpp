// Worked examples, as call-outs.
#include <fmt/format.h>

#include <algorithm>

#include "aids/example_phrases.h"
#include "aids/exhibits.h"
#include "aids/table_excerpt.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

std::string with_fraction(std::string rounded, const Rational& exact) {
  constexpr int largest_denominator = 9999;
  if (exact.get_den() == 1 || exact.get_den() > largest_denominator) return rounded;
  return fmt::format("{}\u00A0({})", rounded, replace_all(exact.get_str(), "-", "−"));
}

// A loop may go on for pages, and teaches no more after the first few turns.
void shorten(ExampleSteps& steps) {
  constexpr size_t most_steps = 30;
  if (steps.size() <= most_steps) return;
  steps.erase(steps.begin() + most_steps - 2, steps.end() - 1);
  steps.insert(steps.end() - 1, {.actor = steps[most_steps - 3].actor, .action = "…"});
}

doc::Text with_capital(doc::Text text) {
  std::string* start = text.empty() ? nullptr : &text.runs[0].text;
  if (start != nullptr && !start->empty() && (*start)[0] >= 'a' && (*start)[0] <= 'z')
    (*start)[0] += 'A' - 'a';
  return text;
}

// "Melee points: 5 lancers × 65", and beside it "= 325". A long result follows its step instead, so that it
// does not narrow all the others.
doc::Row step_row(const ExampleStep& step) {
  constexpr size_t longest_beside = 14;
  doc::Text text = step.label;
  if (!step.action.empty()) text += (text.empty() ? "" : ": ") + step.action;
  if (!step.detail.empty()) {
    const bool is_drawn = step.detail.runs[0].kind == doc::Run::Kind::die;
    if (!text.empty()) text += is_drawn ? "\u2002" : ": ";
    text += step.detail;
  }
  text = with_capital(std::move(text));
  if (step.result.size() > longest_beside)
    return {{.text = std::move(text) + (step.detail.empty() ? ": " : " →\u00A0") + doc::bold(step.result),
             .columns = 2}};
  return {{std::move(text)},
          {doc::Text(step.kind == ExampleStep::Kind::sum ? "=\u00A0" : "") + doc::bold(step.result)}};
}

// Sets the steps as rows under their actors' names, broken by the tables that they read.
class WorkingTables {
 public:
  WorkingTables(Composer& composer, Span span) : composer_(composer), span_(std::move(span)) {}

  doc::Blocks blocks(const ExampleSteps& steps) && {
    for (size_t i = 0; i < steps.size(); ++i) {
      add_step(steps[i]);
      if (!steps[i].readings.empty()) add_excerpt(std::span(steps).subspan(i));
    }
    close_rows();
    return std::move(blocks_);
  }

 private:
  void add_step(const ExampleStep& step) {
    if (!step.actor.empty() && step.actor != actor_) {
      rows_.heading_rows.push_back(rows_.rows.size());
      rows_.rows.push_back(
          {{.text = with_capital(step.actor), .ink = composer_.accent(), .bold = true, .columns = 2}});
    } else if (step.actor != actor_) {
      close_rows();
    }
    actor_ = step.actor;
    rows_.rows.push_back(step_row(step));
  }

  // A table is pictured once, after its last reading, with all of them marked.
  void add_excerpt(std::span<const ExampleStep> rest) {
    const game::Table* table = rest[0].readings[0].table;
    std::vector<ExampleStep::Reading>& readings = readings_[table];
    readings.insert(readings.end(), rest[0].readings.begin(), rest[0].readings.end());
    const auto reads_it = [&](const ExampleStep& step) {
      return !step.readings.empty() && step.readings[0].table == table;
    };
    if (std::any_of(rest.begin() + 1, rest.end(), reads_it)) return;
    close_rows();
    blocks_.emplace_back(doc::Section{.content = {table_excerpt(composer_, readings)}, .keep_whole = true});
  }

  void close_rows() {
    if (rows_.rows.empty()) return;
    rows_.columns = {{.stretch = 1}, {doc::Align::right}};
    rows_.span = span_;
    blocks_.emplace_back(std::exchange(rows_, {}));
  }

  Composer& composer_;
  Span span_;
  doc::Blocks blocks_;
  doc::Table rows_;
  std::string actor_;
  std::map<const game::Table*, std::vector<ExampleStep::Reading>> readings_;
};

doc::Blocks working_blocks(Composer& composer, const game::Example& example, const game::Exercise& exercise,
                           const view::Worked& worked) {
  ExampleSteps steps = example_steps(composer, example, worked.working);
  shorten(steps);
  const std::string answer = worked.result.is_none() ? example_answer(composer, exercise, worked)
                                                     : ExampleWording(composer, example).value(worked.result);
  const bool ends_in_answer =
      !steps.empty() && (steps.back().result == answer || steps.back().result.ends_with("→\u00A0" + answer));
  // The author's own words say it better.
  if (!ends_in_answer && (exercise.after.empty() || steps.empty()))
    steps.push_back({.label = composer.words().result, .result = answer});
  return WorkingTables(composer, example.span).blocks(steps);
}

doc::Panel exercise_panel(Composer& composer, const game::Example& example, const game::Exercise& exercise,
                          const view::Worked& worked) {
  doc::Panel panel{.content = composer.blocks(exercise.text, worked.scope), .span = example.span};
  if (!exercise.of.empty() && exercise.shows_working)
    append(panel.content, working_blocks(composer, example, exercise, worked));
  return panel;
}

}  // namespace

bool is_worked_through(const game::Example& example, const view::Worked& worked) {
  const bool calls_a_rule =
      worked.working.size() == 1 && worked.working[0].parts[0].expr->op == lang::Op::call;
  return example.dice || !example.text.empty() || !example.after.empty() || !example.stages.empty() ||
         calls_a_rule;
}

std::string example_answer(Composer& composer, const game::Exercise& exercise, const view::Worked& worked) {
  std::vector<std::string> parts;
  if (!worked.result.is_none()) parts.push_back(composer.value(worked.result));
  if (worked.chance) {
    const bool to_tenths = exercise.chance && exercise.chance->text.text().find('.') != std::string::npos;
    parts.push_back(with_fraction(percent_text(*worked.chance, to_tenths ? 1 : 0), *worked.chance));
  }
  if (worked.mean) parts.push_back(lower_case(composer.words().mean) + "\u00A0" + typeset_mean(*worked.mean));
  return join(parts, ", ");
}

doc::Blocks example_panels(Composer& composer, const game::Example& example, const view::Worked& worked) {
  std::vector<doc::Panel> panels = {exercise_panel(composer, example, example, worked)};
  panels[0].title = composer.words().example;
  if (!example.title.empty()) panels[0].title += ": " + composer.title(example);
  for (size_t i = 0; i < example.stages.size(); ++i) {
    const game::Example::Stage& stage = example.stages[i];
    const view::Scope& scope = worked.stages[i].scope;
    doc::Panel panel = exercise_panel(composer, example, stage, worked.stages[i]);
    append(panel.content, composer.blocks(stage.after, scope));
    // A stage with no title goes on from the one before.
    // The example's own title must not stand alone, where a column could end after it.
    if (!stage.title.empty() && panels[0].content.empty()) {
      panels[0].content = {
          doc::Paragraph{.text = doc::bold(composer.text(stage.title, scope)), .keep_with_next = true}};
    } else if (!stage.title.empty()) {
      panels.push_back({.title = composer.text(stage.title, scope), .span = example.span});
    }
    append(panels.back().content, std::move(panel.content));
  }
  append(panels.back().content, composer.blocks(example.after, worked.scope));
  if (!example.note.empty() && example.origin == game::Origin::published)
    panels.back().content.emplace_back(doc::Paragraph{composer.text(example.note), "caption"});
  for (doc::Panel& panel : panels) panel.may_break = true;
  return {std::make_move_iterator(panels.begin()), std::make_move_iterator(panels.end())};
}

}  // namespace muster::aids
