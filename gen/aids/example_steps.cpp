#include "aids/example_steps.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "aids/example_phrases.h"
#include "aids/example_turns.h"
#include "aids/exhibits.h"
#include "base/strings.h"
#include "lang/functions.h"

namespace muster::aids {
namespace {

using lang::Op;
using odds::Event;
using odds::Working;
using StepKind = ExampleStep::Kind;
using Workings = std::span<const Working>;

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

bool has_loop(const lang::Routine& routine) {
  using Kind = lang::Statement::Kind;
  bool found = false;
  lang::for_each_statement(routine.body, [&](const lang::Statement& statement) {
    found = found || statement.kind == Kind::repeat || statement.kind == Kind::each ||
            statement.kind == Kind::loop;
  });
  return found;
}

// Walks a working, and writes a line wherever a person at the table would stop to note something.
class StepWriter {
 public:
  StepWriter(Composer& composer, const game::Example& example)
      : composer_(composer),
        words_(composer.words()),
        wording_(composer, example),
        has_actors_(!example.actors.empty()) {}

  ExampleSteps steps(Workings working) && {
    settle(run({}, working), {});
    return std::move(steps_);
  }

 private:
  // What is known of the names of one call.
  struct Call {
    std::map<lang::Slot, Provenance> names;
    Phrase result;
    std::multiset<const lang::Routine*> rolled;  // the procedures whose rolls it names
  };

  // Lines

  std::string actor_of(const Provenance& from) const {
    return from.actors.size() == 1 ? *from.actors.begin() : actor_;
  }

  size_t add(ExampleStep step, const Provenance& from = {}) {
    composer_.spend(2 * cell_cost, {});
    step.actor = actor_of(from);
    steps_.push_back(std::move(step));
    return steps_.size() - 1;
  }

  Phrase ending_in(ExampleStep step, const lang::Value& value, Provenance from = {}) {
    from.is_rolled = from.is_rolled || step.kind == StepKind::roll;
    if (step.kind == StepKind::roll && !actor_.empty()) from.actors = {actor_};
    Phrase phrase = wording_.bare(value, std::move(from));
    phrase.step = add(std::move(step), phrase.from);
    return phrase;
  }

  bool ends_last_line(const Phrase& phrase) const { return phrase.step && *phrase.step + 1 == steps_.size(); }

  bool repeats_action(const doc::Text& label) const {
    return lower_case(steps_.back().action).starts_with(lower_case(doc::plain_text(label)) + " ");
  }

  // Gives a sum its line. A value that a line has just found lends that line the label instead.
  Phrase settle(Phrase phrase, doc::Text label) {
    if (phrase.form == Phrase::Form::value) {
      if (ends_last_line(phrase) && steps_.back().label.empty() && !repeats_action(label))
        steps_.back().label = std::move(label);
      return phrase;
    }
    const std::string sum = phrase.text + (phrase.shorter.empty() ? "" : " =\u00A0" + phrase.shorter);
    return ending_in({.kind = phrase.form == Phrase::Form::clause ? StepKind::other : StepKind::sum,
                      .label = std::move(label),
                      .detail = sum,
                      .result = wording_.value(phrase.value)},
                     phrase.value, phrase.from);
  }

  // One of several like rolls stands under its name, unless the author has said whose it is.
  Phrase settled_as(const Working& part, const std::string& name, bool is_one_of_several = false) {
    std::string actor = wording_.actor_for(name);
    if (actor.empty() && is_one_of_several && !has_actors_ && actor_.empty())
      actor = wording_.label_for(name);
    const std::string outer = actor_;
    if (!actor.empty()) actor_ = actor;
    Phrase found = phrase(part);
    if (!actor.empty()) found.from.actors = {actor};
    found = settle(std::move(found), name.size() > 1 ? wording_.label_for(name) : doc::Text());
    actor_ = outer;
    return found;
  }

  void fade_failures(ExampleStep& step, Workings turns) const {
    const auto is_die = [](const doc::Run& run) { return run.kind == doc::Run::Kind::die; };
    if (std::ranges::count_if(step.detail.runs, is_die) != std::ssize(turns)) return;
    size_t turn = 0;
    for (doc::Run& run : step.detail.runs) {
      if (is_die(run) && !turns[turn++].value.is_true())
        run.colour = page::mix(composer_.colours().muted, page::white, 0.4);
    }
  }

  // Statements

  Phrase run(Call call, Workings statements) {
    for (const Working& part : statements) {
      if (!part.name.empty() && part.statement->value.rolls && part.statement->value.callee != nullptr)
        call.rolled.insert(part.statement->value.callee);
    }
    std::swap(call, call_);
    for (const Working& part : statements) run(part);
    std::swap(call, call_);
    return std::move(call.result);
  }

  void run(const Working& working) {
    using Kind = lang::Statement::Kind;
    const lang::Statement& statement = *working.statement;
    const Workings parts = working.parts;
    switch (statement.kind) {
      case Kind::assign: return assign(working);
      case Kind::accumulate: return accumulate(working);
      case Kind::branch:
        decide(parts[0]);
        for (const Working& part : parts.subspan(1)) run(part);
        return;
      case Kind::given:
        steer(parts[0]);
        if (!parts[0].value.is_true()) add({.action = words_.again});
        return;
      case Kind::update:
      case Kind::tally: call_.names[statement.slot].add(pass_over(parts)); return;
      default: loop(working);
    }
  }

  void assign(const Working& working) {
    const lang::Slot slot = working.statement->slot;
    if (slot == lang::result_slot) {
      call_.result = phrase(working.parts[0]);
    } else {
      const bool has_like = call_.rolled.count(working.statement->value.callee) > 1;
      const Provenance from = settled_as(working.parts[0], working.name, has_like).from;
      call_.names[slot] = from;
    }
  }

  void accumulate(const Working& working) {
    const Op op = working.statement->op;
    const Phrase amount = term(working.parts[0]);
    Provenance& from = call_.names[working.statement->slot];
    from.add(amount.from);
    if (!working.value.is_number() || !amount.value.is_numeric() || amount.value.rational() == 0) return;
    const Rational change = op == Op::add ? amount.value.rational() : -amount.value.rational();
    const Phrase before = wording_.bare(lang::Value::number(working.value.rational() - change), from);
    settle(wording_.arithmetic(op, before, amount, working.value), wording_.label_for(working.name));
  }

  void loop(const Working& working) {
    const lang::Statement& statement = *working.statement;
    std::vector<size_t> starts;
    for (const Working& part : working.parts) {
      if (part.expr != nullptr) {
        const Provenance from = steer(part);
        if (statement.kind == lang::Statement::Kind::each) call_.names[statement.slot] = from;
        continue;
      }
      if (part.statement == statement.body.data()) starts.push_back(steps_.size());
      run(part);
    }
    merge_turns(steps_, starts, 3);
  }

  // Of a condition that only keeps the steps going, just the rolls are shown.
  Provenance steer(const Working& condition) {
    const size_t first = steps_.size();
    Provenance from = phrase(condition).from;
    if (!condition.expr->rolls) steps_.resize(first);
    return from;
  }

  // A choice is shown where the dice made it, unless it only asks whether anything is left, or
  // looks in vain for one special number.
  Provenance decide(const Working& condition) {
    const size_t first = steps_.size();
    Provenance from = phrase(condition).from;
    const bool misses = condition.expr->op == Op::equal && !condition.value.is_true();
    const bool asks_for_any = lang::is_comparison(condition.expr->op) &&
                              condition.parts[1].expr->op == Op::constant &&
                              condition.parts[1].value == lang::Value::integer(0);
    if (!condition.expr->rolls && (!from.is_rolled || asks_for_any || misses)) steps_.resize(first);
    return from;
  }

  // Expressions

  Phrase phrase(const Working& working) {
    const lang::Expr& expr = *working.expr;
    if (lang::is_comparison(expr.op)) return comparison(working);
    if (lang::is_repetition(expr.op)) return repetition(working);
    if (lang::is_roll(expr.op)) return roll(working);
    switch (expr.op) {
      case Op::name:
        return wording_.named(working.value, expr.value.is_text() ? expr.value.as_text() : "",
                              call_.names[expr.slot]);
      case Op::constant: return constant(working);
      case Op::field: return field(working);
      case Op::record: return record(working);
      case Op::add:
      case Op::subtract:
      case Op::multiply:
      case Op::divide: return arithmetic(working);
      case Op::choose: return decide(working.parts[0]), phrase(working.parts[1]);
      case Op::both:
      case Op::either: return logic(working);
      case Op::function: return function(working);
      case Op::min:
      case Op::max: return working.parts.size() == 1 ? extreme(working) : bounded(working);
      case Op::highest:
      case Op::lowest: return extreme(working);
      case Op::total: return total(working);
      case Op::call: return call(working);
      case Op::table: return reading(working);
      case Op::modifiers: return modified(working);
      case Op::shift: return shifted(working);
      default: return wording_.bare(working.value, pass_over(working.parts));
    }
  }

  // Writes the lines within something that has no wording of its own.
  Provenance pass_over(Workings parts) {
    Provenance from;
    for (const Working& part : parts) {
      Phrase found = phrase(part);
      from.add(found.from.is_rolled ? settle(found, {}).from : found.from);
    }
    return from;
  }

  // As a part of a sum.
  Phrase term(const Working& working) {
    Phrase found = phrase(working);
    if (found.form == Phrase::Form::clause) return settle(std::move(found), {});
    if (found.value.is_boolean()) found.text = found.value.is_true() ? "1" : "0";
    return found;
  }

  Phrase clause(std::string text, const Working& working, Provenance from) const {
    from.noun.clear();
    return {.value = working.value,
            .text = std::move(text),
            .form = Phrase::Form::clause,
            .from = std::move(from)};
  }

  Phrase logic(const Working& working) {
    Provenance from;
    for (const Working& part : working.parts) from.add(decide(part));
    return wording_.bare(working.value, from);
  }

  // Each thing that shifts a column has a line, as in "Woods −1".
  std::optional<Phrase> shift_line(const lang::Value& owner, const lang::Value& shift,
                                   const Provenance& from) {
    const bool is_titled = owner.is_record() && owner.field_names()->is_titled;
    if (!is_shifting_ || !is_titled || !shift.is_number() || shift.rational() == 0) return std::nullopt;
    const std::string sign = shift.rational() > 0 ? "+" : "";
    return ending_in({.action = wording_.value(owner), .result = sign + wording_.value(shift)}, shift, from);
  }

  Phrase constant(const Working& working) {
    const std::vector<lang::Expr>& owners = working.expr->operands;
    const std::optional<Phrase> line =
        owners.empty() ? std::nullopt : shift_line(owners[0].value, working.value, {});
    return line.value_or(wording_.bare(working.value));
  }

  Phrase field(const Working& working) {
    Provenance from = pass_over(working.parts);
    if (auto line = shift_line(working.parts[0].value, working.value, from)) return *line;
    return wording_.named(working.value, working.expr->value.as_text(), std::move(from));
  }

  Phrase record(const Working& working) {
    const lang::Value& positions = working.expr->value;
    std::vector<std::string> fields(working.parts.size());
    for (size_t i = 0; i < fields.size(); ++i)
      fields[positions.items()[i].small()] = (*positions.field_names())[i];
    Provenance from;
    const bool are_several = std::ranges::count(working.expr->operands, true, &lang::Expr::rolls) > 1;
    for (size_t i = 0; i < fields.size(); ++i)
      from.add(settled_as(working.parts[i], fields[i], are_several).from);
    return wording_.bare(working.value, from);
  }

  Phrase arithmetic(const Working& working) {
    if (!working.value.is_number()) return wording_.bare(working.value, pass_over(working.parts));
    const Op op = working.expr->op;
    Phrase left = term(working.parts[0]);
    const Phrase right = term(working.parts[1]);
    // Something that does not apply is written as nothing added.
    if ((op == Op::add || op == Op::subtract) && right.text == "0" && !right.step) return left;
    return wording_.arithmetic(op, left, right, working.value);
  }

  Phrase comparison(const Working& working) {
    if (!working.parts[0].value.is_number() || !working.parts[1].value.is_number())
      return wording_.bare(working.value, pass_over(working.parts));
    const Op op = working.expr->op;
    const Phrase left = settle(phrase(working.parts[0]), {});
    const Phrase right = term(working.parts[1]);
    Provenance from = left.from;
    from.add(right.from);
    from.noun.clear();
    ExampleStep step{.kind = StepKind::test};
    const std::string needed = filled(words_.needing, wording_.target(op, wording_.value(right.value)));
    if (working.parts[0].expr->op == Op::dice && left.step) {
      // The roll moves down, to stand after whatever says what it needs.
      step = std::move(steps_[*left.step]);
      steps_.erase(steps_.begin() + *left.step);
      settle(Phrase{right.value, right.text, right.form, right.shorter, right.from}, {});
      step.action += ", " + needed;
      if (step.detail.empty()) step.detail = step.result;
    } else {
      if (!right.from.is_rolled) step.summary = needed;
      step.detail = fmt::format("{} {}\u00A0{}?", left.text, comparison_sign(op), right.text);
    }
    step.result = wording_.value(working.value);
    return ending_in(std::move(step), working.value, from);
  }

  Phrase function(const Working& working) {
    const std::string_view name = working.expr->function->name;
    if (name == "clamp") return bounded(working);
    if (name == "mod") return remainder(working);
    if (name != "floor" && name != "ceil" && name != "round")
      return wording_.bare(working.value, pass_over(working.parts));
    if (working.parts[0].value == working.value && working.parts[0].expr->op != Op::divide)
      return phrase(working.parts[0]);
    const Phrase exact = term(working.parts[0]);
    const std::string& word = name == "floor"  ? words_.rounded_down
                              : name == "ceil" ? words_.rounded_up
                                               : words_.rounded;
    return clause(filled(word, exact.text), working, exact.from);
  }

  // It shares the line of the same division: "325 ÷ 100 → 3, remainder 25".
  Phrase remainder(const Working& working) {
    const Phrase whole = term(working.parts[0]);
    const Phrase division = wording_.arithmetic(Op::divide, whole, term(working.parts[1]), {});
    const std::string quotient = filled(words_.rounded_down, division.text);
    const auto recent = steps_.rbegin() + std::min<std::ptrdiff_t>(std::ssize(steps_), 2);
    const auto line = std::find_if(steps_.rbegin(), recent, [&](const ExampleStep& step) {
      return doc::plain_text(step.detail) == quotient;
    });
    if (line == recent) return clause(filled(words_.left_over, division.text), working, division.from);
    line->detail = division.text;
    line->result += ", " + filled(words_.remainder, wording_.value(working.value));
    return wording_.bare(working.value, division.from);
  }

  // A limit is mentioned only where it bites.
  Phrase bounded(const Working& working) {
    std::vector<Phrase> parts;
    size_t subject = 0;
    const auto weight = [&](size_t i) {
      return std::tuple(parts[i].from.is_rolled, parts[i].form != Phrase::Form::value,
                        working.parts[i].expr->op != Op::constant);
    };
    for (const Working& part : working.parts) {
      parts.push_back(phrase(part));
      if (working.expr->op != Op::function && weight(parts.size() - 1) > weight(subject))
        subject = parts.size() - 1;
    }
    const Phrase& found = parts[subject];
    if (lang::equals(found.value, working.value)) return found;
    const std::string& word = working.value < found.value ? words_.but_at_most : words_.but_at_least;
    return clause(found.text + ", " + filled(word, wording_.value(working.value)), working, found.from);
  }

  Phrase extreme(const Working& working) {
    const Provenance from = pass_over(working.parts);
    const lang::Value& list = working.parts.back().value;
    if (!from.is_rolled || list.items().size() > most_faces_shown) return wording_.bare(working.value, from);
    const bool is_high = working.expr->op == Op::max || working.expr->op == Op::highest;
    return clause(filled(is_high ? words_.highest_of : words_.lowest_of, wording_.value(list)), working,
                  from);
  }

  Phrase total(const Working& working) {
    const Provenance from = pass_over(working.parts);
    const auto items = working.parts[0].value.items();
    if (items.empty() || items.size() > most_faces_shown) return wording_.bare(working.value, from);
    Phrase sum = wording_.bare(items[0], from);
    for (const lang::Value& item : items.subspan(1))
      sum = wording_.arithmetic(Op::add, sum, wording_.bare(item), working.value);
    return sum;
  }

  // A procedure with no title is the author's working, and its sum belongs to whatever called it.
  Phrase call(const Working& working) {
    const lang::Routine& routine = *working.expr->callee;
    const Workings parts = working.parts;
    Call inner;
    Provenance from;
    std::vector<std::string> inputs;
    for (size_t i = 0; i < routine.parameters.size(); ++i) {
      const Phrase given = settled_as(parts[i], routine.parameters[i]);
      const Phrase input = wording_.named(given.value, routine.parameters[i], given.from);
      from.add(inner.names[routine.parameter_slots[i]] = input.from);
      if (input.value.is_number()) inputs.push_back(input.text);
    }
    const std::string outer = std::exchange(actor_, actor_of(from));
    // Nobody wants to follow bookkeeping round a loop.
    Phrase result = !routine.rolls && has_loop(routine)
                        ? wording_.bare(working.value, from)
                        : run(std::move(inner), parts.subspan(routine.parameters.size()));
    const auto* procedure = routine.id.empty() ? nullptr : composer_.view().get(kinds::procedure, routine.id);
    if (procedure != nullptr && !procedure->title.empty())
      result = titled(std::move(result), composer_.name(*procedure), join(inputs, ", "));
    result.from.add(from);
    if (from.actors.size() == 1) result.from.actors = from.actors;
    actor_ = outer;
    return result;
  }

  Phrase titled(Phrase result, doc::Text title, const std::string& inputs) {
    const bool is_found_by_line = ends_last_line(result);
    if (result.form != Phrase::Form::value || (is_found_by_line && steps_.back().label.empty()))
      return settle(std::move(result), std::move(title));
    if (is_found_by_line && doc::plain_text(steps_.back().label) == doc::plain_text(title)) return result;
    return ending_in({.label = std::move(title),
                      .detail = is_found_by_line || inputs.empty() ? doc::Text() : inputs,
                      .result = wording_.value(result.value)},
                     result.value, result.from);
  }

  // Rolls

  Phrase roll(const Working& working) {
    Provenance from = pass_over(working.parts);
    if (!working.event) return wording_.bare(working.value, from);
    const Event& event = *working.event;
    ExampleStep step{.kind = StepKind::roll, .action = words_.roll, .result = wording_.value(working.value)};
    if (event.kind == Event::Kind::dice) {
      describe_dice(event, step);
    } else if (event.kind == Event::Kind::chance) {
      step.action = words_.chance + " " + percent_text(event.inputs[0].rational());
      if (event.inputs.size() > 1)
        step.detail = lower_case(words_.roll) + " " + composer_.value(event.inputs[1]);
    } else if (event.kind == Event::Kind::pick) {
      step.detail = composer_.value(event.inputs[0]);
    } else {
      const game::PieceSet* deck = composer_.view().get(kinds::deck, event.name);
      step.action = deck != nullptr ? doc::plain_text(composer_.name(*deck)) : words_.cards;
    }
    return ending_in(std::move(step), working.value, std::move(from));
  }

  void describe_dice(const Event& event, ExampleStep& step) const {
    step.action += " " + dice_notation({event.name, {}});
    const auto sides = sides_of(event.name);
    if (!sides && event.inputs.size() == 1) return;
    for (size_t i = 0; i < std::min(event.inputs.size(), most_faces_shown); ++i) {
      const lang::Value& face = event.inputs[i];
      if (i > 0) step.detail += sides ? " " : ", ";
      step.detail += sides ? doc::die_face(static_cast<int>(face.small()), *sides) : composer_.value(face);
    }
  }

  // The dice of one count, sum or pool share a line, as they are thrown together.
  Phrase repetition(const Working& working) {
    const Op op = working.expr->op;
    const size_t first = steps_.size();
    const Workings turns = Workings(working.parts).subspan(op == Op::explode ? 0 : 1);
    Provenance from = op == Op::explode ? Provenance() : settle(phrase(working.parts[0]), {}).from;
    const std::string outer = std::exchange(actor_, actor_of(from));
    std::vector<size_t> starts;
    for (const Working& turn : turns) {
      starts.push_back(steps_.size());
      from.add(settle(phrase(turn), {}).from);
    }
    const bool is_one_throw = merge_turns(steps_, starts, 2) ||
                              (starts.size() == 1 && steps_.size() > starts[0]) ||
                              (op == Op::count && merge_rolls(steps_, starts));
    if (is_one_throw && op == Op::count) fade_failures(steps_[starts[0]], turns);
    Phrase found = wording_.bare(working.value, from);
    found.from.noun.clear();
    const StepKind ending = op == Op::count ? StepKind::test : StepKind::roll;
    if (is_one_throw && (steps_.back().kind == ending || steps_.back().kind == StepKind::roll)) {
      steps_.back().result = found.text;
      found.step = steps_.size() - 1;
    } else if (steps_.size() > first && op != Op::pool) {
      found = ending_in({.action = words_.total, .result = found.text}, working.value, found.from);
    }
    actor_ = outer;
    return found;
  }

  // Tables

  std::string heading_of(const game::Table& table, size_t index) {
    return index < table.headings.size() ? doc::plain_text(composer_.text(table.headings[index])) : "";
  }

  // A record reads as its row does, with a name only for each number.
  std::string row_text(const game::Table& table, const lang::Value& record) {
    std::vector<std::string> parts;
    for (size_t i = 0; i < table.rule.fields.size(); ++i) {
      if (i < table.hidden.size() && table.hidden[i]) continue;
      const lang::Value& cell = *record.field(table.rule.fields[i]);
      const std::string heading = heading_of(table, i + 1);
      const std::string name = heading.empty() ? readable(table.rule.fields[i]) : lower_case(heading);
      parts.push_back((cell.is_text() ? "" : name + "\u00A0") + wording_.value(cell));
    }
    std::erase(parts, "");
    parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
    return join(parts, ", ");
  }

  // The key that a value reads, as the table prints it.
  static std::string key_text(const game::Table& table, lang::Along along, const lang::Value& value) {
    const lang::KeyIndex index(table.rule, along);
    const auto position = index.find(value);
    return position ? readable(index.keys()[*position]->text) : "";
  }

  // What a table is read with. A division is a ratio where the keys are: "17 to 5" is "3:1".
  Phrase key(const Working& working, const game::Table& table, lang::Along along,
             const std::string& heading) {
    const std::string printed = key_text(table, along, working.value);
    const bool is_ratio = printed.find(':') != std::string::npos;
    Phrase found;
    if (is_ratio && working.expr->op == Op::divide) {
      const Phrase first = settle(phrase(working.parts[0]), {}),
                   second = settle(phrase(working.parts[1]), {});
      Provenance from;
      from.add(first.from);
      from.add(second.from);
      const std::string ratio = fmt::format("{} {} {}", first.text, words_.ratio_to, second.text);
      found = ending_in({.label = words_.odds, .detail = ratio, .result = printed}, working.value, from);
    } else {
      found = phrase(working);
      if (found.form != Phrase::Form::value)
        found = settle(std::move(found), heading.empty() ? doc::Text() : heading);
    }
    found.text = is_ratio ? printed : wording_.value(working.value);
    return found;
  }

  Phrase shifted(const Working& working) {
    const game::Table* table = composer_.view().get(kinds::table, working.name);
    if (table == nullptr) return wording_.bare(working.value, pass_over(working.parts));
    const bool across = table->rule.is_two_way();
    const lang::Along along = across ? lang::Along::columns : lang::Along::rows;
    Phrase start = key(working.parts[0], *table, along, {});
    const bool outer = std::exchange(is_shifting_, true);
    start.from.add(settle(phrase(working.parts[1]), {}).from);
    is_shifting_ = outer;
    const Rational places = working.parts[1].value.rational();
    if (places == 0) return wording_.bare(working.value, start.from);
    const std::string& word = places < 0 ? (across ? words_.shift_left : words_.shift_up)
                                         : (across ? words_.shift_right : words_.shift_down);
    return ending_in(
        {.detail = key_text(*table, along, start.value) + ", " + filled(word, typeset_number(abs(places))),
         .result = key_text(*table, along, working.value)},
        working.value, start.from);
  }

  Phrase reading(const Working& working) {
    const game::Table* table = composer_.view().get(kinds::table, working.name);
    if (table == nullptr) return wording_.bare(working.value);
    const lang::Table& rule = table->rule;
    const Workings parts = working.parts;
    const std::string heading = heading_of(*table, 0);
    // Players find the column before they roll for the row.
    std::optional<Phrase> column;
    if (rule.is_two_way() && parts[0].expr->rolls && !parts[1].expr->rolls)
      column = key(parts[1], *table, lang::Along::columns, {});
    const Phrase row = key(parts[0], *table, lang::Along::rows, heading);
    Provenance from;
    from.add(row.from);
    std::string keys =
        (heading.empty() || !row.value.is_number() ? "" : lower_case(heading) + "\u00A0") + row.text;
    ExampleStep::Reading place{table, lang::KeyIndex(rule, lang::Along::rows).find(row.value).value_or(0)};
    if (rule.is_two_way()) {
      if (!column) column = key(parts[1], *table, lang::Along::columns, {});
      from.add(column->from);
      keys += ", " + column->text;
      place.column = lang::KeyIndex(rule, lang::Along::columns).find(column->value).value_or(0);
    }
    // Each cell that rolls has one statement.
    for (size_t i = rule.is_two_way() ? 2 : 1; i < parts.size(); ++i)
      from.add(settle(run({}, parts.subspan(i, 1)), {}).from);
    const bool is_row = !rule.fields.empty() && working.value.is_record();
    // A table that is only looked up by name needs no picture.
    const bool is_pictured = table->print && (row.value.is_number() || rule.is_two_way());
    return ending_in({.kind = StepKind::reading,
                      .label = composer_.name(*table),
                      .detail = keys,
                      .result = is_row ? row_text(*table, working.value) : wording_.value(working.value),
                      .readings = is_pictured ? std::vector{place} : std::vector<ExampleStep::Reading>()},
                     working.value, from);
  }

  // "In cover (−1), Aimed (+2)"
  Phrase modified(const Working& working) {
    const game::ModifierSet* set = composer_.view().get(kinds::modifiers, working.name);
    Phrase base = phrase(working.parts[0]);
    std::vector<std::string> applied;
    for (const lang::Value& id : working.parts[1].value.items()) {
      const game::Modifier* entry = set != nullptr ? game::find_id(set->entries, id.as_text()) : nullptr;
      if (entry == nullptr) continue;
      const std::string effect = modifier_effect(set->rule.entries[entry - set->entries.data()]);
      applied.push_back(doc::plain_text(composer_.name(*entry)) + "\u00A0(" + effect + ")");
    }
    if (!applied.empty()) base = settle(std::move(base), {});
    if (working.parts[1].expr->rolls) base.from.add(phrase(working.parts[1]).from);
    if (applied.empty()) return base;
    base.from.noun.clear();
    const bool is_shown = ends_last_line(base) || base.text == "0";
    const std::string change =
        (is_shown ? "" : wording_.value(base.value) + "\u00A0→\u00A0") + wording_.value(working.value);
    return ending_in({.action = join(applied, ", "), .result = change}, working.value, base.from);
  }

  Composer& composer_;
  const game::Words& words_;
  ExampleWording wording_;
  bool has_actors_;
  ExampleSteps steps_;
  Call call_;
  std::string actor_;         // of the work in hand
  bool is_shifting_ = false;  // it is working out how far a column moves
};

}  // namespace

ExampleSteps example_steps(Composer& composer, const game::Example& example,
                           const std::vector<Working>& working) {
  return StepWriter(composer, example).steps(working);
}

}  // namespace muster::aids
