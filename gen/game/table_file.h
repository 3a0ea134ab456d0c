// A table's rows, from a spreadsheet.
#pragma once

#include "game/loader.h"

namespace muster::game {

// The key of a row or column, which `roll` picks unless that is empty.
lang::Key key_of(const SourceText& typed, const SourceText& roll, bool last);
// The table has its roll, fields and columns already.
void read_csv_rows(Loader& loader, const input::SheetChoice& file, Table& table);

}  // namespace muster::game
