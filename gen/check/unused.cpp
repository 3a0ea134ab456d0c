#include "check/unused.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/strings.h"
#include "check/unread.h"

namespace muster::check {
namespace {

// How often each word is written in the kit's files.
std::unordered_map<std::string_view, size_t> word_counts(const game::Game& whole,
                                                         const Diagnostics& diagnostics) {
  std::unordered_map<std::string_view, size_t> counts;
  whole.for_each_item([&](game::Kind, const game::Item& item) { counts[item.id]; });
  for_each_word(whole, diagnostics, [&](const SourceFile&, std::string_view word) {
    if (const auto found = counts.find(word); found != counts.end()) ++found->second;
  });
  return counts;
}

std::set<std::pair<game::Kind, std::string>> used_by_forces_and_maps(const game::Game& whole) {
  std::set<std::pair<game::Kind, std::string>> used;
  const auto add_stats = [&](const game::Stats& stats) {
    for (const game::Stat& stat : stats) used.emplace(game::Kind::stat, stat.id);
  };
  for (const std::vector<game::Unit>* units : {&whole.units, &whole.unit_types}) {
    for (const game::Unit& unit : *units) {
      used.emplace(game::Kind::unit_type, unit.type.id);
      add_stats(unit.stats);
      for (const game::Figure& figure : unit.figures) add_stats(figure.stats);
    }
  }
  for (const game::Map& map : whole.maps) {
    for (const game::Feature& feature : map.features) used.emplace(game::Kind::terrain, feature.type.id);
  }
  return used;
}

}  // namespace

void check_unused(const game::Game& whole, const lang::Library& library,
                  const std::set<std::string>& mentioned, Diagnostics& diagnostics) {
  using game::Kind;
  std::set<std::string> named = mentioned;
  whole.for_each_item([&](Kind, const game::Item& item) {
    for (const lang::Reference& reference : library.references_of(item.id)) {
      if (reference.id != item.id) named.insert(reference.id);
    }
  });
  const auto placed = used_by_forces_and_maps(whole);
  // After an error, some uses may never have been read, so a word that is written twice gets the benefit.
  const bool is_unsure = diagnostics.has_errors();
  auto words = is_unsure ? word_counts(whole, diagnostics) : std::unordered_map<std::string_view, size_t>();
  const auto judge = [&](Kind kind, const game::Item& item, std::string_view advice) {
    if (item.broken || named.contains(item.id) || placed.contains({kind, item.id})) return;
    if (is_unsure && (words[item.id] > 1 || is_suggested(item.id, diagnostics))) return;
    diagnostics.add(Code::unused, item.span,
                    fmt::format("nothing uses or prints the {} '{}'", noun_of(kind), item.id),
                    fmt::format("{}, or remove it", advice));
  };
  for (const game::Constant& constant : whole.constants) {
    judge(Kind::constant, constant,
          fmt::format("use it in steps, or in a rule as {{{{ {} }}}}", constant.id));
  }
  for (const game::Procedure& procedure : whole.procedures) {
    if (!procedure.formula.empty() || !library.is_usable(procedure.id)) continue;
    judge(Kind::procedure, procedure, "give it an odds table, an example or a `formula`");
  }
  for (const game::Unit& type : whole.unit_types) {
    if (!named.contains("unit_types")) judge(Kind::unit_type, type, "give some unit this `type`");
  }
  for (const game::StatKind& stat : whole.stats) {
    if (stat.of.empty()) judge(Kind::stat, stat, "give some unit this stat");
  }
  for (const auto& terrain : whole.terrain) judge(Kind::terrain, terrain, "put it on a map");
}

}  // namespace muster::check
