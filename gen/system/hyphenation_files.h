// Hyphenation patterns as LibreOffice names and encodes them.
#pragma once

#include "host/files.h"

namespace muster::system {

// Those for the language's own region, or else for any, and in UTF-8 whatever the file is in.
std::optional<host::Bytes> hyphenation_patterns_in(const host::Files& folder, const std::string& language);

}  // namespace muster::system
