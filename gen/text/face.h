// One face of a font, ready for shaping. It never changes, so threads can share it.
#pragma once

#include <bitset>
#include <memory>
#include <string>
#include <vector>

#include "page/assets.h"

struct hb_font_t;

namespace muster::text {

class Face {
 public:
  // Null unless the bytes hold a face with outlines.
  static std::unique_ptr<Face> open(std::string_view bytes, unsigned index,
                                    std::shared_ptr<const void> owner);
  static unsigned count_in(std::string_view bytes);

  bool has(char32_t character) const { return character < 128 ? ascii_[character] : has_glyph(character); }
  // Case, spaces and hyphens do not matter.
  bool is_of_family(std::string_view family) const;
  const std::string& family() const { return families_.front(); }
  // How unlike the wanted style it is: 0 is a perfect match.
  int distance(bool bold, bool italic) const;

  const std::shared_ptr<const page::Font>& font() const { return font_; }
  hb_font_t* shaping_font() const { return shaping_font_.get(); }
  double units_per_em() const { return units_per_em_; }

 private:
  bool has_glyph(char32_t character) const;

  std::shared_ptr<const page::Font> font_;
  std::shared_ptr<hb_font_t> shaping_font_;
  std::vector<std::string> families_;
  std::bitset<128> ascii_;
  double units_per_em_ = 1000;
  int weight_ = 400;
  int width_ = 100;  // per cent of the normal
  bool italic_ = false;
};

}  // namespace muster::text
