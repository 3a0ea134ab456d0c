#pragma once

#include "output/pdf/store.h"

namespace muster::output {

struct Cache::Contents {
  // That of the last options is kept. Throws if their profile is no good.
  std::shared_ptr<PdfStore> press_for(const Options& options);

  std::shared_ptr<const host::Files> own;
  PdfStore home;
  std::mutex mutex;
  std::shared_ptr<PdfStore> press;
};

}  // namespace muster::output
