// All that the engine needs from the world. No module but `system` and `cli` reaches the world another way.
#pragma once

#include "host/executor.h"
#include "host/files.h"
#include "host/installed.h"
#include "host/stack.h"
#include "host/svg_decoder.h"

namespace muster::host {

// Copies share their parts. Only `kit` may be null.
struct Host {
  std::shared_ptr<const Files> kit;
  std::shared_ptr<const Files> own;  // Muster's fonts/, layouts/, hyphenation/, profiles/ and starter/
  std::shared_ptr<const Installed> installed;
  std::shared_ptr<const SvgDecoder> svg;
  std::shared_ptr<const Executor> executor;
  std::shared_ptr<const Stack> stack;
};

}  // namespace muster::host
