// Documents in, sheets out.
#pragma once

#include <memory>

#include "doc/document.h"
#include "host/host.h"
#include "page/page.h"

namespace muster::layout {
struct Resources;
}

namespace muster::impose {

// One for each build of a kit: it holds the fonts and pictures that the documents share.
class Printer {
 public:
  // The theme must outlive the printer.
  Printer(const host::Host& host, const theme::Theme& theme, Size paper, Diagnostics& diagnostics);
  ~Printer();

  // Lays the document out and arranges it on sheets. Several threads may call this at once, each with its own
  // diagnostics. After an error the volume may be incomplete.
  page::Volume print(const doc::Document& document, Diagnostics& diagnostics) const;

 private:
  std::unique_ptr<layout::Resources> resources_;
  Size paper_;
};

}  // namespace muster::impose
