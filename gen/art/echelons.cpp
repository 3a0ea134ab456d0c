// The marks above a unit's symbol that give its size.
#include <algorithm>

#include "art/icon_designs.h"
#include "art/unit_symbols.h"
#include "base/strings.h"

namespace muster::art {
namespace {

// In marks, 'o' is a dot and '0' a struck ring. Brackets put them under the roof of a task force.
struct Echelon {
  std::string_view names, marks;
};

constexpr Echelon echelons[] = {
    {"team|crew|fire team|fireteam|ø", "0"},
    {"squad|sqd", "o"},
    {"section|sec|sect", "oo"},
    {"platoon|plt|pl|detachment", "ooo"},
    {"company|coy|co|battery|bty|troop", "i"},
    {"battalion|bn|btn|squadron|sqn", "ii"},
    {"regiment|regt|rgt|reg|group", "iii"},
    {"brigade|bde|brig", "x"},
    {"division|div", "xx"},
    {"corps", "xxx"},
    {"army", "xxxx"},
    {"army group|front", "xxxxx"},
    {"theatre|theater", "xxxxxx"},
    {"combat team|company team", "[i]"},
    {"battlegroup|battle group|bg|task force|tf", "[ii]"},
    {"kampfgruppe|kg|regimental combat team|rct", "[iii]"},
    {"brigade group|combat command|cc", "[x]"},
};

struct EchelonMarks {
  std::string marks;
  bool is_task_force = false;
  char strength = 0;  // '+' if it is reinforced, and '-' if it is reduced
};

std::optional<EchelonMarks> echelon_named(std::string_view name) {
  std::string text = replace_all(replace_all(trim(name), "−", "-"), "–", "-");
  EchelonMarks echelon;
  for (const std::string_view ending : {"(+)", "(-)", "+", "-"}) {
    if (echelon.strength != 0 || !text.ends_with(ending)) continue;
    echelon.strength = ending[ending.size() / 2];
    text.resize(text.size() - ending.size());
  }
  text = name_key(text);
  const auto* found = std::ranges::find_if(
      echelons, [&](const Echelon& known) { return std::ranges::count(split(known.names, '|'), text) > 0; });
  if (found != std::end(echelons)) text = found->marks;
  for (const std::string_view dot : {"•", "●", "·", ".", "*"}) text = replace_all(text, dot, "o");
  text = replace_all(replace_all(text, "|", "i"), " ", "");
  echelon.is_task_force = text.starts_with('[') && text.ends_with(']');
  echelon.marks = echelon.is_task_force ? text.substr(1, text.size() - 2) : text;
  if (found == std::end(echelons) && (echelon.marks == "0" || echelon.marks.starts_with('[')))
    return std::nullopt;
  return std::ranges::count(echelons, echelon.marks, &Echelon::marks) > 0 ? std::optional(echelon)
                                                                          : std::nullopt;
}

// Marks in a row from the left, 100 high.
class EchelonWriter {
 public:
  void add(char mark) {
    if (mark == 'x') stroke("M 0 9 L 62 91 M 0 91 L 62 9", 62_pt, 30_pt);
    if (mark == 'i') stroke("M 0 9 L 0 91", 0_pt, 50_pt);
    if (mark == '0') stroke("O 45 50 36 M 0 91 L 90 9", 90_pt, 30_pt);
    if (mark == '+') stroke("M 20 50 L 80 50 M 50 20 L 50 80", 80_pt, 0_pt);
    if (mark == '-') stroke("M 20 50 L 76 50", 76_pt, 0_pt);
    if (mark != 'o') return;
    dots.append(page::Path::circle({next_ + 32_pt, 54_pt}, 32_pt));
    stroke("", 64_pt, 26_pt);
  }

  void add_roof() {
    constexpr Length eaves = 46_pt;
    const page::Transform lower{.yy = 0.62, .shift = {eaves, 35_pt}};
    lines = lines.transformed(lower);
    dots.move_by({eaves, 8_pt});
    width += eaves * 2;
    lines.move_to({{}, 91_pt}).line_to({{}, 9_pt}).line_to({width, 9_pt}).line_to({width, 91_pt});
    next_ = width + 30_pt;
  }

  page::Path lines, dots;
  Length width;

 private:
  void stroke(std::string_view outline, Length own_width, Length gap) {
    lines.append(parse_outline(outline).move_by({next_, {}}));
    width = next_ + own_width;
    next_ = width + gap;
  }

  Length next_;
};

}  // namespace

bool is_echelon(std::string_view name) { return echelon_named(name).has_value(); }

Hint echelon_hint(std::string_view name) {
  std::vector<std::string> known;
  for (const Echelon& echelon : echelons) {
    for (const std::string_view word : split(echelon.names, '|')) {
      if (word.size() > 3) known.emplace_back(word);
    }
  }
  return did_you_mean(
      name, known,
      "use team, squad, section, platoon, company, battalion, regiment, brigade, division, corps, "
      "army or army group, or marks such as II or XX");
}

page::Items draw_echelon(std::string_view name, const Rect& box, page::Colour ink) {
  const auto echelon = echelon_named(name);
  if (!echelon) return {};
  EchelonWriter row;
  for (const char mark : echelon->marks) row.add(mark);
  if (echelon->is_task_force) row.add_roof();
  row.add(echelon->strength);
  constexpr Length stroke_width = 20_pt;
  const double scale = std::min(box.height / 100_pt, box.width / (row.width + stroke_width));
  const page::Transform place{
      .xx = scale, .yy = scale, .shift = box.centre() - Point{row.width / 2, 50_pt} * scale};
  page::Items items;
  if (!row.lines.empty()) {
    items.emplace_back(
        page::Shape{row.lines.transformed(place),
                    {},
                    page::Stroke{ink, std::max(stroke_width * scale, thinnest_icon_line), {}, true}});
  }
  if (!row.dots.empty()) items.emplace_back(page::Shape{row.dots.transformed(place), ink});
  return items;
}

}  // namespace muster::art
