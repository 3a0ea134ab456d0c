// The machine's fonts, through Fontconfig, and its hyphenation patterns.
#include <fontconfig/fontconfig.h>

#include <algorithm>

#include "system/disk_files.h"
#include "system/hyphenation_files.h"
#include "system/machine.h"

namespace muster::system {
namespace {

struct ListedFont {
  host::InstalledFont face;
  std::vector<std::string> families;
  int weight = FC_WEIGHT_REGULAR;
  int slant = FC_SLANT_ROMAN;
  int width = FC_WIDTH_NORMAL;
  const FcCharSet* characters = nullptr;
};

const FcChar8* fontconfig_text(const std::string& text) {
  return reinterpret_cast<const FcChar8*>(text.c_str());
}

std::optional<ListedFont> describe_font(FcPattern* pattern) {
  FcChar8* text = nullptr;
  FcCharSet* characters = nullptr;
  FcBool outline = FcFalse, colour = FcFalse;
  int index = 0;
  FcPatternGetBool(pattern, FC_OUTLINE, 0, &outline);
  FcPatternGetBool(pattern, FC_COLOR, 0, &colour);
  FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
  // An index above 16 bits names an instance of a variable font, which cannot be embedded.
  if (!outline || colour || index > 0xFFFF ||
      FcPatternGetString(pattern, FC_FILE, 0, &text) != FcResultMatch ||
      FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters) != FcResultMatch) {
    return std::nullopt;
  }
  ListedFont font{.face = {reinterpret_cast<char*>(text), static_cast<unsigned>(index)}};
  font.characters = FcCharSetCopy(characters);
  FcPatternGetInteger(pattern, FC_WEIGHT, 0, &font.weight);
  FcPatternGetInteger(pattern, FC_SLANT, 0, &font.slant);
  FcPatternGetInteger(pattern, FC_WIDTH, 0, &font.width);
  for (int n = 0; FcPatternGetString(pattern, FC_FAMILY, n, &text) == FcResultMatch; ++n)
    font.families.emplace_back(reinterpret_cast<char*>(text));
  return font;
}

// Read on first use, because it can take a sixth of a second.
const std::vector<ListedFont>& listed_fonts() {
  static const auto* const fonts = [] {
    auto* found = new std::vector<ListedFont>;  // never freed: it shares Fontconfig's own lasting data
    const FcFontSet* set = FcConfigGetFonts(nullptr, FcSetSystem);
    for (int n = 0; set && n < set->nfont; ++n) {
      if (auto font = describe_font(set->fonts[n])) found->push_back(std::move(*font));
    }
    std::ranges::sort(*found, {}, &ListedFont::face);
    return found;
  }();
  return *fonts;
}

class MachineInstalled : public host::Installed {
 public:
  std::vector<host::InstalledFont> fonts_of_family(const std::string& family) const override {
    const auto same = [&](const std::string& name) {
      return FcStrCmpIgnoreCase(fontconfig_text(name), fontconfig_text(family)) == 0;
    };
    std::vector<host::InstalledFont> found;
    for (const ListedFont& font : listed_fonts()) {
      if (std::ranges::any_of(font.families, same)) found.push_back(font.face);
    }
    return found;
  }

  std::vector<host::InstalledFont> fonts_with(char32_t character, bool bold) const override {
    std::multimap<int, host::InstalledFont> by_distance;
    for (const ListedFont& font : listed_fonts()) {
      if (!FcCharSetHasChar(font.characters, character)) continue;
      by_distance.emplace(std::abs(font.weight - (bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR)) + font.slant +
                              std::abs(font.width - FC_WIDTH_NORMAL),
                          font.face);
    }
    std::vector<host::InstalledFont> found;
    for (const auto& entry : by_distance) found.push_back(entry.second);
    return found;
  }

  std::optional<host::Bytes> read(const host::InstalledFont& font) const override {
    return map_file(font.path);
  }

  std::optional<host::Bytes> hyphenation_patterns(const std::string& language) const override {
    return hyphenation_patterns_in(DiskFiles("/usr/share/hyphen", DiskFiles::Use::installed), language);
  }
};

}  // namespace

std::shared_ptr<const host::Installed> installed() { return std::make_shared<MachineInstalled>(); }

}  // namespace muster::system
