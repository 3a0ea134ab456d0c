#include "tabletop/vassal_xml.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::tabletop {

pugi::xml_node add_component(pugi::xml_node parent, const std::string& type,
                             const std::vector<Attribute>& attributes) {
  pugi::xml_node node = parent.append_child(("VASSAL.build." + type).c_str());
  for (const Attribute& attribute : attributes)
    node.append_attribute(attribute.name) = attribute.value.c_str();
  return node;
}

std::string text_of(const pugi::xml_document& document) {
  struct Writer : pugi::xml_writer {
    void write(const void* data, size_t size) override { text.append(static_cast<const char*>(data), size); }
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  } writer;
  document.save(writer, "  ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
  return std::move(writer.text);
}

std::string harmless(std::string_view words) { return piece_name(replace_all(words, "$", "")); }

std::string piece_name(std::string_view words) {
  std::string text(words);
  std::ranges::replace_if(
      text, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  constexpr std::pair<std::string_view, std::string_view> stand_ins[] = {
      {"\\", "∖"}, {"{", "("}, {"}", ")"}, {"<", "‹"}, {">", "›"}, {"\uFFFE", ""}, {"\uFFFF", ""}};
  for (const auto& [sign, stand_in] : stand_ins) text = replace_all(text, sign, stand_in);
  return std::string(trim(text));
}

std::string sequence(char separator, const std::vector<std::string>& items) {
  const std::string plain(1, separator);
  std::vector<std::string> escaped;
  for (const std::string& item : items) {
    const bool needs_quotes = item.starts_with('\\') || (item.starts_with('\'') && item.ends_with('\''));
    const char* quote = needs_quotes ? "'" : "";
    escaped.push_back(quote + replace_all(item, plain, "\\" + plain) + quote);
  }
  return join(escaped, plain);
}

std::string control_key(char letter) {
  constexpr int control = 130;
  return fmt::format("{},{}", static_cast<int>(letter), control);
}

std::string piece_definition(const std::vector<Trait>& traits, const std::string& image,
                             const std::string& name, size_t id) {
  std::string type = sequence(';', {"piece", "", "", image, name}), state = fmt::format("null;0;0;{};0", id);
  for (auto trait = traits.rbegin(); trait != traits.rend(); ++trait) {
    type = sequence('\t', {sequence(';', trait->type), type});
    state = sequence('\t', {trait->state, state});
  }
  return "+/" + sequence('/', {"null", type, state});
}

}  // namespace muster::tabletop
