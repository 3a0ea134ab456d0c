#include "engine/print/pack.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::engine {
namespace {

bool restates(const aids::Entry& own, const aids::Entry& common) {
  return own.maker->restates && own.maker == common.maker && own.stem == common.stem &&
         own.subject == common.subject;
}

bool is_named_by(const game::Name& part, const aids::Entry& aid) {
  return part.id == aid.maker->kind || part.id == aid.stem;
}

const game::PackChoice* choice_for(const game::Kit& kit, const game::Viewer& viewer) {
  const std::string_view others = viewer.is_public() || viewer.is_umpire() ? "" : game::every_player;
  for (const std::string_view id : {std::string_view(viewer.id), std::string_view(viewer.side), others}) {
    for (const game::PackChoice& choice : kit.packs) {
      if (choice.audience.id == id) return &choice;
    }
  }
  return nullptr;
}

std::vector<const MadeAid*> chosen_from(const std::vector<const MadeAid*>& all,
                                        const game::PackChoice& choice) {
  std::vector<const MadeAid*> parts;
  for (const game::Name& part : choice.parts) {
    for (const MadeAid* aid : all) {
      if (is_named_by(part, aid->task->entry) && std::ranges::count(parts, aid) == 0) parts.push_back(aid);
    }
  }
  return parts;
}

}  // namespace

std::vector<Pack> packs_of(const std::vector<MadeAid>& aids) {
  std::vector<Pack> packs;
  for (const MadeAid& aid : aids) {
    const aids::Entry& entry = aid.task->entry;
    if (packs.empty() || packs.back().audience != entry.audience)
      packs.push_back(
          {.audience = entry.audience, .common = packs.empty() ? Pack().common : packs.front().common});
    Pack& pack = packs.back();
    if (entry.maker->opens_pack) {
      pack.cover = &aid;
    } else if (entry.audience == game::public_id) {
      pack.common.push_back(&aid);
    } else {
      pack.own.push_back(&aid);
      std::erase_if(pack.common, [&](const MadeAid* common) { return restates(entry, common->task->entry); });
    }
  }
  std::erase_if(packs, [](const Pack& pack) { return pack.audience != game::public_id && pack.own.empty(); });
  return packs;
}

Pack for_paper(Pack pack, const game::Kit& kit, const game::Viewer& viewer) {
  const game::PackChoice* choice = choice_for(kit, viewer);
  const aids::Packed least = viewer.is_public()   ? aids::Packed::for_public
                             : viewer.is_umpire() ? aids::Packed::for_umpire
                                                  : aids::Packed::for_players;
  for (std::vector<const MadeAid*>* parts : {&pack.own, &pack.common}) {
    if (choice != nullptr) {
      *parts = chosen_from(*parts, *choice);
    } else {
      std::erase_if(*parts, [&](const MadeAid* aid) { return aid->task->packed < least; });
    }
  }
  if (pack.own.empty()) pack.cover = nullptr;
  return pack;
}

void check_pack_choices(const game::Kit& kit, const std::vector<MadeAid>& aids, Diagnostics& diagnostics) {
  if (kit.packs.empty()) return;
  std::set<std::string> names;
  for (const MadeAid& aid : aids) {
    const aids::Entry& entry = aid.task->entry;
    if (!entry.maker->opens_pack) names.insert({std::string(entry.maker->kind), entry.stem});
  }
  const std::vector<std::string> known(names.begin(), names.end());
  for (const game::PackChoice& choice : kit.packs) {
    for (const game::Name& part : choice.parts) {
      if (names.contains(part.id)) continue;
      const Hint guess = did_you_mean(part.id, known);
      diagnostics.add(
          Code::unknown_name, part.span, fmt::format("the kit prints nothing called '{}'", part.id),
          guess.empty() ? "name a kind of aid, or a file without its .pdf, such as " + known.front() : guess);
    }
  }
}

}  // namespace muster::engine
