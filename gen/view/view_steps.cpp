// A view's steps and odds.
#include <fmt/format.h>

#include <algorithm>

#include "view/traits.h"
#include "view/view.h"

namespace muster::view {
namespace {

bool has_stat(const game::Items& items, std::string_view id) {
  const auto has = [&](const game::Stats& stats) { return game::find_id(stats, id) != nullptr; };
  return items.get(game::kinds::stat, id) != nullptr ||
         std::ranges::any_of(items.all(game::kinds::weapon), has, &game::Weapon::stats) ||
         std::ranges::any_of(items.all(game::kinds::unit), [&](const game::Unit& unit) {
           return has(unit.stats) || std::ranges::any_of(unit.figures, has, &game::Figure::stats);
         });
}

}  // namespace

Digest View::note(const std::vector<lang::Reference>& references) const {
  note({Read::Of::names});
  Digest digest;
  for (const lang::Reference& reference : references)
    digest.add(note({.of = Read::Of::definition, .id = reference.id}));
  return digest;
}

void View::mention(const std::vector<lang::Reference>& references) {
  for (const lang::Reference& reference : references) record_.usage.mentioned.insert(reference.id);
}

Placeholder View::placeholder(const SourceText& text) const {
  note({Read::Of::names});
  return parse_placeholder(text, projection_.library());
}

bool View::is_usable(const std::string& id) const {
  note({.of = Read::Of::definition, .id = id});
  return projection_.library().is_usable(id);
}

const lang::Library& View::library(const Kinds& kinds) const {
  note({Read::Of::names});
  for (const game::Kind* kind : kinds) {
    for (const game::ItemPointer& item : projection_.items().list(*kind).items())
      note({.of = Read::Of::definition, .id = item->id});
  }
  return projection_.library();
}

bool View::admit(const std::vector<lang::Reference>& references) {
  bool all_visible = true;
  for (const lang::Reference& reference : references) {
    for (const game::Kind* kind : game::all_kinds()) {
      const game::Item* hidden = kind->is_callable ? hidden_item(*kind, reference.id) : nullptr;
      if (hidden == nullptr) continue;
      report_leak(fmt::format("the secret {} '{}'", kind->noun, reference.id), reference.span,
                  &hidden->audience);
      all_visible = false;
    }
  }
  return all_visible;
}

// A stat or unit that the filter removed is an unknown name here, but the author needs to hear why.
void View::report_compile_faults(const Diagnostics& faults, bool umpire_can_compile) {
  for (const Diagnostic& fault : faults.all()) {
    const Span& span = fault.span;
    const std::string name = span ? span.file->text.substr(span.begin, span.end - span.begin) : "";
    if (fault.code == Code::unknown_name && has_stat(whole(), name) && !has_stat(projection_.items(), name)) {
      report_leak(fmt::format("the secret stat '{}'", name), span);
    } else if (fault.code == Code::unknown_name && umpire_can_compile) {
      report_leak(fmt::format("the secret '{}'", name), span);
    } else {
      diagnostics().add(fault);
    }
  }
}

bool View::suits(const SourceText& steps, const std::vector<std::string>& parameters) const {
  note({Read::Of::library});
  Diagnostics faults;
  projection_.library().compile(steps, parameters, faults);
  return !faults.has_errors();
}

void View::advise_on(const lang::Program& program) {
  comparisons_.check(program, projection_.library(), diagnostics());
  if (check_trait_names(program, whole(), diagnostics())) note({Read::Of::library});
}

std::optional<Question> View::compile(const SourceText& steps, const std::vector<std::string>& parameters) {
  const lang::Library& library = projection_.library();
  Diagnostics faults;
  const auto program = library.compile(steps, parameters, faults);
  if (!program) {
    note({Read::Of::library});
    const Projection* umpire = projection_.model().umpire();
    Diagnostics repeated;
    report_compile_faults(faults,
                          umpire != nullptr && umpire->library().compile(steps, parameters, repeated));
    const std::vector<lang::Reference> references = library.references_in(steps, parameters);
    mention(references);
    admit(references);
    return std::nullopt;
  }
  diagnostics().merge(faults);
  mention(program->references());
  advise_on(*program);
  Digest digest = Digest::of(steps.text(), note(program->references()));
  for (const std::string& parameter : parameters) digest.add(parameter);
  return Question{*program, digest};
}

std::optional<lang::Axis> View::compile_axis(const SourceText& text) {
  // Only the umpire's library can say what a hidden name refers to.
  Diagnostics repeated;
  if (const auto whole = projection_.model().umpire()->library().compile_axis(text, repeated)) {
    mention(whole->references);
    if (!admit(whole->references)) return std::nullopt;
  }
  auto axis = projection_.library().compile_axis(text, diagnostics());
  axis ? note(axis->references) : note({Read::Of::library});
  return axis;
}

void View::attempt(const Span& place, const std::function<void()>& own,
                   const std::function<void(View&)>& umpires) {
  if (allowance().is_used_up()) return;
  Diagnostics faults;
  if (allowance().question([&] { return faults.attempt(own); })) return;
  Projection* umpire = projection_.model().umpire();
  if (umpire != nullptr && umpire != &projection_ && faults.all().front().code != Code::limit) {
    Record unheard;
    View knowing(*umpire, unheard);
    if (allowance().question([&] { return unheard.findings.attempt([&] { umpires(knowing); }); }))
      return report_leak("a secret unit, stat, card or modifier", place);
  }
  diagnostics().merge(faults);
}

// Only the tables that the steps themselves look up: a procedure's calls may be remembered, and not run
// again.
Usage View::rows_reached_by(const std::vector<lang::Reference>& references,
                            const std::function<void()>& work) const {
  odds::Engine& engine = projection_.engine();
  for (const lang::Reference& reference : references) engine.forget_rows_reached(reference.id);
  work();
  Usage usage;
  for (const lang::Reference& reference : references) {
    if (const std::vector<bool> rows = engine.rows_reached(reference.id); !rows.empty())
      usage.add_rows(reference.id, rows);
  }
  return usage;
}

odds::Distribution View::remembered(Digest question, const std::vector<lang::Value>& arguments,
                                    const std::function<Answer()>& work) {
  Answers& answers = projection_.model().answers();
  if (const Answer* known = answers.find(question, arguments)) {
    record_.usage.merge(known->usage);
    return known->odds;
  }
  const uint64_t start = allowance().budget().spent();
  Answer answer = work();
  record_.usage.merge(answer.usage);
  answers.offer(question, arguments, answer, allowance().budget().spent() - start);
  return std::move(answer.odds);
}

odds::Distribution View::solve(const Question& question, const std::vector<lang::Value>& arguments) {
  return remembered(question.digest, arguments, [&] {
    Answer answer;
    answer.usage = rows_reached_by(question.program.references(), [&] {
      answer.odds = projection_.engine().distribution(question.program, arguments);
    });
    return answer;
  });
}

// A sample cannot show that a row is out of reach, so it counts as reaching them all.
odds::Distribution View::estimate(const Question& question, const std::vector<lang::Value>& arguments,
                                  const odds::Sampling& sampling) {
  return remembered(Digest::of(question.digest, sampling.runs, sampling.seed), arguments, [&] {
    Answer answer{
        projection_.engine().estimate(question.program, arguments, sampling, allowance().executor())};
    for (const lang::Reference& reference : question.program.references()) {
      const size_t rows = projection_.engine().rows_reached(reference.id).size();
      if (rows > 0) answer.usage.add_rows(reference.id, std::vector<bool>(rows, true));
    }
    return answer;
  });
}

odds::Sample View::sample(const Question& question, odds::DiceSource& dice,
                          const std::vector<lang::Value>& arguments, odds::Tracing tracing) const {
  return odds::sample(projection_.library(), question.program, arguments, dice, allowance().budget(),
                      tracing);
}

std::vector<lang::Value> View::values_along(const lang::Axis& axis, size_t most) {
  std::vector<lang::Value> values;
  record_.usage.merge(
      rows_reached_by(axis.references, [&] { values = projection_.engine().values_of(axis, most); }));
  return values;
}

const std::vector<lang::Value>& View::order_of(const Question& question) const {
  return projection_.engine().order_of(question.program);
}

std::optional<odds::Distribution> View::odds_of(const SourceText& steps, const Scope& scope) {
  return ask(steps.span(), [&](View& view) -> std::optional<odds::Distribution> {
    const auto question = view.compile(steps, names_of(scope));
    if (!question) return std::nullopt;
    return view.solve(*question, values_of(scope));
  });
}

std::optional<odds::Distribution> View::odds_of_roll(const game::Table& table, lang::Along along) {
  const Digest digest =
      Digest::of(note({.of = Read::Of::definition, .id = table.id}), along == lang::Along::rows);
  const lang::Library& library = projection_.library();
  const auto roll = along == lang::Along::rows ? library.row_roll(table.id) : library.column_roll(table.id);
  std::optional<odds::Distribution> odds;
  if (roll && !allowance().is_used_up())
    allowance().question([&] { return Diagnostics().attempt([&] { odds = solve({*roll, digest}); }); });
  return odds;
}

std::optional<lang::Value> View::value_of(const SourceText& steps, const Scope& scope) {
  const auto odds = odds_of(steps, scope);
  if (!odds) return std::nullopt;
  if (const lang::Value* value = odds->certain()) return *value;
  diagnostics().add(Code::type, steps.span(0, steps.text().size()),
                    "this depends on a roll, so it has no one value",
                    "in prose, write {{ mean … }} or {{ percent … }}; to print dice, leave out the braces");
  return std::nullopt;
}

std::optional<Rational> View::number_of(const SourceText& steps, const Scope& scope) {
  const auto value = value_of(steps, scope);
  if (!value) return std::nullopt;
  if (value->is_numeric()) return value->rational();
  diagnostics().add(Code::type, steps.span(),
                    fmt::format("this needs a number, not {}", lang::brief_text(*value)),
                    "give a number, or steps that work one out");
  return std::nullopt;
}

}  // namespace muster::view
