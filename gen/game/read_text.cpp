// [kit], [words], [[secrets]], [[rules]], [[rulings]] and [references].
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

void read_words(Loader& loader, const TomlValue& value) {
  TomlTable table = loader.inner(value, "[words]");
  Words& words = loader.game.words;
#define MUSTER_READ_WORD(name, english) words.name = table.string(#name, words.name);
  MUSTER_WORDS(MUSTER_READ_WORD)
#undef MUSTER_READ_WORD
  table.finish();
}

void read_secret(Loader& loader, const TomlValue& value) {
  TomlTable table = loader.inner(value, "a list of secret words");
  table.require("words");
  SecretWords secret{table.texts("words"), loader.audience(table.require("audience"))};
  if (table.finish()) loader.game.secrets.push_back(std::move(secret));
}

// A bare id stands for a block that shows that item, whose heading is then the item's own.
Passage passage_showing(const SourceText& id) {
  const std::string opening = "{{ show ";
  const size_t first = id.span(0, 0).begin;
  const SourceText text(opening + id.text() + " }}", id.span(), {{0, first}, {opening.size(), first}});
  return {.text = Prose::markdown(text)};
}

}  // namespace

void read_kit(Loader& loader, const Entries& entries) {
  TomlTable table = loader.inner(entries.kit, "[kit]");
  Kit& kit = loader.game.kit;
  kit.span = entries.kit.key_span;
  kit.title = table.string("title", kit.title);
  kit.subtitle = plain(table, "subtitle");
  kit.author = plain(table, "author");
  kit.credit = loader.markdown(table, "credit");
  table.with("language", [&](const TomlValue& code) {
    constexpr size_t longest_code = 3;
    const std::string& text = code.as_text().text();
    if (std::min(text.find_first_of("-_"), text.size()) > longest_code)
      code.reject("a language's code", R"(write it like "en", "de" or "pt-BR")");
    kit.language = text;
  });
  kit.theme = table.text("theme").value_or(SourceText());
  kit.paper = table.text("paper").value_or(SourceText());
  kit.units = units_in(table).value_or(kit.units);
  kit.columns = table.integer("columns", 1, 2).value_or(kit.columns);
  kit.booklet = table.boolean("booklet").value_or(false);
  table.finish();
  read_words(loader, entries.words);
  for (const TomlValue* secret : entries.secrets)
    loader.diagnostics().attempt([&] { read_secret(loader, *secret); });
}

void read_rule(Loader& loader, const Entry& entry) {
  Rule rule;
  TomlTable table = loader.open(entry, rule);
  table.find("id");
  rule.level = table.integer("level", 1, 3).value_or(1);
  rule.new_page = table.boolean("new_page").value_or(false);
  table.exclusive("text", "file");
  rule.text = loader.markdown(table, "text");
  table.with("file", [&](const TomlValue& path) {
    const auto file = loader.read_text(path.as_text());
    rule.text = loader.markdown({file->text, {file, 0, file->text.size()}});
  });
  loader.close(table, rule);
  loader.game.rules.push_back(std::move(rule));
}

void read_ruling(Loader& loader, const Entry& entry) {
  Ruling ruling;
  ruling.origin = Origin::ruling;
  TomlTable table = loader.open(entry, ruling);
  table.find("id");
  table.require("note");
  loader.close(table, ruling);
  loader.game.rulings.push_back(std::move(ruling));
}

std::vector<Passage> read_passages(Loader& loader, TomlTable& table, std::string_view key) {
  std::vector<Passage> passages;
  table.each(key, [&](const TomlValue& value) {
    if (value.is(TomlValue::Kind::text)) return passages.push_back(passage_showing(value.source));
    TomlTable block = loader.inner(value, "a block");
    block.require("text");
    passages.push_back({plain(block, "title"), plain(block, "aside"), loader.markdown(block, "text"),
                        loader.audience(block.find("audience"))});
    block.finish();
  });
  return passages;
}

void read_reference(Loader& loader, const Entry& entry) {
  Reference reference;
  TomlTable table = loader.open(entry, reference);
  table.require("blocks");
  reference.blocks = read_passages(loader, table, "blocks");
  reference.half_size = table.option<size_t>("size", {"page", "a5"}) == 1;
  reference.landscape = table.boolean("landscape").value_or(false);
  reference.sides = table.integer("sides", 1, 2).value_or(1);
  reference.columns = table.integer("columns", 1, 4).value_or(0);
  loader.close(table, reference);
  loader.game.references.push_back(std::move(reference));
}

}  // namespace muster::game
