// Which column gives which field of a card or counter.
#pragma once

#include "game/piece_rows.h"

namespace muster::game {

// A set's rows, and the front and back that they share.
struct WrittenPieces : PieceRows {
  PieceRow shared;
};

// Every word within the placeholders of some text.
void add_names_read(const SourceText& text, std::set<std::string>& names);
std::set<std::string> names_read_in(const WrittenPieces& pieces);

// Maps `Name`, `Qty` and their like in the shared front, unless the kit reads them itself. Reports the
// columns that are probably meant for something and will do nothing. Returns whether that is no error.
bool map_usual_columns(Loader& loader, WrittenPieces& pieces, const std::set<std::string>& names_read);

// Whether the field is a setting, such as a picture or a colour, and not words to print.
bool is_setting(std::string_view field);
// Whether a shared field stands for a column, as in "{{ name }}", or is a setting made of columns, as in
// "art/{{ id }}.png".
bool is_mapped(const WrittenField& shared, const WrittenPieces& pieces);
// What a mapped field is for one row. Its text is empty if a cell that it needs is.
WrittenField mapped_for(const WrittenField& shared, const PieceRow& row, const WrittenPieces& pieces);

}  // namespace muster::game
