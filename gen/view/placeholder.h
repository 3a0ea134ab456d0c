// What stands between {{ and }}.
#pragma once

#include <array>

#include "base/source.h"
#include "lang/library.h"

namespace muster::view {

struct Placeholder {
  enum class Kind {
    value,    // {{ rifle_reach }}
    percent,  // {{ percent bursts() == 0 }}
    mean,     // {{ mean bursts() }}
    show,     // {{ show morale }}
    mark,     // {{ mark rounding }}: the sign of a ruling or an invention
    page,     // {{ page firing }}
    icon,     // {{ icon skull }}
    die,      // {{ die 5 }}, {{ die d10 7 }}
    number,   // {{ case zones }}: a rule's number
    index,    // {{ index Rout }}: a place for the index
    across,   // {{ across columns }}, {{ across page }}: how wide the next block is
    piece,    // {{ piece pinned }}: a picture of a counter
  };

  Kind kind = Kind::value;
  SourceText argument;
};

// In the order of the kinds after `value`.
inline constexpr auto directives = std::to_array<std::string_view>(
    {"percent", "mean", "show", "mark", "page", "icon", "die", "case", "index", "across", "piece"});

// A first word is a directive unless it reads as part of an expression, as in {{ page + 1 }}.
Placeholder parse_placeholder(const SourceText& text, const lang::Library& library);

}  // namespace muster::view
