#include "system/machine.h"

namespace muster::system {

std::shared_ptr<const host::SvgDecoder> svg_decoder() { return std::make_shared<host::SvgDecoder>(); }

}  // namespace muster::system
