#include "base/source_map.h"

namespace muster {

void SourceMap::add(Digest id, const Span& stretch) {
  if (!stretch) return;
  const size_t twin = twins_[id]++;
  id.add(twin);
  places_.emplace(id, stretch);
  File& file = files_[stretch.file.get()];
  file.source = stretch.file;
  file.stretches.push_back({id, stretch.begin, stretch.end});
}

void SourceMap::follow(const SourceMap& earlier) {
  for (const auto& [address, file] : earlier.files_) {
    if (!file.source.expired() && !files_.contains(address))
      files_.emplace(address, File{file.source, file.stretches, false});
  }
}

std::optional<Span> SourceMap::current(const Span& span) const {
  const auto file = files_.find(span.file.get());
  if (file == files_.end() || file->second.is_current || file->second.source.expired()) return span;
  for (const Stretch& stretch : file->second.stretches) {
    if (span.begin < stretch.begin || span.end > stretch.end) continue;
    const auto now = places_.find(stretch.id);
    if (now == places_.end()) continue;
    const size_t begin = now->second.begin + (span.begin - stretch.begin);
    return Span{now->second.file, begin, begin + (span.end - span.begin)};
  }
  return std::nullopt;
}

}  // namespace muster
