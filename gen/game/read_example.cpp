// [[examples]].
#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys exercise_keys{
    "an exercise",
    {},
    {
        Key("of", Type::steps, "What happens."),
        Key("text", Type::markdown, "Sets the scene."),
        Key("after", Type::markdown, "Follows the working, to say what came of it."),
        Key("working", Type::boolean, "False prints only the words.").or_else("true"),
        Key("dice", Type::list, "The faces rolled, in order."),
        Key("equals", Type::any, "The result. With `chance`, the result whose chance is meant."),
        Key("chance", Type::number,
            R"(Without dice: the chance that it is true. A fraction must match exactly, and `"78.3%"` to the places written.)"),
        Key("mean", Type::number, "Without dice: its average, matched in the same way."),
        Key("tally", Type::text, "Makes the mean that of this tally."),
    }};

const Keys stage_keys{"a stage",
                      {&exercise_keys},
                      {
                          Key("title", Type::text, "Its heading."),
                          Key("id", Type::text, "A name for its result, which later stages can read."),
                      }};

const Keys example_keys{
    "an example",
    {&item_keys, &exercise_keys},
    {
        Key("id", Type::text, "For `{{ show ID }}`."),
        Key("names", Type::table,
            R"(Words for its inputs, names, fields and results, as in `{ men = "lancers", range = "{}″" }`.)"),
        Key("actors", Type::table,
            R"(Whose those are, as in `{ attackers = "The lancers" }`. Their sums and rolls print under that name.)"),
        Key("stages", Type::list, "The parts of a longer example, in order. With these it needs no `of`.")
            .holding(stage_keys),
    }};

std::optional<Exercise::Figure> read_expected_figure(TomlTable& table, std::string_view key) {
  std::optional<Exercise::Figure> figure;
  table.with(key, [&](const TomlValue& value) {
    figure = Exercise::Figure{value.source, value.as_number()};
  });
  return figure;
}

void read_dice(TomlTable& table, Exercise& exercise) {
  constexpr int most_faces = 1'000'000'000;
  if (const TomlValue* dice = table.find("dice")) {
    exercise.dice.emplace();
    exercise.dice_span = dice->span();
  }
  table.each("dice", [&](const TomlValue& face) {
    if (face.source.text().find(',') != std::string::npos)
      face.reject("a list of faces", fmt::format("write dice = [{}]", face.source.text()));
    exercise.dice->push_back(face.as_integer(0, most_faces));
  });
  table.exclusive("dice", "chance");
  table.exclusive("dice", "mean");
}

void read_exercise(Loader& loader, TomlTable& table, Exercise& exercise) {
  exercise.of = table.text("of");
  exercise.text = loader.markdown(table, "text");
  exercise.after = loader.markdown(table, "after");
  table.read("working", exercise.shows_working);
  read_dice(table, exercise);
  table.with("equals", [&](const TomlValue& value) {
    exercise.equals = value_of(value);
    exercise.equals_span = value.span();
    exercise.equals_typed = value.source.text();
  });
  exercise.chance = read_expected_figure(table, "chance");
  exercise.mean = read_expected_figure(table, "mean");
  exercise.tally = name_in(table, "tally");
}

bool expects_something(const Exercise& exercise) {
  return exercise.dice || !exercise.equals.is_none() || exercise.chance || exercise.mean || exercise.tally;
}

void read_stage(Loader& loader, const TomlValue& value, Example& example) {
  TomlTable table = loader.inner(value, stage_keys);
  Example::Stage& stage = example.stages.emplace_back();
  stage.title = plain(table, "title");
  stage.id = name_in(table, "id");
  if (stage.id && (is_digit(stage.id.id[0]) || !std::ranges::all_of(stage.id.id, is_word_character))) {
    table.report(Code::syntax, stage.id.span, fmt::format("steps cannot read a name like '{}'", stage.id.id),
                 "use letters, digits and _, and start with a letter");
  }
  read_exercise(loader, table, stage);
  if (stage.id || expects_something(stage)) table.require("of");
  example.broken = !table.finish() || example.broken;
}

std::vector<Example::Alias> read_aliases(TomlTable& table, std::string_view key) {
  std::vector<Example::Alias> aliases;
  table.with(key, [&](const TomlValue& all) {
    for (const TomlValue& alias : all.as_table())
      aliases.push_back({{alias.key, alias.key_span}, alias.as_text().text()});
  });
  return aliases;
}

void read_example(Loader& loader, const Entry& entry) {
  Example example;
  TomlTable table = loader.open(entry, example);
  table.find("id");
  read_exercise(loader, table, example);
  example.names = read_aliases(table, "names");
  example.actors = read_aliases(table, "actors");
  table.each("stages", [&](const TomlValue& stage) { read_stage(loader, stage, example); });
  if (example.stages.empty() || expects_something(example)) table.require("of");
  loader.close(table, example, {"dice", "tally"});
  loader.add(std::move(example));
}

}  // namespace

const KindOf<Example> kinds::example({.section = "examples",
                                      .noun = "example",
                                      .help = "Worked examples, which are also checked.",
                                      .keys = &example_keys,
                                      .read = read_example,
                                      .is_listed = true});

}  // namespace muster::game
