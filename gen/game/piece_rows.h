// Cards and counters as they were written, in TOML or in a spreadsheet, before their fields mean anything.
#pragma once

#include "game/loader.h"

namespace muster::game {

struct WrittenField {
  std::string name;
  SourceText text;
  const input::TomlValue* value = nullptr;  // null for a spreadsheet's cell
};

struct WrittenFace : std::vector<WrittenField> {
  const WrittenField* find(std::string_view name) const;

  Span span;
};

struct PieceRow {
  WrittenFace front;
  std::optional<WrittenFace> back;
};

struct PieceRows {
  std::vector<PieceRow> rows;
  std::map<std::string, Span> columns;  // the fields of their fronts, and where each is first named
  bool is_sound = true;
};

// What a column with no heading is called: no heading can give a name with a space.
inline constexpr std::string_view unnamed_column = "column ";

// Plain text is the title, `true` is a face with no fields of its own, and `false` is none.
std::optional<WrittenFace> written_face(const input::TomlValue& value);
void add_listed_row(const input::TomlValue& value, PieceRows& rows);
void add_file_rows(Loader& loader, const input::SheetChoice& file, PieceRows& rows);

}  // namespace muster::game
