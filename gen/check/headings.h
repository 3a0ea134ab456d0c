// The Markdown headings within rules, as the targets of links: "Zones of control" is #zones-of-control.
#pragma once

#include <map>

#include "game/game.h"

namespace muster::check {

class Headings {
 public:
  struct Place {
    const game::Rule* rule = nullptr;
    std::string words;
  };

  // Of several headings with the same words, links lead to the first.
  explicit Headings(const std::vector<game::Rule>& rules);

  const Place* find(const std::string& name) const;
  // With its #, or empty if no link can lead to it.
  std::string address_of(const input::Markup& heading) const;

 private:
  std::map<std::string, Place> places_;
  std::map<const input::Markup*, std::string> addresses_;
};

}  // namespace muster::check
