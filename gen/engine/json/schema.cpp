// JSON Schema, from the tables of keys. It allows all that the readers forgive, such as a quoted number.
#include "base/strings.h"
#include "engine/json.h"
#include "engine/json/tree.h"

namespace muster::engine {
namespace {

using input::Key;

std::string definition_name(const input::Keys& keys) {
  std::string name;
  for (const char c : keys.what) {
    if (is_letter(c) || c == ' ') name += c == ' ' ? '_' : c;
  }
  return name;
}

// "[text](page.md)" is just its text.
std::string without_links(std::string_view help) {
  std::string text(help);
  for (size_t middle = 0; (middle = text.find("](")) != std::string::npos;) {
    const size_t start = text.rfind('[', middle);
    text.erase(middle, text.find(')', middle) + 1 - middle).erase(start, 1);
  }
  return text;
}

// Every spelling, in any case.
std::string pattern_of(const Key& key) {
  std::vector<std::string> patterns;
  for (const std::vector<std::string>& spellings : key.choices) {
    for (const std::string& spelling : spellings) {
      std::string& pattern = patterns.emplace_back();
      for (const char c : spelling) {
        pattern += is_letter(c)  ? std::string{'[', c, static_cast<char>(c - 'a' + 'A'), ']'}
                   : is_digit(c) ? std::string{c}
                                 : "[-_ ]";
      }
    }
  }
  return "^ *(" + join(patterns, "|") + ") *$";
}

Json choices_schema(const Key& key) {
  Json usual = Json::array();
  for (const std::vector<std::string>& spellings : key.choices) usual.push_back(spellings.front());
  if (key.type != Key::Type::choice && key.type != Key::Type::list)
    return Json::array({{{"enum", usual}}, Json::object()});
  Json ways = Json::array({{{"enum", usual}}, {{"type", "string"}, {"pattern", pattern_of(key)}}});
  if (key.type == Key::Type::list) ways.push_back({{"type", "array"}, {"items", {{"anyOf", ways}}}});
  return ways;
}

// Null where one item may stand for a list of one, and so anything may do.
Json types_of(Key::Type type) {
  switch (type) {
    case Key::Type::any:
    case Key::Type::list:
    case Key::Type::choice: return nullptr;
    case Key::Type::table: return "object";
    case Key::Type::audience: return Json::array({"string", "array"});
    case Key::Type::boolean: return Json::array({"boolean", "string"});
    case Key::Type::number:
    case Key::Type::integer:
    case Key::Type::length: return Json::array({"number", "string"});
    default: return Json::array({"string", "number", "boolean"});
  }
}

Json default_of(const Key& key) {
  const bool is_quoted =
      key.type != Key::Type::boolean && key.type != Key::Type::integer && key.type != Key::Type::number;
  return is_quoted ? Json(key.default_value) : verbatim(key.default_value);
}

Json reference_to(const input::Keys& keys) { return {{"$ref", "#/definitions/" + definition_name(keys)}}; }

Json key_schema(const Key& key) {
  Json schema = {{"description", without_links(key.help)}};
  if (Json types = types_of(key.type); !types.is_null()) schema["type"] = std::move(types);
  if (!key.choices.empty()) schema["anyOf"] = choices_schema(key);
  if (key.range) schema.update({{"minimum", key.range->least}, {"maximum", key.range->most}});
  if (!key.default_value.empty()) schema["default"] = default_of(key);
  if (key.inner == nullptr) return schema;
  if (key.is_by_name) {
    schema["additionalProperties"] = reference_to(*key.inner);
    // Each may also be the id of an item, so only their help is given.
    for (const Key* other : key.beside != nullptr ? key.beside->all() : std::vector<const Key*>())
      schema["properties"][std::string(other->name)] = {{"description", without_links(other->help)}};
  } else {
    // [rules.firing] serves as well as [[rules]], so a table in place of the list is left to the reader.
    schema[key.type == Key::Type::list ? "items" : "allOf"] =
        key.type == Key::Type::list ? reference_to(*key.inner) : Json::array({reference_to(*key.inner)});
  }
  return schema;
}

// It says nothing of what is not a table, and holds for tables however deep in lists.
Json table_schema(const input::Keys& keys) {
  Json properties = Json::object(), required = Json::array();
  for (const Key* key : keys.all()) {
    properties[std::string(key->name)] = key_schema(*key);
    if (key->is_required) required.push_back(key->name);
  }
  Json schema = {{"items", reference_to(keys)}, {"additionalProperties", keys.is_open}};
  if (!required.empty()) schema["required"] = std::move(required);
  // The keys of an open table are the author's own where they are not Muster's, so only their help is given.
  if (keys.is_open) {
    for (Json& property : properties) property = {{"description", property["description"]}};
  }
  schema["properties"] = on_lines(properties, 3);
  return schema;
}

}  // namespace

std::string schema_json(const input::Keys& root) {
  Json definitions = {{definition_name(root), table_schema(root)}};
  for (const input::Keys* keys : input::reachable_from(root)) {
    for (const Key& key : keys->own) {
      if (key.inner != nullptr) definitions[definition_name(*key.inner)] = table_schema(*key.inner);
    }
  }
  const Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                       {"type", "object"},
                       {"allOf", Json::array({reference_to(root)})},
                       {"definitions", on_lines(definitions, 2)}};
  return text_of(on_lines(schema, 1)) + '\n';
}

}  // namespace muster::engine
