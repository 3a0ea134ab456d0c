#include "text/fonts.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace muster::text {
namespace {

constexpr unsigned most_faces_in_a_file = 64;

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

FontLibrary::FontLibrary(const host::Host& host, const std::vector<page::Asset>& kit_fonts,
                         Diagnostics& diagnostics)
    : installed_(host.installed) {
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
  for (const std::string& name : host.own->list("fonts")) {
    const auto file = host.own->read("fonts/" + name);
    if (auto face = file ? Face::open(file->view, 0, file->owner) : nullptr)
      own_faces_.push_back(std::move(face));
  }
}

const Face* FontLibrary::installed_face(const host::InstalledFont& font) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = installed_faces_.try_emplace(font);
  if (const auto file = is_new ? installed_->read(font) : std::nullopt)
    entry->second = Face::open(file->view, font.index, file->owner);
  return entry->second.get();
}

std::optional<Family> FontLibrary::family(const std::string& name) const {
  const auto named = [&](const Face& face) { return face.is_of_family(name); };
  auto faces = faces_where(kit_faces_, named);
  if (faces.empty()) faces = faces_where(own_faces_, named);
  if (faces.empty()) {
    for (const host::InstalledFont& font : installed_->fonts_of_family(name)) {
      if (const Face* face = installed_face(font)) faces.push_back(face);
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
  for (const host::InstalledFont& font : installed_->fonts_with(character, bold)) {
    if (const Face* face = installed_face(font); face && covers(*face)) return face;
  }
  return nullptr;
}

}  // namespace muster::text
