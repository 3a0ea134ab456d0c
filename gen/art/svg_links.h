// The other pictures that an SVG picture holds or names.
#pragma once

#include <functional>
#include <optional>

#include "base/diagnostic.h"
#include "page/assets.h"

namespace muster::art {

struct SvgLink {
  std::string_view address;
  bool is_picture = true;  // and not a shape that `<use>` takes from another file
};

// The text, with each address for which `change` gives another replaced by that.
std::string with_addresses(std::string_view svg,
                           const std::function<std::optional<std::string>(const SvgLink&)>& change);

// Gives the bytes of a file by its path in the kit, or throws an Error.
using ReadLinked = std::function<std::string(const std::string& path)>;

// A decoder reads no files, so each picture that the file links to is embedded in it first. Warns of any link
// that cannot be. A file that is not SVG stays as it is.
void embed_links(page::AssetFile& file, const ReadLinked& read, Diagnostics& diagnostics);

}  // namespace muster::art
