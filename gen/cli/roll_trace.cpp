#include "cli/roll_trace.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::cli {
namespace {

using odds::Event;

std::string listed(const Event& event) {
  std::vector<std::string> items;
  for (size_t i = 0; i < event.inputs.size(); ++i) {
    items.push_back((i < event.labels.size() ? event.labels[i] + ": " : "") +
                    lang::brief_text(event.inputs[i]));
  }
  return join(items, ", ");
}

// "row 34-67", or "57, row 34-67" where the key that was read is not what the row is called.
std::string reading_of(std::string_view line, const lang::Value& key, const std::string& typed) {
  return label_of(key) == typed ? fmt::format("{} {}", line, typed)
                                : fmt::format("{} {} (for {})", line, typed, label_of(key));
}

std::string event_text(const Event& event) {
  const std::string result = lang::brief_text(event.result);
  switch (event.kind) {
    case Event::Kind::dice:
      if (event.inputs.size() == 1) return fmt::format("{}: {}", event.name, listed(event));
      return fmt::format("{}: {} → {}", event.name, listed(event), result);
    case Event::Kind::chance:
      return fmt::format("{}% chance{} → {}", short_decimal(event.inputs[0].rational() * 100, 2),
                         event.inputs.size() > 1 ? ", d100: " + lang::to_text(event.inputs[1]) : "", result);
    case Event::Kind::pick: return fmt::format("pick: item {} → {}", listed(event), result);
    case Event::Kind::cards:
      return fmt::format("cards{}: {}", event.name.empty() ? "" : " from " + event.name, listed(event));
    case Event::Kind::table:
      return fmt::format(
          "{}: {}{} → {}", event.name, reading_of("row", event.inputs[0], event.row),
          event.inputs.size() > 1 ? ", " + reading_of("column", event.inputs[1], event.column) : "", result);
    case Event::Kind::modifiers:
    case Event::Kind::call: return fmt::format("{}({}) → {}", event.name, listed(event), result);
    case Event::Kind::named: return fmt::format("{} = {}", event.name, result);
    case Event::Kind::tally: return fmt::format("tally {} += {}", event.name, result);
    case Event::Kind::again: break;
  }
  return "`given` does not hold: roll again";
}

}  // namespace

std::string trace_text(const odds::Sample& sample, size_t indent) {
  constexpr size_t deepest_shown = 20;
  const std::string margin(indent, ' ');
  std::string text;
  for (const Event& event : sample.trace) {
    text += margin + std::string(2 * std::min(event.depth, deepest_shown), ' ') +
            printable(event_text(event)) + '\n';
  }
  text += fmt::format("{}Result: {}\n", margin, label_of(sample.result));
  for (const auto& [name, amount] : sample.tallies)
    text += fmt::format("{}Tally of {}: {}\n", margin, name, amount.get_str());
  return text;
}

}  // namespace muster::cli
