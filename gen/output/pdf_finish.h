#pragma once

#include "page/page.h"

namespace muster::output {

struct DrawnVolume {
  const page::Volume* volume = nullptr;
  std::string_view bytes;  // Cairo's PDF of its pages
};

// Joins the parts that make up the volume. Adds what Cairo cannot write, or writes unreliably: links,
// bookmarks, boxes to tick, the language and the request not to scale. Takes out the date.
std::string finish_pdf(const page::Volume& volume, const std::vector<DrawnVolume>& parts);

}  // namespace muster::output
