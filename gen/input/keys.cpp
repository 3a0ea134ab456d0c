#include "input/keys.h"

#include <algorithm>

#include "base/strings.h"

namespace muster::input {

Key Key::among(std::string_view words) && {
  for (const std::string_view choice : split(words, ' ')) {
    const std::vector<std::string_view> spellings = split(choice, '/');
    choices.emplace_back(spellings.begin(), spellings.end());
  }
  return std::move(*this);
}

Key Key::or_else(std::string_view value) && {
  default_value = value;
  return std::move(*this);
}

Key Key::within(double least, double most) && {
  range = {least, most};
  return std::move(*this);
}

Key Key::required() && {
  is_required = true;
  return std::move(*this);
}

Key Key::naming(std::string_view items) && {
  section = items;
  return std::move(*this);
}

Key Key::holding(const Keys& keys) && {
  inner = &keys;
  return std::move(*this);
}

Key Key::holding_named(const Keys& keys) && {
  is_by_name = true;
  return std::move(*this).holding(keys);
}

std::string_view name_of(Key::Type type) {
  switch (type) {
    case Key::Type::text: return "text";
    case Key::Type::markdown: return "markdown";
    case Key::Type::steps: return "steps";
    case Key::Type::number: return "number";
    case Key::Type::integer: return "integer";
    case Key::Type::boolean: return "boolean";
    case Key::Type::length: return "length";
    case Key::Type::colour: return "colour";
    case Key::Type::icon: return "icon";
    case Key::Type::file: return "file";
    case Key::Type::id: return "id";
    case Key::Type::audience: return "audience";
    case Key::Type::choice: return "choice";
    case Key::Type::list: return "list";
    case Key::Type::table: return "table";
    case Key::Type::any: break;
  }
  return "any";
}

const Key* Keys::find(std::string_view name) const {
  if (const auto found = std::ranges::find(own, name, &Key::name); found != own.end()) return &*found;
  for (const Keys* base : bases) {
    if (const Key* key = base->find(name)) return key;
  }
  return nullptr;
}

std::vector<const Key*> Keys::all() const {
  std::vector<const Key*> keys;
  for (const Keys* base : bases) {
    for (const Key* key : base->all()) {
      if (find(key->name) == key) keys.push_back(key);
    }
  }
  for (const Key& key : own) keys.push_back(&key);
  return keys;
}

std::vector<const Keys*> reachable_from(const Keys& root) {
  std::vector<const Keys*> found = {&root};
  const auto add = [&](const Keys* keys) {
    if (keys != nullptr && std::ranges::count(found, keys) == 0) found.push_back(keys);
  };
  for (size_t next = 0; next < found.size();) {
    const Keys& keys = *found[next++];
    std::ranges::for_each(keys.bases, add);
    for (const Key& key : keys.own) add(key.inner), add(key.beside);
  }
  return found;
}

}  // namespace muster::input
