// What to do about a finding.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace muster {

// Something that the user sets or does outside the kit's files. Each front end has its own name for it.
enum class Control { max_work, resolution, house_rules, thrown_dice, new_kit };

struct Hint {
  // Text at the finding's place, and what it should probably be.
  struct Replacement {
    std::string typed, meant;
  };
  // The text leads up to it, as in "allow more work", and the front end adds how: "with --max-work 4".
  struct Remedy {
    Control control;
    std::string value;
  };

  Hint() = default;
  Hint(const char* words) : text(words) {}
  Hint(std::string words) : text(std::move(words)) {}
  Hint(std::string words, Replacement change) : text(std::move(words)), replacement(std::move(change)) {}
  Hint(std::string words, Control control, std::string value = {})
      : text(std::move(words)), remedy({control, std::move(value)}) {}

  bool empty() const { return text.empty(); }

  std::string text;
  std::optional<Replacement> replacement;
  std::optional<Remedy> remedy;
  bool offers_estimate = false;  // the question could be sampled instead, and the front end says how
};

// "did you mean 'morale'?" for the nearest likely candidate, or else `otherwise`.
Hint did_you_mean(std::string_view typed, const std::vector<std::string>& candidates, Hint otherwise = {});
bool is_misspelling(std::string_view typed, const std::vector<std::string>& candidates);

}  // namespace muster
