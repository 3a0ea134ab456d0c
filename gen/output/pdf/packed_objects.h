// Many small objects, compressed together in object streams.
#pragma once

#include <span>

#include "output/pdf/objects.h"

namespace muster::output {

class PackedObjects {
 public:
  explicit PackedObjects(int first_number) : first_(first_number) {}

  int first() const { return first_; }
  // Starts the next object. Append its text, in PDF's own syntax, to what this gives.
  std::string& next();
  // Ends a file with them, and with a stream in place of the table of cross-references, which cannot list
  // them. `offsets` are those of the objects from 1 up to the first of these, and `trailer` has the trailer's
  // entries.
  void end_file(std::string& file, std::span<const size_t> offsets, std::string_view trailer);

 private:
  struct Bundle {
    PdfStream stream;
    size_t count = 0, header_size = 0;
  };

  void close_bundle();

  int first_;
  size_t count_ = 0;
  std::string header_, text_;  // of the bundle in hand
  std::vector<Bundle> bundles_;
};

}  // namespace muster::output
