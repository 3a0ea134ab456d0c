// The index of a book.
#pragma once

#include <map>

#include "doc/blocks.h"
#include "game/game.h"

namespace muster::aids {

class IndexTerms {
 public:
  // Terms that differ only in case or accents are one.
  void add(const std::string& term, std::string anchor);
  doc::Index index() const;

 private:
  std::map<std::string, doc::Index::Entry> entries_;  // by how they sort
};

// Whether it is listed by its title wherever the book shows it.
bool is_indexed(const game::Item& item);

}  // namespace muster::aids
