#include "art/unit_symbols.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "art/icon_designs.h"
#include "art/unit_symbol_designs.h"
#include "base/strings.h"

namespace muster::art {
namespace {

using page::Path;
using page::Transform;
using Place = SymbolPart::Place;
using SymbolParts = std::vector<const SymbolPart*>;
using Vocabulary = std::map<std::string, SymbolParts, std::less<>>;

constexpr size_t most_symbol_words = 12;
constexpr Point frame_middle{75_pt, 50_pt};

// "Mech. Inf" and "armour/anti-tank" are read as plain words.
std::vector<std::string> symbol_words(std::string_view name) {
  std::string plain = name_key(name);
  std::ranges::replace_if(
      plain, [](char c) { return c == '.' || c == '/' || c == ',' || c == '(' || c == ')'; }, ' ');
  std::vector<std::string> words;
  for (const std::string_view word : split(plain, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

// Takes the longest phrase that is known at each step. Gives how many words that accounts for.
size_t read_phrases(const std::vector<std::string>& words, const Vocabulary& known, SymbolParts& parts) {
  size_t at = 0;
  while (at < words.size()) {
    const SymbolParts* longest = nullptr;
    std::string phrase;
    for (size_t end = at; end < std::min(words.size(), most_symbol_words); ++end) {
      phrase += (phrase.empty() ? "" : " ") + words[end];
      if (const auto found = known.find(phrase); found != known.end()) longest = &found->second, at = end + 1;
    }
    if (longest == nullptr) break;
    parts.insert(parts.end(), longest->begin(), longest->end());
  }
  return at;
}

const Vocabulary& vocabulary() {
  static const Vocabulary known = [] {
    Vocabulary all;
    for (const SymbolPart& part : symbol_parts()) {
      for (const std::string_view name : split(part.names, '|')) all[std::string(name)] = {&part};
    }
    for (const SymbolCompound& compound : symbol_compounds()) {
      SymbolParts parts;
      read_phrases(symbol_words(compound.parts), all, parts);
      for (const std::string_view name : split(compound.names, '|')) all[std::string(name)] = parts;
    }
    return all;
  }();
  return known;
}

// In the order of the table, so that the order of the words makes no difference. None if it is no symbol.
SymbolParts parts_named(std::string_view name) {
  const std::vector<std::string> words = symbol_words(name);
  SymbolParts parts;
  if (words.empty() || read_phrases(words, vocabulary(), parts) < words.size()) return {};
  if (std::ranges::none_of(parts, [](const SymbolPart* part) { return part->implies.empty(); })) {
    const SymbolPart* telling = *std::ranges::min_element(
        parts, {}, [](const SymbolPart* part) { return std::pair(part->implies == "infantry", part); });
    parts.push_back(vocabulary().find(telling->implies)->second.front());
  }
  std::ranges::sort(parts);
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return parts;
}

struct Strokes {
  Path lines, solid;

  Rect bounds() const { return Path(lines).append(solid).bounds(); }
};

// Letters fill about as much of the middle as an arm does.
Strokes strokes_of(const SymbolPart& part) {
  if (part.letters.empty()) return {parse_outline(part.lines), parse_outline(part.solid)};
  constexpr Length pitch = 86_pt, letter_width = 56_pt;
  Path word;
  for (size_t n = 0; n < part.letters.size(); ++n)
    word.append(parse_outline(symbol_letter(part.letters[n])).move_by({pitch * static_cast<double>(n), {}}));
  const Length width = pitch * static_cast<double>(part.letters.size() - 1) + letter_width;
  const double scale = part.letters.size() > 2 ? 0.44 : 0.5;
  return {word.transformed(Transform::move({width / -2, -50_pt})
                               .then(Transform::scale(scale))
                               .then(Transform::move(frame_middle)))};
}

Transform scaled_from(Point from, double scale, Point to) {
  return Transform::move(from * -1).then(Transform::scale(scale)).then(Transform::move(to));
}

// Arranges the parts in the frame, so that none hides another.
class SymbolComposer {
 public:
  explicit SymbolComposer(const SymbolParts& parts) {
    for (const SymbolPart* part : parts) at_[part->place].push_back(strokes_of(*part));
    const bool is_middle_free = at_[Place::middle].empty() && at_[Place::across].empty();
    // The arms come first in the table, and only an arm can stand alone in the middle.
    const auto first = std::ranges::find(parts, Place::badge, &SymbolPart::place);
    for (size_t n = 0; n < at_[Place::badge].size(); ++n) {
      const Strokes& badge = at_[Place::badge][n];
      is_middle_free&& n == 0 && (*first)->implies.empty() ? at_[Place::middle].push_back(badge)
                                                           : at_[Place::head].push_back(as_head(badge));
    }
    for (const Place place : {Place::across, Place::floor}) {
      for (const Strokes& strokes : at_[place]) add(strokes, {}, main);
    }
    add_middle();
    add_row(at_[Place::head], {75_pt, 23_pt}, 76_pt, fine);
    add_row(at_[Place::foot], {75_pt, 90_pt}, 78_pt, fine);
  }

  Strokes main, fine;

 private:
  static Strokes as_head(const Strokes& badge) {
    Strokes small;
    add(badge, scaled_from(frame_middle, 0.43, {75_pt, 23_pt}), small);
    return small;
  }

  static void add(const Strokes& strokes, const Transform& place, Strokes& to) {
    to.lines.append(strokes.lines.transformed(place));
    to.solid.append(strokes.solid.transformed(place));
  }

  // Side by side about `anchor`, and smaller if they need more than `room`.
  static void add_row(const std::vector<Strokes>& row, Point anchor, Length room, Strokes& to,
                      const Transform& then = {}) {
    if (row.size() == 1) return add(row[0], then, to);
    constexpr Length gap = 12_pt;
    Length width = -gap;
    for (const Strokes& strokes : row) width += strokes.bounds().width + gap;
    const double scale = std::min(1.0, room / std::max(width, 1_pt));
    Length x = anchor.x - width * scale / 2;
    for (const Strokes& strokes : row) {
      const Rect box = strokes.bounds();
      add(strokes, scaled_from({box.x, anchor.y}, scale, {x, anchor.y}).then(then), to);
      x += (box.width + gap) * scale;
    }
  }

  void add_middle() {
    const bool has_head = !at_[Place::head].empty(), has_hull = !at_[Place::hull].empty();
    const bool has_foot = !at_[Place::foot].empty() || !at_[Place::floor].empty();
    const Length top = has_head ? 42_pt : 12_pt;
    const Length bottom = at_[Place::floor].empty() ? (has_foot ? 62_pt : 88_pt) : 58_pt;
    Length height = has_hull ? 42_pt : 1_pt, inner_width = 1_pt, inner_height = 1_pt;
    for (const Strokes& strokes : at_[Place::middle]) {
      // A curve's control points make it seem taller than it is.
      inner_height = std::max(inner_height, std::min(strokes.bounds().height, 66_pt));
      inner_width += strokes.bounds().width;
    }
    if (!has_hull) height = inner_height;
    const double scale = has_head || has_foot ? std::clamp((bottom - top) / height, 0.55, 1.0) : 1;
    const Length half = height * scale / 2;
    const Length y =
        bottom - top < half * 2 ? (top + bottom) / 2 : std::clamp(50_pt, top + half, bottom - half);
    const Transform place = scaled_from(frame_middle, scale, {75_pt, y});
    if (has_hull) add(at_[Place::hull][0], place, main);
    const double inside = has_hull ? std::min({24_pt / inner_height, 56_pt / inner_width, 0.7}) : 1;
    add_row(at_[Place::middle], frame_middle, 116_pt, scale * inside < 0.7 ? fine : main,
            scaled_from(frame_middle, inside, frame_middle).then(place));
  }

  std::map<Place, std::vector<Strokes>> at_;
};

}  // namespace

bool is_unit_symbol(std::string_view name) { return !parts_named(name).empty(); }

std::vector<std::string> unit_symbol_names() {
  std::vector<std::string> names;
  for (const SymbolPart& part : symbol_parts()) names.emplace_back(split(part.names, '|').front());
  return names;
}

Hint guess_unit_symbol(std::string_view name) {
  std::vector<std::string> words = symbol_words(name), known;
  for (const auto& entry : vocabulary()) {
    if (entry.first.size() > 3) known.push_back(entry.first);
  }
  SymbolParts parts;
  for (size_t at = 0; (at = read_phrases(words, vocabulary(), parts)) < words.size();) {
    if (at > 0 && is_echelon(words[at]))
      return fmt::format("'{}' is a size of unit: give it as the echelon", words[at]);
    const Hint guess = did_you_mean(words[at], known);
    if (guess.empty() || at >= most_symbol_words)
      return at > 0 ? fmt::format("'{}' is no arm or modifier that Muster knows", words[at]) : "";
    words[at] = guess.replacement->meant;
  }
  if (words.empty()) return {};
  const std::string meant = join(words, " ");
  return {fmt::format("did you mean '{}'?", meant), {std::string(name), meant}};
}

page::Items draw_unit_symbol(std::string_view name, const Rect& box, page::Colour ink,
                             std::optional<page::Colour> ground) {
  const SymbolParts parts = parts_named(name);
  if (parts.empty()) return {};
  const SymbolComposer symbol(parts);
  const double scale = std::min(box.width.pt() / 150, box.height.pt() / 100);
  const Transform place{.xx = scale, .yy = scale, .shift = box.centre() - frame_middle * scale};
  const Length line_width = std::max(5.5_pt * scale, thinnest_icon_line);
  page::Items items = {page::Shape{Path::rectangle({3_pt, 3_pt, 144_pt, 94_pt}).transformed(place), ground,
                                   page::Stroke{ink, line_width}}};
  const auto add = [&](const Strokes& strokes, Length width) {
    if (!strokes.lines.empty())
      items.emplace_back(
          page::Shape{strokes.lines.transformed(place), {}, page::Stroke{ink, width, {}, true}});
    if (!strokes.solid.empty())
      items.emplace_back(page::Shape{strokes.solid.transformed(place), ink, {}, true});
  };
  add(symbol.main, line_width);
  add(symbol.fine, std::max(4.6_pt * scale, thinnest_icon_line));
  return items;
}

}  // namespace muster::art
