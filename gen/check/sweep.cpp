#include "check/sweep.h"

#include <fmt/format.h>

#include <algorithm>

#include "odds/axis_values.h"
#include "odds/count.h"
#include "odds/dice_source.h"

namespace muster::check {
namespace {

constexpr double most_combinations = 200'000;
constexpr size_t sample_size = 20'000;
// Of a sample, so many have every input at one end or the other.
constexpr size_t most_corners = 4096;
// A procedure that fails this often has shown what it has to show.
constexpr size_t most_failures = 300;

// Equal odds have equal prints, whatever total their weights are over.
uint64_t fingerprint(const odds::Distribution& odds) {
  constexpr unsigned long prime = 4'294'967'291;
  const auto add = [](uint64_t hash, const Rational& number) {
    return lang::mix_hash(hash + 1, mpz_fdiv_ui(number.get_num_mpz_t(), prime) << 32 |
                                        mpz_fdiv_ui(number.get_den_mpz_t(), prime));
  };
  uint64_t hash = 0;
  for (const odds::Outcome& outcome : odds.outcomes)
    hash = add(lang::mix_hash(hash, outcome.value.hash()), odds.chance(outcome));
  for (const auto& [name, mean] : odds.tallies) hash = add(hash, mean);
  return hash;
}

class Sweeper {
 public:
  Sweeper(const lang::Procedure& procedure, lang::Program program, odds::Engine& engine,
          Diagnostics& diagnostics)
      : procedure_(procedure), program_(std::move(program)), engine_(engine), diagnostics_(diagnostics) {
    for (const lang::Axis& input : engine.library().inputs_of(procedure.id)) {
      const odds::AxisValues& values = axes_.emplace_back(input, engine);
      if (values.size() == 0) {
        throw Error(Code::type, input.span, fmt::format("'{}' has no values to try", input.name),
                    "a range runs from low to high, as in 1..6");
      }
      choices_.insert(choices_.end(), values.choices().begin(), values.choices().end());
      combinations_ *= values.size();
      has_modifiers_ |= input.modifiers != nullptr;
    }
  }

  Sweep run() {
    if (combinations_ > most_combinations) {
      take_sample();
      return {Sweep::Extent::partial};
    }
    std::vector<uint64_t> options(choices_.size());
    while (attempt(options) && odds::next_combination(options, choices_)) {
    }
    return failures_ > 0 ? Sweep{Sweep::Extent::partial}
                         : Sweep{Sweep::Extent::complete, effective_modifiers()};
  }

 private:
  // Returns whether to go on.
  bool attempt(std::span<const uint64_t> options) {
    try {
      std::vector<lang::Value> arguments;
      for (const odds::AxisValues& axis : axes_) {
        arguments.push_back(axis.at(options.first(axis.choices().size())));
        options = options.subspan(axis.choices().size());
      }
      const odds::Distribution odds = engine_.distribution(program_, arguments);
      if (has_modifiers_) {
        engine_.budget().spend(odds.outcomes.size() * (300 + odds::gcd_work(odds::words_in(odds.total),
                                                                            odds::words_in(odds.total))),
                               procedure_.span);
        prints_.push_back(fingerprint(odds));
      }
      return true;
    } catch (const Error& error) {
      const Diagnostic& fault = error.diagnostic;
      if (faults_.emplace(fault.span.file.get(), fault.span.begin, fault.code).second)
        diagnostics_.add(fault);
      return ++failures_ < most_failures && fault.code != Code::limit;
    }
  }

  void take_sample() {
    diagnostics_.add(
        Code::sampled, procedure_.span,
        fmt::format("'{}' has over 200,000 combinations of inputs, so a fixed sample of 20,000 was checked, "
                    "with the extremes among them",
                    procedure_.id),
        "to have them all checked, narrow a range or give it a step, as in 0..100 by 5");
    odds::SeededDice dice(1);
    std::vector<uint64_t> options(choices_.size());
    const bool takes_every_corner = choices_.size() < 64 && (uint64_t{1} << choices_.size()) <= most_corners;
    const size_t corners = takes_every_corner ? size_t{1} << choices_.size() : most_corners;
    for (size_t number = 0; number < sample_size; ++number) {
      for (size_t i = 0; i < options.size(); ++i) {
        const bool is_high = takes_every_corner ? (number >> i & 1) != 0
                                                : number == 1 || (number > 1 && dice.face(2, {}) == 2);
        options[i] = number < corners ? (is_high ? choices_[i] - 1 : 0)
                                      : dice.face(static_cast<int64_t>(choices_[i]), {}) - 1;
      }
      lang::meter.work += 30 * options.size();
      if (!attempt(options)) return;
    }
  }

  // A modifier has an effect if some combination with it differs from the same one without.
  std::set<const lang::Modifier*> effective_modifiers() const {
    std::set<const lang::Modifier*> effective;
    size_t stride = 1;
    for (const odds::AxisValues& axis : axes_) {
      for (size_t choice = 0; choice < axis.choices().size(); ++choice) {
        const size_t options = axis.choices()[choice];
        for (size_t number = 0; number < prints_.size(); ++number) {
          const size_t option = number / stride % options;
          if (prints_[number] != prints_[number - option * stride])
            effective.insert(axis.modifier_at(choice, option).entry);
        }
        stride *= options;
      }
    }
    return effective;
  }

  const lang::Procedure& procedure_;
  lang::Program program_;
  odds::Engine& engine_;
  Diagnostics& diagnostics_;
  std::vector<odds::AxisValues> axes_;
  std::vector<uint64_t> choices_;  // of all the axes in turn
  double combinations_ = 1;
  bool has_modifiers_ = false;
  std::vector<uint64_t> prints_;  // of each combination's odds
  std::set<std::tuple<const SourceFile*, size_t, Code>> faults_;
  size_t failures_ = 0;
};

}  // namespace

Sweep sweep(const lang::Procedure& procedure, odds::Engine& engine, Diagnostics& diagnostics) {
  const std::optional<lang::Program> program = engine.library().procedure(procedure.id);
  Sweep swept{Sweep::Extent::partial};
  if (!program) return swept;
  if (!std::ranges::all_of(engine.library().inputs_of(procedure.id), &lang::Axis::has_values)) return {};
  diagnostics.attempt([&] { swept = Sweeper(procedure, *program, engine, diagnostics).run(); });
  return swept;
}

}  // namespace muster::check
