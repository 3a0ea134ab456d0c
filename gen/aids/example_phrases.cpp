#include "aids/example_phrases.h"

#include <fmt/format.h>

#include "aids/quotes.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

std::string alias_among(const std::vector<game::Example::Alias>& aliases, const std::string& name) {
  for (const game::Example::Alias& alias : aliases) {
    if (alias.name.id == name) return curled(alias.words);
  }
  return {};
}

// Such a name reads better after its number: "3 shots", but "range 12".
bool is_english_plural(const std::string& name) {
  return name == "men" || (name.size() > 3 && name.ends_with('s') && !name.ends_with("ss") &&
                           !name.ends_with("us") && !name.ends_with("is"));
}

bool has_number_slot(const std::string& noun) { return noun.find("{}") != std::string::npos; }

}  // namespace

void Provenance::add(const Provenance& other) {
  actors.insert(other.actors.begin(), other.actors.end());
  is_rolled = is_rolled || other.is_rolled;
}

std::string ExampleWording::noun_for(const std::string& name) const {
  return alias_among(example_.names, name);
}

std::string ExampleWording::actor_for(const std::string& name) const {
  return alias_among(example_.actors, name);
}

std::string ExampleWording::label_for(const std::string& name) const {
  const std::string noun = noun_for(name);
  if (!has_number_slot(noun)) return noun.empty() ? readable(name) : noun;
  const std::string_view before = trim(std::string_view(noun).substr(0, noun.find("{}")));
  return before.empty() ? readable(name) : std::string(before);
}

std::string ExampleWording::value(const lang::Value& value) const {
  if (value.is_text() && !noun_for(value.as_text()).empty()) return noun_for(value.as_text());
  if (!value.is_record() || value.field_names()->is_titled) return composer_.value(value);
  std::vector<std::string> parts;
  for (const lang::Value& item : value.items()) {
    const std::string& field = (*value.field_names())[parts.size()];
    const std::string noun = noun_for(field);
    parts.push_back(noun.empty() ? readable(field) + "\u00A0" + this->value(item)
                                 : named(item, field, {}).text);
  }
  return join(parts, ", ");
}

Phrase ExampleWording::bare(const lang::Value& value, Provenance from) const {
  return {.value = value, .text = this->value(value), .from = std::move(from)};
}

Phrase ExampleWording::named(const lang::Value& value, const std::string& name, Provenance from) const {
  // The word that a number came with is nearer to the story than the name of the input that took it.
  if (from.noun.empty()) from.noun = noun_for(name);
  if (const std::string actor = actor_for(name); !actor.empty()) from.actors = {actor};
  Phrase phrase = bare(value, std::move(from));
  const std::string& noun = phrase.from.noun;
  if (has_number_slot(noun)) {
    phrase.text = filled(noun, phrase.text);
  } else if (!noun.empty()) {
    phrase.text += "\u00A0" + noun;
  } else if (value.is_number() && name.size() > 1) {
    const bool follows = is_english_plural(name) && value != lang::Value::integer(1) &&
                         composer_.kit().language.starts_with("en");
    phrase.text = follows ? phrase.text + "\u00A0" + readable(name) : readable(name) + "\u00A0" + phrase.text;
  }
  return phrase;
}

Phrase ExampleWording::arithmetic(lang::Op op, const Phrase& left, const Phrase& right,
                                  const lang::Value& result) const {
  using lang::Op;
  const Phrase::Form form = op == Op::add || op == Op::subtract ? Phrase::Form::sum : Phrase::Form::product;
  const bool brackets_left = left.form < form;
  const bool brackets_right =
      right.form < form || (right.form == form && (op == Op::subtract || op == Op::divide));
  const auto operand = [](const Phrase& part, bool bracketed) {
    return bracketed ? "(" + part.text + ")" : part.text;
  };
  const auto write = [&](const std::string& first, const std::string& second) {
    constexpr std::string_view minus = "−";
    if (op == Op::add && second.starts_with(minus)) return first + " −\u00A0" + second.substr(minus.size());
    const char* sign = op == Op::add ? "+" : op == Op::subtract ? "−" : op == Op::multiply ? "×" : "÷";
    return fmt::format("{} {}\u00A0{}", first, sign, second);
  };
  Phrase made{.value = result,
              .text = write(operand(left, brackets_left), operand(right, brackets_right)),
              .form = form};
  if (brackets_left || brackets_right) made.shorter = write(value(left.value), value(right.value));
  made.from.add(left.from);
  made.from.add(right.from);
  return made;
}

std::string ExampleWording::target(lang::Op comparison, const std::string& number) const {
  const game::Words& words = composer_.words();
  switch (comparison) {
    case lang::Op::at_least: return filled(words.or_more, number);
    case lang::Op::at_most: return filled(words.or_less, number);
    case lang::Op::greater: return filled(words.over, number);
    case lang::Op::less: return filled(words.under, number);
    case lang::Op::unequal: return "≠\u00A0" + number;
    default: return number;
  }
}

std::string_view comparison_sign(lang::Op op) {
  switch (op) {
    case lang::Op::at_least: return "≥";
    case lang::Op::at_most: return "≤";
    case lang::Op::greater: return ">";
    case lang::Op::less: return "<";
    case lang::Op::unequal: return "≠";
    default: return "=";
  }
}

}  // namespace muster::aids
