#include "output/pdf/objects.h"

#include <zlib.h>

#include <algorithm>
#include <bit>

#include "base/overloaded.h"
#include "base/utf8.h"

namespace muster::output {
namespace {

// More effort takes twice as long, and saves under a tenth.
constexpr int deflate_effort = 2;

std::string deflated(std::string_view bytes) {
  // Setting up takes longer than compressing a small stream does, so its tables are no larger than it needs.
  const int window_bits = std::clamp(static_cast<int>(std::bit_width(bytes.size() + 262)), 9, MAX_WBITS);
  z_stream stream{};
  if (deflateInit2(&stream, deflate_effort, Z_DEFLATED, window_bits, window_bits - 7, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> ending(&stream, deflateEnd);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  if (deflate(&stream, Z_FINISH) != Z_STREAM_END) throw std::bad_alloc();
  packed.resize(stream.total_out);
  packed.shrink_to_fit();
  return packed;
}

uint64_t stirred(uint64_t digest, uint64_t more) {
  return (std::rotl(digest, 29) ^ more) * 0x9E3779B97F4A7C15 + 1;
}

uint64_t stirred(uint64_t digest, std::string_view bytes) {
  return stirred(digest, uint64_t{bytes.size()} << 32 |
                             crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

uint64_t stirred(uint64_t digest, const PdfEntries& entries) {
  for (const auto& [key, value] : entries) digest = digest_of(value, stirred(digest, key));
  return stirred(digest, entries.size());
}

std::string utf16_of(std::string_view utf8) {
  std::string bytes;
  const auto add = [&](char32_t unit) {
    bytes += {static_cast<char>(unit >> 8), static_cast<char>(unit & 0xFF)};
  };
  for (size_t at = 0; at < utf8.size();) {
    const char32_t c = next_character(utf8, at);
    if (c > 0xFFFF) add(0xD800 + ((c - 0x10000) >> 10));
    add(c > 0xFFFF ? 0xDC00 + (c & 0x3FF) : c);
  }
  return bytes;
}

}  // namespace

PdfStream encoded_stream(std::string bytes, PdfEntries entries) {
  const uint64_t digest = stirred(stirred(0, entries), bytes);
  return std::make_shared<const StreamObject>(StreamObject{std::move(entries), std::move(bytes), digest});
}

PdfStream compressed_stream(std::string_view bytes, PdfEntries entries) {
  entries.emplace_back("Filter", PdfName{"FlateDecode"});
  return encoded_stream(deflated(bytes), std::move(entries));
}

uint64_t digest_of(const PdfValue& value, uint64_t so_far) {
  const uint64_t digest = stirred(so_far, value.index());
  return std::visit(
      Overloaded{
          [&](std::nullptr_t) { return digest; }, [&](const PdfReference&) { return digest; },
          [&](int number) { return stirred(digest, number); },
          [&](bool truth) { return stirred(digest, truth ? 1 : 0); },
          [&](double number) { return stirred(digest, std::bit_cast<uint32_t>(static_cast<float>(number))); },
          [&](const PdfName& name) { return stirred(digest, name.text); },
          [&](const std::string& text) { return stirred(digest, text); },
          [&](const PdfStream& stream) { return stirred(digest, stream->digest); },
          [&](const PdfEntries& entries) { return stirred(digest, entries); },
          [&](const PdfArray& items) {
            uint64_t all = stirred(digest, items.size());
            for (const PdfValue& item : items) all = digest_of(item, all);
            return all;
          }},
      value.kind());
}

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c < 0x7F; });
}

std::string pdf_text(std::string_view utf8) {
  return is_plain_ascii(utf8) ? std::string(utf8) : "\xFE\xFF" + utf16_of(utf8);
}

std::string hex_of(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string hex;
  for (const unsigned char byte : bytes) hex += {digits[byte >> 4], digits[byte & 15]};
  return hex;
}

std::string utf16_hex(std::string_view utf8) { return hex_of(utf16_of(utf8)); }

}  // namespace muster::output
