// What the PDF writer keeps between files and builds.
#pragma once

#include <span>

#include "output/pdf/fonts.h"
#include "output/pdf/plates.h"
#include "output/pdf/tags.h"

namespace muster::output {

// What a page has besides ink, in the page's own coordinates.
struct PageMarks {
  std::vector<page::Anchor> anchors;
  std::vector<page::Link> links;
  std::vector<Rect> tick_boxes;
  std::vector<Passage> contents;  // of each piece of marked content, in order
};

struct DrawnPage {
  Size size;
  Rect sheet;  // with any bleed, in the page's coordinates
  PdfStream content;
  PdfEntries resources;  // all but the fonts
  PageMarks marks;
};

// A volume's pages, ready for any file. A page's stream names nothing outside its own volume, so a pack takes
// it as it is. That holds for its tags too, since marked content is numbered page by page.
struct DrawnVolume {
  std::vector<std::shared_ptr<const DrawnPage>> pages;
  FontUses fonts;
  std::vector<Tag> tags;  // none for a press
};

// What a glyph stands for, as the page that first used it settled.
struct GlyphMeaning {
  std::weak_ptr<const page::Font> font;
  uint32_t glyph = 0;
  std::string text;
};

// A page that need not be drawn again if it comes back unchanged in a new volume.
struct KeptPage {
  std::shared_ptr<const DrawnPage> drawn;
  std::vector<GlyphMeaning> meanings;
  std::vector<std::weak_ptr<const void>> pins;  // see page_key.h
};

// Everything made for one kind of printer: a home one, or a press with its inks. Safe to share between
// threads.
class PdfStore {
 public:
  PdfStore();
  PdfStore(const Options& options, const host::Files& own);

  // Null at home.
  const Inks* inks() const { return inks_ ? &*inks_ : nullptr; }

  // The same bytes are compressed only once, even if their page has had to be drawn again.
  PdfStream compress(std::string_view bytes);
  std::shared_ptr<const Typeface> typeface_of(const std::shared_ptr<const page::Font>& font);
  void forget_expired();

  WeakMemo<page::Volume, DrawnVolume> volumes;
  RecentMemo<KeptPage> pages;
  WeakMemo<page::Image, StreamObject> pictures;
  WeakMemo<page::Image, Plates> plates;  // of those that a press gets merged with others

 private:
  std::optional<Inks> inks_;
  WeakMemo<page::Font, Typeface> typefaces_;
  RecentMemo<StreamObject> streams_;
};

}  // namespace muster::output
