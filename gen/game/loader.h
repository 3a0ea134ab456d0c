// What the readers of the different items share.
#pragma once

#include "game/entries.h"
#include "game/secrets.h"
#include "input/sheet.h"

namespace muster::game {

using input::Key;
using input::Keys;
using Type = Key::Type;

// Cards, counters, figures, boxes or hexes.
inline constexpr int most_printed_things = 50'000;

// The state of one load. A reader learns of other items only through this, which notes what it learnt in the
// digest of the item that it adds.
class Loader {
 public:
  Loader(const Entries& entries, Reading& reading, input::ValueAllowance& allowance,
         Diagnostics& diagnostics);
  Game load(std::string default_title) &&;

  Diagnostics& diagnostics() const { return *current_.diagnostics; }

  // Starts on an item, and reads the keys that every item has.
  input::TomlTable open(const Entry& entry, Item& item);
  void read_common_keys(input::TomlTable& table, Item& item);
  // Reports unknown keys. The item is broken if it had a bad value, or a misspelling of one of the `vital`
  // keys, without which it would compute something else.
  void close(input::TomlTable& table, Item& item, const std::vector<std::string>& vital = {});
  template <typename SomeItem>
  void add(SomeItem item) {
    add_item(std::make_shared<SomeItem>(std::move(item)));
  }
  // An inner table, such as a card.
  input::TomlTable inner(const input::TomlValue& value, const Keys& keys) const {
    return {value, keys, diagnostics()};
  }

  // Another kind's items, which are read first if they have not been.
  template <typename SomeItem>
  ItemRange<SomeItem> all(const KindOf<SomeItem>& kind) {
    depend_on(list(kind).digest());
    return ItemRange<SomeItem>(list(kind));
  }
  template <typename SomeItem>
  const SomeItem* get(const KindOf<SomeItem>& kind, const std::string& id) {
    const Item* item = id.empty() ? nullptr : list(kind).find(id);
    depend_on(item != nullptr ? item->digest : Digest());
    return static_cast<const SomeItem*>(item);
  }
  // The items of the kind being read, so far. Pass what is learnt from them to depend_on().
  template <typename SomeItem>
  ItemRange<SomeItem> earlier(const KindOf<SomeItem>& kind) {
    return ItemRange<SomeItem>(list(kind));
  }
  void depend_on(Digest fact) { current_.digest.add(fact); }
  const Kit& kit() const { return game_.kit; }
  // Whether anyone who sees `shown` may not see `secret`.
  bool would_leak(const Audience& shown, const Audience& secret);
  // Those who may see both.
  Audience common_audience(const Audience& one, const Audience& other);

  Prose markdown(const SourceText& source, input::Dialect dialect = input::Dialect::document);
  Prose markdown(input::TomlTable& table, std::string_view key);
  Audience audience(const input::TomlValue* value);
  Audience audience(const std::vector<SourceText>& names);
  // Whether any of these is a side, a player or the umpire.
  bool names_audience(const std::vector<SourceText>& names);
  // Throws `secret-leak` if these name audiences, for a place where they would hide nothing.
  void reject_idle_audience(const std::vector<SourceText>& names, const Span& place);
  // That of the item that a house rule replaces.
  const Audience& former_audience() const { return current_.former_audience; }
  // Keeps secret whatever was so in that item. add() does this too.
  void keep_former_secrets(Item& item);
  // The id of the item of that kind which has this id or title, in any case. Empty if there is none.
  std::string id_of(const Kind& kind, const std::string& name);
  // The same, but one that the kit lacks is reported.
  Name known(const SourceText& id, const Kind& kind);
  Name known(input::TomlTable& table, std::string_view key, const Kind& kind);
  bool defines(const Kind& kind, const std::string& id);
  bool defines_any(const Kind& kind);
  // Reads on as if from the entry of another item, to add the items that it gives.
  void read_for(const Item& giver, const Kind& kind, const std::function<void()>& read);

  std::shared_ptr<const SourceFile> read_text(const SourceText& path);
  // A workbook's sheet may also be named like the item being read, or its section.
  input::Sheet read_sheet(input::SheetChoice choice, const std::vector<std::string>& expected);
  // The same, with no header, and with every cell where it stands.
  input::Sheet read_grid(input::SheetChoice choice);
  std::shared_ptr<const input::ArmyList> read_army_list(const SourceText& path);
  void read_picture(const SourceText& path);
  // Whether any of the kit's own templates names this field.
  bool template_reads(const std::string& field);
  bool has_own_template(const std::string& name);
  // Throws `limit` once the kit has too many.
  void count_printed(size_t things, std::string_view what, const Span& place);

 private:
  // The item being read.
  struct Current {
    const Entry* entry = nullptr;
    std::vector<Span> files;
    Digest digest;
    Diagnostics* diagnostics = nullptr;
    Audience former_audience;
    Secrets former_secrets;
    std::set<const input::TomlValue*> audiences_read;
    std::shared_ptr<Item>* kept_aside = nullptr;  // where it goes if it has been replaced
  };
  struct OfKind {
    std::vector<const Entry*> entries;
    std::vector<std::string> ids;
    std::set<std::string_view> id_set;
    std::vector<std::string> titles;
    std::map<std::string, std::string> by_name;  // ids, by their own and their titles' name_key()
    std::shared_ptr<ItemList> list;              // null until its reading starts
  };

  const ItemList& list(const Kind& kind);
  void read_entry(const Entry& entry, Diagnostics& diagnostics, std::shared_ptr<Item>* kept_aside);
  std::shared_ptr<Item> read_replaced(const Entry& entry);
  void check_audiences_were_read();
  std::vector<std::string> audience_names();
  void add_item(const std::shared_ptr<Item>& item);
  void note_file(const std::shared_ptr<const SourceFile>& file);
  input::Folder& folder_for(const std::string& path) const;
  bool has_file(const std::string& path) const;
  std::string file_at(const std::string& address) const;

  const Entries& entries_;
  Reading& reading_;
  input::ValueAllowance& allowance_;
  Diagnostics& diagnostics_;
  Game game_;
  std::map<const Kind*, OfKind> kinds_;
  Current current_;
  std::map<std::string_view, size_t> printed_;
};

// The keys of [kit], [words] and [[secrets]], and `format`.
extern const Keys settings_keys;
void read_settings(Loader& loader, const Entries& entries, Game& game);

// The keys that every item has. A modifier has all but the title.
extern const Keys item_keys, untitled_keys;
extern const Keys passage_keys;
Key origin_key(std::string_view help);
Key sheet_key();
Key units_key(std::string_view help);

// "red, blue"
std::vector<SourceText> names_in_cell(const SourceText& cell);
// A title or label, which has placeholders but no Markdown.
Prose plain(input::TomlTable& table, std::string_view key);
std::vector<Prose> plain_list(input::TomlTable& table, std::string_view key);
Name name_in(input::TomlTable& table, std::string_view key);
std::vector<Name> read_track_names(Loader& loader, input::TomlTable& table);
std::optional<StatedTotal> stated_total(input::TomlTable& table, std::string_view key);
// Text that reads as a number is a number. A table is a record.
lang::Value value_of(const input::TomlValue& value);
lang::Value value_of_cell(const SourceText& cell);
// What a workbook's cell shows for a number that it holds more exactly, as in `6"` or `0.33`. Otherwise
// empty.
std::string shown_form(const Span& cell);
// The text of a number that would print otherwise without it: "+1", "010", "20%", "2/6". Otherwise empty.
std::string typed_form(const lang::Value& value, const std::string& text);
// A bare id stands for a block that shows that item, whose heading is then the item's own.
Passage passage_showing(const SourceText& id);
// From the keys of `passage_keys`.
Passage passage_in(Loader& loader, input::TomlTable& block);
std::vector<Passage> read_passages(Loader& loader, input::TomlTable& table, std::string_view key);
Legend read_legend(Loader& loader, input::TomlTable& table);
// Degrees clockwise from the top, written as a number or a point of the compass.
Key bearing_key(std::string_view name, std::string_view help);
double bearing_of(const input::TomlValue& value, const Key& declared);
std::optional<double> bearing_in(input::TomlTable& table, std::string_view key);
// The units that an id names: one unit, all the copies of a counted one, or a whole side.
std::vector<const Unit*> units_named(Loader& loader, const SourceText& id);

}  // namespace muster::game
