#include "game/load.h"

#include <algorithm>

#include "base/strings.h"
#include "game/loader.h"

namespace muster::game {
namespace {

// Every audience has its own view of the game, so their number bounds the time of a build.
void check_item_counts(const Entries& entries) {
  constexpr size_t most_audiences = 64;
  constexpr size_t most_items = 20'000;
  if (entries.items.size() > most_items) {
    throw Error(Code::limit, entries.items[most_items].span, "the kit is over the limit of 20,000 items",
                "split it into several kits");
  }
  size_t audiences = 0;
  for (const Entry& entry : entries.items) {
    if (entry.kind->ids == Kind::Namespace::audiences && ++audiences > most_audiences) {
      throw Error(Code::limit, entry.span, "the kit is over the limit of 64 sides and players",
                  "split it into several kits");
    }
  }
}

}  // namespace

Reading::Reading(std::shared_ptr<const host::Files> files, const KitSource& source, const Reading* earlier)
    : kit(std::move(files), earlier != nullptr ? &earlier->kit : nullptr) {
  for (const Overlay& overlay : source.overlays)
    overlays.emplace_back(overlay.folder, nullptr, overlay.prefix);
}

bool Reading::has_changed() const {
  return kit.has_changed() || std::ranges::any_of(overlays, &input::Folder::has_changed);
}

std::optional<Game> load_game(const KitSource& source, Reading& reading, Diagnostics& diagnostics) {
  Entries entries;
  input::ValueAllowance allowance;
  if (!gather_entries(source, reading, allowance, entries, diagnostics)) return std::nullopt;
  if (!diagnostics.attempt([&] { check_item_counts(entries); })) return std::nullopt;
  Game game = Loader(entries, reading, allowance, diagnostics)
                  .load(title_from_id(replace_all(source.name, "-", " ")));
  diagnostics.merge(reading.kit.doubts());
  for (const input::Folder& overlay : reading.overlays) diagnostics.merge(overlay.doubts());
  game.house_rules = !source.overlays.empty() || !source.settings.empty();
  game.digest.add(game.house_rules);
  return game;
}

}  // namespace muster::game
