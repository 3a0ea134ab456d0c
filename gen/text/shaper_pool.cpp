#include "text/shaper_pool.h"

#include <algorithm>

namespace muster::text {
namespace {

// About 30 MB, and several times the vocabulary of a long book.
constexpr size_t most_kept_words = 120'000;

}  // namespace

std::shared_ptr<Shaper> ShaperPool::borrow(const std::string& language) {
  std::unique_ptr<Shaper> shaper;
  {
    const std::lock_guard lock(mutex_);
    const auto found = std::find_if(idle_.rbegin(), idle_.rend(),
                                    [&](const auto& idle) { return idle->language() == language; });
    if (found != idle_.rend()) {
      shaper = std::move(*found);
      idle_.erase(std::prev(found.base()));
    }
  }
  if (!shaper) shaper = std::make_unique<Shaper>(fonts_, hyphenator_, language);
  return {shaper.release(), [this](Shaper* done) { take_back(std::unique_ptr<Shaper>(done)); }};
}

void ShaperPool::take_back(std::unique_ptr<Shaper> shaper) {
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(shaper));
  size_t words = 0;
  for (const auto& idle : idle_) words += idle->words_known();
  for (; words > most_kept_words; idle_.erase(idle_.begin())) words -= idle_.front()->words_known();
}

}  // namespace muster::text
