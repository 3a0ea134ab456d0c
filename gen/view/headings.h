// The Markdown headings within rules, as the targets of links: "Zones of control" is #zones-of-control.
#pragma once

#include <map>

#include "game/game.h"

namespace muster::view {

class Headings {
 public:
  struct Place {
    game::Audience audience;  // of its rule
    std::string words;
  };

  // Of several headings with the same words, links lead to the first.
  explicit Headings(game::ItemRange<game::Rule> rules);

  const Place* find(const std::string& name) const;
  // With its #, or empty if no link can lead to it.
  std::string address_of(const input::Markup& heading) const;
  Digest digest() const { return digest_; }

 private:
  std::map<std::string, Place> places_;
  std::map<const input::Markup*, std::string> addresses_;
  Digest digest_;
};

}  // namespace muster::view
