// Decks for Tabletop Simulator.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>

#include "output/output.h"
#include "output/raster.h"

namespace muster::output {
namespace {

using Json = nlohmann::ordered_json;

// The game's limits. The last place on a sheet shows a card that is hidden in another player's hand.
constexpr size_t most_sheet_columns = 10, most_sheet_rows = 7,
                 cards_on_a_sheet = most_sheet_columns * most_sheet_rows - 1;
constexpr double longest_sheet_side = 4096, finest_dpi = 300;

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
  // Each place is one unit square. A card with no back gets a plain one.
  static page::Group placed(const std::shared_ptr<const page::Items>& face, Size size, size_t place,
                            size_t columns) {
    const page::Path outline = page::Path::rectangle({{}, {}, size.width, size.height});
    const size_t row = place / columns;
    const Point corner{1_pt * static_cast<double>(place % columns), 1_pt * static_cast<double>(row)};
    const page::Transform transform{.xx = 1 / size.width.pt(), .yy = 1 / size.height.pt(), .shift = corner};
    if (face) return {face, transform, outline};
    return page::group_of({page::Shape{.path = outline, .fill = page::rgb(0x4A4F57)}}, transform);
  }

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
  const Json place = {{"posX", 0},   {"posY", 1},   {"posZ", 0},   {"rotX", 0},  {"rotY", 180},
                      {"rotZ", 180}, {"scaleX", 1}, {"scaleY", 1}, {"scaleZ", 1}};
  return {{"Name", kind}, {"Nickname", name}, {"Transform", place}};
}

}  // namespace

void write_tts(const Pages& pages, const Options&, Cache&, const Sink& sink, Diagnostics&) {
  if (pages.pack_title) return;
  const page::Volume& volume = *pages.parts.at(0);
  if (volume.cards.empty()) return;
  DeckWriter writer(pages.stem, sink);
  Json sheets = Json::object(), ids = Json::array(), contents = Json::array();
  for (std::span<const page::Card> rest = volume.cards; !rest.empty();) {
    size_t count = 1;
    while (count < std::min(rest.size(), cards_on_a_sheet) && rest[count].size == rest[0].size) ++count;
    const size_t number = sheets.size() + 1;
    sheets[std::to_string(number)] = writer.write_sheet(rest.first(count), number);
    for (size_t n = 0; n < count; ++n) {
      Json card = lying_face_down("Card", rest[n].name);
      card["CardID"] = number * 100 + n;
      ids.insert(ids.end(), rest[n].count, card["CardID"]);
      contents.insert(contents.end(), rest[n].count, card);
    }
    rest = rest.subspan(count);
  }
  // The game has no deck of one card.
  Json object = contents.size() == 1 ? contents[0] : lying_face_down("DeckCustom", volume.title);
  object["CustomDeck"] = std::move(sheets);
  if (contents.size() > 1) {
    object["DeckIDs"] = std::move(ids);
    object["ContainedObjects"] = std::move(contents);
  }
  const Json saved = {{"SaveName", volume.title}, {"ObjectStates", Json::array({std::move(object)})}};
  // A card's name is in the file even where its face does not show it.
  std::string names;
  for (const page::Card& card : volume.cards) names += card.name + '\n';
  sink({.name = pages.stem + ".json",
        .bytes = saved.dump(2, ' ', false, Json::error_handler_t::replace) + "\n",
        .words = names});
}

}  // namespace muster::output
