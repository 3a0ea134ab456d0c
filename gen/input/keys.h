// The keys that a TOML table may have, as data. Readers, the schema, completion, forms and the manual's
// tables all come from these.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace muster::input {

struct Keys;

struct Key {
  enum class Type {
    any,
    text,
    markdown,
    steps,
    number,
    integer,
    boolean,
    length,
    colour,
    icon,
    file,
    id,
    audience,
    choice,
    list,
    table,
  };
  // In points, for a length.
  struct Range {
    double least = 0, most = 0;
  };

  Key(std::string_view key_name, Type key_type, std::string_view line)
      : name(key_name), type(key_type), help(line) {}

  std::string_view name;
  Type type;
  std::string_view help;  // in Markdown, whose links lead into the manual
  // Each has its usual spelling first. They bind a choice or a list, and are only offered for anything else.
  std::vector<std::vector<std::string>> choices;
  std::string_view default_value;  // as it would be typed, without quotes
  std::optional<Range> range;
  bool is_required = false;
  std::string_view section;      // whose items it names, such as "sides"
  const Keys* inner = nullptr;   // of the tables that it holds, however deep in lists
  bool is_by_name = false;       // whether those tables stand under names of the author's own
  const Keys* beside = nullptr;  // that may stand among those names

  // Spaces part the choices, and slashes their spellings: "inches/in cm".
  Key among(std::string_view words) &&;
  Key or_else(std::string_view value) &&;
  Key within(double least, double most) &&;
  Key required() &&;
  Key naming(std::string_view items) &&;
  Key holding(const Keys& keys) &&;
  Key holding_named(const Keys& keys) &&;
};

std::string_view name_of(Key::Type type);

struct Keys {
  std::string_view what;  // completes "… has no key 'x'", and names its table in the manual
  std::vector<const Keys*> bases;
  std::vector<Key> own;
  bool is_open = false;  // whether the author may add others

  const Key* find(std::string_view name) const;
  // Those of its bases, then its own.
  std::vector<const Key*> all() const;
};

// The tables of keys that can be reached from this one, each once and this one first.
std::vector<const Keys*> reachable_from(const Keys& root);

}  // namespace muster::input
