// [kit], [words] and [[secrets]].
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys cover_keys{
    "a cover",
    {},
    {
        Key("image", Type::file, "A picture to stand above the title."),
        Key("map", Type::id, "Or a map, cropped and tinted. The default is the first.").naming("maps"),
        Key("icon", Type::icon, "An emblem."),
    }};

const Keys kit_keys{
    "[kit]",
    {},
    {
        Key("title", Type::text, "The game's name, with no placeholders. The default is the folder's name."),
        Key("subtitle", Type::text, "Under the rulebook's title."),
        Key("author", Type::text, "Under the subtitle."),
        Key("credit", Type::markdown, "Ends the rulebook."),
        Key("blurb", Type::markdown, "What the game is, for the back cover."),
        Key("players", Type::text,
            R"(How many play, such as `"2–6"`. It prints on the cover, or under the title.)"),
        Key("time", Type::text, "Likewise, how long a game takes."),
        Key("table", Type::text, "Likewise, the size of table that it needs."),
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
            "Of the rulebook's headings: see [numbers](books.md#numbers-and-references).")
            .among("sections cases none"),
        Key("cover", Type::any,
            "A finished picture, `true` for one made from the kit, or [a table](books.md#covers).")
            .holding(cover_keys),
        Key("back_cover", Type::any, "The same, for the back.").holding(cover_keys),
        Key("background", Type::text, "A colour or a picture, behind the rulebook's pages."),
        Key("index", Type::boolean, "Ends the rulebook with [an index](books.md#the-index).")
            .or_else("false"),
        Key("marks", Type::choice, "Where † and ‡ print: in the rulebook's text, on every aid, or nowhere.")
            .among("text everywhere none")
            .or_else("text"),
        Key("packs", Type::table, "What goes in [each audience's pack](printing.md#packs)."),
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

std::optional<Cover> read_cover(Loader& loader, const TomlValue& value) {
  Cover cover{.span = value.span()};
  if (value.is(TomlValue::Kind::boolean)) return value.as_boolean() ? std::optional(cover) : std::nullopt;
  if (value.is(TomlValue::Kind::table)) {
    TomlTable table = loader.inner(value, cover_keys);
    table.exclusive("image", "map");
    cover.image = table.text("image");
    cover.map = name_in(table, "map");
    cover.icon = name_in(table, "icon");
    table.finish();
  } else {
    cover.picture = value.as_text();
  }
  for (const SourceText* file : {&cover.picture, &cover.image}) {
    if (!file->empty()) loader.read_picture(*file);
  }
  return cover;
}

PackChoice read_pack(Loader& loader, const TomlValue& value) {
  PackChoice pack{{value.key, value.key_span}};
  if (value.key != every_player) {
    const Audience audience = loader.audience(std::vector{SourceText(value.key, value.key_span)});
    pack.audience.id = audience.is_everyone() ? public_id : audience.ids.front();
  }
  for (const TomlValue* part : value.as_list()) pack.parts.push_back({part->as_text().text(), part->span()});
  return pack;
}

void read_book(Loader& loader, TomlTable& table, Kit& kit) {
  kit.blurb = loader.markdown(table, "blurb");
  kit.players = plain(table, "players");
  kit.time = plain(table, "time");
  kit.table = plain(table, "table");
  table.read("columns", kit.columns);
  table.read("booklet", kit.booklet);
  table.read("numbering", kit.numbering);
  table.read("index", kit.index);
  table.with("cover", [&](const TomlValue& value) { kit.cover = read_cover(loader, value); });
  table.with("back_cover", [&](const TomlValue& value) { kit.back_cover = read_cover(loader, value); });
  table.read("background", kit.background);
  if (kit.background.text().find('.') != std::string::npos) loader.read_picture(kit.background);
}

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
  table.read("marks", kit.marks);
  read_book(loader, table, kit);
  table.with("packs", [&](const TomlValue& packs) {
    for (const TomlValue& pack : packs.as_table()) kit.packs.push_back(read_pack(loader, pack));
  });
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
