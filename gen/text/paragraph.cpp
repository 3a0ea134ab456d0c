#include "text/paragraph.h"

#include <algorithm>
#include <span>

namespace muster::text {
namespace {

// A line that would need wider spaces than this, in ems, is left short instead.
constexpr double widest_added_space = 1.6;

// Fragments that share a stretch, a face and a direction, and so become one run of glyphs.
using FragmentRun = std::span<const Fragment>;

// The Unicode bidirectional algorithm's last step: from the deepest level up, reverse whatever is that deep.
void put_in_visual_order(std::vector<FragmentRun>& runs) {
  int deepest = 0;
  for (const FragmentRun& run : runs) deepest = std::max<int>(deepest, run[0].level);
  for (int level = deepest; level >= 1; --level) {
    const auto is_deep = [&](const FragmentRun& run) { return run[0].level >= level; };
    for (auto begin = runs.begin(); begin != runs.end();) {
      begin = std::find_if(begin, runs.end(), is_deep);
      const auto end = std::find_if_not(begin, runs.end(), is_deep);
      std::reverse(begin, end);
      begin = end;
    }
  }
}

class LineSetter {
 public:
  LineSetter(const Fragments& fragments, Shaper& shaper) : fragments_(fragments), shaper_(shaper) {}

  Line set(const LineBreak& from, const LineBreak& to, Length width, Fill fill) {
    take_fragments(from, to);
    line_ = {.splits_word = to.kind == LineBreak::Kind::split_word};
    if (taken_.empty()) return std::move(line_);
    if (fill == Fill::justified) justify(width, to.kind == LineBreak::Kind::forced);
    runs_.clear();
    for (size_t begin = 0, end = 0; begin < taken_.size(); begin = end) {
      end = begin + 1;
      while (end < taken_.size() && same_run(taken_[begin], taken_[end])) ++end;
      runs_.emplace_back(taken_.data() + begin, end - begin);
    }
    put_in_visual_order(runs_);
    for (const FragmentRun& run : runs_)
      add_run(run, to.kind == LineBreak::Kind::hyphen && &run.back() == &taken_.back());
    line_.width -= trailing_spacing();
    return std::move(line_);
  }

 private:
  static bool same_run(const Fragment& a, const Fragment& b) {
    return a.stretch == b.stretch && a.face == b.face && a.level == b.level;
  }
  const Stretch& stretch_of(const Fragment& fragment) const { return fragments_.stretches[fragment.stretch]; }
  Length trailing_spacing() const {
    return taken_.back().shape ? spacing_in(taken_.back(), stretch_of(taken_.back())) : 0_pt;
  }

  // The parts of a broken word are shaped again, so that kerning and ligatures are right on both sides.
  void take_fragments(const LineBreak& from, const LineBreak& to) {
    taken_.clear();
    for (size_t n = from.fragment; n < to.fragment + (to.offset > 0 ? 1 : 0); ++n) {
      Fragment fragment = fragments_.list[n];
      if (fragment.kind == Fragment::Kind::line_break) continue;
      const bool cut_end = n == to.fragment, cut_start = n == from.fragment && from.offset > 0;
      if (cut_end) fragment.end = fragment.begin + to.offset;
      if (cut_start) fragment.begin += from.offset;
      if (cut_start || cut_end) {
        std::string part(fragments_.text_of(fragment));
        if (cut_end && to.kind == LineBreak::Kind::hyphen) part += '-';
        shape_fragment(fragment, part, stretch_of(fragment), shaper_);
      }
      taken_.push_back(fragment);
    }
    while (!taken_.empty() && taken_.back().kind == Fragment::Kind::space) taken_.pop_back();
  }

  void justify(Length width, bool is_last) {
    Length slack = width + trailing_spacing();
    double spaces = 0;
    for (const Fragment& fragment : taken_) {
      slack -= fragment.width;
      if (fragment.kind == Fragment::Kind::space) ++spaces;
    }
    if (spaces == 0 || (is_last && slack > 0_pt) ||
        slack / spaces > stretch_of(taken_[0]).size * widest_added_space)
      return;
    for (Fragment& fragment : taken_) {
      if (fragment.kind == Fragment::Kind::space) fragment.width += slack / spaces;
    }
  }

  void add_run(FragmentRun run, bool hyphenated) {
    const Stretch& stretch = stretch_of(run[0]);
    const Length left = line_.width;
    if (stretch.object) {
      page::append_moved(line_.items, stretch.object->items, {left, {}});
      line_.width += stretch.object->width;
      line_.ascent = std::max(line_.ascent, stretch.object->ascent);
      line_.descent = std::max(line_.descent, stretch.object->descent);
    } else {
      page::GlyphRun glyphs = glyphs_of(run, hyphenated);
      line_.width += glyphs.width;
      if (!glyphs.glyphs.empty()) line_.items.emplace_back(std::move(glyphs));
    }
    for (const std::string& anchor : stretch.anchors)
      line_.items.emplace_back(page::Anchor{.at = {left, -stretch.size}, .name = anchor});
    if (!stretch.link.empty()) {
      line_.items.emplace_back(
          page::Link{{left, -stretch.size * 0.85, line_.width - left, stretch.size * 1.1}, stretch.link});
    }
  }

  page::GlyphRun glyphs_of(FragmentRun run, bool hyphenated) const {
    const Stretch& stretch = stretch_of(run[0]);
    page::GlyphRun out{.font = run[0].face->font(),
                       .size = stretch.size,
                       .colour = stretch.colour,
                       .origin = {line_.width, -stretch.rise},
                       .text = fragments_.text.substr(run[0].begin, run.back().end - run[0].begin),
                       .right_to_left = run[0].level % 2 == 1,
                       .hyphenated = hyphenated,
                       .source = stretch.source};
    if (hyphenated) out.text += '-';
    out.glyphs.reserve(out.text.size());
    const double size = stretch.size.pt(), spacing = spacing_in(run[0], stretch).pt();
    for (size_t n = 0; n < run.size(); ++n) {
      const Fragment& fragment = run[out.right_to_left ? run.size() - 1 - n : n];
      double x = out.width.pt();
      for (const ShapedGlyph& glyph : fragment.shape->glyphs) {
        out.glyphs.push_back({glyph.id, glyph.cluster + fragment.begin - run[0].begin,
                              static_cast<float>(x + glyph.x_offset * size),
                              static_cast<float>(glyph.y_offset * size)});
        x += glyph.advance * size + spacing;
      }
      out.width += fragment.width;
    }
    return out;
  }

  const Fragments& fragments_;
  Shaper& shaper_;
  std::vector<Fragment> taken_;
  std::vector<FragmentRun> runs_;
  Line line_;
};

}  // namespace

Paragraph::Paragraph(std::vector<Stretch> stretches, bool right_to_left, Shaper& shaper,
                     Diagnostics& diagnostics)
    : fragments_(cut_into_fragments(std::move(stretches), right_to_left, shaper, diagnostics)),
      shaper_(&shaper) {
  Length word, line;
  for (const Fragment& fragment : fragments_.list) {
    if (fragment.kind == Fragment::Kind::line_break) line = word = {};
    if (fragment.may_break_before) word = {};
    line += fragment.width;
    word += fragment.width;
    if (fragment.kind == Fragment::Kind::space) continue;
    longest_word_ = std::max(longest_word_, word);
    natural_width_ = std::max(natural_width_, line);
  }
}

std::vector<Line> Paragraph::lines(Length width, Fill fill) const {
  LineSetter setter(fragments_, *shaper_);
  std::vector<Line> lines;
  if (natural_width_ <= width && fragments_.text.find('\n') == std::string::npos) {
    lines.push_back(setter.set(
        {}, {static_cast<uint32_t>(fragments_.list.size()), 0, LineBreak::Kind::forced}, width, fill));
    return lines;
  }
  LineBreak from;
  for (const LineBreak& to : choose_line_breaks(fragments_, std::max(width, 1_pt), fill, *shaper_)) {
    lines.push_back(setter.set(from, to, width, fill));
    from = to;
  }
  return lines;
}

}  // namespace muster::text
