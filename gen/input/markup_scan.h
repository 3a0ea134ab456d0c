// What md4c does not know: placeholders, and the ways of other tools. Each is found first and masked with
// characters that mean nothing to md4c, so that every offset that it gives is still an offset in the source.
#pragma once

#include <optional>

#include "input/markup.h"

namespace muster::input {

// Why something prints as it was typed.
struct Unhonoured {
  std::string message;
  std::string_view hint;
};

// A stretch of the source that stands for these nodes.
struct Insert {
  Extent extent;
  std::vector<Markup> nodes;
  std::optional<Unhonoured> doubt;
};

struct MaskedText {
  std::string text;
  std::vector<Insert> inserts;  // in order; a block is masked as a heading that holds nothing else
};

inline constexpr char mask_character = '%';

MaskedText mask_markdown(const SourceText& source, Dialect dialect, Diagnostics& warnings);
std::vector<Insert> placeholder_inserts(const SourceText& source);

// The line that starts at `at`, without its end.
inline std::string_view line_at(std::string_view text, size_t at) {
  return text.substr(std::min(at, text.size()), text.find('\n', at) - at);
}

// In markup_cells.cpp: masks the signs in a cell that md4c would take for marks.
void mask_cell_signs(std::string& text);

// In markup_html.cpp: the tag that starts at `at`, if it is one of HTML's.
std::optional<Insert> html_at(const SourceText& source, size_t at);
// The same, for a line that holds only a page break or the wrapping of a picture.
std::optional<Insert> html_line_at(const SourceText& source, size_t at);
// The per cent of a column that "50%" or "120px" asks for, or 0.
int share_of_column(std::string_view width);
std::string decode_entities(std::string_view text);

// In markup_tables.cpp: the table that starts at `at`, in a form that md4c does not know.
std::optional<Insert> lined_table_at(const SourceText& source, size_t at, Diagnostics& warnings);

}  // namespace muster::input
