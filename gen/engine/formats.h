// The output formats. To add one, write its exporter and give it a line in print/formats.cpp.
#pragma once

#include <span>
#include <variant>

#include "doc/document.h"
#include "output/output.h"
#include "tabletop/tabletop.h"
#include "view/view.h"

namespace muster::engine {

class Design;

// All that one audience prints, before it is laid out.
struct DocumentPack {
  std::vector<const doc::Document*> documents;
  std::string title, audience;  // "The Bridge", and "Boer eyes only" unless it is for all
  doc::Colour accent;
  const game::Words& words;
  const Design& design;
  const host::Files& own;  // Muster's files
};

// An exporter works from pages, or else makes one set of files for each audience: from the documents of its
// pack, from its view, or from its whole game on a table. Whichever it is, no secret word can be in the
// files: see output::File::words.
using PageExporter = output::Exporter;
using DocumentExporter = void(const DocumentPack& pack, const output::Sink& sink, Diagnostics& diagnostics);
using ViewExporter = void(view::View& view, const output::Sink& sink);
using TableExporter = tabletop::Exporter;

struct Format {
  std::string_view name;
  std::string_view help;
  std::variant<PageExporter*, DocumentExporter*, ViewExporter*, TableExporter*> exporter;
  bool is_cmyk = false;       // it reads a profile and an ink limit
  bool is_raster = false;     // it reads a resolution
  bool is_selective = false;  // it makes nothing of some kinds of aid
  bool is_for_shops = false;  // it reads a print shop's requirements
  // Beside an exporter of pages: for the whole game, which counts as a pack, and for its bare maps.
  TableExporter* with_table = nullptr;
  TableExporter* with_boards = nullptr;
};

// The first is the usual one. Its files lie straight in an audience's folder, and it alone has packs unasked.
std::span<const Format> all_formats();
const Format* format_named(std::string_view name);
// As the manifest gives them: those of the makers, and `pack`.
std::vector<std::string> aid_kinds();

struct RenderRequest {
  const Format* format = nullptr;  // null for the print shop's, or else the usual one
  std::vector<std::string> kinds;  // empty for all
  std::string audience;            // empty for all
  output::Options options;
  bool strict = false;  // warnings refuse the kit, as errors do

  bool wants(std::string_view kind) const { return kinds.empty() || std::ranges::count(kinds, kind) > 0; }
};

inline bool is_refused(const Diagnostics& findings, bool strict) {
  return findings.has_errors() || (strict && findings.count(Severity::warning) > 0);
}

}  // namespace muster::engine
