// The objects of a PDF as plain values, which belong to no one file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace muster::output {

struct PdfName {
  std::string text;
};

// An object of one HaruFile.
struct PdfReference {
  void* object = nullptr;
};

struct PdfValue;
struct StreamObject;
using PdfArray = std::vector<PdfValue>;
using PdfEntries = std::vector<std::pair<std::string, PdfValue>>;
// It is compressed once and never changes, so any number of files can hold it.
using PdfStream = std::shared_ptr<const StreamObject>;

// A std::string is written byte for byte.
struct PdfValue : std::variant<std::nullptr_t, int, double, bool, PdfName, std::string, PdfReference,
                               PdfStream, PdfArray, PdfEntries> {
  using variant::variant;
  const variant& kind() const { return *this; }
};

struct StreamObject {
  PdfEntries entries;   // with no PdfReference among them
  std::string bytes;    // as the file holds them
  uint64_t digest = 0;  // of both, and the same on every machine
};

// Of bytes that are encoded already, as the entries' Filter says.
PdfStream encoded_stream(std::string bytes, PdfEntries entries);
PdfStream compressed_stream(std::string_view bytes, PdfEntries entries = {});

uint64_t digest_of(const PdfValue& value, uint64_t so_far = 0);

// For a title or name: ASCII as it is, and anything else as UTF-16.
std::string pdf_text(std::string_view utf8);
bool is_plain_ascii(std::string_view text);
std::string hex_of(std::string_view bytes);
// Four digits for each UTF-16 unit.
std::string utf16_hex(std::string_view utf8);

}  // namespace muster::output
