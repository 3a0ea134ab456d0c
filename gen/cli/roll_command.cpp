#include <fmt/format.h>

#include <iostream>
#include <random>

#include "base/strings.h"
#include "cli/commands.h"
#include "cli/roll_trace.h"
#include "cli/subject.h"

namespace muster::cli {
namespace {

// Short enough to read out across a table.
uint64_t fresh_seed() {
  constexpr unsigned seeds = 1'000'000'000;
  return std::random_device()() % seeds;
}

// Everything is rolled before anything is shown, so that a fault leaves no half-written answer.
std::vector<std::string> roll_all(const RollOptions& options, Subject& subject, const lang::Program& program,
                                  odds::DiceSource& dice) {
  constexpr double least_work_each = 1000;
  constexpr size_t work_of_a_character = 15;
  odds::Budget& budget = subject.engine().budget();
  budget.foresee(static_cast<double>(options.times) * least_work_each, 0, program.span());
  std::vector<std::string> rolls;
  lang::Metered memory;
  for (uint64_t number = 1; number <= options.times; ++number) {
    const odds::Sample sample = odds::sample(subject.engine().library(), program, {}, dice, budget);
    double values = 0;
    for (const odds::Event& event : sample.trace) {
      values += static_cast<double>(event.result.bytes());
      for (const lang::Value& input : event.inputs) values += static_cast<double>(input.bytes());
    }
    const double bytes = 150 * static_cast<double>(sample.trace.size()) + (options.json ? values : 0);
    budget.foresee(bytes * work_of_a_character, 3 * bytes, program.span());
    rolls.push_back(options.json         ? trace_json(sample)
                    : options.times == 1 ? trace_text(sample, 0)
                                         : fmt::format("Roll {}\n{}", number, trace_text(sample, 2)));
    memory.add(static_cast<int64_t>(2 * sizeof(std::string) + rolls.back().capacity()));
    budget.spend(work_of_a_character * rolls.back().size() + 300 * sample.trace.size(), program.span());
  }
  return rolls;
}

}  // namespace

Exit run(const RollOptions& options) {
  Work work(options.kit.max_work);
  Subject subject(options.kit.source, false, work.budget());
  const std::optional<lang::Program> program = subject.compile(options.steps);
  if (!work.is_sound(subject.findings()) || !program) return Exit::failed;

  // Given both, the seed rolls whatever the thrown dice leave.
  const bool is_seeded = options.seed || !options.dice;
  const uint64_t seed = options.seed ? *options.seed : fresh_seed();
  odds::SeededDice seeded(seed);
  const std::vector<int64_t> faces = options.dice.value_or(std::vector<int64_t>());
  odds::ForcedDice dice(faces, {}, is_seeded ? &seeded : nullptr);
  const std::vector<std::string> rolls = roll_all(options, subject, *program, dice);
  work.clear_progress();
  if (dice.unused() > 0) {
    throw Error(Code::example_failed, program->span(),
                fmt::format("the steps roll only {} of the {} dice given", faces.size() - dice.unused(),
                            faces.size()),
                "list exactly the dice that are rolled, in order");
  }
  if (options.json) {
    std::cout << "{\"seed\": " << (is_seeded ? std::to_string(seed) : "null") << ", \"rolls\": [";
    for (const std::string& roll : rolls) std::cout << (&roll == rolls.data() ? "\n  " : ",\n  ") << roll;
    std::cout << "\n]}\n";
  } else {
    for (const std::string& roll : rolls) std::cout << roll;
    if (is_seeded) std::cout << "Seed: " << seed << '\n';
  }
  return Exit::done;
}

}  // namespace muster::cli
