// An army builder's selections as a roster's units, with nothing known of its game.
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "game/profiles.h"
#include "game/rows.h"

namespace muster::game {
namespace {

using input::ListedCost;
using input::Selection;

bool any_within(const Selection& selection, const std::function<bool(const Selection&)>& holds) {
  return holds(selection) || std::ranges::any_of(selection.selections, [&](const Selection& inner) {
           return any_within(inner, holds);
         });
}

Rational own_cost(const Selection& selection, const ListedCost& type) {
  Rational sum = 0;
  for (const ListedCost& cost : selection.costs) {
    if (cost.type == type.type && (!type.type.empty() || cost.name == type.name)) sum += cost.value;
  }
  return sum;
}

Rational whole_cost(const Selection& selection, const ListedCost& type) {
  Rational sum = own_cost(selection, type);
  for (const Selection& inner : selection.selections) sum += whole_cost(inner, type);
  return sum;
}

bool is_points(const ListedCost& cost) {
  const std::string name = lower_case(cost.name);
  return name == "pts" || name == "pt" || name == "points" || name == "point(s)" || name == "pts.";
}

bool is_body(const Selection& selection) { return selection.type == "unit" || selection.type == "model"; }

// As whole words, or their plural.
bool mentions(const std::string& text, const std::string& words) {
  const std::string whole = " " + lower_case(text) + " ", part = " " + lower_case(words);
  return whole.find(part + " ") != std::string::npos || whole.find(part + "s ") != std::string::npos;
}

// "5 × Trooper (Rifle, 2 × Grenade)", with what each one has.
std::string choice_text(const Selection& selection, int holders) {
  const int each = selection.number % holders == 0 ? selection.number / holders : selection.number;
  std::vector<std::string> parts;
  for (const Selection& inner : selection.selections) parts.push_back(choice_text(inner, selection.number));
  std::erase(parts, selection.name);
  return (each > 1 ? fmt::format("{}\u00A0×\u00A0", each) : "") + selection.name +
         (parts.empty() ? "" : " (" + join(parts, ", ") + ")");
}

// Builders often list like models one by one.
std::vector<std::string> choices_in(const Selection& unit) {
  std::map<std::string, int> numbers;
  for (const Selection& inner : unit.selections) numbers[choice_text(inner, inner.number)] += inner.number;
  std::vector<std::string> lines, loose;
  for (const Selection& inner : unit.selections) {
    auto all = numbers.extract(choice_text(inner, inner.number));
    if (all)
      (inner.selections.empty() ? loose : lines)
          .push_back(choice_text({.name = all.key(), .number = all.mapped()}, unit.number));
  }
  if (!loose.empty()) lines.push_back(join(loose, ", "));
  return lines;
}

class Importer {
 public:
  Importer(Loader& loader, const input::ArmyList& list, const Span& place, Roster& roster)
      : loader_(loader), list_(list), place_(place), roster_(roster) {
    const auto points = std::ranges::find_if(list.costs, is_points);
    if (points != list.costs.end()) points_ = *points;
  }

  void run() {
    if (roster_.title.empty() && !list_.name.empty()) roster_.title = Prose::literal({list_.name, place_});
    add_own(list_, army_);
    for (const Selection& force : list_.forces) add_force(force, {});
    share_entries();
    add_costs();
  }

 private:
  struct Part {
    Imported imported;
    std::set<input::ListedProfile> known;
  };

  // The type that a list gives cannot be trusted. Whatever may be a unit gets a sheet.
  bool is_unit(const Selection& selection) const {
    const bool has_profile = any_within(selection, [](const Selection& inner) {
      return std::ranges::any_of(inner.profiles,
                                 [](const input::ListedProfile& profile) { return !profile.kind.empty(); });
    });
    const bool has_cost = points_ && whole_cost(selection, *points_) > 0;
    return (has_profile || has_cost) && (any_within(selection, is_body) || (has_profile && has_cost));
  }

  static void add_own(const Selection& selection, Part& part) {
    for (const input::ListedProfile& profile : selection.profiles) {
      if (!part.known.insert(profile).second) continue;
      part.imported.entries.push_back({profile});
      part.imported.entries.back().is_of_body =
          (is_body(selection) || part.imported.entries.size() == 1) &&
          (mentions(selection.name, profile.name) || mentions(profile.name, selection.name));
    }
    if (!selection.notes.empty()) part.imported.notes.push_back(selection.notes);
  }

  static void add_all(const Selection& selection, Part& part) {
    add_own(selection, part);
    for (const Selection& inner : selection.selections) add_all(inner, part);
  }

  void add_force(const Selection& force, std::vector<std::string> formation) {
    const bool is_alone = list_.forces.size() == 1 && list_.forces[0].forces.empty();
    // Two forces may have one name.
    const int number = ++force_names_[force.name];
    (is_alone ? roster_.facts : formation)
        .push_back(number > 1 ? fmt::format("{} {}", force.name, number) : force.name);
    add_own(force, army_);
    if (points_) roster_.other_points += own_cost(force, *points_);
    for (const Selection& selection : force.selections)
      is_unit(selection) ? add_unit(selection, formation) : add_option(selection);
    for (const Selection& inner : force.forces) add_force(inner, formation);
  }

  void add_option(const Selection& selection) {
    const Rational cost = points_ ? whole_cost(selection, *points_) : 0;
    const std::string line =
        choice_text(selection, 1) + (cost == 0 ? "" : fmt::format(" [{}]", typeset_number(cost)));
    if (options_.insert(line).second || cost != 0) army_.imported.choices.push_back(line);
    roster_.other_points += cost;
    add_all(selection, army_);
  }

  void add_unit(const Selection& selection, const std::vector<std::string>& formation) {
    constexpr size_t most_units = 1000;
    if (parts_.size() == most_units)
      throw Error(Code::limit, place_, "this roster is over the limit of 1,000 units", "split it");
    Unit& unit = roster_.units.emplace_back();
    unit.id = id_from_title(selection.name, "unit");
    if (const int number = ++ids_[unit.id]; number > 1) unit.id += fmt::format("_no{}", number);
    unit.span = place_;
    unit.kind = &kinds::unit;
    unit.title = Prose::literal(
        {(selection.number > 1 ? fmt::format("{}\u00A0×\u00A0", selection.number) : "") + selection.name,
         place_});
    unit.formation = formation;
    unit.keywords = selection.categories;
    unit.points = points_ ? whole_cost(selection, *points_) : 0;
    for (const ListedCost& type : list_.costs) {
      const Rational cost = is_points(type) ? 0 : whole_cost(selection, type);
      if (cost != 0)
        set_stat(unit.stats, {.id = id_from_title(type.name, "cost"),
                              .span = place_,
                              .value = lang::Value::number(cost),
                              .heading = type.name});
    }
    Part& part = parts_.emplace_back();
    part.imported.choices = choices_in(selection);
    add_all(selection, part);
  }

  static Digest digest_of(const Imported& imported) {
    Digest digest = Digest::of(join(imported.choices, "\n"), join(imported.notes, "\n"));
    for (const Imported::Entry& entry : imported.entries) {
      digest.add(entry.kind, entry.name);
      for (const auto& [heading, text] : entry.values) digest.add(heading, text);
    }
    return digest;
  }

  // Like units will share a sheet, and so count once.
  void share_entries() {
    std::map<input::ListedProfile, size_t> holders;
    std::unordered_set<Digest, Digest::Hash> sheets;
    for (size_t i = 0; i < parts_.size(); ++i) {
      parts_[i].imported.digest = digest_of(parts_[i].imported);
      if (!sheets.insert(Digest::of(roster_.units[i].name(), parts_[i].imported.digest)).second) continue;
      for (const input::ListedProfile& profile : parts_[i].known) ++holders[profile];
    }
    for (const input::ListedProfile& profile : army_.known) holders[profile] += 2;
    const auto finished = [&](Part& part) {
      for (Imported::Entry& entry : part.imported.entries) entry.is_shared = holders[entry] > 1;
      part.imported.has_marks = list_.has_marks;
      return std::make_shared<const Imported>(std::move(part.imported));
    };
    for (size_t i = 0; i < parts_.size(); ++i) roster_.units[i].imported = finished(parts_[i]);
    roster_.imported = finished(army_);
  }

  void add_costs() {
    if (!list_.game.empty()) roster_.facts.insert(roster_.facts.begin(), list_.game);
    for (const ListedCost& cost : list_.costs) {
      if (!is_points(cost) && cost.value != 0)
        roster_.facts.push_back(fmt::format("{}\u00A0{}", typeset_number(cost.value), cost.name));
    }
    if (!points_) return;
    const auto limit = std::ranges::find_if(list_.limits, is_points);
    roster_.is_limit_imported = !roster_.max_points && limit != list_.limits.end() && limit->value > 0;
    if (roster_.is_limit_imported) roster_.max_points = {limit->value, place_};
    if (const Rational sum = roster_.totals().points; sum != points_->value) {
      loader_.diagnostics().add({Code::wrong_total, place_,
                                 fmt::format("the roster says {} points, but what it holds comes to {}",
                                             typeset_number(points_->value), typeset_number(sum)),
                                 "open it in the army builder, and export it again", Severity::warning});
    }
  }

  Loader& loader_;
  const input::ArmyList& list_;
  Span place_;
  Roster& roster_;
  std::optional<ListedCost> points_;
  Part army_;
  std::vector<Part> parts_;  // beside the units
  std::map<std::string, int> ids_, force_names_;
  std::set<std::string> options_;
};

}  // namespace

void import_roster(Loader& loader, const SourceText& path, Roster& roster) {
  Importer(loader, *loader.read_army_list(path), path.span(), roster).run();
}

}  // namespace muster::game
