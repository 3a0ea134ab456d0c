#include "tabletop/vassal_pieces.h"

#include <fmt/format.h>

#include <cmath>

#include "base/strings.h"
#include "output/raster.h"
#include "page/piece_outline.h"
#include "tabletop/pictures.h"

namespace muster::tabletop {
namespace {

const std::string flip_key = control_key('F'), remove_key = control_key('D');

constexpr page::Colour edge_colour = page::rgb(0x333333);

page::Path edge_of(const page::Card& piece) {
  const Size size = piece.size;
  return page::outline_of(piece.shape, {{}, {}, size.width, size.height},
                          std::min(size.width, size.height) * 0.05);
}

// Its first words. A decoy must not be known by the name on its other side.
std::string name_of_back(const page::Items& back) {
  constexpr size_t longest = 30;
  const std::string words = piece_name(words_on(back));
  std::string name;
  for (const std::string_view word : split(words, ' ')) {
    if (!name.empty() && name.size() + word.size() > longest) break;
    name += (name.empty() ? "" : " ") + std::string(word);
  }
  // A sign at either end would join it to that name.
  const bool would_join = name.starts_with('+') || name.ends_with('+');
  return name.empty() ? "?" : would_join ? "(" + name + ")" : name;
}

// A layer of two levels that is always on, the first of which shows nothing.
Trait flip_trait(const std::string& command, const std::string& picture, const std::string& name) {
  const std::string pictures = sequence(',', {"", picture}), names = sequence(',', {"", name});
  // Its old form of commands, how it resets, and how it is drawn.
  std::vector<std::string> type = {"emb2", "", "2", "", command, "2",     "",  "",
                                   "2",    "", "",  "", "1",     "false", "0", "0"};
  // Its levels, which loop. It follows no property.
  type.insert(type.end(), {pictures, names, "true", "Side", "", "", "false", "", "1"});
  // Its version and its keys.
  type.insert(type.end(), {"1", "true", "", flip_key, "", "", "1.0"});
  return {type, "1"};
}

Trait report_trait(const std::string& key, const std::string& format) {
  return {{"report", sequence(',', {key}), format, "", "", ""}, "-1"};
}

// Twelve facings serve both hexes and squares.
Trait rotation_trait(const page::TableWords& words) {
  return {{"rotate", "12", control_key(']'), control_key('['), harmless(words.turn_right),
           harmless(words.turn_left)},
          "0"};
}

}  // namespace

long VassalPieces::pixels(Length length) const { return std::max(1L, std::lround(length.in() * dpi_)); }

std::string VassalPieces::add_picture(const std::string& stem, std::string_view png) {
  std::string name = fmt::format("{}-{}.png", stem, ++stems_[stem]);
  archive_.add("images/" + name, png);
  return name;
}

std::string VassalPieces::add_cut_out(page::Items items, const page::Card& piece) {
  const auto width = static_cast<double>(pixels(piece.size.width)),
             height = static_cast<double>(pixels(piece.size.height));
  const page::Transform to_pixels{.xx = width / piece.size.width.pt(), .yy = height / piece.size.height.pt()};
  const page::Bitmap bitmap = output::rasterise({page::group_of(std::move(items), {}, edge_of(piece))},
                                                to_pixels, width, height, painter_, true);
  return add_picture("piece", output::encode_png(bitmap, 0, true));
}

// With an edge, so that the pieces of a stack can be told apart.
std::string VassalPieces::picture_of(const std::shared_ptr<const page::Items>& face,
                                     const page::Card& piece) {
  std::string& name = pictures_[{face.get(), piece.size.width, piece.size.height}];
  if (!name.empty()) return name;
  page::Items items = {page::Shape{edge_of(piece), face ? page::white : output::plain_back}};
  if (face) items.emplace_back(page::Group{face});
  items.emplace_back(page::Shape{.path = edge_of(piece), .stroke = page::Stroke{edge_colour, 2_in / dpi_}});
  return name = add_cut_out(std::move(items), piece);
}

// A broken border, which tells a card's owner that the others see its back.
std::string VassalPieces::veil_of(const page::Card& card) {
  std::string& name = veils_[{card.size.width, card.size.height}];
  const Length width = std::min(card.size.width, card.size.height) * 0.08;
  if (name.empty())
    name = add_cut_out({page::Shape{.path = edge_of(card),
                                    .stroke = page::Stroke{edge_colour, width, {width * 1.5, width}}}},
                       card);
  return name;
}

void VassalPieces::add_slot(pugi::xml_node parent, const page::Card& piece,
                            const std::vector<Trait>& traits) {
  const size_t id = ++count_;
  const std::string name = piece_name(piece.name);
  const bool is_card = std::string_view(parent.name()).ends_with("DrawPile");
  add_component(parent, is_card ? "widget.CardSlot" : "widget.PieceSlot",
                {{"entryName", name},
                 {"gpid", std::to_string(id)},
                 {"width", pixels(piece.size.width)},
                 {"height", pixels(piece.size.height)}})
      .text() = piece_definition(traits, picture_of(piece.front, piece), name, id).c_str();
}

void VassalPieces::add_counter(pugi::xml_node parent, const page::Card& counter) {
  std::vector<Trait> traits = {
      report_trait(remove_key, "$oldLocation$: $oldPieceName$: " + harmless(words_.remove)),
      {{"delete", harmless(words_.remove), remove_key}},
      {{"markmoved", "moved.gif", std::to_string(pixels(counter.size.width) / 2),
        std::to_string(-pixels(counter.size.height) / 2), harmless(words_.moved), control_key('M'), "",
        "false", "", "", "", ""},
       "false"},
      rotation_trait(words_)};
  if (counter.back) {
    traits.push_back(report_trait(flip_key, "$location$: $oldPieceName$ → $newPieceName$"));
    traits.push_back(
        flip_trait(harmless(words_.flip), picture_of(counter.back, counter), name_of_back(*counter.back)));
  }
  add_slot(parent, counter, traits);
}

// Face down, it shows its face only to the player who drew it. Turning it is not reported, since that
// may be done in a hand.
void VassalPieces::add_card(pugi::xml_node pile, const page::Card& card, const std::string& discards) {
  add_slot(pile, card,
           {report_trait(remove_key, "$newPieceName$ → " + discards),
            {{"return", harmless(words_.discard), remove_key, discards, "", "", "2", "false", discards}},
            rotation_trait(words_),
            {{"obs", flip_key, picture_of(card.back, card), harmless(words_.flip), "G" + veil_of(card), "?",
              "player:"},
             "null;"}});
}

}  // namespace muster::tabletop
