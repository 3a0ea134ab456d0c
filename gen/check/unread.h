// What steps that could not be read may have meant, so that their faults cause no others.
#pragma once

#include <functional>
#include <set>

#include "game/game.h"
#include "lang/library.h"

namespace muster::check {

// Visits each word of the files that hold the kit's items or have findings, as a view into its file's text.
void for_each_word(const game::Game& whole, const Diagnostics& diagnostics,
                   const std::function<void(const SourceFile&, std::string_view)>& visit);
// Whether some finding takes a misspelt name to mean this one.
bool is_suggested(const std::string& id, const Diagnostics& diagnostics);
// The items that look as if they are called somewhere other than in the library's own steps.
std::set<std::string> called_elsewhere(const game::Game& whole, const lang::Library& library,
                                       const Diagnostics& diagnostics);

}  // namespace muster::check
