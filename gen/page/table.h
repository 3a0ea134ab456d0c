// A whole game as one audience may know it, laid out and ready to play: what a virtual tabletop is made from.
#pragma once

#include "page/page.h"

namespace muster::page {

// A field of numbered cells. Every second column of flat hexes is half a hex lower, and every second row of
// pointy ones half a hex to the right.
struct BoardGrid {
  PieceShape cell = PieceShape::square;
  Point first;  // the centre of the top left cell
  Length size;  // between the flats
  int columns = 0, rows = 0;
  int digits = 2;  // in each half of a hex's number. A square has letters and a number
};

struct Board {
  struct Zone {
    std::string name;
    Rect box;
  };

  std::string id, title;
  Size size;
  Items items;
  std::optional<BoardGrid> grid;
  std::vector<Zone> zones;
  Length unit;  // of distance, as drawn; 0 if nothing is measured on it
};

// Where the middle of something is, when the game begins.
struct TablePlace {
  size_t board = 0;
  Point at;
  bool is_in_cell = false;
};

struct TableCounter {
  Card faces;
  TablePlace place;  // of every copy. Those that share one are stacked, the first at the bottom
};

struct TableCounters {
  std::string title;
  std::vector<TableCounter> counters;
};

struct TableDeck {
  std::string title;
  std::vector<Card> cards;
  TablePlace place, discards;
};

// Pages to consult.
struct Chart {
  std::string title;
  std::shared_ptr<const Volume> volume;
  bool is_card = false;  // it lies on the table, as a quick reference does
};

struct TableDice {
  int faces = 6, count = 1;  // the most that one roll takes, or a handful
};

// On buttons and menus.
struct TableWords {
  std::string flip, turn_left, turn_right, moved, remove, discard, discards, shuffle, hand, charts, counters,
      dice;
};

struct Table {
  std::string stem;             // of its files
  std::string title, audience;  // "The Bridge", and "Boer eyes only" unless it is for all
  std::string description;
  std::vector<std::string> sides;
  // The maps, then a sheet for whatever starts on none of them, and then any mats and tracks.
  std::vector<Board> boards;
  size_t maps = 0;
  std::vector<TableCounters> counter_sets;
  std::vector<TableDeck> decks;
  std::vector<Chart> charts;
  std::vector<TableDice> dice;
  TableWords words;
};

}  // namespace muster::page
