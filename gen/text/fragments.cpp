#include "text/fragments.h"

#include <fmt/format.h>
#include <pango/pango.h>

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::text {
namespace {

constexpr char32_t soft_hyphen = 0xAD, object_character = 0xFFFC, zero_width_space = 0x200B;
// Longer words are cut, which bounds the work of breaking one across lines.
constexpr size_t longest_fragment = 240;

// Latin, Greek, Cyrillic, punctuation and signs run left to right, and break only at spaces and dashes.
bool is_plain(char32_t c) {
  return c < 0x590 || (c >= 0x1E00 && c < 0x200C) || (c >= 0x2010 && c < 0x2028) ||
         (c >= 0x202F && c < 0x2060) || (c >= 0x2070 && c < 0x2C00) || c == object_character;
}

// Marks and joiners are set in the face of the letter before them.
bool clings(char32_t c) {
  return c >= 0x300 && (g_unichar_ismark(c) || g_unichar_type(c) == G_UNICODE_FORMAT);
}

bool plain_break_between(char32_t second_last, char32_t last, char32_t next) {
  if (last == zero_width_space || last == U'—') return true;
  if (last == object_character) return next == object_character;
  const bool divides = last == '-' || last == '/' || last == U'–';
  return divides && g_unichar_isalpha(second_last) && g_unichar_isalpha(next);
}

// What Pango knows about each character of a paragraph in other scripts.
struct Analysis {
  std::vector<PangoLogAttr> breaks;
  std::vector<uint8_t> levels;
  bool right_to_left = false;
};

Analysis analyse(const std::string& text, bool right_to_left) {
  const size_t count = count_characters(text);
  const int length = static_cast<int>(text.size());
  Analysis analysis{.breaks = std::vector<PangoLogAttr>(count + 1)};
  pango_get_log_attrs(text.c_str(), length, -1, pango_language_from_string("en"), analysis.breaks.data(),
                      static_cast<int>(count + 1));
  PangoDirection direction = right_to_left ? PANGO_DIRECTION_WEAK_RTL : PANGO_DIRECTION_WEAK_LTR;
  guint8* levels = pango_log2vis_get_embedding_levels(text.c_str(), length, &direction);
  analysis.levels.assign(levels, levels + count);
  g_free(levels);
  analysis.right_to_left = direction == PANGO_DIRECTION_RTL;
  return analysis;
}

class Cutter {
 public:
  Cutter(Fragments& out, Shaper& shaper, Diagnostics& diagnostics)
      : out_(out), shaper_(shaper), diagnostics_(diagnostics) {}

  void cut(bool right_to_left) {
    for (const Stretch& stretch : out_.stretches) gather(stretch);
    if (!plain_ && !out_.text.empty()) analysis_ = analyse(out_.text, right_to_left);
    out_.right_to_left = analysis_.right_to_left;
    out_.list.reserve(out_.text.size() / 2 + 1);
    size_t at = 0;
    for (uint32_t stretch = 0; stretch < ends_.size(); ++stretch) {
      while (at < ends_[stretch]) {
        add_character(stretch, at);
        if (plain_) finish_word(ends_[stretch], at);
      }
    }
    for (Fragment& fragment : out_.list) {
      const Stretch& stretch = out_.stretches[fragment.stretch];
      if (fragment.kind == Fragment::Kind::object) {
        fragment.width = stretch.object->width;
      } else if (fragment.kind != Fragment::Kind::line_break) {
        shape_fragment(fragment, out_.text_of(fragment), stretch, shaper_);
      }
    }
  }

 private:
  // Adds a stretch to the text, without control characters or runs of spaces.
  void gather(const Stretch& stretch) {
    std::string& text = out_.text;
    text.reserve(text.size() + stretch.text.size());
    if (stretch.object) append_utf8(text, object_character);
    for (size_t at = 0; !stretch.object && at < stretch.text.size();) {
      const char byte = stretch.text[at];
      if (byte > ' ' && byte < 0x7F) {
        text += byte;
        ++at;
        continue;
      }
      const char32_t c = next_character(stretch.text, at);
      if (c == '\n' || c == 0x2028 || c == 0x2029) {
        text += '\n';
      } else if (c < 0xA0 || c == object_character) {
        if (!text.empty() && text.back() != ' ' && text.back() != '\n') text += ' ';
      } else if (c == soft_hyphen) {
        out_.soft_hyphens.push_back(text.size());
      } else if ((c & 0xFFFE) == 0xFFFE || (c >= 0xFDD0 && c <= 0xFDEF)) {
        append_utf8(text, replacement_character);  // Cairo refuses the code points that are not characters
      } else {
        append_utf8(text, c);
        plain_ = plain_ && is_plain(c);
      }
    }
    ends_.push_back(text.size());
  }

  const Face* face_for(char32_t c, const Stretch& stretch) {
    if (clings(c) && !out_.list.empty()) {
      const Face* last = out_.list.back().face;
      if (last->has(c) || !g_unichar_ismark(c) || (c >= 0xFE00 && c <= 0xFE0F)) return last;
    }
    if (stretch.face->has(c) || g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT)
      return stretch.face;
    if (stretch.spare_face && stretch.spare_face->has(c)) return stretch.spare_face;
    if (const Face* face = shaper_.face_with(c, stretch.bold)) return face;
    std::string character;
    append_utf8(character, c);
    diagnostics_.add(
        Code::missing_glyph, stretch.span ? *stretch.span : Span(),
        fmt::format("no font has the character '{}' (U+{:04X})", character, static_cast<uint32_t>(c)),
        "put a font that has it in the kit's fonts folder, or use another character");
    return stretch.face;
  }

  void add_character(uint32_t stretch, size_t& at) {
    using Kind = Fragment::Kind;
    Fragment next{.stretch = stretch, .begin = static_cast<uint32_t>(at)};
    const auto byte = static_cast<unsigned char>(out_.text[at]);
    const char32_t c = byte < 0x80 ? (++at, char32_t{byte}) : next_character(out_.text, at);
    next.end = at;
    next.kind = c == ' '                ? Kind::space
                : c == '\n'             ? Kind::line_break
                : c == object_character ? Kind::object
                                        : Kind::word;
    next.face = out_.stretches[stretch].face;
    if (next.kind == Kind::word && (c >= 0x80 || !next.face->has(c)))
      next.face = face_for(c, out_.stretches[stretch]);
    if (plain_) {
      next.may_break_before = last_ == ' ' || plain_break_between(second_last_, last_, c);
    } else {
      next.may_break_before = analysis_.breaks[index_].is_line_break;
      next.level = analysis_.levels[index_];
    }
    ++index_;
    second_last_ = std::exchange(last_, c);
    if (out_.list.empty() || !continues(out_.list.back(), next)) {
      out_.list.push_back(next);
    } else {
      out_.list.back().end = next.end;
    }
  }

  // Most characters are letters that follow a letter, about which there is nothing to decide.
  void finish_word(size_t end, size_t& at) {
    Fragment& word = out_.list.back();
    if (last_ >= 0x80 || !is_word_character(static_cast<char>(last_)) ||
        word.face != out_.stretches[word.stretch].face)
      return;
    const char* text = out_.text.data();
    for (end = std::min<size_t>(end, word.begin + longest_fragment);
         at < end && is_word_character(text[at]) && word.face->has(text[at]); ++at)
      second_last_ = std::exchange(last_, text[at]);
    word.end = at;
  }

  static bool continues(const Fragment& last, const Fragment& next) {
    return last.kind == Fragment::Kind::word && next.kind == Fragment::Kind::word && !next.may_break_before &&
           last.stretch == next.stretch && last.face == next.face && last.level == next.level &&
           last.end - last.begin < longest_fragment;
  }

  Fragments& out_;
  Shaper& shaper_;
  Diagnostics& diagnostics_;
  std::vector<size_t> ends_;  // of each stretch in the text
  bool plain_ = true;
  Analysis analysis_;
  size_t index_ = 0;
  char32_t second_last_ = 0, last_ = 0;
};

}  // namespace

Fragments cut_into_fragments(std::vector<Stretch> stretches, bool right_to_left, Shaper& shaper,
                             Diagnostics& diagnostics) {
  Fragments fragments{.stretches = std::move(stretches)};
  Cutter(fragments, shaper, diagnostics).cut(right_to_left);
  return fragments;
}

Length spacing_in(const Fragment& fragment, const Stretch& stretch) {
  return fragment.level % 2 == 0 ? stretch.letter_spacing : 0_pt;
}

void shape_fragment(Fragment& fragment, std::string_view characters, const Stretch& stretch, Shaper& shaper) {
  const Length spacing = spacing_in(fragment, stretch);
  fragment.shape =
      &shaper.shape(characters, *fragment.face, {fragment.level % 2 == 1, stretch.tabular, spacing == 0_pt});
  fragment.width =
      stretch.size * fragment.shape->width + spacing * static_cast<double>(fragment.shape->glyphs.size());
}

}  // namespace muster::text
