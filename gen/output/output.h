// The exporters of pages: each turns a volume, or a pack of volumes, into the files of one format.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/diagnostic.h"
#include "host/host.h"
#include "page/page.h"

namespace muster::output {

// What to export: one volume, or a pack of several.
struct Pages {
  std::string stem;  // how the names of its files begin
  std::vector<std::shared_ptr<const page::Volume>> parts;
  std::optional<std::string> pack_title;  // without one, there is exactly one part
  size_t secret_parts = 0;                // so many come first, and share no sheet with the rest
  size_t deck_number = 0;                 // no two decks of a kit have the same
};

// A press's CMYK colour profile.
struct Profile {
  std::string name;  // as messages show it
  host::Bytes bytes;
};

// Each format reads those that concern it.
struct Options {
  std::optional<int> dpi;
  std::optional<Profile> profile;  // in place of the one that comes with the program
  std::optional<int> ink_limit;    // per cent, of all four inks together
  std::optional<page::Shop> shop;  // whose figures serve where those above are not given

  page::Shop shop_or_any() const { return shop.value_or(page::Shop()); }
  std::optional<int> most_ink() const { return ink_limit || !shop ? ink_limit : shop->ink_limit; }
};

struct File {
  std::string name;
  std::string bytes;
  size_t pages = 1;
  // What of the kit can be read in it, besides the text of pages, for the check of secret words. A file that
  // is not made from pages has all its bytes searched instead, unless it gives these.
  std::optional<std::string> words;
};
// Is given each file as soon as it is made.
using Sink = std::function<void(File)>;

// What exporters keep from one call to the next, so that a volume is drawn once however many packs and builds
// hold it. Keep one for as long as volumes are kept: it holds them weakly, and forgets what it made of those
// that have gone. It never changes the bytes of a file. Safe to share between threads.
class Cache {
 public:
  explicit Cache(const host::Host& host);
  ~Cache();

  struct Contents;  // for the exporters
  Contents& contents() const { return *contents_; }

 private:
  std::unique_ptr<Contents> contents_;
};

// An exporter may run on several threads at once, and throws an Error if it fails. The same pages and options
// always give the same bytes, and no pages give no file.
using Exporter = void(const Pages& pages, const Options& options, Cache& cache, const Sink& sink,
                      Diagnostics& diagnostics);

// For home printers and tablets: RGB and tagged, with links, bookmarks and boxes to tick.
Exporter write_pdf;
// PDF/X-1a. A deck comes one card to a page, each with its back, and a book in reading order and padded.
// Warns of coarse pictures, and of text too near an edge.
Exporter write_press;
// A file for each page, each counter, and each card with its bleed. For a shop, PNG has bleed on everything,
// no sheets of cards or counters, and the same warnings as a press.
Exporter write_png;
Exporter write_svg;
// A deck's sheets or a set's tiles for Tabletop Simulator, and the saved object that loads them. Anything
// else makes no file.
Exporter write_tts;

}  // namespace muster::output
