#include "output/tts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "output/raster.h"

namespace muster::output {
namespace tts {
namespace {

// The game's limits. The last place on a sheet shows a card that is hidden in another player's hand.
constexpr size_t most_sheet_columns = 10, most_sheet_rows = 7,
                 cards_on_a_sheet = most_sheet_columns * most_sheet_rows - 1;
constexpr double longest_sheet_side = 4096, finest_dpi = 300;

// Each place is one unit square. A piece with no back gets a plain one.
page::Group placed(const std::shared_ptr<const page::Items>& face, Size size, size_t place, size_t columns) {
  const page::Path outline = page::Path::rectangle({{}, {}, size.width, size.height});
  const size_t row = place / columns;
  const Point corner{1_pt * static_cast<double>(place % columns), 1_pt * static_cast<double>(row)};
  const page::Transform transform{.xx = 1 / size.width.pt(), .yy = 1 / size.height.pt(), .shift = corner};
  if (face) return {face, transform, outline};
  return page::group_of({page::Shape{.path = outline, .fill = plain_back}}, transform);
}

class DeckWriter {
 public:
  DeckWriter(const std::string& stem, const Sink& sink) : stem_(stem), sink_(sink) {}

  // Returns the sheet's entry in the saved object.
  Json write_sheet(std::span<const page::Card> cards, size_t number) {
    const size_t places = cards.size() + 1;
    const size_t columns = std::clamp<size_t>(std::ceil(std::sqrt(places * 1.4)), 2, most_sheet_columns);
    const size_t rows = std::max<size_t>(2, (places + columns - 1) / columns);
    const bool one_back = std::all_of(cards.begin(), cards.end(),
                                      [&](const page::Card& card) { return card.back == cards[0].back; });
    const std::string name = fmt::format("{}-sheet-{}", stem_, number);
    page::Items fronts, backs;
    for (size_t n = 0; n < cards.size(); ++n) {
      fronts.emplace_back(placed(cards[n].front, cards[n].size, n, columns));
      backs.emplace_back(placed(cards[n].back, cards[n].size, n, columns));
    }
    const page::Group hidden =
        placed(one_back ? cards[0].back : nullptr, cards[0].size, columns * rows - 1, columns);
    fronts.emplace_back(hidden);
    write_picture(name + ".png", fronts, cards[0].size, columns, rows);
    if (one_back) backs.resize(1);
    write_picture(name + "-back.png", backs, cards[0].size, one_back ? 1 : columns, one_back ? 1 : rows);
    return {{"FaceURL", name + ".png"}, {"BackURL", name + "-back.png"}, {"NumWidth", columns},
            {"NumHeight", rows},        {"BackIsHidden", false},         {"UniqueBack", !one_back}};
  }

 private:
  void write_picture(const std::string& name, const page::Items& places, Size card, size_t columns,
                     size_t rows) {
    const auto across = static_cast<double>(columns), down = static_cast<double>(rows);
    const double dpi = std::min({finest_dpi, longest_sheet_side / across / card.width.in(),
                                 longest_sheet_side / down / card.height.in()});
    const double width = std::floor(card.width.in() * dpi + 1e-6),
                 height = std::floor(card.height.in() * dpi + 1e-6);
    sink_({name,
           encode_png(rasterise(places, {.xx = width, .yy = height}, width * across, height * down, painter_),
                      0)});
  }

  const std::string& stem_;
  const Sink& sink_;
  CairoPainter painter_;
};

Json lying_face_down(const std::string& kind, const std::string& name) {
  Json object = new_object(kind, name);
  object["Transform"]["rotZ"] = 180;
  return object;
}

// A tile is two units high until it is scaled.
Json new_tile(const std::string& name, PieceShape shape, Size size, const std::string& front,
              const std::string& back) {
  constexpr int box = 0, hexagon = 1, circle = 2;
  Json tile = new_object("Custom_Tile", name);
  tile["Transform"]["scaleX"] = to_thousandths(size.width.in() / 2);
  tile["Transform"]["scaleZ"] = to_thousandths(size.height.in() / 2);
  const int type = shape == PieceShape::round ? circle : is_hexagon(shape) ? hexagon : box;
  tile["CustomImage"] = {
      {"ImageURL", front},
      {"ImageSecondaryURL", back},
      {"CustomTile",
       {{"Type", type}, {"Thickness", tile_thickness}, {"Stackable", false}, {"Stretch", true}}}};
  return tile;
}

// The game has one hexagon, with a flat top, which it takes from the middle of a square picture.
page::Card on_a_square(const page::Card& hexagon) {
  const Length side = std::max(hexagon.size.width, hexagon.size.height);
  const page::Transform place = page::Transform::move(Point{hexagon.size.width, hexagon.size.height} * -0.5)
                                    .then(page::Transform::turn(hexagon.shape == PieceShape::hex ? 0 : -90))
                                    .then(page::Transform::move(Point{side, side} * 0.5));
  const auto moved = [&](const std::shared_ptr<const page::Items>& face) {
    return face ? std::make_shared<const page::Items>(page::Items{page::Group{face, place}}) : nullptr;
  };
  return {.size = {side, side}, .front = moved(hexagon.front), .back = moved(hexagon.back)};
}

// Every copy, face up and side by side in a square.
Json write_tiles(const std::vector<page::Card>& counters, const std::string& stem, const Sink& sink) {
  double count = 0, pitch = 0;
  for (const page::Card& counter : counters) {
    count += static_cast<double>(counter.count);
    pitch = std::max({pitch, counter.size.width.in() * 1.25, counter.size.height.in() * 1.25});
  }
  const auto columns = static_cast<size_t>(std::ceil(std::sqrt(count)));
  TileWriter writer(stem, sink);
  Json tiles = Json::array();
  for (const page::Card& counter : counters) {
    Json tile = writer.tile_of(counter);
    for (size_t copy = 0; copy < counter.count; ++copy) {
      const size_t row = tiles.size() / columns;
      tile["Transform"]["posX"] = to_thousandths(pitch * static_cast<double>(tiles.size() % columns));
      tile["Transform"]["posZ"] = to_thousandths(pitch * static_cast<double>(columns - 1 - row));
      tiles.push_back(tile);
    }
  }
  return tiles;
}

}  // namespace

double to_thousandths(double value) { return std::round(value * 1000) / 1000; }

Json new_object(const std::string& kind, const std::string& name) {
  const Json place = {{"posX", 0}, {"posY", 1},   {"posZ", 0},   {"rotX", 0},  {"rotY", 180},
                      {"rotZ", 0}, {"scaleX", 1}, {"scaleY", 1}, {"scaleZ", 1}};
  return {{"Name", kind}, {"Nickname", name}, {"Transform", place}};
}

std::string saved_object(const std::string& title, Json objects) {
  const Json saved = {{"SaveName", title}, {"ObjectStates", std::move(objects)}};
  return saved.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json write_deck(const std::vector<page::Card>& cards, const std::string& title, const std::string& stem,
                size_t& sheets_numbered, const Sink& sink) {
  DeckWriter writer(stem, sink);
  Json sheets = Json::object(), ids = Json::array(), contents = Json::array();
  for (std::span<const page::Card> rest = cards; !rest.empty();) {
    size_t count = 1;
    while (count < std::min(rest.size(), cards_on_a_sheet) && rest[count].size == rest[0].size) ++count;
    const size_t number = ++sheets_numbered;
    Json sheet = writer.write_sheet(rest.first(count), sheets.size() + 1);
    sheets[std::to_string(number)] = std::move(sheet);
    for (size_t n = 0; n < count; ++n) {
      Json card = lying_face_down("Card", rest[n].name);
      card["CardID"] = number * 100 + n;
      ids.insert(ids.end(), rest[n].count, card["CardID"]);
      contents.insert(contents.end(), rest[n].count, card);
    }
    rest = rest.subspan(count);
  }
  // The game has no deck of one card.
  Json object = contents.size() == 1 ? contents[0] : lying_face_down("DeckCustom", title);
  object["CustomDeck"] = std::move(sheets);
  if (contents.size() > 1) {
    object["DeckIDs"] = std::move(ids);
    object["ContainedObjects"] = std::move(contents);
  }
  return object;
}

Json TileWriter::tile_of(const page::Card& counter) {
  const page::Card shown = is_hexagon(counter.shape) ? on_a_square(counter) : counter;
  const Size size = shown.size;
  const double dpi = std::min(2 * finest_dpi, longest_sheet_side / std::max(size.width, size.height).in());
  const Pixels pixels{std::round(size.width.in() * dpi), std::round(size.height.in() * dpi)};
  const std::string name = fmt::format("{}-tile-{}", stem_, ++count_);
  const std::string front = write_face(shown.front, size, pixels, name + ".png");
  // With no back, the game would show the front on both sides, and a counter could not be hidden.
  const std::string back =
      write_face(shown.back, size, pixels, (shown.back ? name : stem_ + "-tile") + "-back.png");
  Json tile = new_tile(counter.name, counter.shape, {size.height, size.height}, front, back);
  if (counter.shape == PieceShape::pointy_hex) tile["Transform"]["rotY"] = 270;
  return tile;
}

// Its picture is squeezed into a square and the tile is stretched back, so that neither side's length depends
// on how the game treats an oblong picture.
Json TileWriter::sheet_of(const page::Card& sheet, const std::string& name) {
  constexpr double sheet_dpi = 190;
  const double side =
      std::min(longest_sheet_side, std::ceil(std::max(sheet.size.width, sheet.size.height).in() * sheet_dpi));
  const std::string front = write_face(sheet.front, sheet.size, {side, side}, name + ".png");
  const std::string back =
      sheet.back ? write_face(sheet.back, sheet.size, {side, side}, name + "-back.png") : front;
  return new_tile(sheet.name, PieceShape::square, sheet.size, front, back);
}

// Gives the name of its file, which is that of an earlier one if they share the face.
std::string TileWriter::write_face(const std::shared_ptr<const page::Items>& face, Size size, Pixels pixels,
                                   const std::string& name) {
  const auto [file, is_new] = files_.try_emplace(face, name);
  if (!is_new) return file->second;
  const page::Bitmap bitmap = rasterise({placed(face, size, 0, 1)}, {.xx = pixels.width, .yy = pixels.height},
                                        pixels.width, pixels.height, painter_);
  sink_({name, encode_png(bitmap, 0)});
  return name;
}

}  // namespace tts

void write_tts(const Pages& pages, const Options&, Cache&, const Sink& sink, Diagnostics&) {
  if (pages.pack_title) return;
  const page::Volume& volume = *pages.parts.at(0);
  const bool is_deck = !volume.cards.empty();
  if (!is_deck && volume.counters.empty()) return;
  constexpr size_t sheets_for_each_deck = 100;
  size_t sheets = pages.deck_number * sheets_for_each_deck;
  tts::Json objects =
      is_deck ? tts::Json::array({tts::write_deck(volume.cards, volume.title, pages.stem, sheets, sink)})
              : tts::write_tiles(volume.counters, pages.stem, sink);
  // A piece's name is in the file even where its face does not show it.
  std::string names;
  for (const page::Card& piece : is_deck ? volume.cards : volume.counters) names += piece.name + '\n';
  sink({.name = pages.stem + ".json",
        .bytes = tts::saved_object(volume.title, std::move(objects)),
        .words = names});
}

}  // namespace muster::output
