#include "service/replies.h"

#include <cmath>

#include "lang/limits.h"
#include "odds/reducer.h"

namespace muster::service {
namespace {

std::string_view name_of(Control control) {
  switch (control) {
    case Control::max_work: return "max_work";
    case Control::resolution: return "resolution";
    case Control::house_rules: return "house_rules";
    case Control::thrown_dice: return "thrown_dice";
    case Control::new_kit: break;
  }
  return "new_kit";
}

Json finding_reply(const Diagnostic& finding) {
  Json json = {{"severity", name_of(finding.severity)},
               {"code", name_of(finding.code)},
               {"message", full_message(finding)},
               {"hint", finding.hint.text},
               {"place", place_reply(finding.span)}};
  if (const auto& remedy = finding.hint.remedy)
    json["remedy"] = {{"control", name_of(remedy->control)}, {"value", remedy->value}};
  if (finding.hint.offers_estimate) json["offers_estimate"] = true;
  if (const std::optional<Edit> edit = suggested_edit(finding); edit && cell_name(edit->span).empty())
    json["edit"] = {{"place", place_reply(edit->span)}, {"text", edit->text}};
  return json;
}

Json input_reply(const engine::InputOutline& input) {
  Json values = Json::array(), modifiers = Json::array();
  for (const lang::Value& value : input.values) {
    const lang::Value* title =
        value.is_record() && value.field_names()->is_titled ? value.field("title") : nullptr;
    values.push_back(
        {{"steps", lang::to_text(value)}, {"label", lang::label_of(title != nullptr ? *title : value)}});
  }
  for (const auto& [rule, label] : input.modifiers) {
    modifiers.push_back({{"id", rule.id},
                         {"label", label},
                         {"add", typeset_number(rule.add)},
                         {"times", typeset_number(rule.times)},
                         {"group", rule.group},
                         {"max", rule.max}});
  }
  return {{"name", input.name}, {"values", std::move(values)}, {"modifiers", std::move(modifiers)}};
}

Json item_reply(const engine::ItemOutline& item) {
  Json inputs = Json::array();
  for (const engine::InputOutline& input : item.inputs) inputs.push_back(input_reply(input));
  return {{"section", item.kind->section},
          {"noun", item.kind->noun},
          {"callable", item.kind->is_callable},
          {"id", item.id},
          {"title", item.title},
          {"note", item.note},
          {"place", place_reply(item.span)},
          {"value", item.value},
          {"inputs", std::move(inputs)},
          {"members", item.members}};
}

// A fraction of hundreds of digits tells a reader nothing, and takes long to find.
Json chance_reply(const Integer& ways, const Integer& total, odds::Reducer& reducer) {
  constexpr size_t most_digits = 200;
  // Only what is impossible or certain may read as 0% or 100%.
  const double margin = ways == 0 || ways == total ? 0 : 1e-9, decimal = approximate(ways, total);
  Json json = {{"decimal", decimal}, {"percent", percent_text(std::clamp(decimal, margin, 1 - margin), 2)}};
  if (mpz_sizeinbase(total.get_mpz_t(), 10) > most_digits) return json;
  std::string fraction;
  reducer.append(fraction, ways);
  json["fraction"] = std::move(fraction);
  return json;
}

Json figure_reply(const Rational& figure) {
  constexpr size_t longest = 60;
  const std::string fraction = figure.get_str();
  return {{"text", short_decimal(figure)}, {"fraction", fraction.size() <= longest ? fraction : ""}};
}

Json estimated_chance_reply(const Integer& count, const odds::Sampling& sampling) {
  const int places =
      odds::places_within(100 * odds::confidence_in_chance(Rational(1, 2), sampling.runs).margin());
  const Rational share = Rational(count) / static_cast<unsigned long>(sampling.runs);
  return {{"decimal", approximate(share)}, {"percent", view::estimate_text(share, true, places)}};
}

Json estimated_mean_reply(const Rational& mean, const odds::Confidence& confidence) {
  constexpr int most_places = 4;
  const int places = std::min(most_places, odds::places_within(confidence.margin()));
  return {{"text", view::estimate_text(mean, false, places)}, {"fraction", ""}};
}

std::string side_text(const engine::Change& change, const lang::Value& figure) {
  if (figure.is_none()) return "–";
  if (change.kind == engine::Change::Kind::result) return lang::label_of(figure);
  return change.kind == engine::Change::Kind::chance ? percent_text(figure.rational(), 1)
                                                     : decimal_text(figure.rational(), 2);
}

}  // namespace

Json place_reply(const Span& span) {
  if (!span) return nullptr;
  const Position start = position_of(span), end = position_of({span.file, span.end, span.end});
  Json place = {{"file", span.file->name},
                {"line", start.line},
                {"column", start.column},
                {"end_line", end.line},
                {"end_column", end.column}};
  // A workbook has no text to open, so the row comes with the place.
  if (const std::string cell = cell_name(span); !cell.empty())
    place["cell"] = {{"sheet", span.file->sheet}, {"name", cell}, {"row", line_of(span)}};
  return place;
}

Json aid_reply(const engine::AidInfo& aid) {
  return {{"audience", aid.audience}, {"stem", aid.stem}, {"kind", aid.kind}, {"title", aid.title}};
}

Json findings_reply(const Diagnostics& findings) {
  Json all = Json::array();
  for (const Diagnostic& finding : findings.sorted()) all.push_back(finding_reply(finding));
  return all;
}

Json outline_reply(const engine::Outline& outline) {
  Json audiences = Json::array(), items = Json::array();
  for (const auto& [viewer, title] : outline.audiences)
    audiences.push_back({{"id", viewer.id}, {"side", viewer.side}, {"title", title}});
  for (const engine::ItemOutline& item : outline.items) items.push_back(item_reply(item));
  return {{"title", outline.title},
          {"subtitle", outline.subtitle},
          {"audiences", std::move(audiences)},
          {"items", std::move(items)}};
}

Json odds_reply(const engine::Odds& odds) {
  constexpr size_t most_outcomes = 20'000;
  const odds::Distribution& all = odds.distribution;
  if (all.outcomes.size() > most_outcomes) {
    throw Error(Code::limit, odds.steps, "this has over 20,000 outcomes, which is too many to show",
                "ask for less, such as a total or a comparison");
  }
  odds::Reducer reducer(all.total);
  Json outcomes = Json::array(), tallies = Json::object();
  const auto chance = [&](const Integer& ways) {
    return odds.sampling ? estimated_chance_reply(ways, *odds.sampling)
                         : chance_reply(ways, all.total, reducer);
  };
  Integer below = 0;
  for (const odds::Outcome& outcome : all.outcomes) {
    outcomes.push_back(
        {{"label", lang::label_of(outcome.value)},
         {"number", outcome.value.is_number() ? Json(approximate(outcome.value.rational())) : Json()},
         {"exactly", chance(outcome.weight)},
         {"at_least", chance(all.total - below)},
         {"at_most", chance(below + outcome.weight)}});
    below += outcome.weight;
  }
  for (const auto& [name, mean] : all.tallies)
    tallies[name] =
        odds.sampling ? estimated_mean_reply(mean, odds::confidence_in_tally(all, name)) : figure_reply(mean);
  const std::optional<Rational> mean = all.mean(), variance = all.variance();
  const auto confidence = odds.sampling ? odds::confidence_in_mean(all) : std::nullopt;
  return {{"outcomes", std::move(outcomes)},
          {"runs", odds.sampling ? Json(odds.sampling->runs) : Json()},
          {"mean", !mean        ? Json()
                   : confidence ? estimated_mean_reply(*mean, *confidence)
                                : figure_reply(*mean)},
          {"spread", variance ? Json(std::sqrt(approximate(*variance))) : Json()},
          {"tallies", std::move(tallies)},
          {"explosions", all.uses_default_explosion ? Json(lang::default_explosion_depth) : Json()}};
}

Json solution_reply(const engine::Solution& solution) {
  const bool is_chance = solution.is_chance();
  Json tried = Json::array();
  for (const engine::Trial& trial : solution.tried) {
    const std::string text = trial.confidence
                                 ? view::estimate_text(trial.figure, is_chance, is_chance ? 0 : 1)
                             : is_chance ? percent_text(trial.figure, 2)
                                         : decimal_text(trial.figure, 2);
    tried.push_back({{"label", trial.label}, {"text", text}, {"figure", trial.figure.get_d()}});
  }
  return {{"is_chance", is_chance}, {"best", solution.best}, {"tried", std::move(tried)}};
}

Json changes_reply(const std::vector<engine::ChangedItem>& items) {
  Json all = Json::array();
  for (const engine::ChangedItem& item : items) {
    Json changes = Json::array();
    for (const engine::Change& change : item.changes)
      changes.push_back({{"where", change.where},
                         {"before", side_text(change, change.before)},
                         {"after", side_text(change, change.after)}});
    all.push_back({{"title", item.title}, {"is_example", item.is_example}, {"changes", std::move(changes)}});
  }
  return all;
}

}  // namespace muster::service
