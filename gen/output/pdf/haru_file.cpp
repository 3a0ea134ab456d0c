#include "output/pdf/haru_file.h"

#include <fmt/format.h>
#include <hpdf.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory_resource>
#include <optional>

#include "base/diagnostic.h"
#include "base/overloaded.h"

namespace muster::output {
namespace {

// PDF 1.3 allows no longer array.
constexpr size_t most_pages_on_a_branch = 8191;

// The library makes several small objects for each entry, and making and freeing them one by one took as long
// as writing the file. So all come from the file's arena. Its allocator is told nothing but a size.
thread_local std::pmr::memory_resource* current_arena = nullptr;

void* allocate_in_arena(HPDF_UINT size) {
  try {
    return current_arena->allocate(size, alignof(void*));
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

// The text must outlive the file.
void add_literal_entries(void* object, const char* text) {
  auto* dictionary = static_cast<HPDF_Dict>(object);
  dictionary->attr = const_cast<char*>(text);
  dictionary->write_fn = [](HPDF_Dict self, HPDF_Stream out) {
    return HPDF_Stream_WriteStr(out, static_cast<const char*>(self->attr));
  };
}

}  // namespace

class HaruFile::State {
 public:
  explicit State(Version version) {
    resume();
    document_ = HPDF_NewEx(
        nullptr, allocate_in_arena, [](void*) {}, 0, &bytes_);
    check();
    document_->pdf_version = version == Version::pdf_1_3   ? HPDF_VER_13
                             : version == Version::pdf_1_4 ? HPDF_VER_14
                                                           : HPDF_VER_16;
  }

  // Before each use.
  State& resume() {
    current_arena = &arena_;
    return *this;
  }

  void fill(void* dictionary, const PdfEntries& entries) {
    for (const auto& [key, value] : entries) {
      let_double(static_cast<HPDF_Dict>(dictionary)->list);
      checked(HPDF_Dict_Add(static_cast<HPDF_Dict>(dictionary), key.c_str(), make(value)));
    }
  }

  HPDF_Dict add_dictionary(const PdfEntries& entries) {
    HPDF_Dict dictionary = make_dictionary(entries);
    let_double(document_->xref->entries);
    checked(HPDF_Xref_Add(document_->xref, dictionary));
    return dictionary;
  }

  // The library's own pages each come with an empty stream, so the tree is made here.
  PdfReference add_page(const PdfEntries& entries) {
    if (branches_.empty() || branches_.back().pages.size() == most_pages_on_a_branch)
      branches_.push_back(
          {{add_dictionary({{"Type", PdfName{"Pages"}}, {"Parent", PdfReference{document_->root_pages}}})}});
    const PdfReference page{add_dictionary({{"Type", PdfName{"Page"}}, {"Parent", branches_.back().node}})};
    fill(page.object, entries);
    branches_.back().pages.emplace_back(page);
    return page;
  }

  std::string finish(const PdfEntries& catalogue, const PdfEntries& information) {
    close_page_tree();
    fill(document_->catalog, catalogue);
    fill(document_->info, information);
    // The library's own name for itself differs from build to build.
    fill(document_->info, {{"Producer", std::string("libharu")}});
    const std::string identifier = fmt::format("{:016x}", digest_of(information, digest_));
    fill(document_->trailer, {{"ID", PdfArray{identifier, identifier}}});
    save();
    if (packed_) end_with_packed(identifier);
    return std::move(bytes_);
  }

  int next_number() const { return static_cast<int>(document_->xref->entries->count); }

  void add_packed(PdfReference owner, std::string entries, PackedObjects objects) {
    packed_.emplace(std::move(objects));
    packed_entries_ = std::move(entries);
    add_literal_entries(owner.object, packed_entries_.c_str());
  }

 private:
  struct Branch {
    PdfReference node;
    PdfArray pages;
  };
  struct HeldStream {
    PdfStream stream;
    HPDF_Doc document = nullptr;
    HPDF_Dict dictionary = nullptr;
  };

  // A list grows by a fixed step, and leaves each old copy in the arena.
  static void let_double(HPDF_List list) {
    list->items_per_block = std::max(list->items_per_block, list->count);
  }

  // Straight into the string, rather than into a copy from which it would have to be read.
  static HPDF_STATUS append_to_file(HPDF_Stream stream, const HPDF_BYTE* bytes, HPDF_UINT count) {
    try {
      static_cast<std::string*>(stream->error->user_data)
          ->append(reinterpret_cast<const char*>(bytes), count);
      return HPDF_OK;
    } catch (const std::bad_alloc&) {
      return HPDF_SetError(stream->error, HPDF_FAILD_TO_ALLOC_MEM, 0);
    }
  }

  void save() {
    constexpr size_t bytes_to_an_object = 200;
    size_t size = document_->xref->entries->count * bytes_to_an_object;
    for (const auto& entry : streams_) size += entry.second.stream->bytes.size();
    // With room for the tags that follow, since to grow would copy the whole file.
    bytes_.reserve(size + size / 4);
    document_->stream = checked(HPDF_MemStream_New(document_->mmgr, 1));
    document_->stream->write_fn = append_to_file;
    checked(HPDF_SaveToStream(document_));
  }

  // The library knows nothing of object streams, so its own ending is cut off.
  void end_with_packed(const std::string& identifier) {
    if (next_number() != packed_->first())
      throw std::logic_error("an object was added after the packed ones");
    std::vector<size_t> offsets;
    for (int number = 1; number < next_number(); ++number)
      offsets.push_back(HPDF_Xref_GetEntry(document_->xref, number)->byte_offset);
    bytes_.resize(document_->xref->addr);
    packed_->end_file(bytes_, offsets,
                      fmt::format("/Root {0} 0 R/Info {1} 0 R/ID[({2})({2})]",
                                  number_of({document_->catalog}), number_of({document_->info}), identifier));
  }

  // The low-level calls report only through the document's error, which stays set.
  void check() const {
    const HPDF_STATUS status = document_ ? document_->error.error_no : HPDF_FAILD_TO_ALLOC_MEM;
    if (status != HPDF_OK)
      throw Error(Code::output, {},
                  fmt::format("the PDF could not be written (libharu error {:#x})", status));
  }

  template <typename Object>
  Object checked(Object object) const {
    check();
    return object;
  }

  void close_page_tree() {
    PdfArray nodes;
    size_t count = 0;
    for (const Branch& branch : branches_) {
      fill(branch.node.object, {{"Kids", branch.pages}, {"Count", static_cast<int>(branch.pages.size())}});
      nodes.emplace_back(branch.node);
      count += branch.pages.size();
    }
    document_->root_pages->before_write_fn = nullptr;
    fill(document_->root_pages, {{"Kids", nodes}, {"Count", static_cast<int>(count)}});
  }

  HPDF_Dict make_dictionary(const PdfEntries& entries) {
    HPDF_Dict dictionary = checked(HPDF_Dict_New(document_->mmgr));
    fill(dictionary, entries);
    return dictionary;
  }

  void* make_array(const PdfArray& items) {
    HPDF_Array array = checked(HPDF_Array_New(document_->mmgr));
    array->list->items_per_block = std::max<size_t>(items.size(), 1);
    for (const PdfValue& item : items) checked(HPDF_Array_Add(array, make(item)));
    return array;
  }

  void* make_string(std::string bytes) const {
    bytes.resize(std::min<size_t>(bytes.size(), HPDF_LIMIT_MAX_STRING_LEN - 1));
    if (is_plain_ascii(bytes)) return HPDF_String_New(document_->mmgr, bytes.c_str(), nullptr);
    return HPDF_Binary_New(document_->mmgr, reinterpret_cast<HPDF_BYTE*>(bytes.data()), bytes.size());
  }

  void* make_real(double number) const {
    const double most = HPDF_LIMIT_MAX_REAL;
    return HPDF_Real_New(document_->mmgr,
                         static_cast<float>(std::isnan(number) ? 0 : std::clamp(number, -most, most)));
  }

  // The library's own streams would copy the bytes, and drop the Filter of what it has not compressed itself.
  static HPDF_STATUS write_stream(HPDF_Dict dictionary) {
    const auto& held = *static_cast<const HeldStream*>(dictionary->attr);
    const std::string& bytes = held.stream->bytes;
    HPDF_Stream out = held.document->stream;
    HPDF_Stream_WriteStr(out, "\nstream\r\n");
    HPDF_Stream_Write(out, reinterpret_cast<const HPDF_BYTE*>(bytes.data()), bytes.size());
    return HPDF_Stream_WriteStr(out, "\nendstream");
  }

  void* make_stream(const PdfStream& stream) {
    for (auto [same, end] = streams_.equal_range(stream->digest); same != end; ++same) {
      const HeldStream& held = same->second;
      if (held.stream == stream || held.stream->bytes == stream->bytes) return held.dictionary;
    }
    HPDF_Dict dictionary = add_dictionary(stream->entries);
    fill(dictionary, {{"Length", static_cast<int>(stream->bytes.size())}});
    dictionary->attr = &streams_.emplace(stream->digest, HeldStream{stream, document_, dictionary})->second;
    dictionary->after_write_fn = write_stream;
    digest_ = digest_of(stream, digest_);
    return dictionary;
  }

  void* make(const PdfValue& value) {
    HPDF_MMgr memory = document_->mmgr;
    return checked(std::visit(
        Overloaded{[&](std::nullptr_t) -> void* { return HPDF_Null_New(memory); },
                   [&](int number) -> void* { return HPDF_Number_New(memory, number); },
                   [&](double number) { return make_real(number); },
                   [&](bool truth) -> void* { return HPDF_Boolean_New(memory, truth); },
                   [&](const PdfName& name) -> void* { return HPDF_Name_New(memory, name.text.c_str()); },
                   [&](const std::string& bytes) { return make_string(bytes); },
                   [&](const PdfReference& reference) { return reference.object; },
                   [&](const PdfStream& stream) { return make_stream(stream); },
                   [&](const PdfArray& items) { return make_array(items); },
                   [&](const PdfEntries& entries) -> void* { return make_dictionary(entries); }},
        value.kind()));
  }

  std::string bytes_;  // of the file
  std::pmr::monotonic_buffer_resource arena_{64U << 10};
  HPDF_Doc document_ = nullptr;                  // wholly within the arena
  std::multimap<uint64_t, HeldStream> streams_;  // by digest
  uint64_t digest_ = 0;
  std::vector<Branch> branches_;
  std::optional<PackedObjects> packed_;
  std::string packed_entries_;
};

HaruFile::HaruFile(Version version) : state_(std::make_unique<State>(version)) {}

HaruFile::~HaruFile() = default;

PdfReference HaruFile::add_dictionary(const PdfEntries& entries, const char* constant) {
  HPDF_Dict dictionary = state_->resume().add_dictionary(entries);
  if (constant) add_literal_entries(dictionary, constant);
  return {dictionary};
}

void HaruFile::extend(PdfReference dictionary, const PdfEntries& entries) {
  state_->resume().fill(dictionary.object, entries);
}

PdfReference HaruFile::add_page(const PdfEntries& entries) { return state_->resume().add_page(entries); }

int HaruFile::number_of(PdfReference object) {
  constexpr HPDF_UINT32 number_bits = 0x00FFFFFF;
  return static_cast<int>(static_cast<const HPDF_Obj_Header*>(object.object)->obj_id & number_bits);
}

int HaruFile::next_number() const { return state_->next_number(); }

void HaruFile::add_packed(PdfReference owner, std::string entries, PackedObjects objects) {
  state_->add_packed(owner, std::move(entries), std::move(objects));
}

std::string HaruFile::finish(const PdfEntries& catalogue, const PdfEntries& information) {
  return state_->resume().finish(catalogue, information);
}

}  // namespace muster::output
