#include "game/terrain_grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "base/utf8.h"
#include "game/surface_reader.h"

namespace muster::game {
namespace {

using LetterRows = std::vector<input::Csv::Row>;

std::vector<SourceText> characters_of(const SourceText& text) {
  std::vector<SourceText> characters;
  for (size_t at = 0; at < text.text().size();) {
    const size_t begin = at;
    next_character(text.text(), at);
    characters.push_back(text.slice(begin, at));
  }
  return characters;
}

std::vector<SourceText> words_of_cell(const SourceText& cell) {
  constexpr std::string_view gaps = " \t\n,+/";
  std::vector<SourceText> words;
  for (size_t at = 0; (at = cell.text().find_first_not_of(gaps, at)) != std::string::npos;) {
    const size_t end = std::min(cell.text().find_first_of(gaps, at), cell.text().size());
    words.push_back(cell.slice(std::exchange(at, end), end));
  }
  return words;
}

// A plain text file has a whole row on each line, as in "..ww." or ". . w w .".
void split_plain_lines(LetterRows& rows) {
  if (std::ranges::any_of(rows, [](const input::Csv::Row& row) { return row.size() > 1; })) return;
  for (input::Csv::Row& row : rows) {
    if (row.empty()) continue;
    const SourceText line = row[0];
    row = line.text().find(' ') != std::string::npos ? words_of_cell(line) : characters_of(line);
  }
}

// Rows and columns may be headed with their numbers.
void drop_headings(LetterRows& rows) {
  const auto is_number = [&](size_t row, size_t column, int number) {
    return row < rows.size() && column < rows[row].size() &&
           parse_rational(rows[row][column].text()) == Rational(number);
  };
  const bool has_both = is_number(1, 0, 1) && is_number(2, 0, 2);
  const bool numbers_rows = has_both || (is_number(0, 0, 1) && is_number(1, 0, 2));
  if (has_both || (is_number(0, 0, 1) && is_number(0, 1, 2))) rows.erase(rows.begin());
  for (input::Csv::Row& row : rows) {
    if (numbers_rows && !row.empty()) row.erase(row.begin());
  }
}

class GridReader {
 public:
  GridReader(Loader& loader, Map& map) : loader_(loader), map_(map) {
    const ItemRange<Terrain> all = loader.all(kinds::terrain);
    const auto initial_of = [](const Terrain& terrain) { return lower_case(terrain.id.substr(0, 1)); };
    const auto takes_initial = [](const Terrain& terrain) {
      return terrain.letter.empty() && is_area(terrain.motif);
    };
    for (const Terrain& terrain : all) {
      if (!terrain.letter.empty()) by_letter_.emplace(terrain.letter.text(), &terrain);
    }
    for (const Terrain& terrain : all) {
      if (!terrain.letter.empty()) by_name_.emplace(lower_case(terrain.letter.text()), &terrain);
    }
    for (const Terrain& terrain : all) {
      by_name_.emplace(lower_case(terrain.id), &terrain);
      by_name_.emplace(lower_case(terrain.name()), &terrain);
      const auto is_alike = [&](const Terrain& other) {
        return takes_initial(other) && initial_of(other) == initial_of(terrain);
      };
      if (takes_initial(terrain) && std::ranges::count_if(all, is_alike) == 1)
        by_name_.emplace(initial_of(terrain), &terrain);
    }
  }

  // "W", "WH", "woods + hill", "T: Aalbeek"
  void read(const SourceText& written, Cell cell) {
    const size_t colon = std::min(written.text().find(':'), written.text().size());
    const std::vector<Feature> found = kinds_in(written.slice(0, colon).trimmed());
    const SourceText name =
        written.slice(std::min(colon + 1, written.text().size()), written.text().size()).trimmed();
    if (found.empty() && name.empty()) return;
    if (!map_.grid.holds(cell)) {
      throw Error(Code::off_map, written.span(), fmt::format("this lies off the map '{}'", map_.id),
                  fmt::format("it has {} and {}", counted(map_.grid.columns, "column"),
                              counted(map_.grid.rows, "row")));
    }
    loader_.count_printed(found.size() + 1, "points on maps", written.span());
    bool is_named = name.empty();
    for (const Feature& kind : found) {
      const bool stands_alone = !is_named && (is_settlement(kind.motif) || !is_area(kind.motif));
      const auto [shared, is_new] = stands_alone ? std::pair(places_.end(), true)
                                                 : places_.try_emplace(kind.type.id, map_.features.size());
      if (is_new) map_.features.push_back(kind);
      Feature& feature = stands_alone ? map_.features.back() : map_.features[shared->second];
      feature.cells.push_back(cell);
      if (stands_alone) feature.label = Prose::plain(name), is_named = true;
    }
    if (is_named) return;
    map_.features.push_back({.span = written.span(),
                             .audience = found.empty() ? Audience() : found.front().audience,
                             .type = {"label", written.span()},
                             .is_built_in = true,
                             .label = Prose::plain(name),
                             .points = {map_.centre_of(cell)}});
  }

 private:
  std::optional<Feature> kind_named(const SourceText& word) const {
    Feature feature{
        .span = word.span(), .type = {lower_case(word.text()), word.span()}, .points_span = word.span()};
    const auto letter = by_letter_.find(word.text());
    const auto name = by_name_.find(feature.type.id);
    if (letter != by_letter_.end() || name != by_name_.end()) {
      const Terrain& terrain = letter != by_letter_.end() ? *letter->second : *name->second;
      take_terrain(terrain, feature);
      if (!feature.is_built_in) feature.audience = terrain.audience;
      return feature;
    }
    const std::optional<Motif> motif = motif_named(feature.type.id);
    if (!motif || !is_terrain(*motif)) return std::nullopt;
    feature.motif = feature.built_in_motif = *motif;
    feature.is_built_in = true;
    return feature;
  }

  std::vector<Feature> kinds_in(const SourceText& text) const {
    std::vector<Feature> found;
    const std::optional<Feature> whole = kind_named(text);
    if (whole) found.push_back(*whole);
    for (const SourceText& word : whole ? std::vector<SourceText>() : words_of_cell(text)) {
      for (const SourceText& part : kind_named(word) ? std::vector{word} : characters_of(word)) {
        const std::optional<Feature> kind = kind_named(part);
        if (!kind && part.text() != "." && part.text() != "-") reject(word);
        if (kind) found.push_back(*kind);
      }
    }
    for (const Feature& kind : found) {
      if (!is_linear(kind.motif) && !is_linear(kind.built_in_motif)) continue;
      throw Error(Code::type, kind.span, fmt::format("a {} cannot be given cell by cell", kind.type.id),
                  "list it under 'features', with 'via' or 'hexsides'");
    }
    std::erase_if(found,
                  [](const Feature& kind) { return kind.type.id == "clear" && kind.motif == Motif::clear; });
    return found;
  }

  [[noreturn]] void reject(const SourceText& word) const {
    std::vector<std::string> known = motif_names();
    for (const auto& entry : by_name_) known.push_back(entry.first);
    const std::string advice = fmt::format(R"(give one of your terrains letter = "{}")", word.text());
    throw Error(Code::unknown_name, word.span(), fmt::format("no terrain has the letter '{}'", word.text()),
                word.text().size() > 2 ? did_you_mean(word.text(), known, advice) : Hint(advice));
  }

  Loader& loader_;
  Map& map_;
  std::map<std::string, const Terrain*> by_letter_, by_name_;  // as typed, and in lower case
  std::map<std::string, size_t> places_;                       // of each terrain among the map's features
};

}  // namespace

void read_terrain_grid(Loader& loader, const input::SheetChoice& file, Map& map) {
  constexpr size_t most_faults = 10;
  if (map.broken) return;
  if (map.grid.kind == Grid::Kind::none) {
    throw Error(Code::missing_key, file.path.span(), "a file of terrain needs cells to fill",
                "give the map a 'grid' or 'hexes'");
  }
  LetterRows rows = loader.read_grid(file).rows;
  if (map.grid.columns > 1 && !is_workbook(file.path.text())) split_plain_lines(rows);
  drop_headings(rows);
  GridReader reader(loader, map);
  std::set<std::string> faulty;
  for (size_t row = 0; row < rows.size() && faulty.size() < most_faults; ++row) {
    for (size_t column = 0; column < rows[row].size(); ++column) {
      const SourceText& written = rows[row][column];
      const Cell cell{static_cast<int>(column), static_cast<int>(row)};
      // Each fault is said once, where it first stands.
      const std::string fault = map.grid.holds(cell) ? written.text() : "\n";
      if (written.empty() || faulty.contains(fault)) continue;
      if (!loader.diagnostics().attempt([&] { reader.read(written, cell); })) faulty.insert(fault);
    }
  }
}

}  // namespace muster::game
