// Each takes any bytes. It may refuse them, but throws only if a promise of the code under test is broken.
#pragma once

#include <stdexcept>
#include <string_view>

#include "base/diagnostic.h"

namespace muster::fuzz {

void language(std::string_view bytes);
void keys(std::string_view bytes);
void csv(std::string_view bytes);
void decoding(std::string_view bytes);
void kit(std::string_view bytes);
void roster(std::string_view bytes);
void workbook(std::string_view bytes);
void svg(std::string_view bytes);
void raster(std::string_view bytes);
void templates(std::string_view bytes);

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

inline void require_in_file(const Span& span) {
  require(!span || (span.begin <= span.end && span.end <= span.file->text.size()), "a span lies in its file");
}

inline void require_printable(const Diagnostics& diagnostics) {
  for (const Diagnostic& finding : diagnostics.all()) {
    require_in_file(finding.span);
    require(render(finding).find_first_of("\033\r\b") == std::string::npos, "no control character is shown");
  }
}

}  // namespace muster::fuzz
