// Puts drawn volumes into one file.
#pragma once

#include <functional>

#include "output/pdf/store.h"

namespace muster::output {

// A volume where it lies in a file.
struct BoundPart {
  const page::Volume* volume = nullptr;
  std::shared_ptr<const DrawnVolume> drawn;
  std::vector<PdfReference> pages;
  std::vector<size_t> places;  // of those among all the pages, from 0
};

struct Binding {
  std::vector<BoundPart> parts;  // those that have pages
  size_t page_count = 0;         // with the blanks between them
};

using DrawVolume = std::function<DrawnVolume(const page::Volume&)>;

// Adds the pages and their fonts. `draw` is called for each volume that the store has not seen. A press's
// pages get their boxes.
Binding bind_pages(const Pages& pages, const DrawVolume& draw, PdfStore& store, HaruFile& file);

}  // namespace muster::output
