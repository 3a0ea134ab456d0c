#include "output/cache.h"

namespace muster::output {

Cache::Cache(const host::Host& host) : contents_(std::make_unique<Contents>()) { contents_->own = host.own; }

Cache::~Cache() = default;

std::shared_ptr<PdfStore> Cache::Contents::press_for(const Options& options) {
  const std::lock_guard lock(mutex);
  if (!press || !press->inks()->are_for(options)) press = std::make_shared<PdfStore>(options, *own);
  return press;
}

}  // namespace muster::output
