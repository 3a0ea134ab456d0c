#include "game/assumed_kit.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "game/rows.h"
#include "input/sheet.h"

namespace muster::game {
namespace {

std::string toml_string(std::string_view text) {
  std::string escaped = replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"");
  std::ranges::replace_if(
      escaped, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return '"' + escaped + '"';
}

// The section that a sheet, a file or a first column of this name suggests, or nothing.
std::string section_named(std::string_view name) {
  static const std::vector<std::pair<std::string_view, std::string_view>> words = {
      {"weapon", "weapons"},   {"abilit", "abilities"}, {"rule", "abilities"}, {"option", "options"},
      {"upgrade", "options"},  {"card", "decks"},       {"deck", "decks"},     {"event", "decks"},
      {"counter", "counters"}, {"marker", "counters"},  {"unit", "units"}};
  const std::string lowered = lower_case(name);
  const auto found = std::ranges::find_if(
      words, [&](const auto& word) { return lowered.find(word.first) != std::string::npos; });
  return std::string(found == words.end() ? "" : found->second);
}

std::optional<size_t> column_of(const input::Csv& csv, std::string_view name) {
  const auto found = std::ranges::find(
      csv.header, name, [](const SourceText& heading) { return input::column_name(heading.text()); });
  return found == csv.header.end() ? std::nullopt : std::optional<size_t>(found - csv.header.begin());
}

// Cards have words, and units have numbers.
std::string section_by_columns(const input::Csv& csv) {
  constexpr size_t most_columns_of_a_card = 6;
  if (std::string named = section_named(csv.header[0].text()); !named.empty()) return named;
  const bool has_words = column_of(csv, "text") || column_of(csv, "effect") ||
                         column_of(csv, "description") || column_of(csv, "image");
  return has_words && csv.header.size() <= most_columns_of_a_card ? "decks" : "units";
}

class KitWriter {
 public:
  KitWriter(input::Folder& folder, const std::string& name) : folder_(folder), path_(name, {}) {}

  std::string write() {
    std::vector<std::string> sheets = input::sheet_names(folder_, path_);
    if (sheets.empty()) sheets.emplace_back();
    for (const std::string& sheet : sheets) add_sheet(sheet, sheets.size() == 1);
    if (!options_.empty() && sections_.contains("units"))
      sections_["units"] += "options = { " + options_ + " }\n";
    std::string kit = audiences_;
    for (const auto& [heading, keys] : sections_) kit += fmt::format("[{}]\n{}\n", heading, keys);
    return kit + left_out_;
  }

 private:
  void add_sheet(const std::string& sheet, bool is_only) {
    const std::string stem = path_.text().substr(0, path_.text().rfind('.'));
    std::string section = section_named(sheet.empty() ? stem : sheet);
    if (section.empty() && !is_only) return leave_out(sheet);
    input::ValueAllowance allowance;
    const input::Sheet rows =
        input::read_sheet(folder_, {path_, {sheet, {}}}, {"title", "name", "unit", "text"}, allowance);
    if (section.empty() || (section == "options" && is_only)) section = section_by_columns(rows);
    std::string keys =
        "file = " + toml_string(path_.text()) + (sheet.empty() ? "" : "\nsheet = " + toml_string(sheet));
    if (section == "options" && !is_only) return void(options_ = replace_all(keys, "\n", ", "));
    if (section == "options") section = "units";
    if (section == "units") keys += formation_of(rows);
    if (section == "decks" || section == "counters") {
      keys += faces_of(rows);
      section += "." + id_from_title(sheet.empty() ? stem : sheet, "set");
    }
    if (!sections_.emplace(section, keys + "\n").second) return leave_out(sheet);
    add_sides(rows);
  }

  static std::string formation_of(const input::Csv& rows) {
    std::vector<std::string> levels;
    for (const char* level : {"corps", "division", "brigade"}) {
      if (const auto column = column_of(rows, level))
        levels.push_back(toml_string(rows.header[*column].text()));
    }
    return levels.empty() ? "" : "\ncolumns = { formation = [" + join(levels, ", ") + "] }";
  }

  static std::string faces_of(const input::Csv& rows) {
    std::vector<std::string> fields;
    const auto map = [&](const char* field, const std::string& column) {
      fields.push_back(fmt::format("{} = {}", field, toml_string("{{ " + column + " }}")));
    };
    if (!column_of(rows, "title") && !column_of(rows, "name") &&
        !section_named(rows.header[0].text()).empty())
      map("title", rows.header[0].text());
    const char* words = column_of(rows, "effect")        ? "effect"
                        : column_of(rows, "description") ? "description"
                                                         : nullptr;
    if (words != nullptr && !column_of(rows, "text")) map("text", words);
    return fields.empty() ? "" : "\nfront = { " + join(fields, ", ") + " }";
  }

  void add_sides(const input::Csv& rows) {
    const auto side = column_of(rows, "side"), player = column_of(rows, "player");
    const auto cell = [](const input::Csv::Row& row, std::optional<size_t> i) {
      return i && *i < row.size() ? row[*i].text() : "";
    };
    for (const input::Csv::Row& row : rows.rows) {
      const std::string side_id = id_from_title(cell(row, side), "side");
      add_audience("sides", cell(row, side), "");
      if (!cell(row, side).empty())
        add_audience("players", cell(row, player), "side = " + toml_string(side_id) + "\n");
    }
  }

  void add_audience(const char* section, const std::string& title, const std::string& more) {
    const std::string id = id_from_title(title, "side");
    if (title.empty() || !audience_ids_.insert(id).second) return;
    audiences_ += fmt::format("[{}.{}]\ntitle = {}\n{}\n", section, id,
                              toml_string(title == id ? title_from_id(id) : title), more);
  }

  void leave_out(const std::string& sheet) {
    left_out_ += fmt::format("{}{}\n", left_out_mark, toml_string(sheet));
  }

  input::Folder& folder_;
  SourceText path_;
  std::map<std::string, std::string> sections_;
  std::set<std::string> audience_ids_;
  std::string audiences_, options_, left_out_;
};

}  // namespace

bool is_roster_file(std::string_view name) {
  return ending_of(name) == ".ros" || ending_of(name) == ".rosz" || ending_of(name) == ".json" ||
         ending_of(name) == ".cat" || ending_of(name) == ".catz" || ending_of(name) == ".gst";
}

bool can_stand_alone(std::string_view name) {
  return is_sheet(name) || is_roster_file(name) || ending_of(name) == ".md" || ending_of(name) == ".markdown";
}

std::string assumed_kit(input::Folder& folder, const std::string& name) {
  if (is_roster_file(name))
    return fmt::format("[rosters.{}]\nfile = {}\n", id_from_title(name.substr(0, name.rfind('.')), "roster"),
                       toml_string(name));
  if (!is_sheet(name)) return "[[rules]]\nfile = " + toml_string(name) + "\n";
  return KitWriter(folder, name).write();
}

}  // namespace muster::game
