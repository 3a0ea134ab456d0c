// Steps, as a procedure that can call itself: compiled, solved and rolled.
#include <algorithm>

#include "fuzz/targets.h"
#include "odds/engine.h"
#include "odds/sampler.h"

namespace muster::fuzz {
namespace {

lang::Definitions kit_around(std::string_view steps) {
  const auto typed = [](std::string_view text) { return SourceText::standalone("steps", std::string(text)); };
  const auto key = [&](std::string_view text) { return lang::parse_key(typed(text)); };
  const lang::Cell one{lang::Value::integer(1)};
  const lang::Cell rolling{.roll = typed("d3")};
  return {.constants = {{"k", {}, lang::Value::integer(3)}},
          .tables = {{.id = "t",
                      .fields = {"a", "b"},
                      .rows = {{key("1-3"), {one, rolling}}, {key("4+"), {one, one}}}},
                     {.id = "crt",
                      .columns = {key("1:2"), key("2:1")},
                      .rows = {{key("<=6"), {{lang::Value::text("R")}, rolling}}},
                      .clamp = true,
                      .between = lang::Between::down}},
          .modifier_sets = {{"mods",
                             {},
                             {{.id = "a", .add = 1}, {.id = "b", .times = Rational(1, 2), .max = 2}}}},
          .decks = {{"bag", {}, {{lang::Value::integer(1), 3}, {lang::Value::integer(2), 2}}}},
          .procedures = {{.id = "f", .inputs = {typed("n")}, .steps = typed(steps)}}};
}

}  // namespace

void language(std::string_view bytes) {
  constexpr double little_work = 0.0003;
  Diagnostics diagnostics;
  const lang::Library library(kit_around(bytes), diagnostics);
  if (const std::optional<lang::Program> program = library.procedure("f")) {
    const std::vector arguments = {lang::Value::integer(2)};
    std::vector<lang::Value> possible;
    diagnostics.attempt([&] {
      odds::Budget budget(little_work);
      const odds::Distribution odds = odds::Engine(library, budget).distribution(*program, arguments);
      Integer sum = 0;
      for (const odds::Outcome& outcome : odds.outcomes) {
        require(outcome.weight > 0, "every outcome is possible");
        sum += outcome.weight;
        possible.push_back(outcome.value);
      }
      require(sum == odds.total, "the chances add up to 1");
    });
    diagnostics.attempt([&] {
      odds::Budget budget(little_work);
      odds::SeededDice dice(1);
      const lang::Value rolled = odds::sample(library, *program, arguments, dice, budget).result;
      const auto is_rolled = [&](const lang::Value& value) { return lang::equals(value, rolled); };
      require(possible.empty() || std::ranges::any_of(possible, is_rolled), "what is rolled has a chance");
    });
  }
  require_printable(diagnostics);
}

}  // namespace muster::fuzz
