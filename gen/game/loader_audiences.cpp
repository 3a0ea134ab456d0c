// Who may see what is being read.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "game/loader.h"

namespace muster::game {

using input::TomlValue;

// Where a table takes the author's own keys, `audience` could pass for one of them.
void Loader::check_audiences_were_read() {
  for (const TomlValue* value : audience_keys_in(*current_.entry->value)) {
    if (current_.audiences_read.contains(value)) continue;
    std::vector<SourceText> names = {value->source};
    for (const TomlValue& item : value->items) names.push_back(item.source);
    diagnostics().attempt([&] { reject_idle_audience(names, value->key_span); });
  }
}

bool Loader::names_audience(const std::vector<SourceText>& names) {
  std::vector<std::string> known = audience_names();
  std::erase(known, public_id);
  const auto is_known = [&](const SourceText& name) {
    return std::ranges::count(known, lower_case(name.text()), lower_case) > 0;
  };
  const bool is_named = std::ranges::any_of(names, is_known);
  depend_on(Digest::of(is_named));
  return is_named;
}

void Loader::reject_idle_audience(const std::vector<SourceText>& names, const Span& place) {
  if (!names_audience(names)) return;
  throw Error(Code::secret_leak, place, "an audience here would hide nothing",
              "give it to the whole item, or to one stat as { value = …, audience = … }; if it is your own "
              "name for something, choose another");
}

void Loader::keep_former_secrets(Item& item) {
  if (auto doubt = std::exchange(current_.former_secrets, {}).pass_to(*current_.entry->kind, item))
    diagnostics().add(std::move(*doubt));
}

bool Loader::would_leak(const Audience& shown, const Audience& secret) {
  return !secret.is_everyone() &&
         std::ranges::any_of(viewers_of(all(kinds::side), all(kinds::player)), [&](const Viewer& viewer) {
           return viewer.sees(shown) && !viewer.sees(secret);
         });
}

Audience Loader::common_audience(const Audience& one, const Audience& other) {
  if (one.is_everyone() || other.is_everyone()) return {(one.is_everyone() ? other : one).ids};
  Audience common;
  for (const Viewer& viewer : viewers_of(all(kinds::side), all(kinds::player))) {
    if (viewer.sees(one) && viewer.sees(other)) common.ids.push_back(viewer.id);
  }
  return common;
}

Audience Loader::audience(const TomlValue* value) {
  if (value == nullptr) return {};
  current_.audiences_read.insert(value);
  std::vector<SourceText> names;
  const bool sound = diagnostics().attempt([&] {
    for (const TomlValue* name : value->as_list()) names.push_back(name->as_text());
    if (names.empty())
      value->reject("at least one name", R"(write ["umpire"], or leave the key out for everyone)");
  });
  return sound ? audience(names) : Audience{{std::string(umpire_id)}};
}

std::vector<std::string> Loader::audience_names() {
  std::vector<std::string> known = kinds_[&kinds::side].ids;
  const std::vector<std::string>& players = kinds_[&kinds::player].ids;
  known.insert(known.end(), players.begin(), players.end());
  known.insert(known.end(), {std::string(umpire_id), std::string(public_id)});
  return known;
}

Audience Loader::audience(const std::vector<SourceText>& names) {
  const std::vector<std::string> known = audience_names();
  Audience audience{.is_stated = true};
  for (const SourceText& name : names) {
    auto found = std::ranges::find(known, lower_case(name.text()), lower_case);
    for (const Kind* kind : std::array<const Kind*, 2>{&kinds::side, &kinds::player}) {
      if (found == known.end()) found = std::ranges::find(known, id_of(*kind, name.text()));
    }
    if (found != known.end() && *found == public_id) return {.is_stated = true};
    if (found != known.end()) {
      audience.ids.push_back(*found);
      continue;
    }
    if (std::ranges::count(game_.lost, name.text()) == 0) {
      const Hint nearest = did_you_mean(name.text(), known);
      diagnostics().add(Code::unknown_name, name.span(),
                        fmt::format("there is no side or player '{}'", name.text()),
                        nearest.empty() ? "the audiences are " + join_words(known, "and") : nearest);
    }
    audience.ids.emplace_back(umpire_id);
  }
  depend_on(audience.digest());
  return audience;
}

}  // namespace muster::game
