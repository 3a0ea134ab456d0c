// What the studio's grids, pickers, roster builder and map editor ask for.
#pragma once

#include "art/icon_set.h"
#include "engine/json/tree.h"
#include "engine/outline.h"
#include "input/workbook.h"

namespace muster::service {

engine::Json axis_reply(const engine::AxisOutline& axis);
engine::Json roster_reply(const engine::RosterOutline& outline);
engine::Json map_reply(const engine::MapOutline& outline);
engine::Json sheets_reply(const input::Workbook& workbook);
// One page, with a square for each icon from left to right.
std::shared_ptr<const page::Volume> icon_strip(const std::vector<std::string>& names,
                                               const art::IconSet& set);

}  // namespace muster::service
