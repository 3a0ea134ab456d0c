// The JSON of what only a front end asks for.
#pragma once

#include "engine/json/tree.h"
#include "engine/outline.h"
#include "engine/results.h"

namespace muster::service {

using engine::Json;

// Each has its place, unless it has none, and the control that its hint leads up to.
Json findings_reply(const Diagnostics& findings);
Json place_reply(const Span& span);
Json aid_reply(const engine::AidInfo& aid);
Json outline_reply(const engine::Outline& outline);
// Throws `limit` if there are too many outcomes to show.
Json odds_reply(const engine::Odds& odds);
Json solution_reply(const engine::Solution& solution);
Json changes_reply(const std::vector<engine::ChangedItem>& items);
// All that can be written in a kit, and asked of a build.
Json reference_reply(const host::Files& own);

}  // namespace muster::service
