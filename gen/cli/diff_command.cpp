#include <fmt/format.h>

#include <iostream>

#include "base/strings.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/diff_changes.h"
#include "cli/json_text.h"
#include "cli/odds_output.h"
#include "cli/odds_text.h"

namespace muster::cli {
namespace {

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

std::string changes_json(const ChangedItem& item) {
  std::vector<std::string> figures;
  for (const Change& change : item.changes) {
    const auto side = [&](const lang::Value& figure) {
      return change.kind == Change::Kind::result || figure.is_none() ? json_of(figure)
                                                                     : json_string(lang::to_text(figure));
    };
    figures.push_back(fmt::format(R"({}{{"where": {}, "before": {}, "after": {}, "size": {}}})", "\n    ",
                                  json_string(change.where), side(change.before), side(change.after),
                                  approximate(change.size())));
  }
  return fmt::format(R"({}{{"kind": "{}", "id": {}, "title": {}, "figures": [{}]}})", "\n  ",
                     item.is_example ? "example" : "odds", json_string(item.id), json_string(item.title),
                     join(figures, ","));
}

}  // namespace

Exit run(const DiffOptions& options) {
  Work work(options.kit.max_work);
  Subject before({.path = options.kit.source.path}, true, work.budget());
  if (!work.is_sound(before.findings())) return Exit::failed;
  Subject after(options.kit.source, true, work.budget());
  if (!work.is_sound(after.findings())) return Exit::failed;
  const std::vector<ChangedItem> items = changes_between(before, after);
  if (!work.is_sound(before.findings()) || !work.is_sound(after.findings())) return Exit::failed;
  if (options.json) {
    std::vector<std::string> lines;
    for (const ChangedItem& item : items) lines.push_back(changes_json(item));
    std::cout << "{\"changes\": [" << join(lines, ",") << (lines.empty() ? "" : "\n") << "]}\n";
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
