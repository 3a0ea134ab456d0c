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
    std::string address;
    const input::Markup* node = nullptr;
  };

  // The second heading with the same words is #zones-of-control-1.
  explicit Headings(game::ItemRange<game::Rule> rules);

  // In any case, and as a browser would write it.
  const Place* find(const std::string& name) const;
  // With its #, or empty if no link can lead to it.
  std::string address_of(const input::Markup& heading) const;
  Digest digest() const { return digest_; }

 private:
  void add(const game::Rule& rule, const input::Markup& heading, const std::vector<std::string>& anchors);

  std::map<std::string, Place> places_;
  std::map<const input::Markup*, std::string> addresses_;
  std::map<std::string, size_t> repeats_;
  Digest digest_;
};

}  // namespace muster::view
