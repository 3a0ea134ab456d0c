// The parts that unit symbols are made of.
#pragma once

#include <span>
#include <string_view>

namespace muster::art {

// Its paths are as an IconDesign's, in a frame 150 wide and 100 high.
struct SymbolPart {
  enum class Place {
    across,  // from edge to edge, whatever else there is
    floor,   // likewise, but low down, so that it lifts what is in the middle
    middle,  // it shrinks to make room for a head or a foot
    hull,    // likewise, and what is in the middle goes inside it
    badge,   // in the middle if that is free, and otherwise a head
    head,    // these two stand side by side with their like
    foot,
  };

  std::string_view names;  // parted by bars, with the usual one first
  Place place = Place::across;
  std::string_view lines, solid;
  std::string_view letters;  // in place of paths
  std::string_view implies;  // a modifier's: the arm that is meant if no other is named
};

// A name for several parts together.
struct SymbolCompound {
  std::string_view names, parts;
};

std::span<const SymbolPart> symbol_parts();
std::span<const SymbolCompound> symbol_compounds();
// The strokes of a capital that some part uses, 100 high and 56 wide.
std::string_view symbol_letter(char letter);

}  // namespace muster::art
