// The display list into the drawing operators of a press PDF.
#pragma once

#include "output/press_font.h"
#include "output/press_pictures.h"

namespace muster::output {

// What a page draws, and the pictures that it names.
struct PressContent {
  PdfReference stream;
  PdfEntries pictures;
};

class PressPainter {
 public:
  PressPainter(HaruFile& file, Inks& inks, Diagnostics& diagnostics)
      : file_(file), inks_(inks), pictures_(file, inks, diagnostics) {}

  // `origin` is where the items' top left corner is, from the bottom left corner of the sheet.
  PressContent paint(const page::Items& items, Point origin);
  // Call it once, after the last page: the fonts and graphics states that every page may name.
  PdfEntries shared_resources() const;

 private:
  // One level of the groups that are being drawn.
  struct Level {
    const page::Group* group;
    size_t next;
    page::Transform to_page;
  };

  void paint_group(const page::Group& group);
  void paint_shape(const page::Shape& shape);
  void paint_text(const page::GlyphRun& run);
  void paint_picture(const page::Picture& picture);
  page::Items drawn_under(const Rect& place) const;
  void write(std::initializer_list<double> numbers, std::string_view command);
  void write_path(const page::Path& path);
  void use_ink(page::Colour colour, std::string_view command, bool may_overprint);

  HaruFile& file_;
  Inks& inks_;
  PressPictures pictures_;
  std::vector<PressFont> fonts_;
  std::map<const page::Font*, size_t> font_numbers_;
  std::string operators_;
  PdfEntries page_pictures_;
  std::vector<Level> levels_;
};

}  // namespace muster::output
