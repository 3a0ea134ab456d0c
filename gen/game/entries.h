// A kit's files merged into one list of definitions, with house rules laid over them.
#pragma once

#include <deque>

#include "game/load.h"
#include "input/toml.h"

namespace muster::game {

// The TOML of one item.
struct Entry {
  Kind kind;
  std::string id;
  Span span;
  const input::TomlValue* value = nullptr;
  input::Folder* overlay_folder = nullptr;            // where a house rule's own files may be
  const input::TomlValue* former_audience = nullptr;  // that of the item that it replaces
  size_t position = 0;
};

struct Entries {
  std::vector<Entry> items;
  input::TomlValue kit, words;  // the keys of every [kit] and [words]
  std::vector<const input::TomlValue*> secrets;
  std::vector<std::string> lost;

  // What the pointers above point into.
  std::deque<input::TomlValue> trees;
  std::deque<input::Folder> overlay_folders;
};

// Returns whether every file could be parsed.
bool gather_entries(const KitSource& source, input::Folder& folder, input::ValueAllowance& allowance,
                    Entries& entries, Diagnostics& diagnostics);

}  // namespace muster::game
