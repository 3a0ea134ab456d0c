#include "engine/exposure.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "game/filter.h"

namespace muster::engine {
namespace {

Exposure exposure_of(const game::Game& whole, const game::Viewer& viewer) {
  const game::Items visible = game::filtered(whole, viewer);
  Digest seen = whole.digest, hidden;
  std::set<const game::Item*> shared;
  visible.for_each_item([&](const game::Item& item) {
    seen.add(item.digest);
    shared.insert(&item);
  });
  whole.for_each_item([&](const game::Item& item) {
    if (!shared.contains(&item)) hidden.add(item.digest);
  });
  // An older file was never searched for a new secret word, so that counts as a change to both.
  for (const game::SecretWords& secret : whole.secrets) {
    if (viewer.sees(secret.audience)) continue;
    for (const SourceText& word : secret.words) {
      seen.add(word.text());
      hidden.add(word.text());
    }
  }
  if (hidden == Digest()) return {};
  const auto hex = [](Digest digest) { return fmt::format("{:016x}", Digest::Hash()(digest)); };
  return {hex(seen), hex(hidden)};
}

}  // namespace

Exposures exposures_of(const game::Game& whole) {
  Exposures all;
  for (const game::Viewer& viewer : game::viewers_of(whole)) all[viewer.id] = exposure_of(whole, viewer);
  return all;
}

bool may_now_leak(const std::string& audience, const Exposure& then, const Exposures& now) {
  const auto found = now.find(audience);
  // An audience that has gone may see no more than anyone.
  if (found == now.end())
    return std::ranges::any_of(now, [](const auto& other) { return !other.second.hidden.empty(); });
  const Exposure& present = found->second;
  return !present.hidden.empty() && present.hidden != then.hidden && present.seen != then.seen;
}

}  // namespace muster::engine
