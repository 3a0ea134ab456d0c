// Where words may be divided, and which way a language runs.
#pragma once

#include <cstdint>

#include "host/host.h"

struct _HyphenDict;  // NOLINT(bugprone-reserved-identifier): libhyphen's

namespace muster::text {

// Safe to share between threads.
class Hyphenator {
 public:
  explicit Hyphenator(const host::Host& host) : own_(host.own), installed_(host.installed) {}

  // The byte offsets at which a word may be hyphenated. Punctuation around it is allowed for. There are none
  // if the language has no patterns: a few come with the program, and the host may have others.
  std::vector<uint32_t> points_in(std::string_view word, std::string_view language) const;

 private:
  const _HyphenDict* patterns_for(const std::string& language) const;

  std::shared_ptr<const host::Files> own_;
  std::shared_ptr<const host::Installed> installed_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const _HyphenDict>> patterns_;
};

// "ar", "he-IL" and the like.
bool runs_right_to_left(std::string_view language);

}  // namespace muster::text
