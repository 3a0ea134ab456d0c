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

// It holds what documents share: fonts, pictures, shaped words and blocks that have been set. Keep it from
// one build to the next while the theme is unchanged, and little but what has changed is laid out again. That
// never alters a page or a finding, and the memory that it takes is bounded. Volumes may outlive it.
class Printer {
 public:
  // The theme must outlive the printer.
  Printer(const host::Host& host, const theme::Theme& theme, Size paper, Diagnostics& diagnostics);
  ~Printer();

  // Lays the document out and arranges it on sheets. Several threads may call this at once, each with its own
  // diagnostics. After an error the volume may be incomplete.
  page::Volume print(const doc::Document& document, Diagnostics& diagnostics) const;
  // One of the document's drawings by itself, at true size.
  page::Items draw(const doc::Drawing& drawing, const doc::Document& document,
                   Diagnostics& diagnostics) const;
  // What a figure that is drawn to fit makes of that room.
  doc::Drawing fit(const doc::Figure& figure, Size room, const doc::Document& document) const;
  // What a box's content takes at the box's width, as doc::Room gives it.
  Size measure(const doc::TextBox& box, const std::string& language) const;
  // Nothing for a picture that cannot be read, which print() will report.
  std::optional<Size> natural_size(const page::Asset& picture) const;

 private:
  std::unique_ptr<layout::Resources> resources_;
  Size paper_;
};

}  // namespace muster::impose
