// What the engine asks of its host: room for deep calls, and whether to stop.
#include <gmock/gmock.h>

#include "odds/support.h"

namespace muster::odds::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

lang::Library recursive_kit() {
  return library_of(
      {.procedures = {
           procedure("down", {"n"}, "if n == 0 { 0 } else { down(n - 1) + 1 }"),
           procedure("rolled", {"n"}, "if n == 0 { d2 } else { rolled(n - 1) }"),
           procedure("burst", {"n", "m"}, "if n == 0 { explode(rolled(m), 1) } else { burst(n - 1, m) }"),
           procedure("slow", {"n"}, "tally t; x = 0; repeat n { x = mod(x + d20, 97) }; x"),
           procedure("deep", {"n"}, "if n == 0 { slow(300) } else { deep(n - 1) }")}});
}

class RecordingStack : public host::Stack {
 public:
  bool has_room(size_t used, size_t more) const override {
    deepest = std::max(deepest, used + more);
    return true;
  }

  mutable size_t deepest = 0;
};

TEST(Host, CallsTooDeepForItAreALimitError) {
  const lang::Library library = recursive_kit();
  Budget budget;
  Engine engine(library, budget);
  SeededDice dice(1);
  const auto is_refusal = AllOf(StartsWith("limit"), HasSubstr("more than there is room for"));
  for (const char* steps : {"down(500)", "rolled(500)"}) {
    const lang::Program program = compiled(steps, library);
    EXPECT_THAT(fault_from([&] { engine.distribution(program); }), is_refusal);
    EXPECT_THAT(fault_from([&] { sample(library, program, {}, dice, budget); }), is_refusal);
  }
  EXPECT_EQ(shown(engine.distribution(compiled("down(20)", library))), "20");
}

TEST(Host, ASolverWithinASamplerAddsToItsDepth) {
  const lang::Library library = recursive_kit();
  const auto deepest = [&](const char* steps) {
    const auto stack = std::make_shared<RecordingStack>();
    Budget budget(1, stack);
    SeededDice dice(1);
    sample(library, compiled(steps, library), {}, dice, budget);
    return stack->deepest;
  };
  EXPECT_EQ(deepest("burst(20, 20)") - deepest("burst(0, 20)"),
            deepest("burst(20, 0)") - deepest("burst(0, 0)"));
  EXPECT_GT(deepest("burst(20, 20)"), deepest("burst(20, 0)"));
}

TEST(Host, TheMachineHasRoomForTheDocumentedLimit) {
  const lang::Library library = recursive_kit();
  EXPECT_EQ(answer("rolled(9999)", library), "1: 1/2, 2: 1/2");
  Budget budget(1, system::stack());
  SeededDice dice(1);
  EXPECT_EQ(sample(library, compiled("down(9999)", library), {}, dice, budget).result,
            lang::Value::integer(9999));
}

TEST(Host, AStoppedEngineGivesTheSameAnswersAfterwards) {
  const lang::Library library = recursive_kit();
  const lang::Program program = compiled("deep(200)", library);
  const Distribution wanted = odds_of("deep(200)", library);
  Budget budget(1, system::stack());
  Engine engine(library, budget);
  for (int polls_allowed = 0; polls_allowed < 4; ++polls_allowed) {
    budget.stop_when([polls = polls_allowed]() mutable { return polls-- == 0; });
    EXPECT_THROW(engine.distribution(program), Stopped);
  }
  budget.stop_when(nullptr);
  const Distribution found = engine.distribution(program);
  EXPECT_EQ(shown(found), shown(wanted));
  EXPECT_EQ(found.tallies, wanted.tallies);
  EXPECT_THAT(fault_from([&] { engine.distribution(compiled("1 / 0")); }), Not(HasSubstr("deep")));
}

}  // namespace
}  // namespace muster::odds::testing
