#include "game/kind.h"

#include <algorithm>
#include <array>

#include "game/game.h"
#include "game/loader.h"
#include "game/rows.h"

namespace muster::game {
namespace {

// clang-format off
constexpr auto kind_table = std::to_array<const Kind*>({
    &kinds::constant,
    &kinds::table,
    &kinds::modifiers,
    &kinds::procedure,
    &kinds::odds,
    &kinds::deck,
    &kinds::map,
    &kinds::rule,
    &kinds::example,
    &kinds::ruling,
    &kinds::reference,
    &kinds::side,
    &kinds::player,
    &kinds::stat,
    &kinds::track,
    &kinds::unit_type,
    &kinds::unit,
    &kinds::counters,
    &kinds::tool,
    &kinds::form,
    &kinds::terrain,
    &kinds::scenario,
    &kinds::ability,
    &kinds::weapon,
    &kinds::faction,
    &kinds::roster,
    &kinds::diagram,
    &kinds::flowchart,
    &kinds::icon,
});
// clang-format on

}  // namespace

std::span<const Kind* const> all_kinds() { return kind_table; }

size_t index_of(const Kind& kind) { return std::ranges::find(kind_table, &kind) - kind_table.begin(); }

const input::Keys& kit_file_keys() {
  static const Keys keys = [] {
    Keys file{"a kit", {&settings_keys}};
    for (const Kind* kind : kind_table) {
      file.own.push_back(kind->is_listed
                             ? Key(kind->section, Type::list, kind->help).holding(*kind->keys)
                             : Key(kind->section, Type::table, kind->help).holding_named(*kind->keys));
      if (kind->has_rows) file.own.back().beside = &row_section_keys;
    }
    return file;
  }();
  return keys;
}

}  // namespace muster::game
