// Counters and cards as VASSAL's pieces.
#pragma once

#include <map>

#include "output/cairo_painter.h"
#include "page/table.h"
#include "tabletop/vassal_xml.h"
#include "tabletop/zip.h"

namespace muster::tabletop {

// It puts each picture in the archive once, however many pieces show it.
class VassalPieces {
 public:
  VassalPieces(const page::TableWords& words, int dpi, ZipWriter& archive)
      : words_(words), dpi_(dpi), archive_(archive) {}

  // Each adds one copy.
  void add_counter(pugi::xml_node parent, const page::Card& counter);
  void add_card(pugi::xml_node pile, const page::Card& card, const std::string& discards);

  // Gives its name, which begins with `stem`.
  std::string add_picture(const std::string& stem, std::string_view png);
  output::CairoPainter& painter() { return painter_; }
  size_t next_id() const { return count_ + 1; }

 private:
  std::string picture_of(const std::shared_ptr<const page::Items>& face, const page::Card& piece);
  std::string veil_of(const page::Card& card);
  std::string add_cut_out(page::Items items, const page::Card& piece);
  void add_slot(pugi::xml_node parent, const page::Card& piece, const std::vector<Trait>& traits);
  long pixels(Length length) const;

  const page::TableWords& words_;
  int dpi_;
  ZipWriter& archive_;
  output::CairoPainter painter_;
  std::map<std::tuple<const page::Items*, Length, Length>, std::string> pictures_;
  std::map<std::pair<Length, Length>, std::string> veils_;
  std::map<std::string, size_t> stems_;  // how many pictures have each
  size_t count_ = 0;
};

}  // namespace muster::tabletop
