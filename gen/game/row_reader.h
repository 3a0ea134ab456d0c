// Which columns of a spreadsheet give which keys, and the table that they make of a row.
#pragma once

#include <variant>

#include "game/rows.h"
#include "input/sheet.h"

namespace muster::game {

class RowReader {
 public:
  // `columns` may be null. Throws if it names a column that is not there.
  RowReader(const input::Csv& csv, const input::Keys& keys, std::string_view noun,
            const input::TomlValue* columns, const ColumnUses& uses);

  input::TomlValue table_of(const input::Csv::Row& row) const;

 private:
  // Each pattern is a column, or text with columns in its {{ }}.
  using Pattern = std::vector<std::variant<std::string, size_t>>;
  struct Mapping {
    std::string key;
    std::vector<Pattern> patterns;
    bool is_stat = false;
    std::string heading;
  };

  static SourceText filled_in(const Pattern& pattern, const input::Csv::Row& row);
  size_t column_named(const SourceText& name) const;
  Pattern pattern_of(const SourceText& written);
  void map_as_written(const input::TomlValue& columns);
  void map_by_name(const ColumnUses& uses);
  void map_title();
  bool is_mostly_numbers(const Mapping& mapping) const;
  void map(const std::string& key, size_t column, bool is_stat);
  bool has(const std::string& key) const;
  input::TomlValue value_of(const Mapping& mapping, const SourceText& text) const;

  const input::Csv& csv_;
  const input::Keys& keys_;
  std::string_view noun_;
  std::vector<std::string> names_;
  std::vector<bool> is_used_;
  std::vector<Mapping> mappings_;
  bool counts_figures_ = false;  // rather than naming them
};

}  // namespace muster::game
