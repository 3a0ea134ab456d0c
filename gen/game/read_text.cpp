// [[rules]], [[rulings]] and [references].
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys rule_keys{
    "a rule",
    {&item_keys},
    {
        Key("id", Type::text, "What links and house rules call it."),
        Key("text", Type::markdown, "The rule."),
        Key("file", Type::file, "A Markdown file to read instead."),
        Key("level", Type::integer,
            "2 or 3 makes it a subsection of the rule before. A Markdown heading does that too.")
            .within(1, 3)
            .or_else("1"),
        Key("new_page", Type::boolean, "Starts it at the top of a page.").or_else("false"),
    }};

const Keys ruling_keys{"a ruling",
                       {&item_keys},
                       {
                           Key("id", Type::text, "What marks and links call it."),
                           Key("note", Type::markdown, "What was decided, and why.").required(),
                       }};

const Keys panel_keys{
    "a panel",
    {&passage_keys},
    {
        Key("width", Type::number,
            R"(Its share of the card's width, such as `"1/3"`, `"2/3"` or `1`. The default is a column, or )"
            "what its tables need.")
            .within(0.2, 1),
        Key("colour", Type::colour, "Of its band and tint."),
    }};

const Keys reference_keys{
    "a reference",
    {&item_keys},
    {
        Key("blocks", Type::list, "Each is the id of something to show, or a block.")
            .holding(panel_keys)
            .required(),
        Key("style", Type::choice, "Tinted boxes under bands, or headings in plain columns.")
            .among("panels plain")
            .or_else("panels"),
        Key("size", Type::choice, "A whole page, or half of one.").among("page a5").or_else("page"),
        Key("sides", Type::integer, "2 allows a second side.").within(1, 2).or_else("1"),
        Key("columns", Type::integer, "The default is whatever fits best.").within(1, 4),
        Key("landscape", Type::boolean, "Turns the page.").or_else("false"),
    }};

Passage read_passage(Loader& loader, const TomlValue& value, const Keys& keys) {
  if (value.is(TomlValue::Kind::text)) return passage_showing(value.source);
  TomlTable block = loader.inner(value, keys);
  Passage passage = passage_in(loader, block);
  if (&keys == &panel_keys) {
    block.read("width", passage.width);
    block.read("colour", passage.colour);
  }
  block.finish();
  return passage;
}

// A subsection is as secret as its section, unless it says otherwise.
Audience audience_above(Loader& loader, int level) {
  const ItemRange<Rule> rules = loader.earlier(kinds::rule);
  for (size_t i = rules.size(); level > 1 && i-- > 0;) {
    if (rules[i].level < level) return rules[i].audience;
  }
  return {};
}

void read_rule(Loader& loader, const Entry& entry) {
  Rule rule;
  TomlTable table = loader.open(entry, rule);
  table.find("id");
  table.read("level", rule.level);
  table.read("new_page", rule.new_page);
  table.exclusive("text", "file");
  rule.text = loader.markdown(table, "text");
  table.with("file", [&](const TomlValue& path) {
    const auto file = loader.read_text(path.as_text());
    const SourceText text(file->text, {file, 0, file->text.size()});
    rule.text = loader.markdown(text);
    // The word also means a document's readership, so only a side, a player or the umpire counts.
    const std::vector<SourceText> names = names_in_cell(input::front_matter_audience(text));
    if (loader.names_audience(names))
      rule.audience = loader.common_audience(rule.audience, loader.audience(names));
  });
  if (!rule.audience.is_stated && rule.audience.is_everyone())
    rule.audience = audience_above(loader, rule.level);
  loader.close(table, rule);
  loader.add(std::move(rule));
}

void read_ruling(Loader& loader, const Entry& entry) {
  Ruling ruling;
  ruling.origin = Origin::ruling;
  TomlTable table = loader.open(entry, ruling);
  table.find("id");
  loader.close(table, ruling);
  loader.add(std::move(ruling));
}

void read_reference(Loader& loader, const Entry& entry) {
  Reference reference;
  TomlTable table = loader.open(entry, reference);
  table.each("blocks", [&](const TomlValue& block) {
    reference.blocks.push_back(read_passage(loader, block, panel_keys));
  });
  reference.is_plain = table.chooses("style", "plain");
  reference.half_size = table.chooses("size", "a5");
  table.read("landscape", reference.landscape);
  table.read("sides", reference.sides);
  table.read("columns", reference.columns);
  loader.close(table, reference);
  loader.add(std::move(reference));
}

}  // namespace

const KindOf<Rule> kinds::rule({.section = "rules",
                                .noun = "rule",
                                .help = "The sections of the rulebook.",
                                .keys = &rule_keys,
                                .read = read_rule,
                                .is_listed = true});
const KindOf<Ruling> kinds::ruling({.section = "rulings",
                                    .noun = "ruling",
                                    .help = "Decisions that the source left open.",
                                    .keys = &ruling_keys,
                                    .read = read_ruling,
                                    .is_listed = true});
const KindOf<Reference> kinds::reference({.section = "references",
                                          .noun = "reference",
                                          .help = "Quick-reference cards.",
                                          .keys = &reference_keys,
                                          .read = read_reference});

const Keys passage_keys{
    "a block",
    {},
    {
        Key("text", Type::markdown, "The block's content.").required(),
        Key("title", Type::text, "Its heading."),
        Key("aside", Type::text, "At the right of the heading, such as the dice to roll."),
        Key("icon", Type::icon, "Before the heading."),
        Key("rule", Type::id, "The rule whose number stands beside the heading.").naming("rules"),
        Key("audience", Type::audience, "Who may see this block."),
    }};

Passage passage_showing(const SourceText& id) {
  const std::string opening = "{{ show ";
  const size_t first = id.span(0, 0).begin;
  const SourceText text(opening + id.text() + " }}", id.span(), {{0, first}, {opening.size(), first}});
  return {.text = Prose::markdown(text), .span = id.span()};
}

Passage passage_in(Loader& loader, TomlTable& block) {
  return {.title = plain(block, "title"),
          .aside = plain(block, "aside"),
          .text = loader.markdown(block, "text"),
          .audience = loader.audience(block.find("audience")),
          .span = block.value().span(),
          .icon = name_in(block, "icon"),
          .rule = name_in(block, "rule")};
}

std::vector<Passage> read_passages(Loader& loader, TomlTable& table, std::string_view key) {
  std::vector<Passage> passages;
  table.each(key,
             [&](const TomlValue& value) { passages.push_back(read_passage(loader, value, passage_keys)); });
  return passages;
}

}  // namespace muster::game
