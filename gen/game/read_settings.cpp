// [kit], [words] and [[secrets]].
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys kit_keys{
    "[kit]",
    {},
    {
        Key("title", Type::text, "The game's name, with no placeholders. The default is the folder's name."),
        Key("subtitle", Type::text, "Under the rulebook's title."),
        Key("author", Type::text, "Under the subtitle."),
        Key("credit", Type::markdown, "Ends the rulebook."),
        Key("language", Type::text,
            "A code such as `de` or `he`. It sets hyphenation, quotation marks and the direction of the "
            "page.")
            .or_else("en"),
        units_key("What maps and tools are measured in. Tools need inches or cm.").or_else("inches"),
        Key("paper", Type::text, "The paper, unless a build asks for another: a name or measurements.")
            .among("a4 letter a3 a5 legal tabloid")
            .or_else("a4"),
        Key("theme", Type::text,
            "The look, unless a build asks for another. A kit may have [its own](themes.md).")
            .among("period modern ink-saver")
            .or_else("period"),
        Key("columns", Type::integer, "Of the rulebook. One column has wider margins.")
            .within(1, 2)
            .or_else("2"),
        Key("booklet", Type::boolean,
            "Print the rulebook at half size, in the order for folding and stapling.")
            .or_else("false"),
        Key("numbering", Type::choice,
            "Of the rulebook's headings. The default is `sections`, unless they carry numbers of their own.")
            .among("sections none"),
    }};

#define MUSTER_WORD_KEY(name, english) Key(#name, Type::text, "Replaces this fixed word.").or_else(english),
const Keys word_keys{"[words]", {}, {MUSTER_WORDS(MUSTER_WORD_KEY)}};
#undef MUSTER_WORD_KEY

const Keys secret_keys{
    "a list of secret words",
    {},
    {
        Key("words", Type::list,
            "Words or phrases. They match in any case, and at the start of a longer word. Pictures are not "
            "searched.")
            .required(),
        Key("audience", Type::audience, "The only ones whose pages may have them.").required(),
    }};

void read_kit(Loader& loader, const TomlValue& value, Kit& kit) {
  TomlTable table = loader.inner(value, kit_keys);
  kit.span = value.key_span;
  table.read("title", kit.title);
  kit.subtitle = plain(table, "subtitle");
  kit.author = plain(table, "author");
  kit.credit = loader.markdown(table, "credit");
  table.read("language", kit.language);
  table.with("language", [&](const TomlValue& code) {
    constexpr size_t longest_code = 3;
    if (std::min(kit.language.find_first_of("-_"), kit.language.size()) <= longest_code) return;
    kit.language = table.key("language").default_value;
    code.reject("a language's code", R"(write it like "en", "de" or "pt-BR")");
  });
  for (const auto& [name, choice] : {std::pair("theme", &kit.theme), {"paper", &kit.paper}}) {
    table.read(name, *choice);
    if (choice->empty()) *choice = {std::string(table.key(name).default_value), {}};
  }
  table.read("units", kit.units);
  table.read("columns", kit.columns);
  table.read("booklet", kit.booklet);
  table.read("numbering", kit.numbering);
  table.finish();
}

void read_words(Loader& loader, const TomlValue& value, Words& words) {
  TomlTable table = loader.inner(value, word_keys);
#define MUSTER_READ_WORD(name, english) table.read(#name, words.name);
  MUSTER_WORDS(MUSTER_READ_WORD)
#undef MUSTER_READ_WORD
  table.finish();
}

void read_secret(Loader& loader, const TomlValue& value, Game& game) {
  TomlTable table = loader.inner(value, secret_keys);
  SecretWords secret{table.texts("words"), loader.audience(table.find("audience"))};
  if (table.finish()) game.secrets.push_back(std::move(secret));
}

}  // namespace

const Keys settings_keys{
    "the top of a file",
    {},
    {
        Key("format", Type::integer, "The format that the kit is written in. A newer one is refused.")
            .within(1, newest_format),
        Key("kit", Type::table, "The game's name, language and look.").holding(kit_keys),
        Key("words", Type::table, "Replaces the fixed words that Muster prints.").holding(word_keys),
        Key("secrets", Type::list, "Words that must stay off some audiences' pages.").holding(secret_keys),
    }};

void read_settings(Loader& loader, const Entries& entries, Game& game) {
  read_kit(loader, entries.kit, game.kit);
  read_words(loader, entries.words, game.words);
  for (const TomlValue* secret : entries.secrets)
    loader.diagnostics().attempt([&] { read_secret(loader, *secret, game); });
}

}  // namespace muster::game
