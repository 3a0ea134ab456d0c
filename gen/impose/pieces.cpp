#include "impose/pieces.h"

#include <fmt/format.h>

#include <algorithm>

#include "impose/sheet_plan.h"
#include "layout/documents.h"
#include "layout/drawing.h"
#include "page/piece_outline.h"

namespace muster::impose {
namespace {

using page::Path;
using page::Transform;
using Backs = doc::Pieces::Backs;

void check_piece_count(const doc::Pieces& pieces) {
  size_t count = 0;
  for (const doc::Piece& piece : pieces.pieces) {
    count += std::min(piece.count, layout::most_printed_things + 1);
    if (count > layout::most_printed_things) {
      throw Error(Code::limit, piece.span, "one document may have at most 50,000 cards or counters",
                  "print fewer");
    }
  }
}

std::vector<page::Card> set_faces(const doc::Pieces& pieces, const layout::Setting& setting) {
  std::map<const doc::Drawing*, std::shared_ptr<const page::Items>> faces;
  const auto face = [&](const std::shared_ptr<const doc::Drawing>& drawing) {
    auto& items = faces[drawing.get()];
    if (drawing && !items)
      items = std::make_shared<const page::Items>(layout::set_drawing(*drawing, setting));
    return items;
  };
  std::vector<page::Card> cards;
  for (const doc::Piece& piece : pieces.pieces) {
    cards.push_back({piece.name, piece.span, piece.front ? piece.front->size : Size(), face(piece.front),
                     face(piece.back), piece.count, pieces.shape});
  }
  return cards;
}

// From a piece's coordinates to the sheet's.
Transform placement_of(const Slot& slot) {
  const Transform to_corner = Transform::move(slot.part.origin() * -1);
  if (!slot.turned) return to_corner.then(Transform::move(slot.box.origin()));
  return to_corner.then(Transform::turn(90)).then(Transform::move({slot.box.right(), slot.box.y}));
}

// A clip is costly to print, so a face that stays within its reach goes without.
page::Group placed_face(const std::shared_ptr<const page::Items>& face, const Transform& placement,
                        const Rect& reach) {
  page::Group group{face, placement};
  group.provenance = std::make_shared<const page::Provenance>(
      page::Provenance{std::make_shared<const page::Element>(page::Element{page::Role::piece})});
  const auto ink = page::ink_bounds(group);
  if (ink && !reach.contains(*ink)) group.clip = Path::rectangle(placement.inverse().apply(reach));
  return group;
}

class SheetPrinter {
 public:
  SheetPrinter(const doc::Pieces& pieces, const std::vector<page::Card>& cards, const SheetPlan& plan,
               const layout::Setting& sheet)
      : pieces_(pieces), cards_(cards), plan_(plan), sheet_(sheet), colours_(sheet.theme().colours) {}

  void add_fronts(const Sheet& sheet, page::Items& items) const {
    page::Shape outlines{.stroke = page::Stroke{colours_.rule, 0.3_pt}};
    for (const Slot& slot : sheet.slots) {
      items.emplace_back(
          trimmed(placed_face(cards_[slot.piece].front, placement_of(slot), slot.reach), slot));
      if (slot.tab) add_tab(placement_of(slot).apply(*slot.tab), items);
      if (is_hexagon(pieces_.shape)) {
        outlines.path.append(cut_of(slot));
      } else if (!sheet.blocks.empty() && pieces_.bleed <= 0_pt) {
        outlines.path.append(Path::rectangle(slot.box));
      }
    }
    if (is_for_die()) return void(items.emplace_back(registration(colours_.ink)));
    if (!outlines.path.empty()) items.emplace_back(std::move(outlines));
    for (const CutBlock& block : sheet.blocks)
      items.emplace_back(
          cut_marks(block.box, block.upright_cuts, block.level_cuts, sheet_, pieces_.cutting.gutter / 2));
  }

  bool is_for_die() const { return pieces_.cutting.tool == Cutting::Tool::die; }

  // Hairlines in the magenta that cutters look for, and the same marks as on the sheet.
  page::Page cut_lines(const Sheet& sheet) const {
    page::Shape lines{.stroke = page::Stroke{page::rgb(0xFF00FF), 0.25_pt}};
    for (const Slot& slot : sheet.slots) lines.path.append(cut_of(slot));
    return {{sheet_.width, sheet_.height}, {std::move(lines), registration(page::black)}};
  }

  // A back is its front seen from behind. Mirroring the piece and then the sheet leaves it the right way
  // round and exactly behind its front, however the piece is turned and the sheet is flipped.
  void add_backs(const Sheet& sheet, Point offset, page::Items& items) const {
    const Transform flip = (plan_.mirror_across ? Transform{.xx = -1, .shift = {sheet_.width, {}}}
                                                : Transform{.yy = -1, .shift = {{}, sheet_.height}})
                               .then(Transform::move(offset));
    for (const Slot& slot : sheet.slots) {
      const page::Card& card = cards_[slot.piece];
      if (!card.back) continue;
      const Transform from_behind{.xx = -1, .shift = {card.size.width, {}}};
      items.emplace_back(trimmed(placed_face(card.back, from_behind.then(placement_of(slot)).then(flip),
                                             flip.apply(slot.back_reach)),
                                 slot));
    }
  }

  page::Shape fold_line() const {
    const Length x = sheet_.width / 2, y = sheet_.height / 2, end = legend_margin - 3_mm;
    const Path line = plan_.mirror_across ? Path::line({x, end}, {x, sheet_.height - end})
                                          : Path::line({end, y}, {sheet_.width - end, y});
    return {.path = line, .stroke = page::Stroke{colours_.ink, 0.4_pt, {4_pt, 3_pt}}};
  }

 private:
  Path cut_of(const Slot& slot) const {
    const Length radius =
        std::min(pieces_.cutting.corner_radius, std::min(slot.part.width, slot.part.height) / 2);
    return page::outline_of(pieces_.shape, slot.part, radius).transformed(placement_of(slot));
  }

  // A hexagon's corners stay white, to show where to cut and to save ink.
  page::Group trimmed(page::Group face, const Slot& slot) const {
    if (is_hexagon(pieces_.shape))
      face.clip = page::outline_of(pieces_.shape, page::grown(pieces_.shape, slot.part, pieces_.bleed));
    return face;
  }

  // A folded sheet has its fronts on one half, and its marks still go at the sides of the whole.
  page::Shape registration(page::Colour ink) const {
    return registration_marks(
        {plan_.area.x, plan_.area.y, sheet_.width - plan_.area.x * 2, plan_.area.height}, ink);
  }

  // Blank and crossed, since the next length is glued over it.
  void add_tab(const Rect& tab, page::Items& items) const {
    items.emplace_back(page::Shape{Path::rectangle(tab), page::white, page::Stroke{colours_.ink, 0.4_pt}});
    Path cross = Path::line(tab.origin(), {tab.right(), tab.bottom()});
    cross.append(Path::line({tab.right(), tab.y}, {tab.x, tab.bottom()}));
    items.emplace_back(page::Shape{.path = cross, .stroke = page::Stroke{colours_.rule, 0.4_pt}});
  }

  const doc::Pieces& pieces_;
  const std::vector<page::Card>& cards_;
  const SheetPlan& plan_;
  const layout::Setting& sheet_;
  const theme::Palette& colours_;
};

}  // namespace

void print_pieces(const doc::Pieces& pieces, const layout::Setting& sheet, page::Volume& volume) {
  const doc::Document& document = sheet.context->document;
  const doc::Words& words = document.words;
  check_piece_count(pieces);
  const bool has_backs = std::any_of(pieces.pieces.begin(), pieces.pieces.end(),
                                     [](const doc::Piece& piece) { return piece.back && piece.count > 0; });
  const bool folded = has_backs && pieces.backs == Backs::fold;
  volume.two_sided = has_backs && !folded;
  volume.is_cut_up = !volume.two_sided;
  if (volume.two_sided)
    volume.flip = pieces.backs == Backs::long_edge ? page::Flip::long_edge : page::Flip::short_edge;
  const Size paper{sheet.width, sheet.height};
  const SheetPlan plan = plan_sheets(pieces, paper, folded);
  layout::check_page_count(static_cast<double>(plan.sheets.size() * (volume.two_sided ? 2 : 1)), document);
  std::vector<page::Card> cards = set_faces(pieces, sheet);
  if (pieces.calibration && volume.two_sided) volume.pages = calibration_sheet(pieces, sheet);

  const SheetPrinter printer(pieces, cards, plan, sheet);
  for (size_t n = 0; n < plan.sheets.size(); ++n) {
    const std::string number = fmt::format("{}/{}", n + 1, plan.sheets.size());
    page::Page front{paper}, back{paper};
    printer.add_fronts(plan.sheets[n], front.items);
    std::vector<std::string> notes = {volume.two_sided ? words.fronts + " " + number : number};
    if (folded) {
      printer.add_backs(plan.sheets[n], {}, front.items);
      front.items.emplace_back(printer.fold_line());
      notes.push_back(words.fold);
    } else if (volume.two_sided) {
      printer.add_backs(plan.sheets[n], pieces.back_offset, back.items);
      back.footer_at = back.items.size();
      page::append_moved(back.items, sheet_legend({words.backs + " " + number}, plan.legend, sheet), {});
      notes.push_back(pieces.backs == Backs::long_edge ? words.long_edge : words.short_edge);
    } else if (pieces.kind != doc::Pieces::Kind::tools && !printer.is_for_die()) {
      notes.push_back(words.cut);
    }
    front.footer_at = folded || printer.is_for_die() ? 0 : front.items.size();
    page::append_moved(front.items, sheet_legend(notes, plan.legend, sheet), {});
    volume.pages.push_back(std::move(front));
    if (volume.two_sided) volume.pages.push_back(std::move(back));
  }
  if (printer.is_for_die()) {
    page::Volume lines{.title = volume.title, .language = volume.language, .is_cut_lines = true};
    for (const Sheet& each : plan.sheets) lines.pages.push_back(printer.cut_lines(each));
    volume.cut_lines = std::make_shared<const page::Volume>(std::move(lines));
  }
  std::erase_if(cards, [](const page::Card& card) { return !card.front || card.count == 0; });
  if (pieces.kind != doc::Pieces::Kind::tools)
    (pieces.kind == doc::Pieces::Kind::cards ? volume.cards : volume.counters) = std::move(cards);
}

}  // namespace muster::impose
