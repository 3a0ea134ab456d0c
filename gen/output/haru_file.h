// A PDF 1.3 file built from plain objects. This is the only code that depends on libharu's inner workings.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace muster::output {

struct PdfName {
  std::string text;
};
// An object that the file holds once, however many others refer to it.
struct PdfReference {
  void* object = nullptr;
};
struct PdfValue;
using PdfArray = std::vector<PdfValue>;
using PdfEntries = std::vector<std::pair<std::string, PdfValue>>;

// A std::string is written byte for byte.
struct PdfValue : std::variant<int, double, bool, PdfName, std::string, PdfReference, PdfArray, PdfEntries> {
  using variant::variant;
  const variant& kind() const { return *this; }
};

// Every function throws `output` if the library fails.
class HaruFile {
 public:
  HaruFile();
  ~HaruFile();

  PdfReference add_dictionary(const PdfEntries& entries);
  // It is compressed at once, so that a file of many pictures need not hold them all raw.
  PdfReference add_stream(std::string_view bytes, const PdfEntries& entries = {});
  void add_page(const PdfEntries& entries);
  // The file's identifier is a digest of its streams.
  std::string finish(const PdfEntries& catalogue, const PdfEntries& information);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// For a title or name: ASCII as it is, and anything else as UTF-16.
std::string pdf_text(std::string_view utf8);
std::string utf16_of(std::string_view utf8);

}  // namespace muster::output
