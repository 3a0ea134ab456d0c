// What the JSON writers share.
#pragma once

#include <nlohmann/json.hpp>

#include "lang/value.h"
#include "odds/distribution.h"

namespace muster::engine {

using Json = nlohmann::ordered_json;

// A whole number is a JSON number, a fraction a string, a list an array and a record an object.
Json json_of(const lang::Value& value);
Json json_of(const std::vector<lang::Value>& values);
// Text that is JSON already, for what a tree cannot hold: long numbers, and line breaks.
Json verbatim(std::string_view json);
// An array or object with each member on a line of its own, `indent` spaces in. `closing` comes before its
// end.
Json on_lines(const Json& members, size_t indent, std::string_view closing = "");

// The members that mark an object as an estimate, as text.
std::string sampling_members(const odds::Sampling& sampling);

// On one line, with a space after each comma and colon. Control characters are escaped, so that it is safe on
// a terminal, and malformed bytes replaced.
void append_json(std::string& text, const Json& json);
std::string text_of(const Json& json);

}  // namespace muster::engine
