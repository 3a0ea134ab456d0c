// The blocks of one document as HTML.
#pragma once

#include "html/markup.h"

namespace muster::html {

// A heading, for the contents.
struct Listing {
  std::string id, number, words;
  int level = 1;
};

class BlockWriter {
 public:
  // `key` tells this document's ticks and notes from those of any other.
  BlockWriter(Markup& out, std::string key);

  // Figures are drawn for a column of this width, and then scaled to the screen.
  void write_blocks(const doc::Blocks& blocks, Length column);
  void write_text(const doc::Text& text);

  const std::vector<Listing>& listings() const { return listings_; }
  bool has_fields() const { return !fields_.empty(); }

 private:
  // What the blocks in hand stand within.
  struct Place {
    Length column;
    doc::Colour ground = page::white;
    std::string title;  // of the nearest heading or panel
  };

  void write(const doc::Blocks& blocks);
  void write(const doc::Paragraph& paragraph);
  void write(const doc::Heading& heading);
  void write(const doc::Contents&) {}  // the page has one list for all its documents
  void write(const doc::Index& index);
  void write(const doc::List& list);
  void write(const doc::Panel& panel);
  void write(const doc::Table& table);
  void write(const doc::Track& track);
  void write(const doc::Bar& bar);
  void write(const doc::Grid& grid);
  void write(const doc::Image& image);
  void write(const doc::Figure& figure);
  void write(const doc::Section& section);
  void write(const doc::WritingLines& lines);
  void write(const doc::Divider& divider);
  void write(const doc::PageBreak&) {}

  // Levels are renumbered so that none is skipped. Gives the tag.
  std::string heading_tag(int level);
  void write_aside(const doc::Text& aside);
  void write_caption(const doc::Text& caption, std::string_view tag);
  void write_row(const doc::Table& table, const doc::Row& row, std::string_view scope);
  void write_box(const doc::Track& track, size_t index, const std::string& name, const std::string& key);
  std::string id_of(const std::string& anchor);
  // What a tick or note is remembered by. It comes from the words around it, and so outlasts other edits.
  std::string field_key(const std::string& name);

  Markup& out_;
  std::string key_;
  Place place_;
  std::vector<int> open_levels_;
  std::vector<Listing> listings_;
  std::map<std::string, int> fields_;
};

// Custom properties that give the accent within an element.
std::string accent_style(const theme::Theme& theme, doc::Colour accent);

}  // namespace muster::html
