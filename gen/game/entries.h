// A kit's files merged into one list of definitions, with house rules laid over them.
#pragma once

#include <deque>
#include <set>

#include "game/load.h"
#include "input/toml.h"

namespace muster::game {

inline constexpr int newest_format = 1;

// The TOML of one item.
struct Entry {
  const Kind* kind = nullptr;
  std::string id;
  Span span;
  const input::TomlValue* value = nullptr;
  input::Folder* overlay_folder = nullptr;  // where a house rule's own files may be
  std::shared_ptr<const Entry> former;      // the one that it replaces
  size_t position = 0;
  std::vector<Span> extents;  // TOML lets an item's parts lie apart, so each of its keys has its own
  Digest digest;              // of what they hold
};

struct Entries {
  std::vector<Entry> items;
  input::TomlValue kit, words;  // the keys of every [kit] and [words]
  std::vector<const input::TomlValue*> secrets;
  Digest digest;  // of those three
  std::vector<std::string> lost;
  std::set<const Kind*> lost_kinds;  // whose spreadsheet could not be read

  // What the pointers above point into.
  std::deque<input::TomlValue> trees;
};

// Returns whether every file could be parsed.
bool gather_entries(const KitSource& source, Reading& reading, input::ValueAllowance& allowance,
                    Entries& entries, Diagnostics& diagnostics);

}  // namespace muster::game
