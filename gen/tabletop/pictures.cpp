#include "tabletop/pictures.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "output/raster.h"
#include "tabletop/tabletop.h"

namespace muster::tabletop {

int board_dpi(const page::Board& board, int wanted) {
  // The numbers of a grid must stay legible, where a table of terrain can be coarse.
  const double most_pixels = board.grid ? 40e6 : 16e6, longest_side = 16'000;
  const double width = board.size.width.in(), height = board.size.height.in();
  const double finest =
      std::min(std::sqrt(most_pixels / (width * height)), longest_side / std::max(width, height));
  return static_cast<int>(std::clamp<double>(finest, 1, wanted));
}

std::string png_of(const page::Items& items, Size size, int dpi, output::CairoPainter& painter) {
  return output::encode_png(output::rasterise(items, page::Transform::scale(dpi / 72.0),
                                              size.width.in() * dpi, size.height.in() * dpi, painter),
                            dpi);
}

std::string words_on(const page::Items& items) { return page::plain_text(page::Page{.items = items}); }

std::string words_on(const page::Table& table) {
  std::vector<std::string> words = table.sides;
  words.insert(words.end(), {full_title(table), table.description});
  const auto add = [&](const page::Card& piece) {
    words.insert(words.end(), {piece.name, words_on(*piece.front), piece.back ? words_on(*piece.back) : ""});
  };
  for (const page::Board& board : table.boards)
    words.insert(words.end(), {board.id, board.title, words_on(board.items)});
  for (const page::TableCounters& set : table.counter_sets) {
    words.push_back(set.title);
    for (const page::TableCounter& counter : set.counters) add(counter.faces);
  }
  for (const page::TableDeck& deck : table.decks) {
    words.push_back(deck.title);
    std::ranges::for_each(deck.cards, add);
  }
  for (const page::Chart& chart : table.charts) words.push_back(chart.title);
  const auto& [flip, left, right, moved, remove, discard, discards, shuffle, hand, charts, counters, dice] =
      table.words;
  words.insert(words.end(),
               {flip, left, right, moved, remove, discard, discards, shuffle, hand, charts, counters, dice});
  return join(words, "\n");
}

std::string full_title(const page::Table& table) {
  return table.audience.empty() ? table.title : table.title + " (" + table.audience + ")";
}

void write_boards(const page::Table& table, const output::Options& options, output::Cache&,
                  const output::Sink& sink) {
  output::CairoPainter painter;
  for (const page::Board& board : table.boards) {
    const int dpi = board_dpi(board, options.dpi.value_or(options.shop_or_any().dpi));
    sink({.name = "map-" + board.id + "-board.png",
          .bytes = png_of(board.items, board.size, dpi, painter),
          .words = words_on(board.items)});
  }
}

}  // namespace muster::tabletop
