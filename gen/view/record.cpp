#include "view/record.h"

namespace muster::view {

void Usage::add_rows(const std::string& table, const std::vector<bool>& reached) {
  std::vector<bool>& all = rows[table];
  all.resize(std::max(all.size(), reached.size()));
  for (size_t row = 0; row < reached.size(); ++row) all[row] = all[row] || reached[row];
}

void Usage::merge(const Usage& other) {
  mentioned.insert(other.mentioned.begin(), other.mentioned.end());
  for (const auto& [table, reached] : other.rows) add_rows(table, reached);
}

}  // namespace muster::view
