#include "text/line_breaks.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace muster::text {
namespace {

using BreakKind = LineBreak::Kind;

constexpr double space_stretch = 0.8, space_shrink = 0.2;  // shares of a space's width
constexpr double hyphen_ems = 0.36;
constexpr double hyphen_cost = 6'000, second_hyphen_cost = 80'000, lone_word_cost = 4'000;
// A last line shorter than this share of the width, such as a number on its own, is worth looser lines above.
constexpr double runt_share = 0.1, runt_cost = 40'000;
constexpr double ragged_hyphen_cost = 1e9, split_cost = 1e13, overfull_cost = 1e16;
// Justified text is first tried without hyphens, and kept if no line's spaces grow by more than this.
constexpr double acceptable_stretch = 1;
// Bounds the work on text whose characters have no width.
constexpr size_t most_breaks_in_a_line = 600;

// A place where a line may end. Distances are in points from the paragraph's start, as if it were one line.
struct Candidate {
  LineBreak place;
  double end = 0, next_start = 0;            // of the ink before it, with any hyphen, and of what follows
  double spaces = 0, next_start_spaces = 0;  // the width of the spaces before those two
  double cost = std::numeric_limits<double>::infinity();  // of the best way to reach it
  size_t previous = 0;
};

class Breaker {
 public:
  Breaker(const Fragments& fragments, Length width, Fill fill, Shaper& shaper)
      : fragments_(fragments), width_(width.pt() + 1e-6), fill_(fill), shaper_(shaper) {}

  std::vector<LineBreak> choose() {
    list_candidates(false);
    find_best();
    if (fill_ == Fill::justified && loosest_line() > acceptable_stretch) {
      list_candidates(true);
      find_best();
    }
    std::vector<LineBreak> breaks;
    for (size_t at = candidates_.size() - 1; at > 0; at = candidates_[at].previous) {
      breaks.push_back(candidates_[at].place);
    }
    std::reverse(breaks.begin(), breaks.end());
    return breaks;
  }

 private:
  // The width from fragment `first` to the next place where a line may break.
  double unbroken_width(size_t first) const {
    const auto& list = fragments_.list;
    double width = 0;
    for (size_t n = first; n < list.size() && (n == first || !list[n].may_break_before); ++n) {
      if (list[n].kind == Fragment::Kind::line_break) break;
      if (list[n].kind != Fragment::Kind::space) width += list[n].width.pt();
    }
    return width;
  }

  void list_candidates(bool hyphenate) {
    candidates_.clear();
    candidates_.reserve(fragments_.list.size() + 2);
    candidates_.push_back({.cost = 0});
    double x = 0, ink_end = 0, spaces = 0, ink_spaces = 0;
    bool line_start = true, too_long = false;
    for (uint32_t n = 0; n < fragments_.list.size(); ++n) {
      const Fragment& fragment = fragments_.list[n];
      if (fragment.kind == Fragment::Kind::line_break) {
        candidates_.push_back({{n + 1, 0, BreakKind::forced}, ink_end, x, ink_spaces, spaces});
        line_start = true;
        continue;
      }
      if (fragment.kind == Fragment::Kind::space) {
        spaces += fragment.width.pt();
        x += fragment.width.pt();
        continue;
      }
      if (!line_start && (fragment.may_break_before || too_long)) {
        const auto kind = fragment.may_break_before ? BreakKind::between_words : BreakKind::split_word;
        candidates_.push_back({{n, 0, kind}, ink_end, x, ink_spaces, spaces});
      }
      if (line_start || fragment.may_break_before) too_long = unbroken_width(n) > width_;
      if (fragment.kind == Fragment::Kind::word && (hyphenate || too_long))
        list_within(n, x, spaces, too_long);
      line_start = false;
      ink_end = x += fragment.width.pt();
      ink_spaces = spaces;
    }
    const auto count = static_cast<uint32_t>(fragments_.list.size());
    if (!line_start || candidates_.size() == 1)
      candidates_.push_back({{count, 0, BreakKind::forced}, ink_end, x, ink_spaces, spaces});
  }

  std::vector<uint32_t> hyphen_offsets(const Fragment& word) {
    const auto& soft = fragments_.soft_hyphens;
    std::vector<uint32_t> offsets;
    for (auto at = std::upper_bound(soft.begin(), soft.end(), word.begin); at != soft.end() && *at < word.end;
         ++at) {
      offsets.push_back(*at - word.begin);
    }
    if (!offsets.empty() || word.level % 2 == 1) return offsets;
    return shaper_.hyphens_in(fragments_.text_of(word));
  }

  void list_within(uint32_t index, double x, double spaces, bool anywhere) {
    const Fragment& word = fragments_.list[index];
    const Stretch& stretch = fragments_.stretches[word.stretch];
    const std::vector<uint32_t> hyphens = hyphen_offsets(word);
    if (hyphens.empty() && !anywhere) return;
    const auto& glyphs = word.shape->glyphs;
    uint32_t cluster = 0;
    for (size_t n = 0; n < glyphs.size(); ++n) {
      const ShapedGlyph& glyph = glyphs[word.level % 2 == 1 ? glyphs.size() - 1 - n : n];
      if (glyph.cluster != cluster) {
        cluster = glyph.cluster;
        if (std::binary_search(hyphens.begin(), hyphens.end(), cluster)) {
          const double end = x + stretch.size.pt() * hyphen_ems;
          candidates_.push_back({{index, cluster, BreakKind::hyphen}, end, x, spaces, spaces});
        } else if (anywhere) {
          candidates_.push_back({{index, cluster, BreakKind::split_word}, x, x, spaces, spaces});
        }
      }
      x += stretch.size.pt() * glyph.advance + spacing_in(word, stretch).pt();
    }
  }

  // How far a justified line's spaces must grow, as a share of what they comfortably can. Below 0 they
  // shrink.
  double stretch_of(const Candidate& from, const Candidate& to) const {
    const double slack = width_ - (to.end - from.next_start);
    if (slack >= 0 && to.place.kind == BreakKind::forced) return 0;
    const double spaces = std::max(to.spaces - from.next_start_spaces, 0.0);
    return slack >= 0 ? slack / std::max(spaces * space_stretch, 1.0)
                      : slack / std::max(spaces * space_shrink, 1e-9);
  }

  // Negative if the line is too long.
  double badness(const Candidate& from, const Candidate& to) const {
    if (fill_ == Fill::justified) {
      const double stretch = stretch_of(from, to);
      return stretch < -1 ? -1 : 100 * std::min(std::abs(stretch * stretch * stretch), 1000 + stretch);
    }
    const double slack = (width_ - (to.end - from.next_start)) / width_;
    if (slack < 0) return -1;
    return to.place.kind == BreakKind::forced && fill_ == Fill::ragged ? 0 : 300 * slack;
  }

  double cost_of_breaking(size_t from, size_t to) const {
    const bool after_hyphen = candidates_[from].place.kind == BreakKind::hyphen;
    switch (candidates_[to].place.kind) {
      case BreakKind::between_words: return 0;
      case BreakKind::split_word: return split_cost;
      case BreakKind::hyphen:
        return fill_ != Fill::justified ? ragged_hyphen_cost
               : after_hyphen           ? second_hyphen_cost
                                        : hyphen_cost;
      case BreakKind::forced: break;
    }
    const bool lone_word = candidates_[to].spaces <= candidates_[from].next_start_spaces && from > 0;
    if (!lone_word) return 0;
    if (after_hyphen) return 2 * second_hyphen_cost;
    return candidates_[to].end - candidates_[from].next_start < width_ * runt_share ? runt_cost
                                                                                    : lone_word_cost;
  }

  void find_best() {
    size_t earliest = 0;
    for (size_t to = 1; to < candidates_.size(); ++to) {
      Candidate& end = candidates_[to];
      for (size_t from = to; from-- > earliest && to - from <= most_breaks_in_a_line;) {
        const double bad = badness(candidates_[from], end);
        if (bad < 0 && from + 1 < to) break;
        const double line = bad < 0 ? overfull_cost : (10 + bad) * (10 + bad);
        const double cost = candidates_[from].cost + line + cost_of_breaking(from, to);
        if (cost < end.cost || from + 1 == to) {
          end.cost = cost;
          end.previous = from;
        }
      }
      if (end.place.kind == BreakKind::forced) {
        earliest = to;
        end.cost = 0;
      }
    }
  }

  double loosest_line() const {
    double loosest = 0;
    for (size_t at = candidates_.size() - 1; at > 0; at = candidates_[at].previous) {
      loosest = std::max(loosest, stretch_of(candidates_[candidates_[at].previous], candidates_[at]));
    }
    return loosest;
  }

  const Fragments& fragments_;
  double width_;
  Fill fill_;
  Shaper& shaper_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::vector<LineBreak> choose_line_breaks(const Fragments& fragments, Length width, Fill fill,
                                          Shaper& shaper) {
  return Breaker(fragments, width, fill, shaper).choose();
}

}  // namespace muster::text
