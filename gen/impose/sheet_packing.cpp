// Rulers and templates of any sizes, packed on shelves.
#include <algorithm>
#include <cmath>

#include "impose/sheet_plan.h"

namespace muster::impose {
namespace {

constexpr Length tool_spacing = 4_mm;
constexpr double most_lengths_of_a_tool = 24;
// Only so many of the latest shelves are searched for a gap.
constexpr size_t shelves_kept_open = 32;

struct Shelf {
  size_t sheet = 0;
  Rect free;
};

bool fits_in(Size size, const Rect& area) {
  return size.width <= area.width + layout::tolerance && size.height <= area.height + layout::tolerance;
}

// Upright if that fits. Its box has a size but no place yet.
std::optional<Slot> slot_for(size_t piece, const Rect& part, const Rect& area) {
  const bool turned = !fits_in(part.size(), area);
  const Rect box{{}, {}, turned ? part.height : part.width, turned ? part.width : part.height};
  return fits_in(box.size(), area) ? std::optional(Slot{piece, part, box, turned}) : std::nullopt;
}

// The whole tool, or else equal lengths of it that overlap by a tab.
std::vector<Slot> slots_for(size_t index, const doc::Piece& piece, const Rect& area) {
  const Size size = piece.front->size;
  if (const auto whole = slot_for(index, {{}, {}, size.width, size.height}, area)) return {*whole};
  const bool is_level = size.width >= size.height;
  const Length length = is_level ? size.width : size.height;
  const double count = std::ceil(length / (std::max(area.width, area.height) - glue_tab));
  if (!(count <= most_lengths_of_a_tool)) reject_too_large(piece, area);
  const auto along = [&](Length from, Length extent) {
    return is_level ? Rect{from, {}, extent, size.height} : Rect{{}, from, size.width, extent};
  };
  std::vector<Slot> slots;
  for (int n = 0; n < count; ++n) {
    const bool has_tab = n + 1 < count;
    auto slot =
        slot_for(index, along(length / count * n, length / count + (has_tab ? glue_tab : 0_pt)), area);
    if (!slot) reject_too_large(piece, area);
    if (has_tab) slot->tab = along(length / count * (n + 1), glue_tab);
    slots.push_back(*slot);
  }
  return slots;
}

std::vector<Sheet> shelve(std::vector<Slot> slots, const doc::Pieces& pieces, const Rect& area) {
  std::vector<Sheet> sheets;
  std::vector<Shelf> shelves;
  for (Slot& slot : slots) {
    const auto first_that_holds = [&](Size size) {
      return std::find_if(shelves.begin(), shelves.end(),
                          [&](const Shelf& open) { return fits_in(size, open.free); });
    };
    auto shelf = first_that_holds(slot.box.size());
    if (shelf == shelves.end() &&
        (shelf = first_that_holds({slot.box.height, slot.box.width})) != shelves.end()) {
      std::swap(slot.box.width, slot.box.height);
      slot.turned = !slot.turned;
    }
    if (shelf == shelves.end()) {
      sheets.emplace_back();
      shelf = shelves.insert(shelves.end(), {sheets.size() - 1, area});
    }
    const auto [sheet, free] = *shelf;
    slot.box = slot.box.moved(free.origin());
    const bool is_whole = slot.part.size() == pieces.pieces[slot.piece].front->size;
    slot.reach = slot.back_reach = slot.box.inset(is_whole ? -tool_spacing / 2 : -0.3_pt);
    sheets[sheet].slots.push_back(slot);
    // What is left is the room beside it, and a new shelf beneath.
    const Length right = slot.box.right() + tool_spacing, below = slot.box.bottom() + tool_spacing;
    shelf->free = {right, free.y, free.right() - right, slot.box.height};
    shelves.insert(shelf + 1, {sheet, {free.x, below, free.width, free.bottom() - below}});
    std::erase_if(shelves, [](const Shelf& open) {
      return std::min(open.free.width, open.free.height) < tool_spacing;
    });
    if (shelves.size() > shelves_kept_open) shelves.erase(shelves.begin());
  }
  return sheets;
}

// The sheets that it takes, and then the pieces that it turns.
std::pair<size_t, size_t> waste_of(const std::vector<Sheet>& sheets) {
  size_t turned = 0;
  for (const Sheet& sheet : sheets) turned += std::ranges::count(sheet.slots, true, &Slot::turned);
  return {sheets.size(), turned};
}

}  // namespace

std::vector<Sheet> pack_tools(const doc::Pieces& pieces, const Rect& area) {
  std::vector<Slot> slots;
  for (size_t n = 0; n < pieces.pieces.size(); ++n) {
    if (!pieces.pieces[n].front) continue;
    const std::vector<Slot> parts = slots_for(n, pieces.pieces[n], area);
    for (size_t copy = 0; copy < pieces.pieces[n].count; ++copy)
      slots.insert(slots.end(), parts.begin(), parts.end());
  }
  std::ranges::stable_sort(slots, std::greater(), [](const Slot& slot) { return slot.box.height; });
  std::vector<Sheet> by_height = shelve(slots, pieces, area);
  std::ranges::stable_sort(slots, std::greater(),
                           [](const Slot& slot) { return slot.box.width.pt() * slot.box.height.pt(); });
  std::vector<Sheet> by_area = shelve(std::move(slots), pieces, area);
  return waste_of(by_area) < waste_of(by_height) ? by_area : by_height;
}

}  // namespace muster::impose
