// Leads from a place in an earlier version of a kit's files to the same text now, so that results which were
// worked out before an edit can be kept.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "base/digest.h"
#include "base/source.h"

namespace muster {

// One for each reading of a kit.
class SourceMap {
 public:
  // Marks a stretch of this reading. Stretches with one id must hold the same text. Twins pair off in order.
  void add(Digest id, const Span& stretch);
  // Takes over what the last reading knew of files that are still referred to. Call it after the last add().
  void follow(const SourceMap& earlier);

  // Nothing if the text has since changed. A span in a file that was never marked stays as it is.
  std::optional<Span> current(const Span& span) const;

 private:
  struct Stretch {
    Digest id;
    size_t begin = 0, end = 0;
  };
  struct File {
    std::weak_ptr<const SourceFile> source;
    std::vector<Stretch> stretches;
    bool is_current = true;
  };

  std::map<const SourceFile*, File> files_;
  std::unordered_map<Digest, Span, Digest::Hash> places_;
  std::unordered_map<Digest, size_t, Digest::Hash> twins_;
};

}  // namespace muster
