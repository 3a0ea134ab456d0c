// The addresses by which an SVG picture holds or names others. Each is taken as XML has it, entities and all.
#pragma once

#include <string>
#include <string_view>

namespace muster::art {

inline bool is_data_url(std::string_view url) { return url.starts_with("data:"); }
// What a `data:` URL holds.
std::string bytes_in(std::string_view data_url);
std::string data_url_of(std::string_view media_type, std::string_view bytes);
// Without its entities and per cent signs.
std::string unescaped(std::string_view url);

}  // namespace muster::art
