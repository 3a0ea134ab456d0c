// A file's tree of tags, and the labels of its pages.
#pragma once

#include "output/pdf/binding.h"

namespace muster::output {

// Gives the entries for the catalogue. Nothing may be added to the file after this.
PdfEntries add_structure(const Binding& binding, bool is_pack, HaruFile& file);

}  // namespace muster::output
