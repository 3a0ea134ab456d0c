// The objects of Tabletop Simulator. Its unit is an inch, with x to the right, y up, and z away from the
// player.
#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "output/cairo_painter.h"
#include "output/output.h"

namespace muster::output::tts {

using Json = nlohmann::ordered_json;

inline constexpr double tile_thickness = 0.1;

double to_thousandths(double value);
// At the middle of the table, face up and the right way round.
Json new_object(const std::string& kind, const std::string& name);
std::string saved_object(const std::string& title, Json objects);

// Writes the deck's sheets, and gives it face down. The game tells sheets apart by number alone, so decks
// that meet must share a count of them.
Json write_deck(const std::vector<page::Card>& cards, const std::string& title, const std::string& stem,
                size_t& sheets_numbered, const Sink& sink);

// Writes each face once, however many tiles have it.
class TileWriter {
 public:
  TileWriter(std::string stem, const Sink& sink) : stem_(std::move(stem)), sink_(sink) {}

  // One copy, at true size.
  Json tile_of(const page::Card& counter);
  // Something large, such as a board. With no back, it shows its front on both sides.
  Json sheet_of(const page::Card& sheet, const std::string& name);

 private:
  struct Pixels {
    double width = 0, height = 0;
  };

  std::string write_face(const std::shared_ptr<const page::Items>& face, Size size, Pixels pixels,
                         const std::string& name);

  std::string stem_;
  const Sink& sink_;
  CairoPainter painter_;
  std::map<std::shared_ptr<const page::Items>, std::string> files_;
  size_t count_ = 0;
};

}  // namespace muster::output::tts
