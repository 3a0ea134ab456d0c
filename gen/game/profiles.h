// What the readers of units, weapons and rosters share.
#pragma once

#include <algorithm>

#include "game/loader.h"

namespace muster::game {

extern const Keys unit_stat_keys, unit_type_keys, ability_use_keys, weapon_use_keys, option_keys;

// Picks a colour where none is given. A secret item must not shift those of the others.
template <typename SomeItem>
size_t palette_index_for(Loader& loader, const KindOf<SomeItem>& kind, const Item& item) {
  const auto is_open = [](const Item& other) { return other.audience.is_everyone(); };
  const ItemRange<SomeItem> earlier = loader.earlier(kind);
  const size_t index = is_open(item) ? std::ranges::count_if(earlier, is_open) : earlier.size();
  loader.depend_on(Digest::of(index));
  return index;
}

// Over those that are there already, whose secrecy they keep.
void read_stats(Loader& loader, input::TomlTable& table, Stats& stats);
void set_stat(Stats& stats, Stat stat);
// The unit takes the type's profile, and keeps what makes it an item.
void take_profile(Unit& unit, const Unit& type, const Name& type_name);
// `count = 3` makes squad_1, squad_2 and squad_3. Those past the names are numbered.
std::vector<Unit> copies_of(const Unit& unit, size_t count, const std::vector<SourceText>& names);
// Fills a roster from an army builder's file.
void import_roster(Loader& loader, const SourceText& path, Roster& roster);
// Adds the units of each side's roster to the kit's own.
void add_units_of_rosters(Loader& loader);

// A list, whose texts may each hold several, parted by commas and line breaks outside brackets.
std::vector<SourceText> list_in(input::TomlTable& table, std::string_view key);
std::vector<std::string> words_in(input::TomlTable& table, std::string_view key);
// "2 x Repeater" is 2 and "Repeater".
std::pair<std::optional<int>, SourceText> counted_name(const SourceText& text);

std::vector<AbilityUse> read_abilities(Loader& loader, input::TomlTable& table);
std::vector<WeaponUse> read_weapons(Loader& loader, input::TomlTable& table);
std::vector<Option> read_options(Loader& loader, input::TomlTable& table);

}  // namespace muster::game
