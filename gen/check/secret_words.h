#pragma once

#include "game/game.h"

namespace muster::check {

// Reports each secret word in `text`, which is all the words of the viewer's file `file_name`.
void check_secret_words(const game::Game& whole, const game::Viewer& viewer, const std::string& file_name,
                        std::string_view text, Diagnostics& diagnostics);
bool keeps_words_from(const game::Game& whole, const game::Viewer& viewer);

}  // namespace muster::check
