#include <fmt/format.h>

#include <iostream>

#include "base/strings.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/odds_output.h"
#include "cli/odds_text.h"
#include "cli/session.h"
#include "engine/json.h"

namespace muster::cli {
namespace {

using engine::Change;
using engine::ChangedItem;

std::string side_text(const Change& change, const lang::Value& figure) {
  if (figure.is_none()) return "–";
  if (change.kind == Change::Kind::result) return printable(lang::brief_text(figure));
  return figure_text(figure.rational(), change.kind == Change::Kind::chance);
}

std::string difference_text(const Change& change) {
  if (!change.before.is_number() || !change.after.is_number()) return "";
  const Rational difference = change.after.rational() - change.before.rational();
  const bool is_chance = change.kind == Change::Kind::chance;
  std::string amount = short_decimal(abs(difference) * (is_chance ? 100 : 1), is_chance ? 1 : 2);
  if (amount == "0") amount = is_chance ? "<0.1" : "<0.01";
  return (difference > 0 ? "+" : "-") + amount + (is_chance ? " points" : "");
}

void write_changes(const ChangedItem& item) {
  constexpr size_t most_shown = 15;
  std::cout << printable(item.title)
            << (item.is_example ? " (example)"
                                : fmt::format(" (odds.{}): {} of {} changed", item.id, item.changes.size(),
                                              counted(item.figures, "figure")))
            << '\n';
  std::vector<std::vector<std::string>> lines = {{"", "Before", "After", "Change"}};
  for (size_t i = 0; i < std::min(item.changes.size(), most_shown); ++i) {
    const Change& change = item.changes[i];
    lines.push_back({"  " + change.where, side_text(change, change.before), side_text(change, change.after),
                     difference_text(change)});
  }
  write_columns(std::cout, lines, "l");
  if (item.changes.size() > most_shown) {
    std::cout << fmt::format("  and {} more, none larger; --json lists them all\n",
                             item.changes.size() - most_shown);
  }
}

}  // namespace

Exit run(const DiffOptions& options) {
  const auto session = open_for_question(options.kit);
  const engine::Result<std::vector<ChangedItem>> changes = session->workspace().diff();
  if (!session->report(changes.findings) || !changes.value) return Exit::failed;
  const std::vector<ChangedItem>& items = *changes.value;
  if (options.json) {
    std::cout << engine::changes_json(items);
    return Exit::done;
  }
  if (items.empty()) std::cout << "No odds table or example changes.\n";
  for (const ChangedItem& item : items) {
    if (&item != items.data()) std::cout << '\n';
    write_changes(item);
  }
  return Exit::done;
}

}  // namespace muster::cli
