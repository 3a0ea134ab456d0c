// Zip archives of XML, as workbooks and rosters are.
#pragma once

#include <optional>
#include <pugixml.hpp>

#include "base/diagnostic.h"

namespace muster::input {

inline bool is_zip(std::string_view bytes) { return bytes.starts_with("PK"); }

// The bytes must outlive it. Every fault is thrown at `place`, under the file's `name`.
class Archive {
 public:
  Archive(std::string name, std::string_view bytes, Span place);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive();

  const std::vector<std::string>& paths() const { return paths_; }
  bool has(const std::string& path) const { return find(path) != nullptr; }
  // Empty if there is no such part. Throws `limit`, before unpacking, if the parts read would come to too
  // much.
  std::string read(const std::string& path);
  // The root of a part, which is null if there is none.
  pugi::xml_node read_xml(const std::string& path, pugi::xml_document& into);
  [[noreturn]] void reject(std::string_view why) const;

  struct Stream {
    std::string_view bytes;
    size_t at = 0;
  };

 private:
  const std::string* find(const std::string& path) const;

  std::string name_;
  Span place_;
  Stream stream_;
  void* zip_ = nullptr;
  std::vector<std::string> paths_;
  size_t unpacked_ = 0;
};

// The root, or null unless it is XML of a sane depth. Names lose their prefixes, but for `calcext:` and `r:`,
// which would then clash with others.
pugi::xml_node parse_xml(std::string_view text, pugi::xml_document& into);
// Safe to print, whatever the file held.
std::string sound_text(std::string_view text);

}  // namespace muster::input
