#include "aids/stats.h"

#include <algorithm>

#include "aids/quotes.h"
#include "base/strings.h"

namespace muster::aids {

void StatColumns::add_one(const Composer& composer, const game::Stat& stat) {
  if (!stat.print || stat.value.is_none() || !ids_.insert(stat.id).second) return;
  const game::StatKind* kind = composer.view().get(kinds::stat, stat.id);
  if (kind == nullptr || kind->print) push_back(&stat);
}

void StatColumns::add(const Composer& composer, const game::Stats& stats) {
  for (const game::Stat& stat : stats) add_one(composer, stat);
}

void StatColumns::add(const Composer& composer, const game::Unit& unit) {
  for (const game::Stat& stat : unit.stats) {
    if (&stat != unit.points_stat()) add_one(composer, stat);
  }
}

doc::Text stat_title(Composer& composer, const game::Stat& stat) {
  const game::StatKind* kind = composer.view().get(kinds::stat, stat.id);
  if (kind != nullptr) composer.view().find({stat.id, kind->span}, {&kinds::stat});
  if (kind != nullptr && (!kind->title.empty() || stat.heading.empty())) return composer.name(*kind);
  return stat.heading.empty() ? title_from_id(stat.id) : curled(stat.heading);
}

doc::Text stat_value(Composer& composer, const game::Stat& stat) {
  const game::StatKind* kind = composer.view().get(kinds::stat, stat.id);
  const std::string suffix =
      kind != nullptr && stat.value.is_number() && (stat.typed.empty() || parse_rational(stat.typed))
          ? kind->suffix
          : "";
  return doc::Text(curled(composer.value(stat.value, stat.typed) + suffix), stat.span) +
         composer.mark(stat.origin);
}

doc::Text stat_in(Composer& composer, const game::Stats& stats, const std::string& id) {
  const game::Stat* stat = game::find_id(stats, id);
  return stat != nullptr && stat->print ? stat_value(composer, *stat) : "–";
}

doc::Blocks figure_lines(const Figures& figures, size_t most_across, const Span& span) {
  const size_t lines = (figures.size() + most_across - 1) / most_across;
  doc::Blocks blocks;
  for (size_t line = 0; line < lines; ++line) {
    doc::Table table{.header = {{}}, .rows = {{}}, .span = span};
    for (size_t i = line * figures.size() / lines; i < (line + 1) * figures.size() / lines; ++i) {
      table.columns.push_back({doc::Align::centre, 1});
      table.header[0].push_back({figures[i].first});
      table.rows[0].push_back({figures[i].second});
    }
    blocks.emplace_back(std::move(table));
  }
  return blocks;
}

std::optional<doc::Table> record_table(Composer& composer, const game::Stat& stat) {
  const auto is_plain_record = [](const lang::Value& item) {
    return item.is_record() && !item.field_names()->is_titled;
  };
  if (!stat.value.is_list() || stat.value.items().empty() ||
      !std::ranges::all_of(stat.value.items(), is_plain_record))
    return std::nullopt;
  std::vector<std::string> fields;
  for (const lang::Value& record : stat.value.items()) {
    std::ranges::copy_if(*record.field_names(), std::back_inserter(fields),
                         [&](const std::string& name) { return std::ranges::count(fields, name) == 0; });
  }
  const auto names_row = [](const std::string& name) { return name == "name" || name == "title"; };
  std::stable_partition(fields.begin(), fields.end(), names_row);
  doc::Table table{
      .header = {{}}, .rows = std::vector<doc::Row>(stat.value.items().size()), .span = stat.span};
  for (const std::string& field : fields) {
    table.columns.push_back({names_row(field) ? doc::Align::left : doc::Align::centre});
    table.header[0].push_back({names_row(field) ? stat_title(composer, stat) : title_from_id(field)});
    for (size_t row = 0; row < table.rows.size(); ++row) {
      const lang::Value* value = stat.value.items()[row].field(field);
      table.rows[row].push_back({doc::Text(value != nullptr ? composer.value(*value) : "–", stat.span)});
    }
  }
  return table;
}

}  // namespace muster::aids
