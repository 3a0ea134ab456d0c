#include "text/fonts.h"

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <set>

#include "base/share.h"

namespace muster::text {
namespace {

constexpr unsigned most_faces_in_a_file = 64;

struct InstalledFont {
  std::string path;
  unsigned index = 0;
  std::vector<std::string> families;
  int weight = FC_WEIGHT_REGULAR;
  int slant = FC_SLANT_ROMAN;
  const FcCharSet* characters = nullptr;
};

std::optional<InstalledFont> describe(FcPattern* pattern) {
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
  InstalledFont font{.path = reinterpret_cast<char*>(text), .index = static_cast<unsigned>(index)};
  font.characters = FcCharSetCopy(characters);
  FcPatternGetInteger(pattern, FC_WEIGHT, 0, &font.weight);
  FcPatternGetInteger(pattern, FC_SLANT, 0, &font.slant);
  for (int n = 0; FcPatternGetString(pattern, FC_FAMILY, n, &text) == FcResultMatch; ++n) {
    font.families.emplace_back(reinterpret_cast<char*>(text));
  }
  return font;
}

// Read only when the kit and the program lack something, because it can take a sixth of a second. The order
// is fixed, so that the same fonts always give the same pages.
const std::vector<InstalledFont>& installed_fonts() {
  static const auto* const fonts = [] {
    auto* found = new std::vector<InstalledFont>;  // never freed: it shares fontconfig's own lasting data
    const FcFontSet* set = FcConfigGetFonts(nullptr, FcSetSystem);
    for (int n = 0; set && n < set->nfont; ++n) {
      if (auto font = describe(set->fonts[n])) found->push_back(std::move(*font));
    }
    std::sort(found->begin(), found->end(), [](const auto& a, const auto& b) {
      return std::tie(a.path, a.index) < std::tie(b.path, b.index);
    });
    return found;
  }();
  return *fonts;
}

const Face* nearest(const std::vector<const Face*>& faces, bool bold, bool italic) {
  const auto best = std::min_element(faces.begin(), faces.end(), [&](const Face* a, const Face* b) {
    return a->distance(bold, italic) < b->distance(bold, italic);
  });
  return best == faces.end() ? nullptr : *best;
}

template <typename Test>
std::vector<const Face*> faces_where(const std::vector<std::unique_ptr<Face>>& faces, Test test) {
  std::vector<const Face*> found;
  for (const auto& face : faces) {
    if (test(*face)) found.push_back(face.get());
  }
  return found;
}

}  // namespace

FontLibrary::FontLibrary(const std::vector<page::Asset>& kit_fonts, Diagnostics& diagnostics) {
  for (const page::Asset& file : kit_fonts) {
    const size_t before = kit_faces_.size();
    for (unsigned index = 0; index < std::min(Face::count_in(file->bytes), most_faces_in_a_file); ++index) {
      if (auto face = Face::open(file->bytes, index, file)) kit_faces_.push_back(std::move(face));
    }
    if (kit_faces_.size() == before) {
      diagnostics.add(Code::missing_font, file->span,
                      fmt::format("'{}' is not a font that Muster can use", file->name),
                      "use a TrueType or OpenType file (.ttf or .otf) with outlines");
    }
  }
  std::set<std::filesystem::path> paths;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(share_folder() / "fonts", ignored)) {
    paths.insert(entry.path());
  }
  for (const auto& path : paths) {
    if (auto face = Face::open(path.string())) own_faces_.push_back(std::move(face));
  }
}

const Face* FontLibrary::system_face(const std::string& path, unsigned index) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = system_faces_.try_emplace({path, index});
  if (is_new) entry->second = Face::open(path, index);
  return entry->second.get();
}

std::optional<Family> FontLibrary::family(const std::string& name) const {
  const auto named = [&](const Face& face) { return face.is_of_family(name); };
  auto faces = faces_where(kit_faces_, named);
  if (faces.empty()) faces = faces_where(own_faces_, named);
  if (faces.empty()) {
    const auto same = [&](const std::string& family) {
      return FcStrCmpIgnoreCase(reinterpret_cast<const FcChar8*>(family.c_str()),
                                reinterpret_cast<const FcChar8*>(name.c_str())) == 0;
    };
    for (const InstalledFont& font : installed_fonts()) {
      if (std::none_of(font.families.begin(), font.families.end(), same)) continue;
      if (const Face* face = system_face(font.path, font.index)) faces.push_back(face);
    }
  }
  if (faces.empty()) return std::nullopt;
  return Family{{nearest(faces, false, false), nearest(faces, true, false), nearest(faces, false, true),
                 nearest(faces, true, true)}};
}

std::vector<std::string> FontLibrary::family_names() const {
  std::set<std::string> names;
  for (const auto& face : kit_faces_) names.insert(face->family());
  for (const auto& face : own_faces_) names.insert(face->family());
  return {names.begin(), names.end()};
}

const Face* FontLibrary::face_with(char32_t character, bool bold) const {
  const auto covers = [&](const Face& face) { return face.has(character); };
  if (const Face* face = nearest(faces_where(kit_faces_, covers), bold, false)) return face;
  if (const Face* face = nearest(faces_where(own_faces_, covers), bold, false)) return face;
  const Face* best = nullptr;
  int best_distance = 0;
  for (const InstalledFont& font : installed_fonts()) {
    const int distance = std::abs(font.weight - (bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR)) + font.slant;
    if ((best && distance >= best_distance) || !FcCharSetHasChar(font.characters, character)) continue;
    const Face* face = system_face(font.path, font.index);
    if (!face || !face->has(character)) continue;
    best = face;
    best_distance = distance;
  }
  return best;
}

}  // namespace muster::text
