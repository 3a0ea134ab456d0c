#include "aids/piece_scope.h"

#include <algorithm>

#include "lang/names.h"

namespace muster::aids {
namespace {

std::optional<Rational> number_in(const game::Face::Field& field) {
  const StoredCell* stored = stored_at(field.span);
  return parse_rational(stored != nullptr && !stored->number.empty() ? stored->number
                                                                     : field.content.words());
}

view::Binding binding_of(const game::Face::Field& field) {
  const std::string words = field.content.words();
  if (const auto number = number_in(field)) return {field.name, lang::Value::number(*number), words};
  return {.name = field.name, .value = lang::Value::text(words), .prose = &field.content};
}

bool reads_number(const game::Face& face) {
  bool found = false;
  for (const game::Face::Field& field : face.fields) {
    field.content.markup().walk([&](const input::Markup& node) {
      found |= node.kind == input::Markup::Kind::placeholder &&
               node.source.text().find("number") != std::string::npos;
    });
  }
  return found;
}

}  // namespace

PieceScopes::PieceScopes(view::View& view, const game::PieceSet& set) : view_(view), set_(set) {
  for (const game::Piece& piece : set.pieces) {
    for (const game::Face::Field& field : piece.front.fields) {
      if (set.names_read.contains(field.name) && !field.content.empty())
        note(field.name, number_in(field).has_value());
    }
    const game::Unit* unit = view.get(game::kinds::unit, piece.unit);
    for (size_t i = 0; unit != nullptr && i < unit->stats.size(); ++i)
      note(unit->stats[i].id, unit->stats[i].value.is_number());
  }
  for (const std::string& column : set.columns) {
    if (!blanks_.contains(column)) note(column, false);
  }
}

// The kit's own constants come first, as they do for any name that a card lacks.
bool PieceScopes::is_free(const std::string& name) const {
  return set_.names_read.contains(name) && !lang::id_problem(name) && !view_.is_usable(name);
}

void PieceScopes::note(const std::string& name, bool is_number) {
  if (is_free(name)) blanks_.try_emplace(name, true).first->second &= is_number;
}

bool PieceScopes::numbers_copies(const game::Piece& piece, const game::Face& front) const {
  return piece.count > 1 && piece.unit.empty() && is_free("number") && !set_.columns.contains("number") &&
         (reads_number(front) || (piece.back && reads_number(*piece.back)) ||
          (set_.back && reads_number(*set_.back)));
}

view::Scope PieceScopes::of(const game::Piece& piece, const game::Face& front, int number) const {
  static const game::Prose nothing;
  const game::Unit* unit = view_.get(game::kinds::unit, piece.unit);
  view::Scope scope = unit != nullptr ? view::scope_of(*unit) : view::Scope();
  const auto add = [&](view::Binding binding) {
    if (std::ranges::count(scope, binding.name, &view::Binding::name) == 0)
      scope.push_back(std::move(binding));
  };
  for (const game::Face::Field& field : front.fields) {
    if (!set_.names_read.contains(field.name) || lang::id_problem(field.name) || field.content.empty())
      continue;
    if (!field.content.has_placeholder() || (unit == nullptr && is_free(field.name))) add(binding_of(field));
  }
  if (is_free("count")) add({"count", lang::Value::integer(piece.count)});
  // In a sum an empty cell is 0, as in its spreadsheet.
  for (const auto& [name, is_number] : blanks_)
    add({.name = name,
         .value = is_number ? lang::Value::integer(0) : lang::Value::text(""),
         .prose = &nothing});
  if (is_free("number")) add({"number", lang::Value::integer(number)});
  return scope;
}

}  // namespace muster::aids
