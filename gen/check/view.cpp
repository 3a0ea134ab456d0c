#include "check/view.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "check/stats.h"
#include "game/filter.h"

namespace muster::check {
namespace {

using game::Kind;

bool has_stat(const game::Game& game, std::string_view id) {
  const auto has = [&](const game::Stats& stats) { return game::find_id(stats, id) != nullptr; };
  return game::find_id(game.stats, id) != nullptr ||
         std::ranges::any_of(game.units, [&](const game::Unit& unit) {
           return has(unit.stats) || std::ranges::any_of(unit.figures, has, &game::Figure::stats);
         });
}

}  // namespace

std::vector<std::string> names_of(const Scope& scope) {
  std::vector<std::string> names;
  for (const Binding& binding : scope) names.push_back(binding.name);
  return names;
}

std::vector<lang::Value> values_of(const Scope& scope) {
  std::vector<lang::Value> values;
  for (const Binding& binding : scope) values.push_back(binding.value);
  return values;
}

View::View(Context& context, game::Viewer viewer)
    : context_(context), viewer_(std::move(viewer)), game_(game::filtered(context.whole, viewer_)) {
  game_.for_each_item(
      [&](Kind kind, const game::Item& item) { visible_.emplace(std::pair(kind, item.id), &item); });
  context.whole.for_each_item([&](Kind kind, const game::Item& item) {
    if (!visible_.contains({kind, item.id})) hidden_.emplace(std::pair(kind, item.id), &item);
  });
  // The umpire's library has every item, so it alone reports their faults.
  Diagnostics repeated;
  Diagnostics& faults = viewer_.is_umpire() ? context.diagnostics : repeated;
  engine_.emplace(lang::Library(definitions_of(game_, context.whole), faults), context.budget);
  // Working out stats needs the library, and `units` in the library then needs those stats.
  if (work_out_stats(*this, game_)) {
    engine_.emplace(lang::Library(definitions_of(game_, context.whole), repeated), context.budget);
  }
}

void View::report_leak(const std::string& what, const Span& place, const game::Audience* audience) {
  diagnostics().add(
      Code::secret_leak, place, fmt::format("this gives away {} to people who may not see it", what),
      audience != nullptr
          ? fmt::format(R"(move it into an item with audience = ["{}"])", join(audience->ids, R"(", ")"))
          : "move it into an item with a narrower audience");
}

bool View::admit(const std::vector<lang::Reference>& references) {
  bool all_visible = true;
  for (const lang::Reference& reference : references) {
    for (const Kind kind : {Kind::constant, Kind::table, Kind::modifiers, Kind::procedure, Kind::deck}) {
      const auto hidden = hidden_.find({kind, reference.id});
      if (hidden == hidden_.end()) continue;
      report_leak(fmt::format("the secret {} '{}'", noun_of(kind), reference.id), reference.span,
                  &hidden->second->audience);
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
    if (fault.code == Code::unknown_name && has_stat(context_.whole, name) && !has_stat(game_, name)) {
      report_leak(fmt::format("the secret stat '{}'", name), span);
    } else if (fault.code == Code::unknown_name && umpire_can_compile) {
      report_leak(fmt::format("the secret '{}'", name), span);
    } else {
      diagnostics().add(fault);
    }
  }
}

std::optional<lang::Program> View::compile(const SourceText& steps,
                                           const std::vector<std::string>& parameters) {
  Diagnostics faults;
  auto program = library().compile(steps, parameters, faults);
  Diagnostics repeated;
  report_compile_faults(faults, !program && context_.umpire != nullptr &&
                                    context_.umpire->library().compile(steps, parameters, repeated));
  const std::vector<lang::Reference> references =
      program ? program->references() : library().references_in(steps, parameters);
  for (const lang::Reference& reference : references) context_.mentioned.insert(reference.id);
  if (program) context_.matches.check(*program, library(), diagnostics());
  return admit(references) ? program : std::nullopt;
}

std::optional<lang::Axis> View::compile_axis(const SourceText& text) {
  // Only the umpire's library can say what a hidden name refers to.
  Diagnostics repeated;
  const View& knowing = context_.umpire != nullptr ? *context_.umpire : *this;
  if (const auto whole = knowing.library().compile_axis(text, repeated)) {
    for (const lang::Reference& reference : whole->references) context_.mentioned.insert(reference.id);
    if (!admit(whole->references)) return std::nullopt;
  }
  return library().compile_axis(text, diagnostics());
}

bool View::ask(const Span& place, const std::function<void(View&)>& question) {
  if (context_.budget.is_used_up()) return false;
  Diagnostics faults;
  if (faults.attempt([&] { question(*this); })) return true;
  View* umpire = context_.umpire;
  const bool could_differ = umpire != nullptr && umpire != this && faults.all().front().code != Code::limit;
  if (could_differ && Diagnostics().attempt([&] { question(*umpire); })) {
    report_leak("a secret unit, stat, card or modifier", place);
  } else {
    diagnostics().merge(faults);
  }
  return false;
}

std::optional<odds::Distribution> View::odds_of(const SourceText& steps, const Scope& scope) {
  std::optional<odds::Distribution> odds;
  const bool answered = ask(steps.span(), [&](View& view) {
    if (const auto program = view.compile(steps, names_of(scope)))
      odds = view.engine().distribution(*program, values_of(scope));
  });
  return answered ? odds : std::nullopt;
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

bool View::has(const std::string& id, const std::vector<Kind>& kinds) const {
  return std::ranges::any_of(kinds, [&](Kind kind) { return visible_.contains({kind, id}); });
}

std::optional<Target> View::find(const game::Name& name, const std::vector<Kind>& kinds) {
  const auto is_wanted = [&](Kind kind) { return std::ranges::count(kinds, kind) > 0; };
  for (const Kind kind : kinds) {
    const auto found = visible_.find({kind, name.id});
    if (found == visible_.end() || name.id.empty()) continue;
    context_.mentioned.insert(name.id);
    return found->second->broken ? std::nullopt : std::optional(Target{kind, found->second});
  }
  for (const Kind kind : kinds) {
    const auto hidden = hidden_.find({kind, name.id});
    if (hidden == hidden_.end() || name.id.empty()) continue;
    report_leak(fmt::format("the secret {} '{}'", noun_of(kind), name.id), name.span,
                &hidden->second->audience);
    return std::nullopt;
  }
  if (std::ranges::count(game_.lost, name.id) > 0) return std::nullopt;
  std::vector<std::string> ids;
  context_.whole.for_each_item([&](Kind kind, const game::Item& item) {
    if (is_wanted(kind)) ids.push_back(item.id);
  });
  const Hint nearest = did_you_mean(name.id, ids);
  diagnostics().add(Code::unknown_name, name.span,
                    fmt::format("there is no {} '{}'",
                                kinds.size() == 1 ? noun_of(kinds[0]) : "item to print called", name.id),
                    nearest.empty()
                        ? "name an item by its id; a rule needs id = \"…\" before anything can link to it"
                        : nearest);
  return std::nullopt;
}

}  // namespace muster::check
