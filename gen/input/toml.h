// TOML as a tree that keeps the order and place of everything, and a strict way to read it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/diagnostic.h"
#include "base/exact.h"
#include "base/length.h"
#include "base/source.h"
#include "input/folder.h"
#include "input/keys.h"

namespace muster::input {

// The `as_` functions throw `type`, with the value's place, where it is something else. Where the meaning is
// plain they forgive: a quoted number is a number, a number is text, and one item is a list of one.
struct TomlValue {
  enum class Kind { text, number, boolean, list, table };

  Kind kind = Kind::table;
  std::string key;  // in its table; an item of a list has its list's key
  Span key_span;
  SourceText
      source;  // a string's content, a number or boolean as typed, or just the place of a list or table
  std::vector<TomlValue> items;  // in the order written

  const Span& span() const { return source.span(); }
  bool is(Kind wanted) const { return kind == wanted; }
  const TomlValue* find(std::string_view name) const;

  const SourceText& as_text() const;
  Rational as_number() const;
  int as_integer(int least, int most) const;
  bool as_boolean() const;
  Length as_length() const;
  std::vector<const TomlValue*> as_list() const;
  const std::vector<TomlValue>& as_table() const;
  // The index of the key's choice. Case does not matter, and a space or `_` serves for `-`.
  size_t as_choice(const Key& declared) const;
  [[noreturn]] void reject(std::string_view wanted, Hint hint = {}) const;
};

// Nothing, if the file has faults. Each is reported, with the corrected line where that can be told.
std::optional<TomlValue> parse_toml(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics,
                                    ValueAllowance& allowance);
std::optional<TomlValue> parse_toml(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics);

// A value as its key declares it, within that key's range. An enum's values are in the order of the choices.
void convert(const TomlValue& value, const Key& key, SourceText& into);
void convert(const TomlValue& value, const Key& key, std::string& into);
void convert(const TomlValue& value, const Key& key, bool& into);
void convert(const TomlValue& value, const Key& key, int& into);
void convert(const TomlValue& value, const Key& key, double& into);
void convert(const TomlValue& value, const Key& key, Rational& into);
void convert(const TomlValue& value, const Key& key, Length& into);
template <typename Choice>
void convert(const TomlValue& value, const Key& key, Choice& into) {
  static_assert(std::is_enum_v<Choice>);
  into = static_cast<Choice>(value.as_choice(key));
}
template <typename Plain>
void convert(const TomlValue& value, const Key& key, std::optional<Plain>& into) {
  Plain plain{};
  convert(value, key, plain);
  into = std::move(plain);
}

// Reads one table. A bad value is reported and reads as absent, so that one run finds every fault.
// Ask for every key that applies, then call finish(), which reports the others: a key that nothing read is
// never passed over in silence.
class TomlTable {
 public:
  // Throws `type` unless `table` is one. Asking for a key that is not among `keys` is a logic error.
  TomlTable(const TomlValue& table, const Keys& keys, Diagnostics& diagnostics);

  const Key& key(std::string_view name) const;
  const TomlValue* find(std::string_view name);
  // For a key that is needed only sometimes. Reports `missing-key` at finish(), unless an unknown key looks
  // like a misspelling of it.
  const TomlValue* require(std::string_view name);

  // Sets `into` to the key's value, or else its default. With neither, it stays as it is.
  template <typename Value>
  void read(std::string_view name, Value& into) {
    const Key& declared = key(name);
    if (!declared.default_value.empty()) convert(default_of(declared), declared, into);
    with(name, [&](const TomlValue& value) { convert(value, declared, into); });
  }
  template <typename Value>
  Value get(std::string_view name) {
    Value value{};
    read(name, value);
    return value;
  }
  SourceText text(std::string_view name) { return get<SourceText>(name); }
  std::vector<SourceText> texts(std::string_view name);
  // Whether the key, or else its default, is this choice.
  bool chooses(std::string_view name, std::string_view choice);
  // Calls `read` on the value, or on each item of a list, and records what it throws.
  template <typename Read>
  void with(std::string_view name, Read&& read) {
    if (const TomlValue* value = find(name)) attempt([&] { read(*value); });
  }
  template <typename Read>
  void each(std::string_view name, Read&& read) {
    with(name, [&](const TomlValue& list) {
      for (const TomlValue* item : list.as_list()) attempt([&] { read(*item); });
    });
  }

  void report(Code code, const Span& span, std::string message, Hint hint = {});
  // Reports where both keys are given.
  void exclusive(std::string_view one, std::string_view other);
  // For an unknown key that the caller has reported in its own way.
  void dismiss(const TomlValue& unknown) { known_.emplace_back(unknown.key); }
  // Returns whether the table was free of faults.
  bool finish();
  // Whether every value so far could be read, and no required key is absent.
  bool is_sound() const { return sound_ && missing_.empty(); }
  // The keys that nothing has asked for, for a table that takes the author's own keys.
  std::vector<const TomlValue*> others() const;

  const TomlValue& value() const { return table_; }
  // The table's name, or else its opening bracket.
  const Span& place() const;
  Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  static TomlValue default_of(const Key& declared);
  template <typename Work>
  void attempt(Work&& work) {
    sound_ = diagnostics_.attempt(std::forward<Work>(work)) && sound_;
  }

  const TomlValue& table_;
  const Keys& keys_;
  Diagnostics& diagnostics_;
  std::vector<std::string_view> known_;
  std::vector<std::string_view> missing_;
  bool sound_ = true;
};

}  // namespace muster::input
