// Volumes into the bytes of files. Each of these may run on several threads at once, and throws an Error
// if it fails. The same volume always gives the same bytes.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/diagnostic.h"
#include "output/pdf_finish.h"
#include "page/page.h"

namespace muster::output {

// For home printers and tablets: RGB, with links, bookmarks and boxes to tick. Drawing is the slow step, so
// each volume is drawn once, however many packs hold it. The volumes must outlive the writer.
class PdfWriter {
 public:
  std::string write(const page::Volume& volume);
  // `pack` is page::join_volumes() of the parts.
  std::string write_pack(const page::Volume& pack, const std::vector<const page::Volume*>& parts);

 private:
  struct Drawing {
    std::mutex mutex;
    std::string bytes;
  };

  DrawnVolume drawn(const page::Volume& volume);

  std::mutex mutex_;
  std::map<const page::Volume*, Drawing> drawings_;
};

inline std::string write_pdf(const page::Volume& volume) { return PdfWriter().write(volume); }

struct PressOptions {
  std::filesystem::path profile;  // of the press, in CMYK; empty for the one that comes with the program
  std::optional<int> ink_limit;   // per cent, of all four inks together
};

struct File {
  std::string name;
  std::string bytes;
  size_t pages = 1;
};
using TakeFile = std::function<void(File)>;

// The rest name their files from `stem`, and hand each over as soon as it is made.

// PDF/X-1a. A deck comes one card to a page, each followed by its back, and a booklet in reading order.
// Warns of coarse pictures, and of text too near a card's edge.
void write_press(const page::Volume& volume, const std::string& stem, const PressOptions& options,
                 const TakeFile& take, Diagnostics& diagnostics);
// A file for each page, and for each card with its bleed.
void write_png(const page::Volume& volume, const std::string& stem, int dpi, const TakeFile& take);
void write_svg(const page::Volume& volume, const std::string& stem, const TakeFile& take);
// A deck's sheets for Tabletop Simulator, and the saved object that loads them. Anything else makes no file.
void write_tts(const page::Volume& volume, const std::string& stem, const TakeFile& take);

}  // namespace muster::output
