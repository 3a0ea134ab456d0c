// One audience's documents as a single web page, which needs nothing outside itself.
#pragma once

#include "doc/document.h"
#include "output/output.h"

namespace muster::html {

// The page's own fixed words, for a kit to translate.
struct Words {
  std::string contents, search, not_found, close, enlarge, clear, clear_all, picture, notes;
};

struct Site {
  std::string title, audience;  // "The Bridge", and "Boer eyes only" unless it is for all
  std::vector<const doc::Document*> documents;
  Words words;
  doc::Colour accent;  // the audience's
  bool right_to_left = false;
  const theme::Theme& theme;
  const host::Files& own;  // Muster's files, for the style sheet and the script
  // Lays out a drawing of one of the documents.
  std::function<page::Items(const doc::Drawing&, const doc::Document&)> draw;
  std::function<doc::Drawing(const doc::Figure&, Size room, const doc::Document&)> fit;
  std::function<std::optional<Size>(const page::Asset&)> natural_size;
};

// `index.html`. Throws an Error if a drawing cannot be made.
output::File write_site(const Site& site);

}  // namespace muster::html
