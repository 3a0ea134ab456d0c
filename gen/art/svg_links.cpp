#include "art/svg_links.h"

#include <fmt/format.h>

#include <algorithm>

#include "art/svg.h"
#include "art/url.h"
#include "art/xml.h"
#include "base/strings.h"

namespace muster::art {
namespace {

// A picture is embedded afresh for each link to it.
constexpr size_t most_linked_bytes = size_t{48} << 20, deepest_link = 4;
constexpr const char* embed_them =
    "copy it into the kit's folder and link to it there, or have your drawing program embed it";

class LinkEmbedder {
 public:
  LinkEmbedder(const Span& span, const ReadLinked& read, Diagnostics& diagnostics)
      : span_(span), read_(read), diagnostics_(diagnostics) {}

  std::string embedded(const std::string& name, std::string_view svg, size_t depth) {
    return with_addresses(svg, [&](const SvgLink& link) -> std::optional<std::string> {
      if (is_data_url(link.address)) return std::nullopt;
      try {
        return data_url_for(link, name.substr(0, name.find_last_of("/\\") + 1), depth);
      } catch (const Error& error) {
        diagnostics_.add({Code::missing_file, span_,
                          fmt::format("'{}' links to '{}', which is left out: {}", name,
                                      unescaped(link.address), error.diagnostic.message),
                          error.diagnostic.hint.text, Severity::warning});
        return std::nullopt;
      }
    });
  }

 private:
  std::string read_target(const SvgLink& link, const std::string& path) {
    if (!link.is_picture) {
      throw Error(Code::type, {}, "only whole pictures can be linked",
                  "copy that shape into this picture, or link to its file as an image");
    }
    if (link.address.starts_with('/') || link.address.find(':') != std::string_view::npos)
      throw Error(Code::missing_file, {}, "only files within the kit are read, by a relative path",
                  embed_them);
    try {
      return read_(path);
    } catch (const Error& error) {
      throw Error(Code::missing_file, {}, error.diagnostic.message, embed_them);
    }
  }

  std::string data_url_for(const SvgLink& link, const std::string& folder, size_t depth) {
    const std::string path = folder + unescaped(link.address);
    const bool has_room = linked_bytes_ <= most_linked_bytes && depth < deepest_link;
    const std::string bytes = has_room ? read_target(link, path) : "";
    // Even the smallest counts for something, since each may link to many more.
    linked_bytes_ += std::max<size_t>(bytes.size(), 4096);
    if (!has_room || linked_bytes_ > most_linked_bytes) {
      throw Error(Code::limit, {}, "links may bring in at most 48 MiB, and go at most 4 deep",
                  "use smaller pictures, and clone one that is repeated");
    }
    if (is_png_or_jpeg(bytes)) return data_url_of(is_png(bytes) ? "image/png" : "image/jpeg", bytes);
    if (is_svg(bytes)) return data_url_of("image/svg+xml", embedded(path, bytes, depth + 1));
    throw Error(Code::type, {}, "it is not a PNG, JPEG or SVG picture", "export it as one of those");
  }

  const Span& span_;
  const ReadLinked& read_;
  Diagnostics& diagnostics_;
  size_t linked_bytes_ = 0;
};

}  // namespace

std::string with_addresses(std::string_view svg,
                           const std::function<std::optional<std::string>(const SvgLink&)>& change) {
  std::string changed;
  const char* copied = svg.data();
  for_each_tag(svg, [&](const XmlElement& element) {
    const std::string_view name = element.name.substr(element.name.find(':') + 1);
    const SvgLink link{trim(element.get("href")), name == "image" || name == "feImage"};
    if (link.address.empty() || link.address.starts_with('#') || !(link.is_picture || name == "use")) return;
    if (const std::optional<std::string> address = change(link)) {
      changed.append(copied, link.address.data()).append(*address);
      copied = link.address.data() + link.address.size();
    }
  });
  return changed.append(copied, svg.data() + svg.size());
}

void embed_links(page::AssetFile& file, const ReadLinked& read, Diagnostics& diagnostics) {
  if (is_svg(file.bytes))
    file.bytes = LinkEmbedder(file.span, read, diagnostics).embedded(file.name, file.bytes, 0);
}

}  // namespace muster::art
