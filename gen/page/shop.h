// What one print shop asks of its files. layouts/shops/ has the figures, and theme/shop.cpp says what each
// means.
#pragma once

#include <optional>
#include <string>

#include "base/length.h"

namespace muster::page {

// How far artwork runs past a card's edge for a print shop, and how far inside the edge text is safe.
inline constexpr Length shop_bleed = 0.125_in;
inline constexpr Length safe_margin = 0.125_in;

// As it stands, it is any shop at all.
struct Shop {
  enum class Standard { x1a_2001, x1a_2003 };
  enum class Backs { after, before };

  std::string name, title, format = "press";
  Standard standard = Standard::x1a_2001;
  std::optional<int> ink_limit;
  int dpi = 300;
  std::optional<Backs> backs;  // if it says, every card has one
  Length card_margin = safe_margin, page_margin;
  bool bleeds_at_spine = true, wants_blank_last_page = false;
  int page_multiple = 1;
  std::optional<int> small_page_multiple;
  Size small_page;

  bool operator==(const Shop&) const = default;
};

}  // namespace muster::page
