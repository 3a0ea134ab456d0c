#include "game/secrets.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/strings.h"

namespace muster::game {

Secrets::Secrets(const Kind& kind, Item& item) {
  kind.for_each_part(item, [&](const PartPlace& place, const Audience& audience) {
    for (const std::string& name : place.names) {
      by_path_[place.holders + name].push_back(parts_.size());
      if (!audience.is_everyone() && name.ends_with('\'')) secret_by_name_.emplace(name, parts_.size());
    }
    parts_.push_back({place, audience});
  });
}

// Parts with one name pair off in order. Where they cannot, or a part has moved to another holder, it is
// taken for the secret one.
std::optional<size_t> Secrets::restated_by(const PartPlace& place, size_t turn, size_t turns) const {
  for (const std::string& name : place.names) {
    const auto found = by_path_.find(place.holders + name);
    if (found == by_path_.end()) continue;
    const std::vector<size_t>& alike = found->second;
    if (alike.size() == turns) return alike[turn];
    const auto secret =
        std::ranges::find_if(alike, [&](size_t i) { return !parts_[i].audience.is_everyone(); });
    return secret != alike.end() ? *secret : alike.front();
  }
  for (const std::string& name : place.names) {
    if (const auto found = secret_by_name_.find(name); found != secret_by_name_.end()) return found->second;
  }
  return std::nullopt;
}

std::optional<Diagnostic> Secrets::pass_to(const Kind& kind, Item& item) const {
  const auto is_secret = [](const Part& part) { return !part.audience.is_everyone(); };
  if (std::ranges::none_of(parts_, is_secret)) return std::nullopt;
  std::map<std::string, size_t> turns, met;
  kind.for_each_part(item,
                     [&](const PartPlace& place, Audience&) { ++turns[place.holders + place.names[0]]; });
  std::set<size_t> restated;
  std::vector<PartPlace> added;
  kind.for_each_part(item, [&](const PartPlace& place, Audience& audience) {
    const std::string path = place.holders + place.names[0];
    const std::optional<size_t> former = restated_by(place, met[path]++, turns[path]);
    if (former) restated.insert(*former);
    if (audience.is_stated || !audience.is_everyone()) return;
    if (former) return void(audience.ids = parts_[*former].audience.ids);
    added.push_back(place);
  });
  for (size_t i = 0; i < parts_.size() && !added.empty(); ++i) {
    if (restated.contains(i) || !is_secret(parts_[i])) continue;
    return Diagnostic{
        Code::secret_leak, added[0].span,
        fmt::format("this is open to everyone, and may stand for the secret {}", parts_[i].place.names[0]),
        R"(give it an audience: audience = "public" if it is no secret)", Severity::warning};
  }
  return std::nullopt;
}

std::vector<const input::TomlValue*> audience_keys_in(const input::TomlValue& tree) {
  std::vector<const input::TomlValue*> found;
  for (const input::TomlValue& value : tree.items) {
    if (tree.is(input::TomlValue::Kind::table) && lower_case(value.key) == "audience") {
      found.push_back(&value);
    } else {
      std::ranges::copy(audience_keys_in(value), std::back_inserter(found));
    }
  }
  return found;
}

}  // namespace muster::game
