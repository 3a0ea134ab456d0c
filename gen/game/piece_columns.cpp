#include "game/piece_columns.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::game {
namespace {

bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, ' '), word) > 0;
}

// The column that each placeholder would name.
std::vector<std::pair<input::Extent, std::string>> columns_named_in(const std::string& text) {
  std::vector<std::pair<input::Extent, std::string>> named;
  for (const input::Extent place : input::find_placeholders(text))
    named.emplace_back(place,
                       trim(std::string_view(text).substr(place.begin + 2, place.end - place.begin - 4)));
  return named;
}

// A spreadsheet's heading serves as it was typed.
std::string column_called(const std::string& name, const PieceRows& rows) {
  return rows.columns.contains(name) ? name : input::column_name(name);
}

class ColumnMapper {
 public:
  ColumnMapper(Loader& loader, WrittenPieces& pieces, const std::set<std::string>& names_read)
      : loader_(loader), pieces_(pieces), names_read_(names_read) {}

  void look_at(const std::string& column, const Span& place) {
    if (column.starts_with(unnamed_column)) return look_at_unnamed(column, place);
    if (column == "name" && !is_given("title") && !is_read(column)) map(column, "title", place);
    if (is_among(column,
                 "qty quantity copies qty. amount num number no no. # x cnt anzahl menge quantité cantidad "
                 "quantità") &&
        !is_given("count") && !is_read(column)) {
      look_at_count(column, place);
    }
    reject_misspelling(column, place);
  }

 private:
  bool is_given(const std::string& field) const {
    return pieces_.columns.contains(field) || pieces_.shared.front.find(field) != nullptr;
  }
  bool is_read(const std::string& column) const {
    return names_read_.contains(column) || loader_.template_reads(column);
  }

  void map(const std::string& column, const std::string& field, const Span& place) {
    pieces_.shared.front.push_back({field, {"{{" + column + "}}", place}});
    loader_.depend_on(Digest::of(column, field));
  }

  // Nothing unless each cell is a whole number of a likely size.
  std::optional<std::vector<Rational>> numbers_in(const std::string& column) const {
    constexpr int most_likely = 999;
    std::vector<Rational> numbers;
    for (const PieceRow& row : pieces_.rows) {
      const WrittenField* cell = row.front.find(column);
      if (cell == nullptr) continue;
      const auto number = parse_rational(replace_all(cell->text.text(), ",0", ".0"));
      if (!number || number->get_den() != 1 || *number < 0 || *number > most_likely) return std::nullopt;
      numbers.push_back(*number);
    }
    return numbers;
  }

  // Rows that are merely numbered never repeat a number, nor go back to a lower one.
  bool holds_counts(const std::string& column) const {
    const auto numbers = numbers_in(column);
    return numbers && std::ranges::adjacent_find(*numbers, std::greater_equal<>()) != numbers->end();
  }

  void look_at_count(const std::string& column, const Span& place) {
    const bool is_plain = is_among(column, "qty qty. quantity copies");
    if (is_plain && numbers_in(column)) return map(column, "count", place);
    const bool may_number_rows = is_among(column, "num number no no. # x");
    if (!is_plain && !(may_number_rows ? holds_counts(column) : numbers_in(column).has_value())) return;
    loader_.diagnostics().add(Code::unused, place,
                              fmt::format("nothing reads '{}', so each row prints once", column),
                              is_plain ? "to count the copies, it needs a whole number in every row"
                                       : "if it gives the number of copies, rename it 'count'");
  }

  void look_at_unnamed(const std::string& column, const Span& place) {
    const std::string number = column.substr(unnamed_column.size());
    // Other tools for counters take the first column for the count, and give it no heading.
    if (number == "1" && !is_given("count") && holds_counts(column)) {
      loader_.diagnostics().add(Code::assumed, place,
                                "the first column has no heading, and is taken for the count",
                                "head it 'count', or whatever else it is");
      return map(column, "count", place);
    }
    const auto has_cell = [&](const PieceRow& row) { return row.front.find(column) != nullptr; };
    if (std::ranges::none_of(pieces_.rows, has_cell)) return;
    loader_.diagnostics().add({Code::not_printed, place,
                               fmt::format("column {} has no heading, so nothing prints it", number),
                               "give it a heading, such as 'count' or 'text'", Severity::note});
  }

  // The author's own fields reach the template, so they cannot be unknown keys. Near misses of these can.
  void reject_misspelling(const std::string& name, const Span& place) const {
    constexpr std::string_view usual_names = "title text value count audience subtitle image";
    for (const std::string_view word : split(usual_names, ' ')) {
      const std::string usual(word);
      const bool is_alike = name.size() + 1 >= usual.size() && name.size() <= usual.size() + 1 &&
                            name[0] == usual[0] && is_misspelling(name, {usual});
      if (!is_alike || is_given(usual) || is_among(name, usual_names) || is_read(name)) continue;
      throw Error(Code::unknown_key, place, fmt::format("a card has no key '{}'", name),
                  did_you_mean(name, {usual}));
    }
  }

  Loader& loader_;
  WrittenPieces& pieces_;
  const std::set<std::string>& names_read_;
};

}  // namespace

void add_names_read(const SourceText& text, std::set<std::string>& names) {
  for (const auto& [place, steps] : columns_named_in(text.text())) {
    names.insert(input::column_name(steps));
    for (auto word = steps.begin(); word != steps.end();) {
      const auto end = std::find_if_not(word, steps.end(), is_word_character);
      names.emplace(word, end);
      word = std::find_if(end, steps.end(), is_word_character);
    }
  }
}

std::set<std::string> names_read_in(const WrittenPieces& pieces) {
  std::set<std::string> names;
  const auto add = [&](const PieceRow& row) {
    for (const WrittenField& field : row.front) add_names_read(field.text, names);
    if (!row.back) return;
    for (const WrittenField& field : *row.back) add_names_read(field.text, names);
  };
  add(pieces.shared);
  std::ranges::for_each(pieces.rows, add);
  return names;
}

bool map_usual_columns(Loader& loader, WrittenPieces& pieces, const std::set<std::string>& names_read) {
  ColumnMapper mapper(loader, pieces, names_read);
  bool is_sound = true;
  for (const auto& column : pieces.columns)
    is_sound &= loader.diagnostics().attempt([&] { mapper.look_at(column.first, column.second); });
  return is_sound;
}

bool is_setting(std::string_view field) {
  return is_picture_field(field) || is_among(field, "template side colour count audience");
}

bool is_mapped(const WrittenField& shared, const WrittenPieces& pieces) {
  const auto named = columns_named_in(shared.text.text());
  if (named.empty()) return false;
  const bool is_whole = named[0].first.begin == 0 && named[0].first.end == shared.text.text().size();
  return (is_whole || is_setting(shared.name)) && std::ranges::all_of(named, [&](const auto& placeholder) {
           return pieces.columns.contains(column_called(placeholder.second, pieces));
         });
}

WrittenField mapped_for(const WrittenField& shared, const PieceRow& row, const WrittenPieces& pieces) {
  const std::string& pattern = shared.text.text();
  std::string text;
  Span place;
  size_t at = 0;
  for (const auto& [extent, name] : columns_named_in(pattern)) {
    const std::string column = column_called(name, pieces);
    const WrittenField* cell = row.front.find(column);
    if (cell == nullptr) cell = pieces.shared.front.find(column);
    if (cell == nullptr || cell == &shared) return {shared.name, {"", shared.text.span()}};
    if (extent.end - extent.begin == pattern.size()) return {shared.name, cell->text, cell->value};
    text += pattern.substr(at, extent.begin - at) + cell->text.text();
    place = cell->text.span();
    at = extent.end;
  }
  return {shared.name, {text + pattern.substr(at), place}};
}

}  // namespace muster::game
