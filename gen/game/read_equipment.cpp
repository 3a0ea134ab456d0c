// [abilities] and [weapons], and the lists of them that units and options have.
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "game/profiles.h"
#include "lang/names.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys ability_keys{
    "an ability",
    {&item_keys},
    {
        Key("text", Type::markdown, "What it does. Placeholders can read its inputs."),
        Key("inputs", Type::list, R"x(Names for the values in brackets, such as the 3 of `"Tough(3)"`.)x"),
    }};

const Keys weapon_keys{
    "a weapon",
    {&item_keys},
    {
        Key("stats", Type::table, "Your own names and values, such as `{ range = 24, shots = 2 }`.")
            .holding_named(unit_stat_keys),
        Key("abilities", Type::list, R"x(Such as `"Deadly(3)"`.)x")
            .naming("abilities")
            .holding(ability_use_keys),
        Key("keywords", Type::list, "Words that print beside those, and need no definition."),
        Key("text", Type::markdown, "Likewise."),
    }};

std::vector<SourceText> split_list(const SourceText& list) {
  std::vector<SourceText> items;
  const std::string& text = list.text();
  int depth = 0;
  for (size_t at = 0, start = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : '\n';
    depth += c == '(' || c == '[' ? 1 : (c == ')' || c == ']') && depth > 0 ? -1 : 0;
    if (at < text.size() && (depth > 0 || (c != ',' && c != '\n'))) continue;
    SourceText item = list.slice(std::exchange(start, at + 1), at).trimmed();
    const bool is_dash = item.text() == "-" || item.text() == "–" || item.text() == "—";
    if (!item.empty() && !is_dash) items.push_back(std::move(item));
  }
  return items;
}

// "Tough(3)" is "Tough" and "3".
std::pair<SourceText, SourceText> name_and_inputs(const SourceText& written) {
  const size_t open = written.text().find('(');
  if (open == std::string::npos || open == 0 || !written.text().ends_with(')')) return {written, {}};
  return {written.slice(0, open).trimmed(), written.slice(open + 1, written.text().size() - 1)};
}

void check_inputs(Loader& loader, const AbilityUse& use, const Ability& ability) {
  if (ability.broken || ability.inputs.empty() || use.inputs.size() == ability.inputs.size()) return;
  loader.diagnostics().add(Code::type, use.span,
                           fmt::format("'{}' takes {}, not {}", ability.name(),
                                       counted(ability.inputs.size(), "input"), use.inputs.size()),
                           fmt::format("write {}({})", ability.name(), join(ability.inputs, ", ")));
}

AbilityUse ability_named(Loader& loader, const SourceText& written) {
  const bool is_whole = !loader.id_of(kinds::ability, written.text()).empty();
  const auto [name, inputs] = is_whole ? std::pair(written, SourceText()) : name_and_inputs(written);
  AbilityUse use{.name = name.text(), .span = written.span()};
  for (const SourceText& input : split_list(inputs)) {
    const lang::Value value = value_of({.kind = TomlValue::Kind::text, .source = input});
    use.inputs.push_back({.span = input.span(), .value = value, .typed = typed_form(value, input.text())});
  }
  if (loader.defines_any(kinds::ability)) use.ability = loader.known(name, kinds::ability);
  if (const Ability* ability = loader.get(kinds::ability, use.ability.id))
    check_inputs(loader, use, *ability);
  return use;
}

WeaponUse weapon_named(Loader& loader, const SourceText& written) {
  const bool is_whole = !loader.id_of(kinds::weapon, written.text()).empty();
  auto [count, name] = is_whole ? std::pair(std::optional<int>(), written) : counted_name(written);
  return {.weapon = loader.defines_any(kinds::weapon) ? loader.known(name, kinds::weapon) : Name(),
          .name = name.text(),
          .count = count,
          .span = written.span()};
}

// Each is a name, or a table with the name under `key`.
template <typename Use>
std::vector<Use> read_uses(Loader& loader, TomlTable& table, const Kind& kind, const Keys& keys,
                           Use (*named)(Loader&, const SourceText&)) {
  std::vector<Use> uses;
  table.each(kind.section, [&](const TomlValue& value) {
    if (!value.is(TomlValue::Kind::table)) {
      const bool is_one_name = !loader.id_of(kind, value.as_text().text()).empty();
      for (const SourceText& name : is_one_name ? std::vector{value.source} : split_list(value.source))
        uses.push_back(named(loader, name));
      return;
    }
    TomlTable inner = loader.inner(value, keys);
    const SourceText name = inner.text(Use::noun);
    const Audience audience = loader.audience(inner.find("audience"));
    if (inner.finish()) uses.emplace_back(named(loader, name)).audience = audience;
  });
  return uses;
}

// Weapons and abilities, in one list.
Equipment read_either(Loader& loader, TomlTable& table, std::string_view key) {
  Equipment equipment;
  for (const SourceText& written : list_in(table, key)) {
    const bool is_ability = !loader.id_of(kinds::ability, name_and_inputs(written).first.text()).empty() &&
                            loader.id_of(kinds::weapon, written.text()).empty();
    is_ability ? equipment.abilities.push_back(ability_named(loader, written))
               : equipment.weapons.push_back(weapon_named(loader, written));
  }
  return equipment;
}

Option read_option(Loader& loader, const TomlValue& value) {
  TomlTable table = loader.inner(value, option_keys);
  Option option{.id = table.get<std::string>("id"),
                .span = value.span(),
                .audience = loader.audience(table.find("audience")),
                .title = plain(table, "title"),
                .removes = read_either(loader, table, "replaces"),
                .adds = read_either(loader, table, "with"),
                .figures = table.get<int>("figures"),
                .points = table.get<Rational>("points"),
                .max = table.get<int>("max")};
  read_stats(loader, table, option.stats);
  if (option.id.empty() && option.title.empty() && option.adds.empty()) table.require("title");
  table.finish();
  return option;
}

void read_ability(Loader& loader, const Entry& entry) {
  Ability ability;
  TomlTable table = loader.open(entry, ability);
  ability.text = loader.markdown(table, "text");
  for (const SourceText& input : list_in(table, "inputs")) {
    ability.inputs.push_back(input.text());
    if (const auto problem = lang::id_problem(input.text()))
      table.report(Code::syntax, input.span(),
                   fmt::format("'{}' cannot name an input: it {}", input.text(), *problem),
                   R"(write inputs = ["x"])");
  }
  loader.close(table, ability, {"inputs"});
  loader.add(std::move(ability));
}

void read_weapon(Loader& loader, const Entry& entry) {
  Weapon weapon;
  TomlTable table = loader.open(entry, weapon);
  read_stats(loader, table, weapon.stats);
  weapon.abilities = read_abilities(loader, table);
  weapon.keywords = words_in(table, "keywords");
  weapon.text = loader.markdown(table, "text");
  loader.close(table, weapon, {"stats", "abilities"});
  loader.add(std::move(weapon));
}

}  // namespace

const Keys ability_use_keys{
    "an ability in a list",
    {},
    {
        Key("ability", Type::id, "Which, with any inputs.").naming("abilities").required(),
        Key("audience", Type::audience, "Who may know of it."),
    }};

const Keys weapon_use_keys{
    "a weapon in a list",
    {},
    {
        Key("weapon", Type::id, "Which, after any count.").naming("weapons").required(),
        Key("audience", Type::audience, "Who may know of it."),
    }};

const Keys option_keys{
    "an option",
    {},
    {
        Key("id", Type::text, "What a roster takes it by. Its title, or what it adds, serves too."),
        Key("title", Type::text, "How it prints. The default says what it replaces and adds."),
        Key("replaces", Type::list, "Weapons or abilities that it takes away, each time that it is taken."),
        Key("with", Type::list, "Those that it adds."),
        Key("figures", Type::integer, "How many figures it adds.").within(0, 1000).or_else("0"),
        Key("stats", Type::table, "Stats that it sets.").holding_named(unit_stat_keys),
        Key("points", Type::number, "Its cost, each time.").or_else("0"),
        Key("max", Type::integer, "How often one unit may take it.").within(1, 100).or_else("1"),
        Key("audience", Type::audience, "Who may know of it."),
    }};

const KindOf<Ability> kinds::ability({.section = "abilities",
                                      .noun = "ability",
                                      .help = "Special rules that units and weapons have.",
                                      .keys = &ability_keys,
                                      .read = read_ability,
                                      .has_rows = true});
const KindOf<Weapon> kinds::weapon({.section = "weapons",
                                    .noun = "weapon",
                                    .help = "What units are armed with.",
                                    .keys = &weapon_keys,
                                    .read = read_weapon,
                                    .has_rows = true});

std::vector<SourceText> list_in(TomlTable& table, std::string_view key) {
  std::vector<SourceText> items;
  for (const SourceText& text : table.texts(key))
    std::ranges::move(split_list(text), std::back_inserter(items));
  return items;
}

std::vector<std::string> words_in(TomlTable& table, std::string_view key) {
  std::vector<std::string> words;
  for (const SourceText& word : list_in(table, key)) words.push_back(word.text());
  return words;
}

std::pair<std::optional<int>, SourceText> counted_name(const SourceText& text) {
  constexpr size_t most_digits = 4;
  const std::string_view typed = text.text();
  const size_t digits = std::ranges::find_if_not(typed, is_digit) - typed.begin();
  if (digits == 0 || digits > most_digits) return {std::nullopt, text};
  const size_t sign = std::min(typed.find_first_not_of(' ', digits), typed.size());
  for (const std::string_view times : {"x ", "X ", "×"}) {
    if (typed.substr(sign).starts_with(times))
      return {std::stoi(std::string(typed.substr(0, digits))),
              text.slice(sign + times.size(), typed.size()).trimmed()};
  }
  return {std::nullopt, text};
}

std::vector<AbilityUse> read_abilities(Loader& loader, TomlTable& table) {
  return read_uses(loader, table, kinds::ability, ability_use_keys, ability_named);
}

std::vector<WeaponUse> read_weapons(Loader& loader, TomlTable& table) {
  return read_uses(loader, table, kinds::weapon, weapon_use_keys, weapon_named);
}

std::vector<Option> read_options(Loader& loader, TomlTable& table) {
  std::vector<Option> options;
  table.each("options", [&](const TomlValue& value) { options.push_back(read_option(loader, value)); });
  return options;
}

}  // namespace muster::game
