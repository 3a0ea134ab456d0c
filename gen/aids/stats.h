// Stats on paper.
#pragma once

#include "aids/composer.h"

namespace muster::aids {

// A stat of each id that prints, in the order first met, to head a column.
class StatColumns : public std::vector<const game::Stat*> {
 public:
  void add(const Composer& composer, const game::Stats& stats);
  // Without one that only gives its points.
  void add(const Composer& composer, const game::Unit& unit);

 private:
  void add_one(const Composer& composer, const game::Stat& stat);

  std::set<std::string_view> ids_;
};

doc::Text stat_title(Composer& composer, const game::Stat& stat);
doc::Text stat_value(Composer& composer, const game::Stat& stat);
// Its value, or a dash.
doc::Text stat_in(Composer& composer, const game::Stats& stats, const std::string& id);

using Figures = std::vector<std::pair<doc::Text, doc::Text>>;
// Values under their headings, in as many even rows as they need.
doc::Blocks figure_lines(const Figures& figures, size_t most_across, const Span& span);
// For a stat that is a list of records: a row for each, and a column for each field.
std::optional<doc::Table> record_table(Composer& composer, const game::Stat& stat);

}  // namespace muster::aids
