// The manual's tables of keys are those of the engine. Each stands under `<!-- keys: WHAT -->`, or several
// joined by " + ". With MUSTER_UPDATE_MANUAL set, as by `./run docs`, this writes them instead.
#include <fmt/format.h>

#include "support/kits.h"
#include "theme/shop.h"

namespace muster::test {
namespace {

using input::Key;
using input::Keys;

std::map<std::string, const Keys*> all_keys() {
  std::map<std::string, const Keys*> all;
  for (const Keys* root :
       {&game::kit_file_keys(), &theme::theme_keys, &theme::template_keys, &theme::shop_keys}) {
    for (const Keys* keys : input::reachable_from(*root))
      EXPECT_EQ(all.emplace(keys->what, keys).first->second, keys) << keys->what;
  }
  return all;
}

std::string type_text(const Key& key) {
  static const std::map<Key::Type, std::string> names = {{Key::Type::any, "any"},
                                                         {Key::Type::text, "text"},
                                                         {Key::Type::markdown, "Markdown"},
                                                         {Key::Type::steps, "steps"},
                                                         {Key::Type::number, "number"},
                                                         {Key::Type::integer, "number"},
                                                         {Key::Type::boolean, "true or false"},
                                                         {Key::Type::length, "length"},
                                                         {Key::Type::colour, "colour"},
                                                         {Key::Type::icon, "icon"},
                                                         {Key::Type::file, "file"},
                                                         {Key::Type::id, "id"},
                                                         {Key::Type::audience, "list"},
                                                         {Key::Type::list, "list"},
                                                         {Key::Type::table, "table"},
                                                         {Key::Type::choice, "text"}};
  constexpr size_t most_listed = 9;
  if (key.range) {
    const std::string range = key.range->least == key.range->most
                                  ? fmt::format("{:g}", key.range->least)
                                  : fmt::format("{:g} to {:.6g}", key.range->least, key.range->most);
    return replace_all(range, "-", "−") + (key.type == Key::Type::length ? " pt" : "");
  }
  if (key.choices.empty() || key.choices.size() > most_listed || key.type == Key::Type::any ||
      key.type == Key::Type::list)
    return names.at(key.type);
  std::vector<std::string> choices;
  for (const std::vector<std::string>& spellings : key.choices)
    choices.push_back("`" + spellings.front() + "`");
  return join(choices, ", ") + (key.type == Key::Type::choice ? "" : ", …");
}

std::string row_of(const Key& key) {
  const bool is_plain_default = key.default_value.empty() || key.type == Key::Type::boolean;
  return fmt::format("| {0}`{1}`{0} | {2} | {3}{4} |\n", key.is_required ? "**" : "", key.name,
                     type_text(key), key.help,
                     is_plain_default ? "" : fmt::format(" The default is `{}`.", key.default_value));
}

// Takes each table that it writes out of `unlisted`.
std::string with_true_tables(const std::string& page, std::map<std::string, const Keys*>& unlisted) {
  constexpr std::string_view marker = "<!-- keys: ";
  std::string text;
  bool is_in_table = false;
  for (const std::string_view line : split(page, '\n')) {
    is_in_table = is_in_table && line.starts_with('|');
    if (!is_in_table) text += std::string(line) + '\n';
    if (!line.starts_with(marker)) continue;
    is_in_table = true;
    text += "| Key | Value | Meaning |\n|---|---|---|\n";
    for (const std::string_view what :
         split(line.substr(marker.size(), line.rfind("-->") - marker.size()), '+')) {
      const auto keys = unlisted.extract(std::string(trim(what)));
      if (!keys) ADD_FAILURE() << "no such keys, or listed twice: " << what;
      for (const Key& key : keys ? keys.mapped()->own : std::vector<Key>()) text += row_of(key);
    }
  }
  return text.substr(0, text.size() - 1);
}

TEST(Keys, AreAllInTheManual) {
  std::map<std::string, const Keys*> unlisted = all_keys();
  for (const auto& page : std::filesystem::directory_iterator(MUSTER_SOURCE_DIR "/docs")) {
    if (page.path().extension() != ".md") continue;
    const std::string text = with_true_tables(read_file(page), unlisted);
    if (std::getenv("MUSTER_UPDATE_MANUAL") != nullptr) std::ofstream(page.path()) << text;
    EXPECT_EQ(read_file(page), text) << "run ./run docs";
  }
  // The fixed words are listed in a sentence.
  const std::string kits = read_file(MUSTER_SOURCE_DIR "/docs/kits.md");
  const std::string sentence = kits.substr(kits.find("<!-- words -->"));
  for (const Key& word : unlisted.extract("[words]").mapped()->own)
    EXPECT_THAT(sentence, testing::HasSubstr(fmt::format("`{}`", word.name)));
  EXPECT_THAT(unlisted, testing::IsEmpty());
}

TEST(Keys, HaveHelpAndNameRealSections) {
  for (const auto& [what, keys] : all_keys()) {
    for (const Key& key : keys->own) {
      SCOPED_TRACE(what + ": " + std::string(key.name));
      EXPECT_TRUE(key.help.ends_with('.'));
      EXPECT_TRUE(key.section.empty() || game::kit_file_keys().find(key.section) != nullptr);
      EXPECT_TRUE(key.type != Key::Type::choice || !key.choices.empty());
      EXPECT_TRUE(key.type != Key::Type::integer || key.range);
    }
  }
}

}  // namespace
}  // namespace muster::test
