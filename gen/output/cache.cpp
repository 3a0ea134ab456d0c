#include "output/cache.h"

namespace muster::output {

Cache::Cache(host::Host host) : contents_(new Contents{std::move(host)}) {}

Cache::~Cache() = default;

std::shared_ptr<const page::Volume> whole_volume(const Pages& pages) {
  if (!pages.pack_title) return pages.parts.at(0);
  std::vector<const page::Volume*> parts;
  for (const auto& part : pages.parts) parts.push_back(part.get());
  return std::make_shared<const page::Volume>(page::join_volumes(*pages.pack_title, parts));
}

}  // namespace muster::output
