// Finds faces: among the kit's fonts, then the program's, and only then the machine's.
#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>

#include "base/diagnostic.h"
#include "host/host.h"
#include "text/face.h"

namespace muster::text {

// The nearest face to each of regular, bold, italic and bold italic.
struct Family {
  std::array<const Face*, 4> faces{};

  const Face& face(bool bold, bool italic) const { return *faces[(bold ? 1 : 0) + (italic ? 2 : 0)]; }
};

// Safe to share between threads. Faces live as long as the library does.
class FontLibrary {
 public:
  FontLibrary(const host::Host& host, const std::vector<page::Asset>& kit_fonts, Diagnostics& diagnostics);

  std::optional<Family> family(const std::string& name) const;
  // Those of the kit and the program.
  std::vector<std::string> family_names() const;
  // Some face that has the character, or null.
  const Face* face_with(char32_t character, bool bold) const;

 private:
  const Face* installed_face(const host::InstalledFont& font) const;

  std::shared_ptr<const host::Installed> installed_;
  std::vector<std::unique_ptr<Face>> kit_faces_, own_faces_;
  mutable std::mutex mutex_;
  mutable std::map<host::InstalledFont, std::unique_ptr<Face>> installed_faces_;
};

}  // namespace muster::text
