#include "output/pdf/store.h"

namespace muster::output {
namespace {

constexpr size_t most_remembered_stream_bytes = 12U << 20, most_remembered_page_bytes = 12U << 20;

}  // namespace

PdfStore::PdfStore() : pages(most_remembered_page_bytes), streams_(most_remembered_stream_bytes) {}

PdfStore::PdfStore(const Options& options, const host::Files& own) : PdfStore() {
  inks_.emplace(options, own);
}

PdfStream PdfStore::compress(std::string_view bytes) {
  if (PdfStream known = streams_.find(bytes)) return known;
  PdfStream stream = compressed_stream(bytes);
  streams_.keep(bytes, stream, stream->bytes.size());
  return stream;
}

std::shared_ptr<const Typeface> PdfStore::typeface_of(const std::shared_ptr<const page::Font>& font) {
  return typefaces_.get(font, [&] { return std::make_shared<const Typeface>(*font); });
}

void PdfStore::forget_expired() {
  volumes.forget_expired();
  pictures.forget_expired();
  plates.forget_expired();
  typefaces_.forget_expired();
}

}  // namespace muster::output
