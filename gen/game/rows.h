// A spreadsheet's rows as items, each as if it had been written in TOML.
#pragma once

#include <set>

#include "game/entries.h"

namespace muster::game {

extern const input::Keys row_section_keys;

// What the rest of a kit says about its columns.
struct ColumnUses {
  std::set<std::string> names_read;  // by steps and placeholders, and under [stats]
  std::set<std::string> sections;    // that define anything

  void add(const input::TomlValue& file);
};

struct RowSource {
  input::Folder& kit;
  input::Folder* overlay;
  const ColumnUses& uses;
  input::ValueAllowance& allowance;
  Diagnostics& diagnostics;
};

bool names_a_file(const Kind& kind, const input::TomlValue& section);
// Whether a key of such a section is about its rows, and is no item.
bool is_about_rows(const input::TomlValue& key);
// Each has its id for its key, and its row for its span.
std::vector<input::TomlValue> items_of_rows(const Kind& kind, const input::TomlValue& section,
                                            const RowSource& source);
// "Battle cannon" is "battle_cannon". `noun` goes before what could not start an id.
std::string id_from_title(std::string_view title, std::string_view noun);

}  // namespace muster::game
