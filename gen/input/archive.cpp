#include "input/archive.h"

#include <fmt/format.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::input {
namespace {

constexpr size_t most_unpacked_mebibytes = 128, most_parts = 10'000;

zlib_filefunc64_def functions_for(Archive::Stream& stream) {
  const auto read = [](voidpf, voidpf from, void* into, uLong size) -> uLong {
    auto& [bytes, at] = *static_cast<Archive::Stream*>(from);
    const size_t count = bytes.copy(static_cast<char*>(into), size, at);
    at += count;
    return count;
  };
  const auto seek = [](voidpf, voidpf in, ZPOS64_T offset, int origin) -> long {
    auto& [bytes, at] = *static_cast<Archive::Stream*>(in);
    const size_t target = offset + (origin == ZLIB_FILEFUNC_SEEK_CUR   ? at
                                    : origin == ZLIB_FILEFUNC_SEEK_END ? bytes.size()
                                                                       : 0);
    if (target > bytes.size()) return -1;
    at = target;
    return 0;
  };
  return {.zopen64_file = [](voidpf own, const void*, int) { return own; },
          .zread_file = read,
          .ztell64_file = [](voidpf, voidpf in) -> ZPOS64_T { return static_cast<Archive::Stream*>(in)->at; },
          .zseek64_file = seek,
          .zclose_file = [](voidpf, voidpf) { return 0; },
          .zerror_file = [](voidpf, voidpf) { return 0; },
          .opaque = &stream};
}

// Shortens each name in place, and stops at what is nested too deeply to walk.
struct PrefixRemover : pugi::xml_tree_walker {
  template <typename Named>
  static void strip(Named named) {
    const std::string_view name = named.name();
    const size_t colon = name.find(':');
    if (colon != std::string_view::npos && !name.starts_with("calcext:") && !name.starts_with("r:"))
      named.set_name(std::string(name.substr(colon + 1)).c_str());
  }

  bool for_each(pugi::xml_node& node) override {
    constexpr int deepest = 100;
    strip(node);
    for (const pugi::xml_attribute attribute : node.attributes()) strip(attribute);
    return depth() < deepest;
  }
};

}  // namespace

Archive::Archive(std::string name, std::string_view bytes, Span place)
    : name_(std::move(name)), place_(std::move(place)), stream_{bytes} {
  zlib_filefunc64_def functions = functions_for(stream_);
  zip_ = unzOpen2_64("", &functions);
  if (zip_ == nullptr) reject("is damaged, or cut short");
  std::array<char, 512> path{};
  for (int status = unzGoToFirstFile(zip_); status == UNZ_OK && paths_.size() < most_parts;
       status = unzGoToNextFile(zip_)) {
    if (unzGetCurrentFileInfo64(zip_, nullptr, path.data(), path.size() - 1, nullptr, 0, nullptr, 0) ==
        UNZ_OK)
      paths_.emplace_back(path.data());
  }
}

Archive::~Archive() { unzClose(zip_); }

void Archive::reject(std::string_view why) const {
  throw Error(Code::encoding, place_, fmt::format("'{}' {}", name_, why),
              "open it in the program that made it, and save it again");
}

// Some programs on Windows write backslashes.
const std::string* Archive::find(const std::string& path) const {
  const auto plain = [](const std::string& each) { return replace_all(lower_case(each), "\\", "/"); };
  const auto found = std::ranges::find(paths_, plain(path), plain);
  return found == paths_.end() ? nullptr : &*found;
}

std::string Archive::read(const std::string& path) {
  constexpr int in_any_case = 2, is_encrypted = 1;
  unz_file_info64 info{};
  const std::string* stored = find(path);
  if (stored == nullptr || unzLocateFile(zip_, stored->c_str(), in_any_case) != UNZ_OK ||
      unzGetCurrentFileInfo64(zip_, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK)
    return {};
  if ((info.flag & is_encrypted) != 0) reject("is locked with a password");
  if (info.uncompressed_size > (most_unpacked_mebibytes << 20) - unpacked_) {
    throw Error(Code::limit, place_,
                fmt::format("'{}' unpacks to over the limit of {} MiB", name_, most_unpacked_mebibytes),
                "keep only what the kit needs in it");
  }
  unpacked_ += info.uncompressed_size;
  std::string bytes(info.uncompressed_size, '\0');
  const bool is_whole =
      unzOpenCurrentFile(zip_) == UNZ_OK &&
      unzReadCurrentFile(zip_, bytes.data(), static_cast<unsigned>(bytes.size())) == std::ssize(bytes);
  if (unzCloseCurrentFile(zip_) != UNZ_OK || !is_whole) reject("is damaged");
  return bytes;
}

pugi::xml_node Archive::read_xml(const std::string& path, pugi::xml_document& into) {
  if (!has(path)) return {};
  const pugi::xml_node root = parse_xml(read(path), into);
  if (root.empty()) reject("is damaged");
  return root;
}

pugi::xml_node parse_xml(std::string_view text, pugi::xml_document& into) {
  PrefixRemover remover;
  const bool is_sound =
      into.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata) &&
      into.traverse(remover);
  return is_sound ? into.document_element() : pugi::xml_node();
}

std::string sound_text(std::string_view text) {
  std::string sound;
  sound.reserve(text.size());
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    if (c != '\r') append_utf8(sound, c < ' ' && c != '\n' ? U' ' : c);
  }
  return sound;
}

}  // namespace muster::input
