// The notations of a VASSAL module: components as XML, and pieces as nested lists within strings.
#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

namespace muster::tabletop {

struct Attribute {
  Attribute(const char* key, std::string text) : name(key), value(std::move(text)) {}
  Attribute(const char* key, const char* text) : name(key), value(text) {}
  Attribute(const char* key, long number) : name(key), value(std::to_string(number)) {}

  const char* name;
  std::string value;
};

// `type` is its Java class, after "VASSAL.build.".
pugi::xml_node add_component(pugi::xml_node parent, const std::string& type,
                             const std::vector<Attribute>& attributes = {});
std::string text_of(const pugi::xml_document& document);

// The kit's words, without the signs that VASSAL would take for an expression or an escape.
std::string harmless(std::string_view words);
// Likewise, but a name is never evaluated, and so keeps its dollars.
std::string piece_name(std::string_view words);
// A list as VASSAL's SequenceEncoder writes it.
std::string sequence(char separator, const std::vector<std::string>& items);
// That letter with Control held down.
std::string control_key(char letter);

// One layer of a piece's behaviour: its settings, and how it stands at the start.
struct Trait {
  std::vector<std::string> type;
  std::string state;
};
// The command that makes a piece. The first trait is the outermost.
std::string piece_definition(const std::vector<Trait>& traits, const std::string& image,
                             const std::string& name, size_t id);

}  // namespace muster::tabletop
