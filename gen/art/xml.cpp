#include "art/xml.h"

#include "base/strings.h"

namespace muster::art {
namespace {

constexpr size_t deepest_xml = 200;
constexpr auto nowhere = std::string_view::npos;

void add_attribute(XmlElement& element, std::string_view name, std::string_view value) {
  if (name != "style") {
    element.attributes.emplace_back(name.ends_with(":href") ? "href" : name, value);
    return;
  }
  for (const std::string_view property : split(value, ';')) {
    if (const size_t colon = property.find(':'); colon != nowhere)
      element.attributes.emplace_back(trim(property.substr(0, colon)), trim(property.substr(colon + 1)));
  }
}

// Reads from the "<" at `at`, and gives the place of the ">".
size_t read_start_tag(std::string_view text, size_t at, XmlElement& element) {
  const size_t name_end = text.find_first_of(" \t\r\n/>", at);
  if (name_end == nowhere) return nowhere;
  element.name = text.substr(at + 1, name_end - at - 1);
  for (at = name_end;;) {
    const size_t equals = text.find_first_of("=>", at);
    if (equals == nowhere || text[equals] == '>') return equals;
    const size_t open = text.find_first_of("\"'", equals);
    const size_t close = open == nowhere ? nowhere : text.find(text[open], open + 1);
    if (close == nowhere) return nowhere;
    add_attribute(element, trim(text.substr(at, equals - at)), text.substr(open + 1, close - open - 1));
    at = close + 1;
  }
}

// The place of the next "<" that opens a start or end tag.
size_t next_tag(std::string_view text, size_t at) {
  while ((at = text.find('<', at)) != nowhere) {
    const std::string_view rest = text.substr(at);
    if (!rest.starts_with("<?") && !rest.starts_with("<!")) break;
    at = text.find(rest.starts_with("<!--") ? "-->" : rest.starts_with("<![CDATA[") ? "]]>" : ">", at);
  }
  return at;
}

}  // namespace

std::string_view XmlElement::get(std::string_view attribute, std::string_view otherwise) const {
  for (const auto& [key, value] : attributes) {
    if (key == attribute) return value;
  }
  return otherwise;
}

std::optional<XmlElement> parse_xml(std::string_view text) {
  std::vector<XmlElement> open;
  for (size_t at = 0; (at = next_tag(text, at)) != nowhere;) {
    const std::string_view rest = text.substr(at);
    const bool closes = rest.starts_with("</");
    at =
        closes ? text.find('>', at) : read_start_tag(text, at, open.emplace_back(XmlElement{.source = rest}));
    if (at == nowhere || open.empty() || open.size() > deepest_xml) return std::nullopt;
    if (!closes && text[at - 1] != '/') continue;
    XmlElement whole = std::move(open.back());
    open.pop_back();
    whole.source.remove_suffix(text.size() - at - 1);
    if (open.empty()) return whole;
    open.back().children.push_back(std::move(whole));
  }
  return std::nullopt;
}

void for_each_tag(std::string_view text, const std::function<void(const XmlElement&)>& visit) {
  for (size_t at = 0; (at = next_tag(text, at)) != nowhere;) {
    XmlElement element;
    const bool closes = text.substr(at).starts_with("</");
    at = closes ? text.find('>', at) : read_start_tag(text, at, element);
    if (!closes && at != nowhere) visit(element);
  }
}

}  // namespace muster::art
