#include "tabletop/zip.h"

#include <zlib.h>

#include "base/diagnostic.h"

namespace muster::tabletop {
namespace {

std::string two_bytes(size_t value) { return {static_cast<char>(value), static_cast<char>(value >> 8)}; }
std::string four_bytes(size_t value) { return two_bytes(value) + two_bytes(value >> 16); }

uint32_t crc_of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace

void ZipWriter::add(const std::string& path, std::string_view bytes) {
  constexpr size_t most_entries = 65'534, most_bytes = size_t{1} << 30;
  if (++count_ > most_entries || entries_.size() + bytes.size() > most_bytes) {
    throw Error(Code::limit, {}, "a module may have at most 65,534 pictures, and 1 GB of them",
                "split the kit, or give some decks print = false");
  }
  constexpr size_t version = 10, stored = 0, midnight = 0, first_of_2000 = (20 << 9) | (1 << 5) | 1;
  const std::string facts = two_bytes(version) + two_bytes(0) + two_bytes(stored) + two_bytes(midnight) +
                            two_bytes(first_of_2000) + four_bytes(crc_of(bytes)) + four_bytes(bytes.size()) +
                            four_bytes(bytes.size()) + two_bytes(path.size()) + two_bytes(0);
  // No comment, on the first disk, with no attributes.
  const std::string nothing_more(10, '\0');
  directory_ += "PK\1\2" + two_bytes(version) + facts + nothing_more + four_bytes(entries_.size()) + path;
  entries_.append("PK\3\4").append(facts).append(path).append(bytes);
}

uint32_t ZipWriter::checksum() const { return crc_of(directory_); }

std::string ZipWriter::finish() && {
  const std::string end = "PK\5\6" + four_bytes(0) + two_bytes(count_) + two_bytes(count_) +
                          four_bytes(directory_.size()) + four_bytes(entries_.size()) + two_bytes(0);
  return std::move(entries_.append(directory_).append(end));
}

}  // namespace muster::tabletop
