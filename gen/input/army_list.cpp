#include "input/army_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "input/archive.h"
#include "input/number_format.h"

namespace muster::input {
namespace {

// New Recruit's JSON is the same tree as its XML, with an array for each list and a key for each attribute.
void add_as_xml(const nlohmann::json& object, pugi::xml_node node, int depth) {
  constexpr int deepest = 40;
  if (!object.is_object() || depth > deepest) return;
  for (const auto& [key, value] : object.items()) {
    if (value.is_null()) continue;
    const std::string text = value.is_string()      ? value.get<std::string>()
                             : value.is_primitive() ? value.dump()
                                                    : "";
    if (value.is_array()) {
      pugi::xml_node list = node.append_child(key.c_str());
      for (const nlohmann::json& item : value) add_as_xml(item, list.append_child("item"), depth + 1);
    } else if (key == "$text") {
      node.text() = text.c_str();
    } else if (key == "description" || key == "customNotes") {
      node.append_child(key.c_str()).text() = text.c_str();
    } else {
      node.append_attribute(key.c_str()) = text.c_str();
    }
  }
}

pugi::xml_node root_of(std::string_view text, pugi::xml_document& document) {
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  if (!trim(text.substr(0, 100)).starts_with('{')) return parse_xml(text, document);
  const nlohmann::json json = nlohmann::json::parse(text, nullptr, false);
  if (!json.is_object() || json.empty()) return {};
  const auto root = json.contains("roster") ? json.find("roster") : json.begin();
  add_as_xml(*root, document.append_child(root.key().c_str()), 0);
  return document.document_element();
}

std::string text_of(const char* written) { return std::string(trim(sound_text(written))); }

template <typename Read>
auto list_of(pugi::xml_node holder, const char* name, const Read& read) {
  std::vector<decltype(read(holder))> items;
  for (const pugi::xml_node node : holder.child(name).children()) {
    if (node.type() == pugi::node_element) items.push_back(read(node));
  }
  return items;
}

ListedCost cost_of(pugi::xml_node node) {
  return {text_of(node.attribute("name").value()), node.attribute("typeId").value(),
          stored_number(node.attribute("value").value()).value_or(0)};
}

ListedProfile profile_of(pugi::xml_node node) {
  const auto value_of = [](pugi::xml_node value) {
    return std::pair(text_of(value.attribute("name").value()), text_of(value.text().get()));
  };
  return {text_of(node.attribute("typeName").value()), text_of(node.attribute("name").value()),
          list_of(node, "characteristics", value_of)};
}

ListedProfile rule_of(pugi::xml_node node) {
  return {
      "", text_of(node.attribute("name").value()), {{"", text_of(node.child("description").text().get())}}};
}

void add_profiles(pugi::xml_node holder, Selection& selection) {
  std::ranges::move(list_of(holder, "profiles", profile_of), std::back_inserter(selection.profiles));
  std::ranges::move(list_of(holder, "rules", rule_of), std::back_inserter(selection.profiles));
}

Selection selection_of(pugi::xml_node node) {
  constexpr int most_of_one = 100'000;
  const std::string name = text_of(node.attribute("name").value()),
                    own_name = text_of(node.attribute("customName").value()),
                    list_name = text_of(node.attribute("catalogueName").value());
  Selection selection{.name = !own_name.empty()   ? fmt::format("{} ({})", own_name, name)
                              : list_name.empty() ? name
                                                  : fmt::format("{} ({})", name, list_name),
                      .type = node.attribute("type").value(),
                      .notes = text_of(node.child("customNotes").text().get()),
                      .number = std::clamp(node.attribute("number").as_int(1), 1, most_of_one),
                      .costs = list_of(node, "costs", cost_of),
                      .selections = list_of(node, "selections", selection_of),
                      .forces = list_of(node, "forces", selection_of)};
  add_profiles(node, selection);
  for (const pugi::xml_node category : node.child("categories").children()) {
    if (category.type() != pugi::node_element) continue;
    std::vector<std::string>& names = selection.categories;
    names.insert(category.attribute("primary").as_bool() ? names.begin() : names.end(),
                 text_of(category.attribute("name").value()));
    add_profiles(category, selection);
  }
  return selection;
}

}  // namespace

ArmyList parse_army_list(const std::string& name, std::string_view bytes, const Span& place) {
  std::string unpacked;
  if (is_zip(bytes)) {
    Archive archive(name, bytes, place);
    const auto inner = std::ranges::find(archive.paths(), ".ros", ending_of);
    if (archive.paths().empty()) archive.reject("is empty");
    unpacked = archive.read(inner != archive.paths().end() ? *inner : archive.paths().front());
  }
  pugi::xml_document document;
  const pugi::xml_node root = root_of(is_zip(bytes) ? unpacked : bytes, document);
  const std::string_view kind = root.name();
  if (kind != "roster") {
    const bool is_menu = kind == "catalogue" || kind == "gameSystem";
    throw Error(Code::encoding, place,
                fmt::format("'{}' is {}", name,
                            is_menu ? "a catalogue of what an army may take, and not a roster"
                                    : "not a roster, or is damaged"),
                "make a list in BattleScribe or New Recruit, and export it as .ros, .rosz or .json");
  }
  return {selection_of(root), text_of(root.attribute("gameSystemName").value()),
          list_of(root, "costLimits", cost_of), !root.attribute("generatedBy").empty(), Digest::of(bytes)};
}

}  // namespace muster::input
