// Worked examples: each die, table and step of the real calculation.
#include <fmt/format.h>

#include "aids/exhibits.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

using odds::Event;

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
  std::vector<doc::Row> rows(const std::vector<Event>& trace) {
    constexpr size_t most_rows = 24;
    std::vector<const Event*> calls;
    const auto close_calls = [&](size_t depth) {
      for (; !calls.empty() && calls.back()->depth >= depth; calls.pop_back()) add_call(*calls.back());
    };
    for (const Event& event : trace) {
      close_calls(event.depth);
      event.kind == Event::Kind::call ? calls.push_back(&event) : add_event(event);
    }
    close_calls(0);
    if (rows_.size() > most_rows) {
      rows_.erase(rows_.begin() + most_rows - 2, rows_.end() - 1);
      rows_.insert(rows_.end() - 1, {{"…"}, {}});
    }
    return std::move(rows_);
  }

 private:
  void add(doc::Text step, const lang::Value& result) {
    composer_.spend(2 * cell_cost, {});
    rows_.push_back({{std::move(step)}, {composer_.value(result)}});
  }

  template <typename Item>
  doc::Text name_in(const std::vector<Item>& items, const std::string& id) {
    const Item* item = game::find_id(items, id);
    return item != nullptr ? composer_.name(*item) : title_from_id(id);
  }

  void add_dice(const Event& event) {
    constexpr size_t most_faces = 30;
    const std::string notation = dice_notation({event.name, {}});
    doc::Text step = words_.roll + " " + notation;
    const auto sides = sides_of(event.name);
    for (size_t i = 0; i < event.inputs.size() && (sides || event.inputs.size() > 1) && i < most_faces; ++i) {
      step += " " + (sides ? doc::die_face(static_cast<int>(event.inputs[i].small()), *sides)
                           : doc::Text(composer_.value(event.inputs[i])));
    }
    const bool single = sides && event.inputs.size() == 1;
    if (single && last_die_ == std::pair(rows_.size(), *sides)) {
      rows_.back()[0].text += " " + doc::die_face(static_cast<int>(event.inputs[0].small()), *sides);
      rows_.back()[1].text += ", " + composer_.value(event.result);
      return;
    }
    add(std::move(step), event.result);
    if (single) last_die_ = {rows_.size(), *sides};
  }

  // A record reads as its row does, with a name only for each number.
  void add_table_row(const Event& event) {
    const game::Table* table = game::find_id(composer_.game().tables, event.name);
    add(name_in(composer_.game().tables, event.name) +
            (": " + readable(event.row) + (event.column.empty() ? "" : ", " + readable(event.column))),
        event.result);
    if (table == nullptr || table->rule.fields.empty() || !event.result.is_record()) return;
    std::vector<std::string> parts;
    for (const std::string& field : table->rule.fields) {
      const lang::Value& cell = *event.result.field(field);
      parts.push_back((cell.is_text() ? "" : readable(field) + "\u00A0") + composer_.value(cell));
    }
    rows_.back()[1].text = join(parts, ", ");
  }

  void add_event(const Event& event) {
    const game::Game& game = composer_.game();
    switch (event.kind) {
      case Event::Kind::dice: return add_dice(event);
      case Event::Kind::chance:
        return add(fmt::format("{} {}{}", words_.chance, percent_text(event.inputs[0].rational()),
                               event.inputs.size() > 1 ? fmt::format(", {} {}", lower_case(words_.roll),
                                                                     composer_.value(event.inputs[1]))
                                                       : ""),
                   event.result);
      case Event::Kind::pick: return add(words_.roll + " " + composer_.value(event.inputs[0]), event.result);
      case Event::Kind::cards: return add(name_in(game.decks, event.name), event.result);
      case Event::Kind::table: return add_table_row(event);
      case Event::Kind::modifiers:
        if (event.inputs[1].items().empty()) return;
        return add((composer_.value(event.inputs[0]) == "0" ? "" : composer_.value(event.inputs[0]) + ", ") +
                       modifier_labels(composer_, event.name, event.inputs[1]),
                   event.result);
      case Event::Kind::again: rows_.push_back({{words_.again}, {}}); return;
      default: return;
    }
  }

  // A procedure with no title is the author's working, not a rule that players know by name.
  void add_call(const Event& call) {
    const game::Procedure* procedure = game::find_id(composer_.game().procedures, call.name);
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
  std::vector<doc::Row> rows_;
  std::pair<size_t, int> last_die_;  // the row and faces of a single die, which others like it may join
};

std::string with_fraction(std::string rounded, const Rational& exact) {
  constexpr int largest_denominator = 9999;
  if (exact.get_den() == 1 || exact.get_den() > largest_denominator) return rounded;
  return fmt::format("{}\u00A0({})", rounded, replace_all(exact.get_str(), "-", "−"));
}

}  // namespace

std::string example_answer(Composer& composer, const game::Example& example, const check::Worked& worked) {
  std::vector<std::string> parts;
  if (!worked.result.is_none()) parts.push_back(composer.value(worked.result));
  if (worked.chance) {
    const bool to_tenths = example.chance && example.chance->text.text().find('.') != std::string::npos;
    parts.push_back(with_fraction(percent_text(*worked.chance, to_tenths ? 1 : 0), *worked.chance));
  }
  if (worked.mean) parts.push_back(lower_case(composer.words().mean) + "\u00A0" + typeset_mean(*worked.mean));
  return join(parts, ", ");
}

doc::Panel example_panel(Composer& composer, const game::Example& example, const check::Worked& worked) {
  const game::Words& words = composer.words();
  doc::Panel panel{.content = composer.blocks(example.text), .title = words.example, .span = example.span};
  if (!example.title.empty()) panel.title += ": " + composer.title(example);
  doc::Table steps{.columns = {{.stretch = 1}, {doc::Align::right}},
                   .rows = StepWriter(composer).rows(worked.trace),
                   .span = example.span};
  const std::string answer = example_answer(composer, example, worked);
  if (worked.result.is_record()) {
    steps.rows.push_back({{.text = words.result + ": " + answer, .columns = 2}});
  } else if (steps.rows.empty() || doc::plain_text(steps.rows.back()[1].text) != answer) {
    steps.rows.push_back({{words.result}, {answer}});
  }
  for (doc::Cell& cell : steps.rows.back()) cell.bold = true;
  panel.content.emplace_back(std::move(steps));
  if (!example.note.empty() && example.origin == game::Origin::published)
    panel.content.emplace_back(doc::Paragraph{composer.text(example.note), "caption"});
  return panel;
}

}  // namespace muster::aids
