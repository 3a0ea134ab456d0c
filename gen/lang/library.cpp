#include "lang/library.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "lang/items.h"
#include "lang/limits.h"
#include "lang/names.h"
#include "lang/resolver.h"

namespace muster::lang {
namespace {

struct AxisText {
  SourceText name;
  std::optional<SourceText> values;
};

// As steps, 1-6 is a subtraction, and a comma between two inputs is a stray.
void reject_axis_slips(const SourceText& values) {
  const std::string& text = values.text();
  const std::vector<std::string_view> ends = split(text, '-');
  if (ends.size() == 2 && parse_rational(ends[0]) && parse_rational(ends[1])) {
    throw Error(Code::syntax, values.span(), "this is a subtraction, not a range",
                fmt::format("write {}..{}", trim(ends[0]), trim(ends[1])));
  }
  const size_t comma = text.find_first_of(",([\"'#");
  if (comma == std::string::npos || text[comma] != ',') return;
  throw Error(Code::syntax, values.span(comma, comma + 1), "this comma is outside any list",
              text.find(" in ", comma) != std::string::npos
                  ? R"(give each input its own quotes: ["men in 1..6", "range in 1..24"])"
                  : fmt::format("write [{}]", text));
}

// Splits "range in 1..60" at the `in`. Throws Error.
AxisText split_axis(const SourceText& typed) {
  const SourceText whole = typed.trimmed();
  const std::string& text = whole.text();
  const size_t length = std::ranges::find_if_not(text, is_word_character) - text.begin();
  AxisText axis{whole.slice(0, length), std::nullopt};
  const SourceText rest = whole.slice(length, text.size()).trimmed();
  const bool has_in = rest.text().starts_with("in") && !is_word_character(rest.text().c_str()[2]);
  if (length == 0 || (!rest.empty() && !has_in)) {
    throw Error(Code::syntax, whole.span(), "expected a name, perhaps followed by 'in' and its values",
                "write it like this: \"range in 1..60\"");
  }
  if (const auto problem = id_problem(axis.name.text())) {
    throw Error(Code::syntax, axis.name.span(), fmt::format("the name '{}' {}", axis.name.text(), *problem),
                "choose another name");
  }
  if (has_in) axis.values = rest.slice(2, rest.text().size()).trimmed();
  if (has_in) reject_axis_slips(*axis.values);
  return axis;
}

// A value for each row of a table, as if the steps had listed them.
std::shared_ptr<Routine> row_keys_of(const Table& table, const Span& place) {
  std::vector<Value> keys;
  for (const Row& row : table.rows) keys.push_back(row.key.sample());
  auto routine = std::make_shared<Routine>(Routine{.span = place,
                                                   .slot_names = std::vector<std::string>(first_name_slot),
                                                   .references = {{table.id, place}}});
  routine->body.push_back(
      {.slot = result_slot, .value = {.value = Value::list(std::move(keys)), .span = place}, .span = place});
  return routine;
}

bool all_usable(const std::vector<Reference>& references, const Items& items) {
  return std::ranges::all_of(references, [&](const Reference& to) { return items.find(to.id)->usable; });
}

// Compiles the items of a library, which may name each other in any order.
class LibraryBuilder {
 public:
  LibraryBuilder(Items& items, Diagnostics& diagnostics) : items_(items), diagnostics_(diagnostics) {}

  void build() {
    declare_all();
    const Definitions& definitions = items_.definitions;
    for (const Procedure& procedure : definitions.procedures) declare_inputs(procedure);
    for (const Procedure& procedure : definitions.procedures) compile_procedure(procedure);
    for (const Table& table : definitions.tables) compile_table(table);
    spread_faults();
    spread_rolls();
  }

 private:
  Item& declare(const std::string& id, Item::Kind kind) {
    items_.positions[id] = items_.all.size();
    return items_.all.emplace_back(Item{.kind = kind, .id = id, .usable = kind != Item::Kind::broken});
  }
  Item& item_named(const std::string& id) { return items_.all[items_.positions.at(id)]; }
  // Null if another item has taken the id.
  Item* own_item(const std::string& id, Item::Kind kind) {
    Item& item = item_named(id);
    return item.kind == kind ? &item : nullptr;
  }

  void declare_all() {
    const Definitions& definitions = items_.definitions;
    for (const Constant& constant : definitions.constants)
      declare(constant.id, Item::Kind::constant).value = constant.value;
    for (const Table& table : definitions.tables) declare(table.id, Item::Kind::table).table = &table;
    for (const ModifierSet& set : definitions.modifier_sets)
      declare(set.id, Item::Kind::modifiers).modifiers = &set;
    for (const Deck& deck : definitions.decks) lay_out(deck, declare(deck.id, Item::Kind::deck));
    for (const Procedure& procedure : definitions.procedures) {
      declare(procedure.id, Item::Kind::procedure).steps =
          std::make_shared<Routine>(Routine{.id = procedure.id, .order = &procedure.order});
    }
    for (const std::string& id : definitions.broken) declare(id, Item::Kind::broken);
  }

  void lay_out(const Deck& deck, Item& item) {
    std::vector<Value> cards;
    for (const Deck::Card& card : deck.cards) {
      const auto copies = static_cast<size_t>(std::max(card.count, 0));
      cards_ += copies;
      if (cards_ > most_cards) {
        diagnostics_.add(Code::limit, deck.span,
                         fmt::format("the decks hold more than the limit of {} cards", most_cards));
        item.kind = Item::Kind::broken;
        item.usable = false;
        return;
      }
      cards.insert(cards.end(), copies, card.value);
    }
    item.value = Value::list(std::move(cards));
  }

  void declare_inputs(const Procedure& procedure) {
    Item* item = own_item(procedure.id, Item::Kind::procedure);
    if (item == nullptr) return;
    std::vector<std::string>& names = item->steps->parameters;
    for (const SourceText& input : procedure.inputs) {
      const bool named = diagnostics_.attempt([&] {
        const SourceText name = split_axis(input).name;
        if (names.size() == most_names) {
          throw Error(Code::limit, procedure.span,
                      fmt::format("'{}' has more than the limit of {} inputs", item->id, most_names));
        }
        if (std::ranges::find(names, name.text()) != names.end()) {
          throw Error(Code::duplicate, name.span(),
                      fmt::format("'{}' has two inputs called '{}'", item->id, name.text()));
        }
        names.push_back(name.text());
        item->inputs.push_back({.name = name.text(), .span = name.span()});
      });
      // Without its inputs, neither its steps nor its callers can be judged.
      if (!named) item->kind = Item::Kind::broken;
      item->usable &= named;
    }
  }

  void compile_into(Routine& routine, const SourceText& source, Item& item) {
    const bool had_room = text_ <= most_library_text;
    text_ += source.text().size();
    if (had_room && text_ > most_library_text) {
      diagnostics_.add(Code::limit, source.span(), "the kit's steps come to more than the limit of 4 MiB");
    }
    item.usable &= text_ <= most_library_text && resolve(routine, source, items_, diagnostics_);
    item.references.insert(item.references.end(), routine.references.begin(), routine.references.end());
  }

  std::shared_ptr<Routine> compile_part(const SourceText& source, Item& item) {
    if (source.empty()) return nullptr;
    auto routine = std::make_shared<Routine>();
    compile_into(*routine, source, item);
    parts_.push_back(routine.get());
    return routine;
  }

  void compile_procedure(const Procedure& procedure) {
    Item* item = own_item(procedure.id, Item::Kind::procedure);
    if (item == nullptr) return;
    for (size_t i = 0; i < procedure.inputs.size(); ++i) {
      const std::optional<SourceText> values = split_axis(procedure.inputs[i]).values;
      if (!values) continue;
      Axis& axis = item->inputs[i];
      const Item* named = items_.find(values->text());
      if (named != nullptr && named->kind == Item::Kind::modifiers) {
        axis.modifiers = named->modifiers;
        axis.references = {{named->id, values->span()}};
        item->references.push_back(axis.references[0]);
      } else if (named != nullptr && named->kind == Item::Kind::table) {
        axis.values = Program(row_keys_of(*named->table, values->span()));
        axis.references = axis.values->references();
        item->references.push_back(axis.references[0]);
      } else if (auto routine = compile_part(*values, *item)) {
        axis.references = routine->references;
        axis.values = Program(std::move(routine));
      }
    }
    compile_into(*item->steps, procedure.steps, *item);
  }

  void compile_table(const Table& table) {
    Item* item = own_item(table.id, Item::Kind::table);
    if (item == nullptr) return;
    item->row_roll = compile_part(table.roll, *item);
    item->column_roll = compile_part(table.column_roll, *item);
    if (table.rows.empty()) {
      diagnostics_.add(Code::table_shape, table.span, fmt::format("the table '{}' has no rows", table.id));
      item->usable = false;
    }
    std::map<std::string_view, std::shared_ptr<Routine>> rolls;
    for (size_t row = 0; row < table.rows.size(); ++row) {
      item->usable &= has_right_length(table, table.rows[row]);
      for (size_t cell = 0; cell < table.rows[row].cells.size(); ++cell) {
        const SourceText& roll = table.rows[row].cells[cell].roll;
        if (roll.empty()) continue;
        std::shared_ptr<Routine>& routine = rolls[roll.text()];
        if (!routine) routine = compile_part(roll, *item);
        item->cell_rolls[{row, cell}] = routine;
      }
    }
  }

  bool has_right_length(const Table& table, const Row& row) {
    const size_t wanted =
        table.is_two_way() ? table.columns.size() : std::max<size_t>(table.fields.size(), 1);
    if (row.cells.size() == wanted) return true;
    diagnostics_.add(Code::table_shape, row.span ? row.span : row.key.span,
                     fmt::format("row '{}' of '{}' has {} after its key, but needs {}", row.key.text,
                                 table.id, counted(row.cells.size(), "cell"), wanted),
                     table.is_two_way() ? "a row has its key, then one cell for each column"
                     : table.fields.empty()
                         ? "for several results in a row, give the table `fields` or `columns`"
                         : "a row has its key, then one cell for each field");
    return false;
  }

  // Gives `flag` the value `caught` in every item that leads to one that has it.
  void spread(bool Item::*flag, bool caught, const std::vector<std::vector<size_t>>& users) {
    std::vector<size_t> waiting;
    for (size_t i = 0; i < items_.all.size(); ++i) {
      if (items_.all[i].*flag == caught) waiting.push_back(i);
    }
    while (!waiting.empty()) {
      const size_t used = waiting.back();
      waiting.pop_back();
      for (const size_t user : users[used]) {
        if (std::exchange(items_.all[user].*flag, caught) != caught) waiting.push_back(user);
      }
    }
  }

  void spread_faults() {
    std::vector<std::vector<size_t>> users(items_.all.size());
    for (size_t i = 0; i < items_.all.size(); ++i) {
      for (const Reference& to : items_.all[i].references) users[items_.positions.at(to.id)].push_back(i);
    }
    spread(&Item::usable, false, users);
  }

  void spread_rolls() {
    std::vector<std::vector<size_t>> callers(items_.all.size());
    for (size_t i = 0; i < items_.all.size(); ++i) {
      Item& item = items_.all[i];
      item.rolls = !item.cell_rolls.empty();
      if (item.kind != Item::Kind::procedure || !item.usable) continue;
      mark_rolls(*item.steps, items_);
      item.rolls = item.steps->rolls;
      for (const Reference& to : item.steps->references) callers[items_.positions.at(to.id)].push_back(i);
    }
    spread(&Item::rolls, true, callers);
    for (const Item& item : items_.all) {
      if (item.steps) item.steps->rolls = item.rolls;
    }
    for (const Item& item : items_.all) {
      if (item.steps) mark_rolls(*item.steps, items_);
    }
    for (Routine* part : parts_) mark_rolls(*part, items_);
  }

  Items& items_;
  Diagnostics& diagnostics_;
  std::vector<Routine*> parts_;  // the routines that are not procedures
  size_t text_ = 0;
  size_t cards_ = 0;
};

std::optional<Program> usable_program(const Item* item, std::shared_ptr<Routine> Item::*part) {
  if (item == nullptr || !item->usable || !(item->*part)) return std::nullopt;
  return Program(item->*part);
}

}  // namespace

std::vector<Routine*> Item::routines() const {
  std::vector<Routine*> all;
  if (steps) all.push_back(steps.get());
  for (const auto& [place, routine] : cell_rolls) all.push_back(routine.get());
  return all;
}

const std::vector<Reference>& Program::references() const { return routine_->references; }
const Span& Program::span() const { return routine_->span; }

Library::Library() : items_(std::make_shared<const Items>()) {}

Library::Library(Definitions definitions, Diagnostics& diagnostics) {
  auto items = std::make_shared<Items>();
  items->definitions = std::move(definitions);
  LibraryBuilder(*items, diagnostics).build();
  items_ = std::move(items);
}

std::optional<Program> Library::compile(const SourceText& steps, const std::vector<std::string>& parameters,
                                        Diagnostics& diagnostics) const {
  auto routine = std::make_shared<Routine>(Routine{.parameters = parameters});
  if (!resolve(*routine, steps, *items_, diagnostics) || !all_usable(routine->references, *items_))
    return std::nullopt;
  mark_rolls(*routine, *items_);
  return Program(std::move(routine));
}

std::optional<Axis> Library::compile_axis(const SourceText& text, Diagnostics& diagnostics) const {
  AxisText parts;
  if (!diagnostics.attempt([&] { parts = split_axis(text); })) return std::nullopt;
  Axis axis{.name = parts.name.text(), .span = parts.name.span()};
  if (!parts.values) return axis;
  const Item* named = items_->find(parts.values->text());
  if (named != nullptr && named->kind == Item::Kind::modifiers) {
    axis.modifiers = named->modifiers;
    axis.references = {{named->id, parts.values->span()}};
    return axis;
  }
  if (named == nullptr || named->kind != Item::Kind::table) {
    axis.values = compile(*parts.values, {}, diagnostics);
  } else if (named->usable) {
    axis.values = Program(row_keys_of(*named->table, parts.values->span()));
  }
  if (!axis.values) return std::nullopt;
  axis.references = axis.values->references();
  return axis;
}

std::vector<Reference> Library::references_in(const SourceText& steps,
                                              const std::vector<std::string>& parameters) const {
  Routine routine{.parameters = parameters};
  Diagnostics ignored;
  resolve(routine, steps, *items_, ignored);
  return std::move(routine.references);
}

const Definitions& Library::definitions() const { return items_->definitions; }

bool Library::contains(std::string_view id) const { return items_->find(id) != nullptr; }

bool Library::is_usable(std::string_view id) const { return contains(id) && items_->find(id)->usable; }

const std::vector<Reference>& Library::references_of(std::string_view id) const {
  static const std::vector<Reference> none;
  return contains(id) ? items_->find(id)->references : none;
}

std::optional<Program> Library::procedure(std::string_view id) const {
  return usable_program(items_->find(id), &Item::steps);
}

std::optional<Program> Library::row_roll(std::string_view table_id) const {
  return usable_program(items_->find(table_id), &Item::row_roll);
}

std::optional<Program> Library::column_roll(std::string_view table_id) const {
  return usable_program(items_->find(table_id), &Item::column_roll);
}

const std::vector<Axis>& Library::inputs_of(std::string_view procedure_id) const {
  static const std::vector<Axis> none;
  return contains(procedure_id) ? items_->find(procedure_id)->inputs : none;
}

}  // namespace muster::lang
