// The game-icons.net set, as cmake/pack_icons.js packs it.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "host/files.h"
#include "page/page.h"

namespace muster::art {

// Its file is read only once an icon is asked for. Safe to share between threads.
class IconSet {
 public:
  // Where a name is also a built-in icon's, this before it asks for the set's.
  static constexpr std::string_view prefix = "game-icons:";

  explicit IconSet(std::shared_ptr<const host::Files> own) : own_(std::move(own)) {}

  // None if the set is not installed.
  std::vector<std::string> names() const;
  // As large as fits in the middle of the box. Case does not matter, nor whether words are joined by a space,
  // a hyphen or an underscore.
  std::optional<page::Path> outline(std::string_view name, const Rect& box) const;

 private:
  const std::map<std::string_view, std::string_view>& index() const;

  std::shared_ptr<const host::Files> own_;
  mutable std::once_flag is_read_;
  mutable host::Bytes file_;
  mutable std::map<std::string_view, std::string_view> index_;  // each name's bytes
};

}  // namespace muster::art
