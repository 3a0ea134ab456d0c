#include "output/haru_file.h"

#include <fmt/format.h>
#include <glib.h>
#include <hpdf.h>
#include <zlib.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "base/overloaded.h"
#include "base/utf8.h"

namespace muster::output {
namespace {

bool is_plain_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c < 0x7F; });
}

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  // Pictures are large and gain little from more effort.
  const int effort = bytes.size() > (1U << 20) ? 3 : Z_DEFAULT_COMPRESSION;
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                bytes.size(), effort) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  return packed;
}

}  // namespace

struct HaruFile::State {
  std::shared_ptr<_HPDF_Doc_Rec> document{HPDF_New(nullptr, nullptr), HPDF_Free};
  std::shared_ptr<GChecksum> digest{g_checksum_new(G_CHECKSUM_MD5), g_checksum_free};

  // The low-level calls report only through the document's error, which stays set.
  void check() const {
    const HPDF_STATUS status = document ? HPDF_GetError(document.get()) : HPDF_FAILD_TO_ALLOC_MEM;
    if (status != HPDF_OK)
      throw Error(Code::output, {},
                  fmt::format("the press PDF could not be written (libharu error {:#x})", status));
  }

  template <typename Object>
  Object checked(Object object) const {
    check();
    return object;
  }

  void fill(HPDF_Dict dictionary, const PdfEntries& entries) const {
    for (const auto& [key, value] : entries) checked(HPDF_Dict_Add(dictionary, key.c_str(), make(value)));
  }

  void* make_string(std::string bytes) const {
    bytes.resize(std::min<size_t>(bytes.size(), HPDF_LIMIT_MAX_STRING_LEN - 1));
    if (is_plain_ascii(bytes)) return HPDF_String_New(document->mmgr, bytes.c_str(), nullptr);
    return HPDF_Binary_New(document->mmgr, reinterpret_cast<HPDF_BYTE*>(bytes.data()), bytes.size());
  }

  void* make(const PdfValue& value) const {
    HPDF_MMgr memory = document->mmgr;
    return checked(std::visit(
        Overloaded{[&](int number) -> void* { return HPDF_Number_New(memory, number); },
                   [&](double number) -> void* { return HPDF_Real_New(memory, static_cast<float>(number)); },
                   [&](bool truth) -> void* { return HPDF_Boolean_New(memory, truth); },
                   [&](const PdfName& name) -> void* {
                     return HPDF_Name_New(memory, name.text.substr(0, HPDF_LIMIT_MAX_NAME_LEN).c_str());
                   },
                   [&](const std::string& bytes) { return make_string(bytes); },
                   [&](const PdfReference& reference) { return reference.object; },
                   [&](const PdfArray& items) -> void* {
                     HPDF_Array array = checked(HPDF_Array_New(memory));
                     for (const PdfValue& item : items) checked(HPDF_Array_Add(array, make(item)));
                     return array;
                   },
                   [&](const PdfEntries& entries) -> void* {
                     HPDF_Dict dictionary = checked(HPDF_Dict_New(memory));
                     fill(dictionary, entries);
                     return dictionary;
                   }},
        value.kind()));
  }
};

HaruFile::HaruFile() : state_(std::make_unique<State>()) { state_->check(); }

HaruFile::~HaruFile() = default;

PdfReference HaruFile::add_dictionary(const PdfEntries& entries) {
  void* dictionary = state_->make(entries);
  state_->checked(HPDF_Xref_Add(state_->document->xref, dictionary));
  return {dictionary};
}

PdfReference HaruFile::add_stream(std::string_view bytes, const PdfEntries& entries) {
  HPDF_Dict stream = state_->checked(HPDF_DictStream_New(state_->document->mmgr, state_->document->xref));
  state_->fill(stream, entries);
  const std::string packed = deflated(bytes);
  const auto* data = reinterpret_cast<const HPDF_BYTE*>(packed.data());
  g_checksum_update(state_->digest.get(), data, static_cast<gssize>(packed.size()));
  state_->checked(HPDF_Stream_Write(stream->stream, data, packed.size()));
  // The library drops a Filter entry from a stream that it has not compressed itself.
  stream->write_fn = [](HPDF_Dict, HPDF_Stream out) {
    return HPDF_Stream_WriteStr(out, "/Filter /FlateDecode\n");
  };
  return {stream};
}

void HaruFile::add_page(const PdfEntries& entries) {
  state_->fill(state_->checked(HPDF_AddPage(state_->document.get())), entries);
}

std::string HaruFile::finish(const PdfEntries& catalogue, const PdfEntries& information) {
  HPDF_Doc document = state_->document.get();
  state_->fill(document->catalog, catalogue);
  state_->fill(document->info, information);
  const std::string identifier = g_checksum_get_string(state_->digest.get());
  state_->fill(document->trailer, {{"ID", PdfArray{identifier, identifier}}});
  state_->checked(HPDF_SaveToStream(document));
  HPDF_UINT32 size = HPDF_GetStreamSize(document);
  std::string bytes(size, '\0');
  HPDF_ResetStream(document);
  HPDF_ReadFromStream(document, reinterpret_cast<HPDF_BYTE*>(bytes.data()), &size);
  if (size != bytes.size()) throw Error(Code::output, {}, "the press PDF could not be written in full");
  return bytes;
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

std::string pdf_text(std::string_view utf8) {
  return is_plain_ascii(utf8) ? std::string(utf8) : "\xFE\xFF" + utf16_of(utf8);
}

}  // namespace muster::output
