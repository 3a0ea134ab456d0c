// What the readers of the different items share.
#pragma once

#include "game/entries.h"
#include "input/csv.h"

namespace muster::game {

// Cards, counters, figures, boxes or hexes.
inline constexpr int most_printed_things = 50'000;

// The state of one load. Items are read kind by kind, so each can look up the kinds read before it.
class Loader {
 public:
  Loader(const Entries& entries, input::Folder& folder, input::ValueAllowance& allowance,
         Diagnostics& diagnostics);

  Game game;
  Diagnostics& diagnostics() const { return diagnostics_; }

  // Starts on an item, and reads the keys that every item has.
  input::TomlTable open(const Entry& entry, Item& item);
  void read_common_keys(input::TomlTable& table, Item& item);
  // Reports unknown keys. The item is broken if it had a bad value, or a misspelling of one of the `vital`
  // keys, without which it would compute something else.
  void close(input::TomlTable& table, Item& item, const std::vector<std::string>& vital = {});
  // An inner table, such as a card.
  input::TomlTable inner(const input::TomlValue& value, const std::string& what) const {
    return {value, what, diagnostics_};
  }

  Prose markdown(const SourceText& source);
  Prose markdown(input::TomlTable& table, std::string_view key);
  Audience audience(const input::TomlValue* value);
  Audience audience(const std::vector<SourceText>& names);
  // An id of that kind. One that the kit lacks is reported, and gives no name.
  Name known(const SourceText& id, Kind kind);
  Name known(input::TomlTable& table, std::string_view key, Kind kind);
  bool defines(Kind kind, const std::string& id) const;

  std::shared_ptr<const SourceFile> read_text(const SourceText& path);
  input::Csv read_csv(const SourceText& path, const std::vector<std::string>& expected);
  void read_picture(const SourceText& path);
  // Throws `limit` once the kit has too many.
  void count_printed(size_t things, std::string_view what, const Span& place);

 private:
  input::Folder& folder_for(const std::string& path) const;

  input::Folder& folder_;
  input::ValueAllowance& allowance_;
  Diagnostics& diagnostics_;
  std::map<Kind, std::vector<std::string>> ids_;
  const Entry* entry_ = nullptr;
  std::vector<Span> files_read_;  // by the item being read
  std::map<std::string_view, size_t> printed_;
};

// A title or label, which has placeholders but no Markdown.
Prose plain(input::TomlTable& table, std::string_view key);
std::vector<Prose> plain_list(input::TomlTable& table, std::string_view key);
Name name_in(input::TomlTable& table, std::string_view key);
SourceText required_text(input::TomlTable& table, std::string_view key);
std::optional<StatedTotal> stated_total(input::TomlTable& table, std::string_view key);
std::optional<Origin> origin_in(input::TomlTable& table);
// Text that reads as a number is a number. A table is a record.
lang::Value value_of(const input::TomlValue& value);
lang::Value value_of_cell(const SourceText& cell);
// The text of a number that would print otherwise without it: "+1", "010", "20%", "2/6". Otherwise empty.
std::string typed_form(const lang::Value& value, const std::string& text);
std::vector<Passage> read_passages(Loader& loader, input::TomlTable& table, std::string_view key);

void read_kit(Loader& loader, const Entries& entries);
void read_constant(Loader& loader, const Entry& entry);
void read_table(Loader& loader, const Entry& entry);
void read_modifiers(Loader& loader, const Entry& entry);
void read_procedure(Loader& loader, const Entry& entry);
void read_odds(Loader& loader, const Entry& entry);
void read_example(Loader& loader, const Entry& entry);
void read_rule(Loader& loader, const Entry& entry);
void read_ruling(Loader& loader, const Entry& entry);
void read_reference(Loader& loader, const Entry& entry);
void read_side(Loader& loader, const Entry& entry);
void read_player(Loader& loader, const Entry& entry);
void read_stat_kind(Loader& loader, const Entry& entry);
void read_track(Loader& loader, const Entry& entry);
void read_unit_type(Loader& loader, const Entry& entry);
void read_unit(Loader& loader, const Entry& entry);
void read_deck(Loader& loader, const Entry& entry);
void read_counters(Loader& loader, const Entry& entry);
void read_tool(Loader& loader, const Entry& entry);
void read_form(Loader& loader, const Entry& entry);
void read_terrain(Loader& loader, const Entry& entry);
void read_map(Loader& loader, const Entry& entry);
void read_scenario(Loader& loader, const Entry& entry);

Legend read_legend(input::TomlTable& table);
// Degrees clockwise from the top, written as a number or a point of the compass.
std::optional<double> bearing_in(input::TomlTable& table, std::string_view key);
std::optional<Units> units_in(input::TomlTable& table);
// The units that an id names: one unit, all the copies of a counted one, or a whole side.
std::vector<const Unit*> units_named(Loader& loader, const SourceText& id);

}  // namespace muster::game
