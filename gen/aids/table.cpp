#include "aids/table.h"

#include <algorithm>

#include "aids/map/board.h"
#include "aids/pieces.h"
#include "aids/quotes.h"
#include "aids/tool_drawings.h"
#include "aids/tray.h"
#include "view/deployment.h"
#include "view/dice.h"

namespace muster::aids {
namespace {

Point point_on(const game::Map& map, Size size, game::MapPoint point) {
  return {size.width * (point.x / map.width), size.height * (1 - point.y / map.height)};
}

std::optional<page::BoardGrid> board_grid(const game::Map& map, Size size) {
  using Kind = game::Grid::Kind;
  if (map.grid.kind == Kind::none || map.grid.columns < 1 || map.grid.rows < 1) return std::nullopt;
  return page::BoardGrid{map.grid.kind == Kind::squares      ? PieceShape::square
                         : map.grid.kind == Kind::flat_hexes ? PieceShape::hex
                                                             : PieceShape::pointy_hex,
                         point_on(map, size, map.centre_of({0, 0})),
                         size.width * (map.grid.size / map.width),
                         map.grid.columns,
                         map.grid.rows,
                         static_cast<int>(map.reference_of(game::Cell()).size() / 2)};
}

// A map that has no true size is enlarged until its cells are at least `least_cell` across.
page::Board set_board(Composer& composer, const game::Map& map, Length least_cell, const SetDrawing& set) {
  const doc::Drawing drawing = board_of(composer, map);
  page::Board board{map.id, doc::plain_text(composer.name(map)), drawing.size, set(drawing)};
  const auto grid = board_grid(map, board.size);
  if (grid && !game::table_length(map.units) && grid->size < least_cell) {
    const double scale = least_cell / grid->size;
    board.size = {board.size.width * scale, board.size.height * scale};
    board.items = {page::group_of(std::move(board.items), page::Transform::scale(scale))};
  }
  board.grid = board_grid(map, board.size);
  board.unit = board.size.width / map.width;
  return board;
}

std::vector<page::TableDice> table_dice(const view::View& view) {
  constexpr int handful = 10, most_dice = 30, most_faces = 1000;
  std::vector<page::TableDice> dice;
  for (const auto& [faces, most] : view::dice_rolled(view)) {
    if (faces < 2 || faces > most_faces) continue;
    dice.push_back({static_cast<int>(faces.get_d()),
                    most ? static_cast<int>(std::clamp<double>(most->get_d(), 1, most_dice)) : handful});
  }
  return dice;
}

class TableLayer {
 public:
  TableLayer(Composer& composer, const SetDrawing& set) : composer_(composer), set_(set) {}

  page::Table lay() {
    const view::View& view = composer_.view();
    for (const game::PieceSet& set : view.all(kinds::counters)) add_counters(set);
    for (const game::PieceSet& deck : view.all(kinds::deck)) add_deck(deck);
    for (const game::Map& map : view.all(kinds::map)) {
      if (map.prints()) add_map(map);
    }
    table_.maps = table_.boards.size();
    for (const view::Placement& arrival : view::arrivals_in(view)) starts_[arrival.piece].turn = arrival.turn;
    add_tray();
    for (const game::Tool& tool : view.all(kinds::tool)) {
      if (!tool.prints() || tool.type != game::Tool::Type::mat) continue;
      const doc::Drawing mat = mat_drawing(composer_, tool);
      table_.boards.push_back(
          {.title = doc::plain_text(composer_.name(tool)), .size = mat.size, .items = set_(mat)});
    }
    for (const game::Side& side : view.all(kinds::side))
      table_.sides.push_back(doc::plain_text(composer_.name(side)));
    table_.dice = table_dice(view);
    return std::move(table_);
  }

 private:
  struct Start {
    int turn = 0;
    std::optional<page::TablePlace> place;  // if it is on a map from the first
  };

  std::shared_ptr<const page::Items> face(const std::shared_ptr<const doc::Drawing>& drawing) {
    auto& items = faces_[drawing];
    if (drawing && !items) items = std::make_shared<const page::Items>(set_(*drawing));
    return items;
  }

  page::Card card_of(const doc::Piece& piece, const game::PieceSet& set, const std::string& title) {
    return {piece.name.empty() ? title : piece.name,
            piece.span,
            piece.front->size,
            face(piece.front),
            face(piece.back),
            piece.count,
            set.shape};
  }

  void add_counters(const game::PieceSet& set) {
    if (!set.prints()) return;
    page::TableCounters counters{doc::plain_text(composer_.name(set))};
    for (const DrawnPiece& drawn : draw_pieces(composer_, set)) {
      counters.counters.push_back({card_of(drawn.faces, set, counters.title)});
      sources_.push_back(drawn.source);
    }
    if (!counters.counters.empty()) table_.counter_sets.push_back(std::move(counters));
  }

  void add_deck(const game::PieceSet& set) {
    if (!set.prints()) return;
    page::TableDeck deck{doc::plain_text(composer_.name(set))};
    for (const DrawnPiece& drawn : draw_pieces(composer_, set))
      deck.cards.push_back(card_of(drawn.faces, set, deck.title));
    if (!deck.cards.empty()) table_.decks.push_back(std::move(deck));
  }

  void add_map(const game::Map& map) {
    constexpr double room_around_counter = 1.3;
    Length largest;
    for (const page::TableCounters& set : table_.counter_sets)
      largest = std::max(largest, set.counters[0].faces.size.height);
    const size_t number = table_.boards.size();
    const page::Board& board =
        table_.boards.emplace_back(set_board(composer_, map, largest * room_around_counter, set_));
    for (const view::Placement& placement : view::deployment_on(composer_.view(), map)) {
      if (placement.turn == 0 && placement.at)
        starts_[placement.piece].place = {number, point_on(map, board.size, *placement.at),
                                          placement.cell.has_value()};
    }
  }

  // Later arrivals by their turns, then the rest of each set, and then the decks.
  std::vector<TrayBox> tray_boxes() {
    std::map<int, TrayBox> turns;
    std::vector<TrayBox> rest;
    auto source = sources_.begin();
    for (page::TableCounters& set : table_.counter_sets) {
      rest.push_back({set.title});
      for (page::TableCounter& counter : set.counters) {
        const Start start = starts_[*source++];
        if (start.place) counter.place = *start.place;
        if (!start.place)
          (start.turn > 0 ? turns[start.turn] : rest.back())
              .spaces.push_back({counter.faces.size, &counter.place});
      }
    }
    for (page::TableDeck& deck : table_.decks) {
      const Size size = deck.cards[0].size;
      rest.push_back({deck.title,
                      {{size, &deck.place, composer_.words().cards},
                       {size, &deck.discards, composer_.words().discards}}});
    }
    std::vector<TrayBox> boxes;
    for (auto& [turn, box] : turns)
      boxes.push_back({filled(composer_.words().turn, std::to_string(turn)), std::move(box.spaces)});
    std::ranges::copy_if(rest, std::back_inserter(boxes),
                         [](const TrayBox& box) { return !box.spaces.empty(); });
    return boxes;
  }

  void add_tray() {
    const std::vector<TrayBox> boxes = tray_boxes();
    if (boxes.empty()) return;
    Tray tray = arrange_tray(composer_, boxes, table_.boards.size());
    table_.boards.push_back({.title = composer_.words().tray,
                             .size = tray.drawing.size,
                             .items = set_(tray.drawing),
                             .zones = std::move(tray.zones)});
  }

  Composer& composer_;
  const SetDrawing& set_;
  page::Table table_;
  std::map<std::shared_ptr<const doc::Drawing>, std::shared_ptr<const page::Items>> faces_;
  std::vector<const game::Piece*> sources_;  // of each counter in turn
  std::map<const game::Piece*, Start> starts_;
};

}  // namespace

std::vector<page::Board> own_boards(Composer& composer, const SetDrawing& set) {
  const view::View& view = composer.view();
  std::vector<page::Board> boards;
  for (const game::Map& map : view.all(kinds::map)) {
    if (map.prints() && (view.viewer().is_public() || view.adds_to_public(map)))
      boards.push_back(set_board(composer, map, {}, set));
  }
  return boards;
}

page::Table lay_table(Composer& composer, const SetDrawing& set) {
  const game::Words& words = composer.words();
  const game::Viewer& viewer = composer.view().viewer();
  page::Table table = TableLayer(composer, set).lay();
  table.title = curled(composer.kit().title);
  if (!viewer.is_public()) table.audience = filled(words.eyes_only, composer.names_of({{viewer.id}}));
  table.description = doc::plain_text(composer.text(composer.kit().subtitle));
  for (const std::string& credit : composer.credits())
    table.description += (table.description.empty() ? "" : " · ") + credit;
  table.words = {words.flip,   words.rotate_left, words.rotate_right, words.moved,
                 words.remove, words.discard,     words.discards,     words.shuffle,
                 words.hand,   words.charts,      words.counters,     words.dice};
  return table;
}

}  // namespace muster::aids
