#include "engine/json/tree.h"

#include <fmt/format.h>

#include "base/utf8.h"

namespace muster::engine {
namespace {

void append_string(std::string& json, std::string_view text) {
  json += '"';
  for (size_t at = 0; at < text.size();) {
    const char32_t character = next_character(text, at);
    if (character < 0x20 || (character >= 0x7F && character <= 0x9F)) {
      json += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
      continue;
    }
    if (character == '"' || character == '\\') json += '\\';
    append_utf8(json, character);
  }
  json += '"';
}

void append_members(std::string& text, const Json& json, std::string_view first, std::string_view between,
                    std::string_view closing) {
  text += json.is_array() ? '[' : '{';
  for (auto member = json.begin(); member != json.end(); ++member) {
    text += member == json.begin() ? first : between;
    if (json.is_object()) {
      append_string(text, member.key());
      text += ": ";
    }
    append_json(text, *member);
  }
  text += json.empty() ? "" : closing;
  text += json.is_array() ? ']' : '}';
}

}  // namespace

Json json_of(const lang::Value& value) {
  if (value.is_none()) return nullptr;
  if (value.is_text()) return value.as_text();
  if (value.is_boolean()) return value.is_true();
  if (value.is_small()) return value.small();
  if (value.is_number()) return value.is_whole() ? verbatim(to_text(value)) : Json(to_text(value));
  Json json = value.is_list() ? Json::array() : Json::object();
  for (size_t i = 0; i < value.items().size(); ++i)
    (value.is_list() ? json.emplace_back() : json[(*value.field_names())[i]]) = json_of(value.items()[i]);
  return json;
}

Json json_of(const std::vector<lang::Value>& values) {
  Json json = Json::array();
  for (const lang::Value& value : values) json.push_back(json_of(value));
  return json;
}

Json verbatim(std::string_view json) { return Json::binary({json.begin(), json.end()}); }

Json on_lines(const Json& members, size_t indent, std::string_view closing) {
  const std::string start = "\n" + std::string(indent, ' ');
  std::string text;
  append_members(text, members, start, "," + start, closing);
  return verbatim(text);
}

void append_json(std::string& text, const Json& json) {
  if (json.is_binary()) {
    text.append(json.get_binary().begin(), json.get_binary().end());
  } else if (json.is_structured()) {
    append_members(text, json, "", ", ", "");
  } else if (json.is_string()) {
    append_string(text, json.get_ref<const std::string&>());
  } else if (json.is_number_float()) {
    fmt::format_to(std::back_inserter(text), "{}", json.get<double>());
  } else if (json.is_number() && !json.is_number_unsigned()) {
    text += fmt::format_int(json.get<int64_t>()).c_str();
  } else {
    text += json.dump();
  }
}

std::string text_of(const Json& json) {
  std::string text;
  append_json(text, json);
  return text;
}

}  // namespace muster::engine
