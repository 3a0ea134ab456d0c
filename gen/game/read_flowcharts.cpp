// [flowcharts].
#include <fmt/format.h>

#include <algorithm>

#include "game/surface_reader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys flow_step_keys{
    "a flowchart's step",
    {},
    {
        Key("title", Type::text, "In bold."),
        Key("text", Type::markdown, "Under the title, or by itself."),
        Key("aside", Type::text, "After the title, such as the dice to roll or a rule's number."),
        Key("icon", Type::icon, "Before the title."),
        Key("id", Type::text, "What other steps call it. They can also use its title."),
        Key("next", Type::text, "The step that follows. The default is the next in the list."),
        Key("branches", Type::table,
            R"(Or makes it a question, with the step for each answer: `{ Yes = "fire", No = "hold" }`.)"),
        Key("end", Type::boolean, "Or nothing follows.").or_else("false"),
        Key("audience", Type::audience, "Who may see it, and the arrows that lead to it."),
    }};

const Keys flowchart_keys{
    "a flowchart",
    {&item_keys},
    {
        Key("steps", Type::list, "Up to 40, from the first. Each is a title, or a step.")
            .holding(flow_step_keys)
            .required(),
        Key("layout", Type::choice, "A strip numbers its steps in a row, as for the phases of a turn.")
            .among("chart strip")
            .or_else("chart"),
        breadth_key(),
    }};

void read_branches(TomlTable& table, Flowchart::Step& step) {
  constexpr size_t most_branches = 8;
  table.exclusive("next", "branches");
  table.exclusive("next", "end");
  table.exclusive("branches", "end");
  table.read("end", step.ends);
  if (Name next = name_in(table, "next")) step.branches.push_back({.to = std::move(next)});
  table.with("branches", [&](const TomlValue& answers) {
    if (answers.as_table().size() > most_branches)
      throw Error(Code::limit, answers.span(), "a step may have at most 8 branches", "use a table");
    for (const TomlValue& answer : answers.items) {
      step.branches.push_back(
          {Prose::plain(SourceText(answer.key, answer.key_span)), {answer.as_text().text(), answer.span()}});
    }
  });
}

Flowchart::Step read_flow_step(Loader& loader, const TomlValue& value, Flowchart& chart) {
  if (value.is(TomlValue::Kind::text)) return {.title = Prose::plain(value.source), .span = value.span()};
  TomlTable table = loader.inner(value, flow_step_keys);
  Flowchart::Step step{.id = table.get<std::string>("id"),
                       .title = plain(table, "title"),
                       .text = loader.markdown(table, "text"),
                       .aside = plain(table, "aside"),
                       .icon = name_in(table, "icon"),
                       .audience = loader.audience(table.find("audience")),
                       .span = value.span()};
  if (step.text.empty()) table.require("title");
  if (chart.layout == Flowchart::Layout::chart) read_branches(table, step);
  if (!table.finish()) chart.broken = true;
  return step;
}

void check_branches(Flowchart& chart, Diagnostics& diagnostics) {
  std::vector<std::string> names;
  for (const Flowchart::Step& step : chart.steps) {
    if (!step.id.empty() && find_id(chart.steps, step.id) != &step)
      diagnostics.add(Code::duplicate, step.span, fmt::format("two steps have the id '{}'", step.id),
                      "rename one");
    names.insert(names.end(), {step.id, step.title.words()});
  }
  for (const Flowchart::Step& step : chart.steps) {
    for (const Flowchart::Branch& branch : step.branches) {
      if (branch.to && std::ranges::count(names, branch.to.id) > 0) continue;
      chart.broken = true;
      diagnostics.add(Code::unknown_name, branch.to.span,
                      fmt::format("the flowchart '{}' has no step '{}'", chart.id, branch.to.id),
                      did_you_mean(branch.to.id, names, "name a step's id or title"));
    }
  }
}

void read_flowchart(Loader& loader, const Entry& entry) {
  constexpr size_t most_steps = 40, most_branches = 80;
  Flowchart chart;
  TomlTable table = loader.open(entry, chart);
  table.read("layout", chart.layout);
  chart.breadth = breadth_in(table);
  table.each("steps",
             [&](const TomlValue& step) { chart.steps.push_back(read_flow_step(loader, step, chart)); });
  size_t branches = 0;
  for (const Flowchart::Step& step : chart.steps) branches += step.branches.size();
  if (chart.steps.size() > most_steps || branches > most_branches)
    throw Error(Code::limit, entry.span, "this flowchart is over the limit of 40 steps or 80 branches",
                "make two of it");
  if (!chart.broken && table.is_sound()) check_branches(chart, loader.diagnostics());
  loader.close(table, chart);
  loader.add(std::move(chart));
}

}  // namespace

const KindOf<Flowchart> kinds::flowchart({.section = "flowcharts",
                                          .noun = "flowchart",
                                          .help = "Steps joined by arrows, and strips for the turn.",
                                          .keys = &flowchart_keys,
                                          .read = read_flowchart,
                                          .ids = Kind::Namespace::rules_language});

}  // namespace muster::game
