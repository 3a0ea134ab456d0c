#include "input/decode.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/utf8.h"
#include "input/code_pages.h"

namespace muster::input {
namespace {

using namespace std::string_view_literals;

constexpr const char* save_as_utf8 = "save the file again, choosing UTF-8 as its encoding";

struct WideEncoding {
  size_t unit_bytes;
  bool big_endian;
};

struct Decoded {
  std::string text;
  std::string fault;  // why the text stops early, if it does
  std::optional<CodePageGuess> guess;
};

std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return WideEncoding{4, false};
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return WideEncoding{4, true};
  if (bytes.starts_with("\xFF\xFE")) return WideEncoding{2, false};
  if (bytes.starts_with("\xFE\xFF")) return WideEncoding{2, true};
  // With no mark, the zero halves of spaces, digits and line ends give UTF-16 away.
  std::array<size_t, 2> zeros{};
  for (size_t at = 0; at < bytes.size(); ++at) zeros[at % 2] += bytes[at] == 0 ? 1 : 0;
  const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
  if (more * 20 <= bytes.size() || fewer * 8 > more || bytes.size() % 2 != 0) return std::nullopt;
  return WideEncoding{2, zeros[0] > zeros[1]};
}

Decoded decode_wide(std::string_view bytes, WideEncoding encoding) {
  const auto next_unit = [&] {
    char32_t unit = 0;
    for (size_t i = 0; i < encoding.unit_bytes; ++i) {
      unit = (unit << 8) |
             static_cast<unsigned char>(bytes[encoding.big_endian ? i : encoding.unit_bytes - 1 - i]);
    }
    bytes.remove_prefix(encoding.unit_bytes);
    return unit;
  };
  Decoded decoded;
  while (bytes.size() >= encoding.unit_bytes) {
    char32_t character = next_unit();
    if (character >= 0xD800 && character < 0xDC00 && bytes.size() >= encoding.unit_bytes) {
      const char32_t low = next_unit();
      if (low >= 0xDC00 && low <= 0xDFFF) character = 0x10000 + ((character - 0xD800) << 10) + (low - 0xDC00);
    }
    if ((character >= 0xD800 && character <= 0xDFFF) || character > 0x10FFFF) {
      return {std::move(decoded.text), "the file is UTF-16, and is damaged here"};
    }
    append_utf8(decoded.text, character);
  }
  if (!bytes.empty()) decoded.fault = "the file is UTF-16, and stops in the middle of a character";
  return decoded;
}

Decoded decode_code_page(std::string_view bytes) {
  auto guess = guess_code_page(bytes);
  if (guess) return {std::move(guess->text), "", std::move(guess)};
  return {std::string(bytes.substr(0, find_invalid_utf8(bytes))),
          "the file is not in UTF-8, UTF-16 or any European code page"};
}

// Windows-1252 is usual enough to pass without a word, unless another would read as well.
void report_guess(const CodePageGuess& guess, const std::shared_ptr<const SourceFile>& file,
                  Diagnostics& doubts) {
  if (guess.name == "Windows-1252" && guess.reads_well && guess.rival.empty()) return;
  const auto is_wide = [](char c) { return static_cast<unsigned char>(c) >= 0x80; };
  const size_t begin = std::ranges::find_if(file->text, is_wide) - file->text.begin();
  size_t end = begin;
  if (end < file->text.size()) next_character(file->text, end);
  const std::string doubt = !guess.reads_well     ? ", but some of its letters look wrong"
                            : guess.rival.empty() ? ""
                                                  : fmt::format(", but it could be {}", guess.rival);
  doubts.add({Code::assumed,
              {file, begin, end},
              fmt::format("the file is read as {}{}", guess.name, doubt),
              fmt::format("if its accents print wrongly, {}", save_as_utf8),
              guess.reads_well ? Severity::note : Severity::warning});
}

// A code page's text forms a UTF-8 sequence only by rare accident, so several of them mean a mixture.
bool is_partly_utf8(std::string_view bytes) {
  size_t valid = 0;
  size_t invalid = 0;
  for (size_t at = 0; at < bytes.size();) {
    const size_t start = at;
    if (next_character(bytes, at) >= 0x80) ++(at > start + 1 ? valid : invalid);
  }
  return valid * 4 >= invalid;
}

Decoded decode_bytes(std::string_view bytes) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    return {"", "this is a spreadsheet or word-processor document, not text: export it as CSV or plain text"};
  }
  if (bytes.starts_with("{\\rtf")) return {"", "this is a rich-text document: save it as plain text"};
  if (const auto wide = wide_encoding_of(bytes)) return decode_wide(bytes, *wide);
  const size_t invalid = find_invalid_utf8(bytes);
  if (invalid == std::string_view::npos) return {std::string(bytes)};
  if (!is_partly_utf8(bytes)) return decode_code_page(bytes);
  return {std::string(bytes.substr(0, invalid)), "the file is UTF-8 up to here, but this character is not"};
}

std::string with_plain_line_ends(std::string_view text) {
  while (text.starts_with("\uFEFF")) text.remove_prefix(3);
  // Old programs end a file with Ctrl-Z or pad it with zeros.
  while (text.ends_with('\x1A') || text.ends_with('\0')) text.remove_suffix(1);
  std::string plain;
  plain.reserve(text.size());
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\r') {
      plain += text[at];
    } else if (!text.substr(at + 1).starts_with('\n') && !text.substr(at + 1).starts_with("\r\n")) {
      plain += '\n';
    }
  }
  return plain;
}

}  // namespace

std::shared_ptr<const SourceFile> decode(std::string name, std::string_view bytes, Diagnostics* doubts) {
  Decoded decoded = decode_bytes(bytes);
  auto file =
      std::make_shared<const SourceFile>(SourceFile{std::move(name), with_plain_line_ends(decoded.text)});
  if (const size_t zero = file->text.find('\0'); zero != std::string::npos) {
    throw Error(Code::encoding, {file, zero, zero + 1}, "the file holds a zero byte, so it is not text",
                save_as_utf8);
  }
  if (!decoded.fault.empty()) {
    throw Error(Code::encoding, {file, file->text.size(), file->text.size()}, std::move(decoded.fault),
                save_as_utf8);
  }
  if (decoded.guess && doubts != nullptr) report_guess(*decoded.guess, file, *doubts);
  return file;
}

}  // namespace muster::input
