#pragma once

#include <cstdint>
#include <string>

namespace muster::tabletop {

// A zip archive with no dates in it. Nothing is compressed, since most of it is PNG.
class ZipWriter {
 public:
  // Throws `limit` if the archive would need the 64-bit format.
  void add(const std::string& path, std::string_view bytes);
  // Of all that has been added.
  uint32_t checksum() const;
  std::string finish() &&;

 private:
  std::string entries_, directory_;
  size_t count_ = 0;
};

}  // namespace muster::tabletop
