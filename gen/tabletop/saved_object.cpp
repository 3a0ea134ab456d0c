// The whole game as one saved object for Tabletop Simulator.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "output/tts.h"
#include "tabletop/pictures.h"
#include "tabletop/tabletop.h"

namespace muster::tabletop {
namespace {

namespace tts = output::tts;

constexpr Length table_gap = 1_in;
constexpr size_t tallest_stack = 12;  // of like markers. More would topple, so they go in a bag
// The game's tables are just under one unit high, and a card is 3.06 long until it is scaled.
constexpr double table_top = 1, card_length = 3.06, settling_room = 0.02;

// The boards lie side by side, with the reference cards, books and dice in a row before them. Until the end,
// places are as on a page.
class SavedGame {
 public:
  SavedGame(const page::Table& table, output::Cache& cache, const output::Sink& sink)
      : table_(table),
        cache_(cache),
        sink_(sink),
        folder_(table.stem + "/"),
        tiles_(folder_ + "counters", sink) {}

  tts::Json objects() && {
    for (const page::Board& board : table_.boards) add_board(board);
    for (const page::TableCounters& set : table_.counter_sets) {
      for (const page::TableCounter& counter : set.counters) add_counter(counter);
    }
    for (size_t n = 0; n < table_.decks.size(); ++n) add_deck(table_.decks[n], n + 1);
    next_ = {{}, extent_.height + table_gap};
    for (const page::TableDice& dice : table_.dice) add_dice(dice);
    for (size_t n = 0; n < table_.charts.size(); ++n)
      table_.charts[n].is_card ? add_card(table_.charts[n], n + 1) : add_book(table_.charts[n], n + 1);
    return centred();
  }

 private:
  struct Placed {
    tts::Json object;
    Point at;
    double height = 0;  // over the table
  };

  // Gives its top left corner.
  Point take_room(Size size, Length gap = table_gap) {
    const Point corner = next_;
    next_.x += size.width + gap;
    extent_ = {std::max(extent_.width, corner.x + size.width),
               std::max(extent_.height, corner.y + size.height)};
    return corner;
  }
  // Under the boards, a row is no longer than they are, unless they are small.
  Point middle_of_room(Size size, Length gap = table_gap) {
    if (next_.x + size.width > std::max(extent_.width, 30_in)) next_ = {{}, extent_.height + table_gap};
    return take_room(size, gap) + Point{size.width, size.height} * 0.5;
  }

  Point point_of(const page::TablePlace& place) const { return corners_[place.board] + place.at; }

  void add_board(const page::Board& board) {
    const page::Card sheet{
        .name = board.title, .size = board.size, .front = std::make_shared<const page::Items>(board.items)};
    corners_.push_back(take_room(board.size));
    tts::Json object = tiles_.sheet_of(sheet, fmt::format("{}board-{}", folder_, corners_.size()));
    object["Locked"] = true;
    object["Description"] = table_.description;
    object["Tooltip"] = false;
    placed_.push_back(
        {std::move(object), corners_.back() + Point{board.size.width, board.size.height} * 0.5});
  }

  void add_bag(const page::TableCounter& counter, const tts::Json& tile) {
    constexpr Length bag_width = 2.5_in;
    tts::Json bag = tts::new_object("Bag", counter.faces.name);
    const double scale =
        tts::to_thousandths(std::min(counter.faces.size.width, counter.faces.size.height) / bag_width);
    for (const char* axis : {"scaleX", "scaleY", "scaleZ"}) bag["Transform"][axis] = scale;
    bag["ContainedObjects"] = tts::Json(counter.faces.count, tile);
    placed_.push_back({std::move(bag), point_of(counter.place), tts::tile_thickness * 2});
  }

  void add_counter(const page::TableCounter& counter) {
    const tts::Json tile = tiles_.tile_of(counter.faces);
    const Point at = point_of(counter.place);
    if (counter.faces.count > tallest_stack && counter.place.board >= table_.maps)
      return add_bag(counter, tile);
    for (size_t copy = 0; copy < counter.faces.count; ++copy)
      placed_.push_back({tile, at, (tts::tile_thickness + settling_room) * ++stacks_[{at.x, at.y}]});
  }

  void add_deck(const page::TableDeck& deck, size_t number) {
    tts::Json object = tts::write_deck(deck.cards, deck.title, fmt::format("{}deck-{}", folder_, number),
                                       deck_sheets_, sink_);
    const double scale = tts::to_thousandths(deck.cards[0].size.height.in() / card_length);
    const auto resize = [&](tts::Json& card) {
      card["Transform"]["scaleX"] = card["Transform"]["scaleZ"] = scale;
    };
    resize(object);
    // A deck's middle is its place, and a card is a hundredth thick.
    double height = 0.3;
    if (object.contains("ContainedObjects")) {
      std::ranges::for_each(object["ContainedObjects"], resize);
      height += static_cast<double>(object["ContainedObjects"].size()) / 200;
    }
    placed_.push_back({std::move(object), point_of(deck.place), height});
  }

  // Any other die is rolled on the smallest that it divides, and a d100 on two d10s.
  void add_dice(const page::TableDice& dice) {
    constexpr int made[] = {6, 4, 8, 10, 12, 20};
    const int wanted = dice.faces == 100 ? 10 : dice.faces;
    const int* faces = std::ranges::find_if(made, [&](int own) { return own % wanted == 0; });
    if (faces == std::end(made)) return;
    for (int n = 0; n < dice.count * (dice.faces == 100 ? 2 : 1); ++n) {
      placed_.push_back({tts::new_object(fmt::format("Die_{}", *faces), fmt::format("d{}", dice.faces)),
                         middle_of_room({1.2_in, 1.2_in}, 0.3_in), 0.8});
    }
  }

  void add_card(const page::Chart& chart, size_t number) {
    const std::vector<page::Page>& pages = chart.volume->reading_order();
    for (size_t n = 0; n < pages.size(); n += 2) {
      const page::Card sheet{
          .name = chart.title,
          .size = pages[n].size,
          .front = std::make_shared<const page::Items>(pages[n].items),
          .back = n + 1 < pages.size() ? std::make_shared<const page::Items>(pages[n + 1].items) : nullptr};
      placed_.push_back({tiles_.sheet_of(sheet, fmt::format("{}chart-{}-{}", folder_, number, n + 1)),
                         middle_of_room(sheet.size), settling_room});
    }
  }

  void add_book(const page::Chart& chart, size_t number) {
    const page::Volume& own = *chart.volume;
    const auto book = std::make_shared<const page::Volume>(
        page::Volume{.title = own.title, .language = own.language, .pages = own.reading_order()});
    const std::string stem = fmt::format("{}book-{}", folder_, number);
    Diagnostics already_reported;
    output::write_pdf({stem, {book}}, {}, cache_, sink_, already_reported);
    tts::Json object = tts::new_object("Custom_PDF", chart.title);
    object["CustomPDF"] = {
        {"PDFUrl", stem + ".pdf"}, {"PDFPassword", ""}, {"PDFPage", 0}, {"PDFPageOffset", 0}};
    placed_.push_back({std::move(object), middle_of_room({4.5_in, 5_in}), 0.1});
  }

  tts::Json centred() {
    tts::Json all = tts::Json::array();
    for (Placed& placed : placed_) {
      tts::Json& place = placed.object["Transform"];
      place["posX"] = tts::to_thousandths((placed.at.x - extent_.width / 2).in());
      place["posY"] = tts::to_thousandths(table_top + placed.height);
      place["posZ"] = tts::to_thousandths((extent_.height / 2 - placed.at.y).in());
      placed.object["GUID"] = fmt::format("{:06x}", all.size() + 0xa00001);
      all.push_back(std::move(placed.object));
    }
    return all;
  }

  const page::Table& table_;
  output::Cache& cache_;
  const output::Sink& sink_;
  std::string folder_;
  tts::TileWriter tiles_;
  std::vector<Placed> placed_;
  std::vector<Point> corners_;                       // of the boards
  std::map<std::pair<Length, Length>, int> stacks_;  // how many counters are at each place
  Point next_;
  Size extent_;
  size_t deck_sheets_ = 0;
};

}  // namespace

void write_saved_object(const page::Table& table, const output::Options&, output::Cache& cache,
                        const output::Sink& sink) {
  if (table.boards.empty() && std::ranges::none_of(table.charts, &page::Chart::is_card)) return;
  // The saved object answers for the words in all its files.
  const output::Sink part_sink = [&](output::File file) {
    file.words = "";
    sink(std::move(file));
  };
  // A deck's or a set's own file keeps its name.
  const bool is_taken = table.stem.starts_with("deck-") || table.stem.starts_with("counters-") ||
                        table.stem.starts_with("roster-");
  sink({.name = (is_taken ? "game-" : "") + table.stem + ".json",
        .bytes = tts::saved_object(full_title(table), SavedGame(table, cache, part_sink).objects()),
        .words = words_on(table)});
}

}  // namespace muster::tabletop
