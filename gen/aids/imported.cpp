#include "aids/imported.h"

#include <algorithm>

#include "aids/exhibits.h"
#include "aids/quotes.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

using ImportedEntry = game::Imported::Entry;

constexpr size_t longest_in_a_cell = 28, longest_under_a_row = 500;

bool is_blank_value(const std::string& text) { return text.empty() || text == "-" || text == "–"; }

// A row needs a few short values to be worth a table.
bool is_row(const ImportedEntry& entry) {
  const auto is_short = [](const auto& value) {
    return !value.second.empty() && value.second.size() <= longest_in_a_cell;
  };
  const auto fits = [](const auto& value) { return value.second.size() <= longest_under_a_row; };
  const auto short_values = static_cast<size_t>(std::ranges::count_if(entry.values, is_short));
  return !entry.kind.empty() && std::ranges::all_of(entry.values, fits) &&
         short_values * 2 > entry.values.size() && (short_values > 1 || entry.values[0].second.size() < 8);
}

// Whether its long text is given once, in the glossary, for all the units that have it.
bool is_in_glossary(const ImportedEntry& entry) {
  constexpr size_t longest_repeated = 110;
  const auto is_long = [](const auto& value) { return value.second.size() > longest_repeated; };
  return entry.is_shared && !entry.name.empty() &&
         (!is_row(entry) || std::ranges::any_of(entry.values, is_long));
}

class ImportWriter {
 public:
  ImportWriter(Composer& composer, bool has_marks, const Span& span)
      : composer_(composer), has_marks_(has_marks), span_(span) {}

  doc::Text text(std::string_view written) const {
    composer_.spend(written.size(), span_);
    std::string plain = replace_all(replace_all(written, "\n\n", "\n"), "\n \n", "\n");
    if (!has_marks_) return {curled(plain), span_};
    plain = curled(replace_all(replace_all(plain, "^^", ""), "***", "**"));
    doc::Text text;
    for (size_t at = 0; at < plain.size();) {
      const size_t open = plain.find("**", at),
                   close = open == std::string::npos ? open : plain.find("**", open + 2);
      if (close == std::string::npos) return std::move(text) + doc::Text(plain.substr(at), span_);
      text += doc::Text(plain.substr(at, open - at), span_) +
              doc::bold({plain.substr(open + 2, close - open - 2), span_});
      at = close + 2;
    }
    return text;
  }

  // A lone value needs no heading.
  doc::Paragraph paragraph(const ImportedEntry& entry) const {
    const auto given =
        std::ranges::count_if(entry.values, [](const auto& value) { return !is_blank_value(value.second); });
    doc::Text words = doc::bold(text(entry.name.empty() ? entry.kind : entry.name) +
                                (given > 0 && !entry.name.empty() ? ":" : ""));
    for (const auto& [heading, value] : entry.values) {
      if (is_blank_value(value)) continue;
      if (given > 1) words += " " + doc::italic(text(heading + ":"));
      words += " " + text(value) + (given > 1 && !value.ends_with('.') ? "." : "");
    }
    return {.text = std::move(words), .style = "table"};
  }

  // Of rows with one kind and one list of headings. A long value goes on a line beneath its row.
  doc::Table table(const std::vector<const ImportedEntry*>& rows) const {
    const auto& headings = rows[0]->values;
    std::vector<size_t> short_columns, long_columns;
    for (size_t i = 0; i < headings.size(); ++i) {
      const auto is_long = [&](const ImportedEntry* row) {
        return row->values[i].second.size() > longest_in_a_cell;
      };
      const auto is_blank = [&](const ImportedEntry* row) { return is_blank_value(row->values[i].second); };
      if (!std::ranges::all_of(rows, is_blank))
        (std::ranges::any_of(rows, is_long) ? long_columns : short_columns).push_back(i);
    }
    doc::Table table{.columns = {{.stretch = 1}}, .header = {{{text(rows[0]->kind)}}}, .span = span_};
    for (const size_t i : short_columns) {
      table.columns.push_back({doc::Align::centre});
      table.header[0].push_back({text(headings[i].first)});
    }
    for (const ImportedEntry* entry : rows) add_row(*entry, short_columns, long_columns, table);
    return table;
  }

 private:
  void add_row(const ImportedEntry& entry, const std::vector<size_t>& short_columns,
               const std::vector<size_t>& long_columns, doc::Table& table) const {
    composer_.spend(cell_cost * table.columns.size(), span_);
    doc::Row& row = table.rows.emplace_back(doc::Row{{text(entry.name)}});
    for (const size_t i : short_columns) row.push_back({text(entry.values[i].second)});
    doc::Text beneath;
    for (const size_t i : long_columns) {
      const auto& [heading, value] = entry.values[i];
      if (!is_blank_value(value) && (!is_in_glossary(entry) || value.size() <= longest_in_a_cell))
        beneath += doc::Text(beneath.empty() ? "" : " ") +
                   (long_columns.size() > 1 ? doc::italic(text(heading + ": ")) : "") + text(value);
    }
    if (beneath.empty()) return;
    table.heading_rows.push_back(table.rows.size() - 1);
    table.rows.push_back({{.text = "\u2003" + std::move(beneath),
                           .align = doc::Align::left,
                           .columns = table.columns.size()}});
  }

  Composer& composer_;
  bool has_marks_;
  Span span_;
};

std::vector<std::vector<const ImportedEntry*>> tables_in(const game::Imported& imported) {
  std::vector<std::vector<const ImportedEntry*>> tables;
  std::map<std::string, size_t> by_headings;
  for (const ImportedEntry& entry : imported.entries) {
    if (!is_row(entry)) continue;
    std::string headings = entry.kind;
    for (const auto& value : entry.values) headings += "\t" + value.first;
    const size_t index = by_headings.emplace(headings, tables.size()).first->second;
    (index == tables.size() ? tables.emplace_back() : tables[index]).push_back(&entry);
  }
  // What a unit is comes before what it carries.
  std::stable_partition(tables.begin(), tables.end(), [](const auto& rows) {
    return std::ranges::any_of(rows, [](const ImportedEntry* entry) { return entry->is_of_body; });
  });
  return tables;
}

}  // namespace

doc::Blocks imported_blocks(Composer& composer, const game::Imported& imported, const Span& span) {
  const ImportWriter writer(composer, imported.has_marks, span), plain(composer, false, span);
  doc::Blocks blocks;
  if (!imported.choices.empty())
    blocks.emplace_back(doc::Paragraph{plain.text(join(imported.choices, "; ")), "table"});
  for (const auto& rows : tables_in(imported)) blocks.emplace_back(writer.table(rows));
  std::vector<std::string> shared;
  for (const ImportedEntry& entry : imported.entries) {
    if (!is_in_glossary(entry) && !is_row(entry)) blocks.emplace_back(writer.paragraph(entry));
    if (is_in_glossary(entry) && std::ranges::count(shared, entry.name) == 0) shared.push_back(entry.name);
  }
  if (!shared.empty())
    blocks.emplace_back(doc::Paragraph{
        doc::bold(composer.words().abilities + ":") + " " + writer.text(join(shared, ", ")), "table"});
  for (const std::string& note : imported.notes)
    blocks.emplace_back(doc::Paragraph{doc::italic(plain.text(note)), "table"});
  return blocks;
}

doc::Blocks shared_rules(Composer& composer, const Units& units, const game::Imported* army,
                         const Span& span) {
  std::vector<const game::Imported*> holders = {army};
  for (const game::Unit* unit : units) holders.push_back(unit->imported.get());
  std::erase(holders, nullptr);
  std::set<input::ListedProfile> known;
  std::multimap<std::string, doc::Paragraph> sorted;
  for (const game::Imported* holder : holders) {
    for (const ImportedEntry& entry : holder->entries) {
      if (is_in_glossary(entry) && known.insert(entry).second)
        sorted.emplace(name_key(entry.name),
                       ImportWriter(composer, holder->has_marks, span).paragraph(entry));
    }
  }
  doc::Blocks blocks;
  for (auto& entry : sorted) blocks.emplace_back(std::move(entry.second));
  return blocks;
}

}  // namespace muster::aids
