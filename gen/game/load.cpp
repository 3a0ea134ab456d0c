#include "game/load.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "game/loader.h"

namespace muster::game {
namespace {

using Reader = void (*)(Loader&, const Entry&);

// Each kind comes after those that its reader looks up.
constexpr auto readers = std::to_array<std::pair<Kind, Reader>>(
    {{Kind::side, read_side},        {Kind::player, read_player},       {Kind::constant, read_constant},
     {Kind::table, read_table},      {Kind::modifiers, read_modifiers}, {Kind::procedure, read_procedure},
     {Kind::odds, read_odds},        {Kind::example, read_example},     {Kind::rule, read_rule},
     {Kind::ruling, read_ruling},    {Kind::reference, read_reference}, {Kind::stat, read_stat_kind},
     {Kind::track, read_track},      {Kind::unit_type, read_unit_type}, {Kind::unit, read_unit},
     {Kind::deck, read_deck},        {Kind::counters, read_counters},   {Kind::tool, read_tool},
     {Kind::form, read_form},        {Kind::terrain, read_terrain},     {Kind::map, read_map},
     {Kind::scenario, read_scenario}});

// Every audience has its own copy of the game, so their number bounds the memory and time of a build.
void check_item_counts(const Entries& entries) {
  constexpr size_t most_audiences = 64;
  constexpr size_t most_items = 20'000;
  if (entries.items.size() > most_items) {
    throw Error(Code::limit, entries.items[most_items].span, "the kit is over the limit of 20,000 items",
                "split it into several kits");
  }
  size_t audiences = 0;
  for (const Entry& entry : entries.items) {
    if ((entry.kind == Kind::side || entry.kind == Kind::player) && ++audiences > most_audiences) {
      throw Error(Code::limit, entry.span, "the kit is over the limit of 64 sides and players",
                  "split it into several kits");
    }
  }
}

}  // namespace

std::optional<Game> load_game(const KitSource& source, input::Folder& folder, Diagnostics& diagnostics) {
  Entries entries;
  input::ValueAllowance allowance;
  if (!gather_entries(source, folder, allowance, entries, diagnostics)) return std::nullopt;
  if (!diagnostics.attempt([&] { check_item_counts(entries); })) return std::nullopt;
  Loader loader(entries, folder, allowance, diagnostics);
  loader.game.kit.title = title_from_id(replace_all(source.name(), "-", " "));
  loader.game.house_rules = !source.overlays.empty() || !source.settings.empty();
  read_kit(loader, entries);
  for (const auto& reader : readers) {
    for (const Entry& entry : entries.items) {
      if (entry.kind != reader.first) continue;
      if (!diagnostics.attempt([&] { reader.second(loader, entry); })) loader.game.lost.push_back(entry.id);
    }
  }
  return std::move(loader.game);
}

}  // namespace muster::game
