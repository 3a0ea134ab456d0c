#include "aids/example_steps.h"

#include <fmt/format.h>

#include <algorithm>

#include "aids/exhibits.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

using odds::Event;

constexpr size_t most_step_rows = 24, most_faces_shown = 30;

struct ExampleStep {
  enum class Kind { dice, lookup, other };

  Kind kind = Kind::other;
  doc::Text name;    // the same whenever the same thing is done
  doc::Text detail;  // what differs from one time to the next: the faces, or the key that was read
  std::string from;  // the number that modifiers changed
  std::string result;
};

// The number of faces in a notation such as "3d6", if it can be drawn.
std::optional<int> sides_of(const std::string& dice) {
  const std::string text = lower_case(dice);
  const size_t start = text.rfind('d') + 1;
  const std::string digits = text.substr(start, text.find_first_not_of("0123456789", start) - start);
  for (const int sides : {4, 6, 8, 10, 12, 20}) {
    if (digits == std::to_string(sides)) return sides;
  }
  return std::nullopt;
}

class StepWriter {
 public:
  explicit StepWriter(Composer& composer) : composer_(composer), words_(composer.words()) {}

  // A call's line follows its own steps, as one would work it by hand.
  std::vector<ExampleStep> steps(const std::vector<Event>& trace) {
    std::vector<const Event*> calls;
    const auto close_calls = [&](size_t depth) {
      for (; !calls.empty() && calls.back()->depth >= depth; calls.pop_back()) add_call(*calls.back());
    };
    for (const Event& event : trace) {
      close_calls(event.depth);
      event.kind == Event::Kind::call ? calls.push_back(&event) : add_event(event);
    }
    close_calls(0);
    return std::move(steps_);
  }

 private:
  ExampleStep& add(doc::Text name, const lang::Value& result,
                   ExampleStep::Kind kind = ExampleStep::Kind::other) {
    composer_.spend(2 * cell_cost, {});
    return steps_.emplace_back(
        ExampleStep{.kind = kind, .name = std::move(name), .result = composer_.value(result)});
  }

  void add_dice(const Event& event) {
    ExampleStep& step =
        add(words_.roll + " " + dice_notation({event.name, {}}), event.result, ExampleStep::Kind::dice);
    const auto sides = sides_of(event.name);
    if (!sides && event.inputs.size() == 1) return;
    for (size_t i = 0; i < std::min(event.inputs.size(), most_faces_shown); ++i) {
      const lang::Value& face = event.inputs[i];
      step.detail += " " + (sides ? doc::die_face(static_cast<int>(face.small()), *sides)
                                  : doc::Text(composer_.value(face)));
    }
  }

  std::string heading_of(const game::Table& table, size_t index) {
    return index < table.headings.size() ? doc::plain_text(composer_.text(table.headings[index])) : "";
  }

  // A record reads as its row does, with a name only for each number.
  std::string row_text(const game::Table& table, const lang::Value& record) {
    std::vector<std::string> parts;
    for (const std::string& field : table.rule.fields) {
      const lang::Value& cell = *record.field(field);
      const std::string heading = heading_of(table, parts.size() + 1);
      const std::string name = heading.empty() ? readable(field) : lower_case(heading);
      parts.push_back((cell.is_text() ? "" : name + "\u00A0") + composer_.value(cell));
    }
    std::erase(parts, "");
    parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
    return join(parts, ", ");
  }

  // "Fire (total 16)"
  void add_lookup(const Event& event) {
    const game::Table* table = composer_.view().get(kinds::table, event.name);
    if (table == nullptr) return;
    ExampleStep& step = add(composer_.name(*table), event.result, ExampleStep::Kind::lookup);
    const lang::Value& key = event.inputs[0];
    const std::string heading = key.is_number() ? lower_case(heading_of(*table, 0)) : "";
    // A ratio reads better as its row has it than as a fraction.
    const std::string row = key.is_small() ? composer_.value(key) : readable(event.row);
    step.detail = fmt::format(" ({}{}{}{})", heading, heading.empty() ? "" : "\u00A0", row,
                              event.column.empty() ? "" : ", " + readable(event.column));
    if (!table->rule.fields.empty() && event.result.is_record()) step.result = row_text(*table, event.result);
  }

  // "In cover (−1), Aimed (+2)"
  void add_modifiers(const Event& event) {
    const game::ModifierSet* set = composer_.view().get(kinds::modifiers, event.name);
    doc::Text name;
    for (const lang::Value& id : event.inputs[1].items()) {
      const game::Modifier* entry = set != nullptr ? game::find_id(set->entries, id.as_text()) : nullptr;
      if (entry == nullptr) continue;
      const std::string effect = modifier_effect(set->rule.entries[entry - set->entries.data()]);
      name += (name.empty() ? doc::Text() : doc::line_break()) + composer_.name(*entry) +
              ("\u00A0(" + effect + ")");
    }
    if (!name.empty()) add(std::move(name), event.result).from = composer_.value(event.inputs[0]);
  }

  void add_chance(const Event& event) {
    ExampleStep& step = add(words_.chance + " " + percent_text(event.inputs[0].rational()), event.result,
                            ExampleStep::Kind::dice);
    if (event.inputs.size() > 1)
      step.detail = ", " + lower_case(words_.roll) + " " + composer_.value(event.inputs[1]);
  }

  void add_cards(const Event& event) {
    const game::PieceSet* deck = composer_.view().get(kinds::deck, event.name);
    add(deck != nullptr ? composer_.name(*deck) : words_.cards, event.result);
  }

  void add_event(const Event& event) {
    switch (event.kind) {
      case Event::Kind::dice: add_dice(event); break;
      case Event::Kind::chance: add_chance(event); break;
      case Event::Kind::pick: add(words_.roll + " " + composer_.value(event.inputs[0]), event.result); break;
      case Event::Kind::cards: add_cards(event); break;
      case Event::Kind::table: add_lookup(event); break;
      case Event::Kind::modifiers: add_modifiers(event); break;
      case Event::Kind::again: add(words_.again, {}); break;
      default: break;
    }
  }

  // A procedure with no title is the author's working, not a rule that players know by name.
  void add_call(const Event& call) {
    const game::Procedure* procedure = composer_.view().get(kinds::procedure, call.name);
    if (procedure == nullptr || procedure->title.empty()) return;
    std::vector<std::string> inputs;
    for (size_t i = 0; i < call.inputs.size(); ++i) {
      const lang::Value& input = call.inputs[i];
      if (input.is_numeric() || input.is_text())
        inputs.push_back(readable(call.labels[i]) + "\u00A0" + composer_.value(input));
    }
    add(composer_.name(*procedure) + (inputs.empty() ? "" : " (" + join(inputs, ", ") + ")"), call.result);
  }

  Composer& composer_;
  const game::Words& words_;
  std::vector<ExampleStep> steps_;
};

using ExampleSteps = std::span<const ExampleStep>;

// A roll and the steps that follow it, done so many times running.
struct Repetition {
  size_t length = 1, times = 1;
};

Repetition repetition_at(ExampleSteps steps) {
  constexpr size_t longest = 4;
  const auto name = [](const ExampleStep& step) { return doc::plain_text(step.name); };
  if (steps[0].kind != ExampleStep::Kind::dice) return {};
  for (size_t length = 1; length <= longest && length * 2 <= steps.size(); ++length) {
    const ExampleSteps first = steps.first(length);
    size_t times = 1;
    while (times < most_faces_shown && (times + 1) * length <= steps.size() &&
           std::ranges::equal(first, steps.subspan(times * length, length), {}, name, name))
      ++times;
    // Two readings of a table are clearer with their keys.
    const bool reads_table = std::ranges::count(first, ExampleStep::Kind::lookup, &ExampleStep::kind) > 0;
    if (times > (reads_table ? 2 : 1)) return {length, times};
  }
  return {};
}

// A long result follows its step, so that it does not narrow all the other steps.
doc::Row row_of(doc::Text step, const std::string& result) {
  constexpr size_t longest_beside = 18;
  if (result.size() <= longest_beside) return {{std::move(step)}, {result}};
  return {{.text = std::move(step) + (": " + result), .columns = 2}};
}

doc::Row single_row(const ExampleStep& step) {
  const bool shows_change = !step.from.empty() && step.from != "0";
  return row_of(step.name + step.detail,
                shows_change ? step.from + "\u00A0→\u00A0" + step.result : step.result);
}

// The first of the steps and those that repeat it, as one row: "Roll d6 ⚅ ⚁ ⚄".
doc::Row repeated_row(ExampleSteps steps, Repetition repetition) {
  doc::Text name = steps[0].name;
  std::vector<std::string> results;
  for (size_t time = 0; time < repetition.times; ++time) {
    const ExampleStep& step = steps[time * repetition.length];
    if (step.kind == ExampleStep::Kind::dice)
      name += (time > 0 && step.detail.runs.size() > 2 ? "," : "") + step.detail;
    results.push_back(step.result);
  }
  const bool are_lists = std::ranges::any_of(
      results, [](const std::string& result) { return result.find(',') != std::string::npos; });
  return {{std::move(name)}, {join(results, are_lists ? "; " : ", ")}};
}

}  // namespace

std::vector<doc::Row> example_steps(Composer& composer, const std::vector<Event>& trace) {
  const std::vector<ExampleStep> all = StepWriter(composer).steps(trace);
  std::vector<doc::Row> rows;
  for (ExampleSteps rest = all; !rest.empty();) {
    const Repetition repetition = repetition_at(rest);
    for (size_t i = 0; i < repetition.length; ++i)
      rows.push_back(repetition.times > 1 ? repeated_row(rest.subspan(i), repetition) : single_row(rest[i]));
    rest = rest.subspan(repetition.length * repetition.times);
  }
  // Reading the same row twice running tells nothing new.
  const auto words = [](const doc::Row& row) {
    return doc::plain_text(row.front().text + "\n" + row.back().text);
  };
  const auto are_alike = [&](const doc::Row& a, const doc::Row& b) { return words(a) == words(b); };
  rows.erase(std::unique(rows.begin(), rows.end(), are_alike), rows.end());
  if (rows.size() > most_step_rows) {
    rows.erase(rows.begin() + most_step_rows - 2, rows.end() - 1);
    rows.insert(rows.end() - 1, {{"…"}, {}});
  }
  return rows;
}

}  // namespace muster::aids
