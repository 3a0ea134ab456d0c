// Play aids: what one audience prints.
#pragma once

#include "aids/kinds.h"
#include "check/view.h"
#include "doc/document.h"

namespace muster::aids {

struct Aid {
  Kind kind = Kind::rulebook;
  std::string audience;
  std::string stem;  // of its file: "deck-activation"
  doc::Document document;
  // Other settings of the same content, each used only if it fits on fewer pages than those before it.
  std::vector<doc::Document> alternatives;
};

// The aids of every audience. Faults in what they show are reported through the views.
// The public view comes first and the umpire's last.
std::vector<Aid> make_aids(const std::vector<check::View*>& views, const theme::Theme& theme);

}  // namespace muster::aids
