#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/source.h"

namespace muster::input {

// Reads UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends. Throws `encoding` rather than guess at
// anything else.
std::shared_ptr<const SourceFile> decode(std::string name, std::string_view bytes);

}  // namespace muster::input
