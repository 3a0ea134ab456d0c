// A PDF file built from plain objects. This is the only code that depends on libharu's inner workings.
#pragma once

#include "output/pdf/packed_objects.h"

namespace muster::output {

// Add dictionaries in any order, then finish it once. A stream among their entries goes into the file the
// first time that it, or one just like it, is seen. Every function throws `output` if the library fails.
class HaruFile {
 public:
  enum class Version { pdf_1_3, pdf_1_4, pdf_1_6 };

  explicit HaruFile(Version version);
  ~HaruFile();

  // `constant` is more entries, as a literal in PDF's own syntax. That is quicker for what thousands share.
  PdfReference add_dictionary(const PdfEntries& entries = {}, const char* constant = nullptr);
  // For entries that refer to what was added later.
  void extend(PdfReference dictionary, const PdfEntries& entries);
  // It follows those added before it.
  PdfReference add_page(const PdfEntries& entries);
  static int number_of(PdfReference object);
  int next_number() const;
  // The file's last objects, numbered on from next_number(). `entries`, in PDF's own syntax, let `owner`
  // refer to them.
  void add_packed(PdfReference owner, std::string entries, PackedObjects objects);
  // The file's identifier is a digest of its streams and its information.
  std::string finish(const PdfEntries& catalogue, const PdfEntries& information);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace muster::output
