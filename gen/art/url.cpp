#include "art/url.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <optional>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::art {
namespace {

int base64_digit(char c) {
  if (is_letter(c)) return c >= 'a' ? c - 'a' + 26 : c - 'A';
  if (is_digit(c)) return c - '0' + 52;
  return c == '+' ? 62 : c == '/' ? 63 : -1;
}

std::optional<char32_t> code_in(std::string_view digits, int base) {
  uint32_t code = 0;
  const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), code, base);
  if (fault != std::errc() || end != digits.data() + digits.size() || code > 0x10FFFF) return std::nullopt;
  return code;
}

// Of what stands between "&" and ";".
std::optional<char32_t> entity_named(std::string_view name) {
  static const std::map<std::string_view, char32_t> names = {
      {"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
  if (name.starts_with("#x")) return code_in(name.substr(2), 16);
  if (name.starts_with('#')) return code_in(name.substr(1), 10);
  return names.contains(name) ? std::optional(names.at(name)) : std::nullopt;
}

}  // namespace

std::string unescaped(std::string_view url) {
  constexpr size_t longest_entity = 10;
  std::string plain;
  for (size_t at = 0; at < url.size(); ++at) {
    const size_t end = url[at] == '&' ? url.substr(at, longest_entity).find(';') : url.npos;
    if (const auto entity = end != url.npos ? entity_named(url.substr(at + 1, end - 1)) : std::nullopt) {
      append_utf8(plain, *entity);
      at += end;
    } else if (const auto byte = url[at] == '%' ? code_in(url.substr(at + 1, 2), 16) : std::nullopt) {
      plain += static_cast<char>(*byte);
      at += 2;
    } else {
      plain += url[at];
    }
  }
  return plain;
}

std::string bytes_in(std::string_view data_url) {
  const size_t comma = data_url.find(',');
  if (comma == data_url.npos) return {};
  // Inkscape breaks the lines of base 64 with "&#10;".
  std::string text = unescaped(data_url.substr(comma + 1));
  if (!trim(data_url.substr(0, comma)).ends_with("base64")) return text;
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3);
  uint32_t bits = 0, count = 0;
  for (const char c : text) {
    const int digit = base64_digit(c);
    if (digit < 0) continue;
    bits = bits << 6 | digit;
    if ((count += 6) >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

std::string data_url_of(std::string_view media_type, std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = "data:" + std::string(media_type) + ";base64,";
  for (size_t at = 0; at < bytes.size(); at += 3) {
    const size_t count = std::min<size_t>(3, bytes.size() - at);
    uint32_t bits = 0;
    for (size_t n = 0; n < 3; ++n) bits = bits << 8 | (n < count ? static_cast<uint8_t>(bytes[at + n]) : 0);
    for (size_t n = 0; n < 4; ++n) url += n <= count ? digits[bits >> (18 - 6 * n) & 63] : '=';
  }
  return url;
}

}  // namespace muster::art
