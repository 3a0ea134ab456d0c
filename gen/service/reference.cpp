// The engine's own tables, for completion and for the choices of a build.
#include <fmt/format.h>

#include "art/icon_set.h"
#include "art/icons.h"
#include "engine/formats.h"
#include "lang/functions.h"
#include "lang/names.h"
#include "service/replies.h"
#include "theme/shop.h"

namespace muster::service {
namespace {

Json key_reply(const input::Key& key) {
  Json choices = Json::array();
  for (const std::vector<std::string>& spellings : key.choices) choices.push_back(spellings.front());
  return {{"name", key.name},
          {"type", input::name_of(key.type)},
          {"help", key.help},
          {"choices", std::move(choices)},
          {"default", key.default_value},
          {"required", key.is_required},
          {"range", key.range ? Json::array({key.range->least, key.range->most}) : Json()},
          {"section", key.section},
          {"inner", key.inner != nullptr ? Json(key.inner->what) : Json()},
          {"beside", key.beside != nullptr ? Json(key.beside->what) : Json()},
          {"by_name", key.is_by_name}};
}

void add_tables(const input::Keys& root, Json& tables) {
  for (const input::Keys* keys : input::reachable_from(root)) {
    Json& table = tables[std::string(keys->what)] = Json::array();
    for (const input::Key* key : keys->all()) table.push_back(key_reply(*key));
  }
}

Json sections_reply() {
  Json all = Json::array();
  for (const game::Kind* kind : game::all_kinds()) {
    const bool is_own = kind->ids == game::Kind::Namespace::own;
    all.push_back({{"name", kind->section},
                   {"noun", kind->noun},
                   {"ids", is_own                                          ? kind->section
                           : kind->ids == game::Kind::Namespace::audiences ? "audiences"
                                                                           : "steps"}});
  }
  return all;
}

Json motifs_reply() {
  Json all = Json::array();
  for (const std::string& name : game::motif_names()) {
    const game::Motif motif = game::motif_named(name).value();
    const char* shape = game::is_area(motif) ? "area" : game::is_linear(motif) ? "line" : "spot";
    all.push_back({{"name", name}, {"shape", shape}, {"is_terrain", game::is_terrain(motif)}});
  }
  return all;
}

Json colours_reply() {
  Json all = Json::object();
  for (const char* word : {"red", "orange", "gold", "yellow", "khaki", "olive", "green", "teal", "blue",
                           "navy", "purple", "brown", "grey", "black", "white"}) {
    const page::Colour colour = page::parse_colour(word).value();
    all[word] = fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
  }
  return all;
}

Json open_tables_reply() {
  Json all = Json::array();
  for (const input::Keys* keys : input::reachable_from(game::kit_file_keys())) {
    if (keys->is_open) all.push_back(keys->what);
  }
  return all;
}

}  // namespace

Json reference_reply(const host::Files& own) {
  Json tables = Json::object(), roots, functions = Json::array(), formats = Json::array();
  for (const auto& [name, keys] : {std::pair("kit", &game::kit_file_keys()),
                                   {"theme", &theme::theme_keys},
                                   {"template", &theme::template_keys},
                                   {"shop", &theme::shop_keys}}) {
    roots[name] = keys->what;
    add_tables(*keys, tables);
  }
  for (const lang::Function& function : lang::functions())
    functions.push_back({{"name", function.name},
                         {"signature", function.signature()},
                         {"help", function.help},
                         {"example", function.example}});
  for (const engine::Format& format : engine::all_formats())
    formats.push_back({{"name", format.name},
                       {"help", format.help},
                       {"cmyk", format.is_cmyk},
                       {"raster", format.is_raster},
                       {"shops", format.is_for_shops}});
  Json shops = Json::array();
  for (const page::Shop& shop : theme::built_in_shops(own))
    shops.push_back({{"name", shop.name}, {"title", shop.title}, {"format", shop.format}});
  std::vector<std::string> icons = art::icon_names();
  for (std::string& name : art::IconSet({std::shared_ptr<void>(), &own}).names()) {
    if (!art::is_icon(name)) icons.push_back(std::move(name));
  }
  return {{"tables", std::move(tables)},       {"roots", std::move(roots)},
          {"functions", std::move(functions)}, {"keywords", lang::keywords()},
          {"directives", view::directives},    {"icons", std::move(icons)},
          {"formats", std::move(formats)},     {"kinds", engine::aid_kinds()},
          {"shops", std::move(shops)},         {"sections", sections_reply()},
          {"motifs", motifs_reply()},          {"colours", colours_reply()},
          {"open_tables", open_tables_reply()}};
}

}  // namespace muster::service
