// The host that the command line runs on. Each part is made in a file of its own.
#pragma once

#include "host/host.h"

namespace muster::system {

// This machine, with no kit.
const host::Host& machine();

std::shared_ptr<const host::Files> own_files();
std::shared_ptr<const host::Installed> installed();
std::shared_ptr<const host::SvgDecoder> svg_decoder();
std::shared_ptr<const host::Executor> executor();
std::shared_ptr<const host::Stack> stack();

}  // namespace muster::system
