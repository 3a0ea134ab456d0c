#include "check/unused.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/strings.h"
#include "check/unread.h"
#include "game/filter.h"

namespace muster::check {
namespace {

// How often each word is written in the kit's files.
std::unordered_map<std::string_view, size_t> word_counts(const game::Game& whole,
                                                         const Diagnostics& diagnostics) {
  std::unordered_map<std::string_view, size_t> counts;
  whole.for_each_item([&](const game::Item& item) { counts[item.id]; });
  for_each_word(whole, diagnostics, [&](const SourceFile&, std::string_view word) {
    if (const auto found = counts.find(word); found != counts.end()) ++found->second;
  });
  return counts;
}

}  // namespace

void check_unused(const game::Game& whole, const lang::Library& library,
                  const std::set<std::string>& mentioned, Diagnostics& diagnostics) {
  namespace kinds = game::kinds;
  std::set<std::string> named = mentioned;
  whole.for_each_item([&](const game::Item& item) {
    for (const lang::Reference& reference : library.references_of(item.id)) {
      if (reference.id != item.id) named.insert(reference.id);
    }
  });
  std::set<const game::Item*> linked;
  game::for_each_link(whole, [&](game::Tie tie, const game::Kind& kind, const std::string& id, const Span&) {
    linked.insert(whole.list(kind).find(id));
    if (tie == game::Tie::needs) named.insert(id);
  });
  // After an error, some uses may never have been read, so an id that is written anywhere else counts as
  // used.
  const bool is_unsure = diagnostics.has_errors();
  auto words = is_unsure ? word_counts(whole, diagnostics) : std::unordered_map<std::string_view, size_t>();
  const auto judge = [&](const game::Item& item, std::string_view advice) {
    if (item.broken || named.contains(item.id) || linked.contains(&item)) return;
    if (is_unsure && (words[item.id] > 1 || is_suggested(item.id, diagnostics))) return;
    diagnostics.add(Code::unused, item.span,
                    fmt::format("nothing uses or prints the {} '{}'", item.kind->noun, item.id),
                    fmt::format("{}, or remove it", advice));
  };
  for (const game::Constant& constant : whole.all(kinds::constant)) {
    judge(constant, fmt::format("use it in steps, or in a rule as {{{{ {} }}}}", constant.id));
  }
  for (const game::Procedure& procedure : whole.all(kinds::procedure)) {
    if (!procedure.formula.empty() || !library.is_usable(procedure.id)) continue;
    judge(procedure, "give it an odds table, an example or a `formula`");
  }
  for (const game::Unit& type : whole.all(kinds::unit_type)) {
    if (!named.contains("unit_types") && !type.faction) judge(type, "give some unit this `type`");
  }
  for (const game::StatKind& stat : whole.all(kinds::stat)) {
    if (stat.of.empty()) judge(stat, "give some unit this stat");
  }
  for (const game::Terrain& terrain : whole.all(kinds::terrain)) {
    if (terrain.stats.empty() || !named.contains("terrain")) judge(terrain, "put it on a map");
  }
}

}  // namespace muster::check
