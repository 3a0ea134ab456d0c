// As much of XML as a program writes when it reduces an SVG picture: elements and attributes. Text is passed
// over, and entities are left as they are.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace muster::art {

// Its views are into the text that it was read from.
struct XmlElement {
  std::string_view source;  // from its start tag to its end tag
  std::string_view name;
  std::vector<std::pair<std::string_view, std::string_view>> attributes;  // and the properties of `style`
  std::vector<XmlElement> children;

  std::string_view get(std::string_view attribute, std::string_view otherwise = {}) const;
};

// The root. Nothing if the text is malformed, or nested absurdly deep.
std::optional<XmlElement> parse_xml(std::string_view text);
// Each start tag, as far as the text is well formed. The elements have no children.
void for_each_tag(std::string_view text, const std::function<void(const XmlElement&)>& visit);

}  // namespace muster::art
