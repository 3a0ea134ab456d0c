#pragma once

#include "page/page.h"

namespace muster::output {

// Adds what Cairo cannot write, or writes unreliably: links, bookmarks, boxes to tick, the language and the
// request not to scale. Takes out the date.
std::string finish_pdf(const std::string& drawn, const page::Volume& volume);

}  // namespace muster::output
