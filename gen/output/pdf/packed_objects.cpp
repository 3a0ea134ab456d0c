#include "output/pdf/packed_objects.h"

#include <fmt/format.h>

namespace muster::output {
namespace {

// A reader must unpack a whole stream to reach any object in it.
constexpr size_t objects_to_a_stream = 2000;

// The rows of a cross-reference stream. Each is stored as its difference from the one before, which packs to
// almost nothing.
class CrossReferences {
 public:
  enum class Kind : uint8_t { unused, in_file, in_stream };
  static constexpr size_t row_size = 7;

  void add(Kind kind, size_t place, size_t index) {
    constexpr char from_above = 2;
    const uint64_t row = uint64_t{static_cast<uint8_t>(kind)} << 48 | uint64_t{place} << 16 | index;
    bytes_ += from_above;
    for (int shift = 48; shift >= 0; shift -= 8)
      bytes_ += static_cast<char>((row >> shift) - (last_ >> shift));
    last_ = row;
  }

  size_t size() const { return bytes_.size() / (row_size + 1); }
  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
  uint64_t last_ = 0;
};

void append_stream(std::string& file, size_t number, std::string_view entries, const std::string& bytes) {
  file +=
      fmt::format("{} 0 obj\n<<{}/Filter/FlateDecode/Length {}>>\nstream\n", number, entries, bytes.size());
  file.append(bytes).append("\nendstream\nendobj\n");
}

}  // namespace

std::string& PackedObjects::next() {
  if (count_ % objects_to_a_stream == 0) close_bundle();
  for (const size_t number : {first_ + count_++, text_.size() + 1}) {
    const fmt::format_int digits(number);
    header_.append(digits.data(), digits.size()) += ' ';
  }
  return text_ += '\n';
}

void PackedObjects::close_bundle() {
  if (header_.empty()) return;
  bundles_.push_back(
      {compressed_stream(header_ + text_), count_ - bundles_.size() * objects_to_a_stream, header_.size()});
  header_.clear();
  text_.clear();
}

void PackedObjects::end_file(std::string& file, std::span<const size_t> offsets, std::string_view trailer) {
  using Kind = CrossReferences::Kind;
  close_bundle();
  CrossReferences rows;
  rows.add(Kind::unused, 0, 0xFFFF);
  for (const size_t offset : offsets) rows.add(Kind::in_file, offset, 0);
  for (size_t n = 0; n < count_; ++n)
    rows.add(Kind::in_stream, first_ + count_ + n / objects_to_a_stream, n % objects_to_a_stream);
  for (const Bundle& bundle : bundles_) {
    const size_t number = rows.size();
    rows.add(Kind::in_file, file.size(), 0);
    append_stream(file, number, fmt::format("/Type/ObjStm/N {}/First {}", bundle.count, bundle.header_size),
                  bundle.stream->bytes);
  }
  const size_t start = file.size(), number = rows.size();
  rows.add(Kind::in_file, start, 0);
  append_stream(file, number,
                fmt::format("/Type/XRef/Size {}/W[1 4 2]/DecodeParms<</Predictor 12/Columns {}>>{}",
                            rows.size(), CrossReferences::row_size, trailer),
                compressed_stream(rows.bytes())->bytes);
  file += fmt::format("startxref\n{}\n%%EOF\n", start);
}

}  // namespace muster::output
