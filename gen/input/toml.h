// TOML as a tree that keeps the order and place of everything, and a strict way to read it.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/diagnostic.h"
#include "base/exact.h"
#include "base/length.h"
#include "base/source.h"
#include "input/folder.h"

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
  // The index of the option. Case does not matter, and a space or `_` serves for `-`.
  size_t as_option(const std::vector<std::string>& options) const;
  [[noreturn]] void reject(std::string_view wanted, Hint hint = {}) const;
};

// Nothing, if the file has faults. Each is reported, with the corrected line where that can be told.
std::optional<TomlValue> parse_toml(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics,
                                    ValueAllowance& allowance);
std::optional<TomlValue> parse_toml(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics);

// Reads one table. A bad value is reported and reads as absent, so that one run finds every fault.
// Ask for every key that the table may have, then call finish(), which reports the others.
class TomlTable {
 public:
  // `what` completes "… has no key 'x'": "a deck". Throws `type` unless `table` is one.
  TomlTable(const TomlValue& table, std::string what, Diagnostics& diagnostics);

  const TomlValue* find(std::string_view key);
  // Reports `missing-key` at finish(), unless an unknown key looks like a misspelling of it.
  const TomlValue* require(std::string_view key);

  std::optional<SourceText> text(std::string_view key);
  std::string string(std::string_view key, std::string otherwise = {});
  std::optional<Rational> number(std::string_view key);
  std::optional<int> integer(std::string_view key, int least, int most);
  std::optional<bool> boolean(std::string_view key);
  std::optional<Length> length(std::string_view key);
  std::vector<SourceText> texts(std::string_view key);
  // `Choice` is an enum whose values are in the order of `options`.
  template <typename Choice>
  std::optional<Choice> option(std::string_view key, const std::vector<std::string>& options) {
    std::optional<Choice> choice;
    with(key, [&](const TomlValue& value) { choice = static_cast<Choice>(value.as_option(options)); });
    return choice;
  }
  // Calls `read` on the value, or on each item of a list, and records what it throws.
  template <typename Read>
  void with(std::string_view key, Read&& read) {
    if (const TomlValue* value = find(key)) attempt([&] { read(*value); });
  }
  template <typename Read>
  void each(std::string_view key, Read&& read) {
    with(key, [&](const TomlValue& list) {
      for (const TomlValue* item : list.as_list()) attempt([&] { read(*item); });
    });
  }

  void report(Code code, const Span& span, std::string message, Hint hint = {});
  // Reports where both keys are given.
  void exclusive(std::string_view one, std::string_view other);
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
  template <typename Work>
  void attempt(Work&& work) {
    sound_ = diagnostics_.attempt(std::forward<Work>(work)) && sound_;
  }

  const TomlValue& table_;
  std::string what_;
  Diagnostics& diagnostics_;
  std::vector<std::string> known_;
  std::vector<std::string> missing_;
  bool sound_ = true;
};

}  // namespace muster::input
