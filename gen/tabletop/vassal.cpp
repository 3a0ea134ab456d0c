// A module for VASSAL: a zip of pictures, and of the XML that builds the game from them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/strings.h"
#include "tabletop/pictures.h"
#include "tabletop/tabletop.h"
#include "tabletop/vassal_grid.h"
#include "tabletop/vassal_pieces.h"

namespace muster::tabletop {
namespace {

constexpr const char* vassal_version = "3.7.0";
// A half-inch counter is then the usual 75 pixels.
constexpr int module_dpi = 150, chart_dpi = 110;

// Pieces go from one window to another, so all must have one scale.
int dpi_for(const page::Table& table) {
  int dpi = module_dpi;
  for (const page::Board& board : table.boards) dpi = board_dpi(board, dpi);
  return dpi;
}

class ModuleWriter {
 public:
  explicit ModuleWriter(const page::Table& table)
      : table_(table), dpi_(dpi_for(table)), pieces_(table.words, dpi_, archive_) {}

  std::string write() && {
    const std::string name = harmless(full_title(table_));
    module_ = add_component(
        build_file_, "GameModule",
        {{"name", name}, {"description", harmless(table_.description)}, {"VassalVersion", vassal_version}});
    add_component(module_, "module.BasicCommandEncoder");
    add_component(module_, "module.Documentation");
    add_sides();
    add_component(module_, "module.GlobalOptions",
                  {{"autoReport", "Always"},
                   {"nonOwnerUnmaskable", "Never"},
                   {"chatterHTMLSupport", "Never"},
                   {"playerIdFormat", "$PlayerName$"}});
    for (size_t n = 0; n < table_.boards.size(); ++n) add_board(n);
    if (!table_.decks.empty())
      std::ranges::for_each(sides_, [&](const std::string& side) { add_hand(side); });
    for (const page::TableDice& dice : table_.dice) add_dice(dice);
    add_charts();
    add_palette();
    add_component(module_, "module.Chatter");
    module_.append_attribute("nextPieceSlotId") = std::to_string(pieces_.next_id()).c_str();
    return finish(name);
  }

 private:
  // VASSAL keeps a board's picture by the module's version, and would go on showing it after an edit.
  std::string finish(const std::string& name) {
    ZipWriter text_alone;
    text_alone.add("", text_of(build_file_));
    const std::string version = fmt::format("1.0-{:08x}", archive_.checksum() ^ text_alone.checksum());
    module_.append_attribute("version") = version.c_str();
    archive_.add("buildFile.xml", text_of(build_file_));
    pugi::xml_document summary;
    pugi::xml_node data = summary.append_child("data");
    data.append_attribute("version") = "1";
    data.append_child("version").text() = version.c_str();
    data.append_child("VassalVersion").text() = vassal_version;
    data.append_child("description").text() = harmless(table_.description).c_str();
    data.append_child("name").text() = name.c_str();
    archive_.add("moduledata", text_of(summary));
    return std::move(archive_).finish();
  }

  // VASSAL finds sides, windows and piles by their names.
  static std::string unique(std::string_view title, std::set<std::string>& taken) {
    std::string name = harmless(title);
    for (int n = 2; !taken.insert(name).second; ++n) name = fmt::format("{} {}", harmless(title), n);
    return name;
  }

  void add_sides() {
    pugi::xml_node roster = add_component(module_, "module.PlayerRoster");
    std::set<std::string> taken;
    for (const std::string& side : table_.sides) sides_.push_back(unique(side, taken));
    for (const std::string& side : sides_) roster.append_child("entry").text() = side.c_str();
    // By this name, VASSAL lets one player act for every side.
    if (!sides_.empty() && !taken.contains("Solitaire")) roster.append_child("entry").text() = "Solitaire";
  }

  // The first is part of the main window, and each of the others has a button.
  pugi::xml_node add_window(const std::string& type, const std::string& title, bool marks_moves) {
    const bool is_first = windows_.empty();
    const std::string name = unique(title, windows_), report = "$pieceName$: $previousLocation$ → $location$";
    pugi::xml_node map = add_component(module_, type,
                                       {{"mapName", name},
                                        {"launch", is_first ? "false" : "true"},
                                        {"buttonName", name},
                                        {"tooltip", name},
                                        {"icon", ""},
                                        {"markMoved", marks_moves ? "Always" : "Never"},
                                        {"markUnmovedIcon", marks_moves ? "/images/unmoved.gif" : ""},
                                        {"backgroundcolor", "224,224,224"},
                                        {"edgeWidth", 40},
                                        {"edgeHeight", 40},
                                        {"color", "255,0,0"},
                                        {"thickness", 3},
                                        {"onlyReportChangedLocation", "true"},
                                        {"moveWithinFormat", report},
                                        {"moveToFormat", report},
                                        {"createFormat", "$pieceName$ → $location$"},
                                        {"changeFormat", "$message$"}});
    for (const char* part : {"ForwardToKeyBuffer", "Scroller", "ForwardToChatter", "MenuDisplayer",
                             "MapCenterer", "PieceMover", "KeyBufferer"})
      add_component(map, std::string("module.map.") + part);
    return map;
  }

  void add_map_tools(pugi::xml_node map, const page::Board& board) const {
    const long step = std::max(2, dpi_ / 36);
    add_component(map, "module.map.StackMetrics",
                  {{"unexSepX", step}, {"unexSepY", step}, {"exSepX", step * 3}, {"exSepY", step * 8}});
    add_component(map, "module.map.StackExpander");
    add_component(map, "module.map.CounterDetailViewer",
                  {{"version", 4},
                   {"minDisplayPieces", 2},
                   {"showgraph", "true"},
                   {"showtext", "true"},
                   {"summaryReportFormat", "$LocationName$"},
                   {"counterReportFormat", ""},
                   {"fontSize", 12}});
    // It counts the level at which it starts from the closest.
    add_component(map, "module.map.Zoomer",
                  {{"zoomLevels", "0.15,0.25,0.35,0.5,0.7,1.0,1.5,2.0"}, {"zoomStart", 4}});
    if (board.unit <= 0_pt) return;
    add_component(map, "module.map.ImageSaver");
    // With no scale, it counts cells.
    const long scale = board.grid ? 0 : std::max(1L, std::lround(board.unit.in() * dpi_));
    const char* snaps = board.grid ? "true" : "false";
    add_component(map, "module.map.LOS_Thread",
                  {{"label", ""},
                   {"iconName", "/images/thread.gif"},
                   {"drawRange", "true"},
                   {"scale", scale},
                   {"snapStart", snaps},
                   {"snapEnd", snaps},
                   {"hideCounters", "false"},
                   {"threadColor", "255,0,0"},
                   {"round", "Nearest whole number"}});
  }

  void add_board(size_t number) {
    const page::Board& board = table_.boards[number];
    const pugi::xml_node map = add_window("module.Map", board.title, number < table_.maps);
    const std::string name = map.attribute("mapName").value();
    const std::string picture =
        pieces_.add_picture("board", png_of(board.items, board.size, dpi_, pieces_.painter()));
    const VassalGrid grid(board, dpi_);
    grid.add_to(add_component(add_component(map, "module.map.BoardPicker"), "module.map.boardPicker.Board",
                              {{"name", name}, {"image", picture}, {"reversible", "false"}}));
    add_map_tools(map, board);
    std::map<Pixel, pugi::xml_node> stacks;
    for (const page::TableCounters& set : table_.counter_sets) {
      for (const page::TableCounter& counter : set.counters) {
        if (counter.place.board != number) continue;
        const Pixel at = grid.pixel_of(counter.place);
        pugi::xml_node& stack = stacks[at];
        if (!stack) stack = add_placed(map, "SetupStack", harmless(counter.faces.name), at);
        for (size_t copy = 0; copy < counter.faces.count; ++copy) pieces_.add_counter(stack, counter.faces);
      }
    }
    for (const page::TableDeck& deck : table_.decks) {
      if (deck.place.board == number) add_deck(map, deck, grid);
    }
  }

  static pugi::xml_node add_placed(pugi::xml_node map, const std::string& type, const std::string& name,
                                   Pixel at, std::vector<Attribute> more = {}) {
    more.insert(
        more.begin(),
        {{"name", name}, {"owningBoard", map.attribute("mapName").value()}, {"x", at.x}, {"y", at.y}});
    return add_component(map, "module.map." + type, more);
  }

  // Each card comes from the deck at random, so it never needs a shuffle.
  void add_deck(pugi::xml_node map, const page::TableDeck& deck, const VassalGrid& grid) {
    const std::string name = unique(deck.title, piles_),
                      discards = unique(deck.title + ": " + table_.words.discards, piles_);
    const auto pile = [&](const std::string& own_name, const page::TablePlace& place,
                          std::vector<Attribute> more) {
      more.insert(more.end(), {{"width", std::lround(deck.cards[0].size.width.in() * dpi_)},
                               {"height", std::lround(deck.cards[0].size.height.in() * dpi_)},
                               {"draw", "false"},
                               {"maxStack", 5},
                               {"allowMultiple", "true"},
                               {"selectDisplayProperty", "$BasicName$"}});
      return add_placed(map, "DrawPile", own_name, grid.pixel_of(place), std::move(more));
    };
    const pugi::xml_node cards = pile(name, deck.place, {{"faceDown", "Always"}, {"shuffle", "Always"}});
    for (const page::Card& card : deck.cards) {
      for (size_t copy = 0; copy < card.count; ++copy) pieces_.add_card(cards, card, discards);
    }
    pile(discards, deck.discards,
         {{"faceDown", "Never"},
          {"shuffle", "Never"},
          {"allowSelect", "true"},
          {"reshufflable", "true"},
          {"reshuffleCommand", harmless(table_.words.shuffle)},
          {"reshuffleMessage", "$deckName$: $commandName$"},
          {"reshuffleTarget", name}});
  }

  void add_hand(const std::string& side) {
    pugi::xml_node hand = add_window("module.PlayerHand", replace_all(table_.words.hand, "{}", side), false);
    hand.append_attribute("side") = sequence(',', {side}).c_str();
    hand.append_attribute("visible") = false;
    // A card that is face up there is still a secret.
    hand.attribute("moveWithinFormat") = "";
    hand.attribute("createFormat") = "";
    hand.attribute("changeFormat") = "";
    hand.attribute("moveToFormat") = "$previousLocation$ → $mapName$";
    Size room{11_in, {}};
    for (const page::TableDeck& deck : table_.decks)
      room.height = std::max(room.height, deck.cards[0].size.height * 1.1);
    add_component(add_component(hand, "module.map.BoardPicker"), "module.map.boardPicker.Board",
                  {{"name", hand.attribute("mapName").value()},
                   {"width", std::lround(room.width.in() * dpi_)},
                   {"height", std::lround(room.height.in() * dpi_)},
                   {"color", "255,255,255"},
                   {"reversible", "false"}});
    add_component(hand, "module.map.Zoomer", {{"zoomLevels", "0.35,0.5,0.7,1.0"}, {"zoomStart", 2}});
  }

  // A button for one die and for each of a few more, and past that one that asks how many.
  void add_dice(const page::TableDice& dice) {
    constexpr int most_buttons = 3;
    for (int count = 1; count <= std::min(dice.count, most_buttons); ++count) {
      const bool asks = count == most_buttons && dice.count > most_buttons;
      const std::string name = fmt::format("{}d{}",
                                           asks         ? "…"
                                           : count == 1 ? ""
                                                        : std::to_string(count),
                                           dice.faces);
      add_component(module_, "module.DiceButton",
                    {{"name", name},
                     {"text", name},
                     {"tooltip", harmless(table_.words.dice) + ": " + name},
                     {"nDice", asks ? dice.count : count},
                     {"nSides", dice.faces},
                     {"prompt", asks ? "true" : "false"},
                     {"lockSides", "true"},
                     {"reportTotal", "false"},
                     {"reportFormat", count == 1 ? "** $PlayerName$: $name$ = $result$"
                                                 : "** $PlayerName$: $name$ = $result$ ($numericalTotal$)"}});
    }
  }

  pugi::xml_node add_tabbed_window(const std::string& type, const std::string& title) const {
    const std::string name = harmless(title);
    const pugi::xml_node window =
        add_component(module_, type, {{"name", name}, {"text", name}, {"tooltip", name}});
    return add_component(window, "widget.TabWidget", {{"entryName", name}});
  }

  void add_charts() {
    if (table_.charts.empty()) return;
    const pugi::xml_node tabs = add_tabbed_window("module.ChartWindow", table_.words.charts);
    for (const page::Chart& chart : table_.charts) {
      const std::vector<page::Page>& pages = chart.volume->reading_order();
      const pugi::xml_node parent =
          pages.size() > 1 ? add_component(tabs, "widget.BoxWidget", {{"entryName", harmless(chart.title)}})
                           : tabs;
      for (size_t n = 0; n < pages.size(); ++n) {
        const std::string png = png_of(pages[n].items, pages[n].size, chart_dpi, pieces_.painter());
        add_component(parent, "widget.Chart",
                      {{"chartName",
                        pages.size() > 1 ? fmt::format("{}/{}", n + 1, pages.size()) : harmless(chart.title)},
                       {"fileName", pieces_.add_picture("page", png)}});
      }
    }
  }

  // For more markers than were printed, or a unit that was removed by mistake.
  void add_palette() {
    if (table_.counter_sets.empty()) return;
    const pugi::xml_node tabs = add_tabbed_window("module.PieceWindow", table_.words.counters);
    for (const page::TableCounters& set : table_.counter_sets) {
      const pugi::xml_node list =
          add_component(tabs, "widget.ListWidget", {{"entryName", harmless(set.title)}});
      for (const page::TableCounter& counter : set.counters) pieces_.add_counter(list, counter.faces);
    }
  }

  const page::Table& table_;
  int dpi_;
  ZipWriter archive_;
  VassalPieces pieces_;
  pugi::xml_document build_file_;
  pugi::xml_node module_;
  std::vector<std::string> sides_;
  std::set<std::string> windows_, piles_;
};

}  // namespace

void write_vassal(const page::Table& table, const output::Options&, output::Cache&,
                  const output::Sink& sink) {
  if (table.boards.empty() && table.charts.empty() && table.dice.empty()) return;
  sink({.name = table.stem + ".vmod", .bytes = ModuleWriter(table).write(), .words = words_on(table)});
}

}  // namespace muster::tabletop
