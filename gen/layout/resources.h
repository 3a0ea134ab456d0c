// What all the documents of a kit share. Safe to use from several threads.
#pragma once

#include "art/gallery.h"
#include "text/fonts.h"
#include "text/hyphenation.h"
#include "theme/theme.h"

namespace muster::layout {

struct Resources {
  // Warns of each font that the theme names and nothing provides.
  Resources(const host::Host& host, const theme::Theme& chosen_theme, Diagnostics& diagnostics);

  const theme::Theme& theme;
  text::FontLibrary fonts;
  text::Hyphenator hyphenator;
  std::map<std::string, text::Family, std::less<>> families;  // by role
  mutable art::Gallery gallery;
};

}  // namespace muster::layout
