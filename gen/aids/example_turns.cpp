#include "aids/example_turns.h"

#include <algorithm>
#include <span>

#include "base/strings.h"

namespace muster::aids {
namespace {

bool is_same_work(const ExampleStep& a, const ExampleStep& b) {
  return a.kind == b.kind && a.action == b.action && a.summary == b.summary && a.actor == b.actor &&
         doc::plain_text(a.label) == doc::plain_text(b.label);
}

// The same line from each of several turns of a loop, as one: "Roll d6 ⚅ ⚁ ⚄".
ExampleStep merged_step(std::span<const ExampleStep> steps, size_t stride) {
  ExampleStep merged{steps[0].kind, steps[0].actor, steps[0].label, steps[0].action + steps[0].summary};
  std::vector<std::string> results;
  for (size_t i = 0; i < steps.size(); i += stride) {
    const ExampleStep& step = steps[i];
    merged.readings.insert(merged.readings.end(), step.readings.begin(), step.readings.end());
    if (i >= most_faces_shown * stride) continue;
    if (step.kind == ExampleStep::Kind::roll && !step.detail.empty()) {
      const bool is_drawn = step.detail.runs.size() == 1 && step.detail.runs[0].kind == doc::Run::Kind::die;
      merged.detail += (i == 0 ? "" : is_drawn ? " " : ", ") + step.detail;
    }
    // Drawn dice say it themselves.
    const bool is_face = step.result == doc::plain_text(step.detail) && step.kind == ExampleStep::Kind::roll;
    if (!step.result.empty() && !is_face) results.push_back(step.result);
  }
  const bool are_lists = std::ranges::any_of(
      results, [](const std::string& result) { return result.find(',') != std::string::npos; });
  merged.result = join(results, are_lists ? "; " : ", ");
  if (steps.size() > most_faces_shown * stride) merged.detail += " …";
  if (merged.kind == ExampleStep::Kind::sum) merged.kind = ExampleStep::Kind::other;
  // A sum that nothing names is shown for the first, to stand for all.
  if (merged.label.empty() && merged.action.empty()) merged.detail = steps[0].detail + ", …";
  return merged;
}

}  // namespace

bool merge_turns(ExampleSteps& steps, const std::vector<size_t>& starts, size_t fewest) {
  if (starts.size() < fewest) return false;
  const std::span<const ExampleStep> all = std::span(steps).subspan(starts[0]);
  const size_t stride = starts[1] - starts[0];
  if (stride == 0 || all.size() != stride * starts.size()) return false;
  for (size_t i = stride; i < all.size(); ++i) {
    if (!is_same_work(all[i], all[i % stride])) return false;
  }
  ExampleSteps merged;
  for (size_t i = 0; i < stride; ++i) merged.push_back(merged_step(all.subspan(i), stride));
  steps.resize(starts[0]);
  steps.insert(steps.end(), merged.begin(), merged.end());
  return true;
}

bool merge_rolls(ExampleSteps& steps, const std::vector<size_t>& starts) {
  constexpr size_t fewest = 3;
  if (starts.size() < fewest) return false;
  ExampleSteps rolls;
  std::copy_if(steps.begin() + starts[0], steps.end(), std::back_inserter(rolls),
               [](const ExampleStep& step) { return step.kind == ExampleStep::Kind::roll; });
  const auto is_like_first = [&](const ExampleStep& roll) { return is_same_work(roll, rolls[0]); };
  if (rolls.size() != starts.size() || !std::ranges::all_of(rolls, is_like_first)) return false;
  steps.resize(starts[0]);
  steps.push_back(merged_step(rolls, 1));
  return true;
}

}  // namespace muster::aids
