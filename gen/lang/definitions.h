// The items that the rules language can name, as a kit's loader fills them in. `span` is where the id is
// written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/source.h"
#include "lang/key.h"
#include "lang/value.h"

namespace muster::lang {

struct Constant {
  std::string id;
  Span span;
  Value value;
};

struct Cell {
  Value value;      // none if the cell rolls
  SourceText roll;  // steps, such as "d6"
  Span span;
};

struct Row {
  Key key;
  std::vector<Cell> cells;  // one, or one for each field, or one for each column
  Span span;
};

// What a number between two keys reads.
enum class Between { nothing, down, up };

struct Table {
  std::string id;
  Span span;
  SourceText roll;  // the unmodified rolls that pick the row and the column; either may be empty
  SourceText column_roll;
  std::vector<std::string> fields;  // makes each result a record
  std::vector<Key> columns;         // makes it a two-way table
  std::vector<Row> rows;
  std::vector<Value> order;  // results from worst to best
  bool lower_is_better = false;
  bool clamp = false;
  Between between = Between::nothing;

  bool is_two_way() const { return !columns.empty(); }
};

struct Modifier {
  std::string id;
  Span span;
  Rational add = 0;
  Rational times = 1;
  std::string group;  // at most one of a group applies
  int max = 1;        // how often it may be repeated
};

struct ModifierSet {
  std::string id;
  Span span;
  std::vector<Modifier> entries;
};

struct Deck {
  struct Card {
    Value value;  // its title, if it has no value
    int count = 1;
  };

  std::string id;
  Span span;
  std::vector<Card> cards;
};

struct Procedure {
  std::string id;
  Span span;
  std::vector<SourceText> inputs;  // "points", or "range in 1..60"
  SourceText steps;
  std::vector<Value> order;  // results from worst to best
};

// One namespace: the loader has made sure that no id is used twice.
struct Definitions {
  std::vector<Constant> constants;
  std::vector<Table> tables;
  std::vector<ModifierSet> modifier_sets;
  std::vector<Deck> decks;
  std::vector<Procedure> procedures;
  // Items whose faults are already reported. Whatever uses one is unusable too, and says nothing.
  std::vector<std::string> broken;
};

}  // namespace muster::lang
