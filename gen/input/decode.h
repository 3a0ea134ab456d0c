#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/diagnostic.h"

namespace muster::input {

// Reads UTF-8, UTF-16, UTF-32 or an old code page, with any line ends. Says in `doubts` which code page it
// has guessed, and throws `encoding` if none is likely.
std::shared_ptr<const SourceFile> decode(std::string name, std::string_view bytes,
                                         Diagnostics* doubts = nullptr);

}  // namespace muster::input
