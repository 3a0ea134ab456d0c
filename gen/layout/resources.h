// What all the documents of a kit share, from one build to the next. Safe to use from several threads.
#pragma once

#include "art/gallery.h"
#include "art/icon_set.h"
#include "base/memo.h"
#include "layout/slice.h"
#include "text/shaper_pool.h"
#include "theme/theme.h"

namespace muster::layout {

struct Widths;

struct Resources {
  // Warns of each font that the theme names and nothing provides.
  Resources(const host::Host& host, const theme::Theme& chosen_theme, Diagnostics& diagnostics);

  const theme::Theme& theme;
  text::FontLibrary fonts;
  text::Hyphenator hyphenator;
  std::map<std::string, text::Family, std::less<>> families;  // by role
  mutable text::ShaperPool shapers;
  mutable art::Gallery gallery;
  art::IconSet icon_set;
  mutable RecentMemo<Slices> slices;  // see block_memo.h
  mutable RecentMemo<Widths> widths;
};

}  // namespace muster::layout
