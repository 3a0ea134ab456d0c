// Volumes into the bytes of files. Each of these may run on several threads at once, and throws an Error
// if it fails. The same volume always gives the same bytes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "page/page.h"

namespace muster::output {

// For home printers and tablets: RGB, with links, bookmarks and boxes to tick.
std::string write_pdf(const page::Volume& volume);

}  // namespace muster::output
