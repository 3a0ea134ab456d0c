#include "system/hyphenation_files.h"

#include <iconv.h>

#include <cstdint>

#include "base/strings.h"

namespace muster::system {
namespace {

// The first line names the encoding of the rest.
std::optional<host::Bytes> patterns_in_utf8(const host::Bytes& file) {
  const size_t line_end = file.view.find('\n');
  if (line_end == std::string_view::npos) return std::nullopt;
  const std::string encoding = replace_all(lower_case(trim(file.view.substr(0, line_end))), "microsoft-", "");
  if (encoding == "utf-8") return file;
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string rest(file.view.substr(line_end)), converted(rest.size() * 4, '\0');
  char *in = rest.data(), *out = converted.data();
  size_t unread = rest.size(), room = converted.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  if (unread > 0) return std::nullopt;
  return host::Bytes::of("UTF-8" + converted.substr(0, converted.size() - room));
}

}  // namespace

std::optional<host::Bytes> hyphenation_patterns_in(const host::Files& folder, const std::string& language) {
  const std::string exact = "hyph_" + replace_all(lower_case(language), "-", "_") + ".dic",
                    stem = "hyph_" + primary_language(language);
  std::string chosen;
  for (const std::string& name : folder.list("")) {
    const bool serves = name == stem + ".dic" || name.starts_with(stem + "_");
    if (lower_case(name) == exact || (serves && chosen.empty())) chosen = name;
  }
  const auto file = chosen.empty() ? std::nullopt : folder.read(chosen);
  return file ? patterns_in_utf8(*file) : std::nullopt;
}

}  // namespace muster::system
