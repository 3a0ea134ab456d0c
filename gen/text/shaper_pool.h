// Keeps shapers, and the words that they know, from one document to the next.
#pragma once

#include "text/shaper.h"

namespace muster::text {

// Safe to share between threads. It must outlive what it lends, and the fonts and hyphenator must outlive it.
class ShaperPool {
 public:
  ShaperPool(const FontLibrary& fonts, const Hyphenator& hyphenator)
      : fonts_(fonts), hyphenator_(hyphenator) {}

  // It is the caller's alone, and comes back when it is let go.
  std::shared_ptr<Shaper> borrow(const std::string& language);

 private:
  void take_back(std::unique_ptr<Shaper> shaper);

  const FontLibrary& fonts_;
  const Hyphenator& hyphenator_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Shaper>> idle_;  // the latest last
};

}  // namespace muster::text
