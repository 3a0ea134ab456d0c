#include "input/folder.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "base/strings.h"
#include "input/decode.h"

namespace muster::input {
namespace {

using FileType = host::FileStatus::Type;

constexpr size_t mebibyte = size_t{1} << 20;
constexpr size_t most_text_mebibytes = 2;
constexpr size_t most_csv_mebibytes = 32;
constexpr size_t most_kit_mebibytes = 64;

// Without "." and "..", and with slashes for the backslashes of Windows. Nothing if it leaves the folder.
std::optional<std::string> normal_path(const std::string& typed) {
  const std::string path = replace_all(typed, "\\", "/");
  if (path.starts_with('/') || (path.size() > 1 && path[1] == ':')) return std::nullopt;
  std::vector<std::string> parts;
  for (const std::string_view part : split(path, '/')) {
    if (part == "..") {
      if (parts.empty()) return std::nullopt;
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.emplace_back(part);
    }
  }
  return join(parts, "/");
}

bool has_ending(std::string_view name, const std::vector<std::string>& endings) {
  return std::ranges::any_of(
      endings, [lowered = lower_case(name)](const std::string& ending) { return lowered.ends_with(ending); });
}

bool are_same_bytes(const std::optional<host::Bytes>& a, const std::optional<host::Bytes>& b) {
  return a && b ? a->owner == b->owner || a->view == b->view : !a && !b;
}

}  // namespace

Folder::Folder(std::shared_ptr<const host::Files> files, const Folder* earlier, std::string prefix)
    : files_(std::move(files)), prefix_(std::move(prefix)) {
  if (earlier != nullptr) earlier_ = earlier->contents_;
}

const host::FileStatus& Folder::status_of(const std::string& normal) {
  const auto [status, is_new] = statuses_.try_emplace(normal);
  if (is_new) status->second = files_->status(normal);
  return status->second;
}

FileType Folder::type_of(const std::string& path) {
  const auto normal = normal_path(path);
  return normal && path.find('\0') == std::string::npos ? status_of(*normal).type : FileType::missing;
}

std::vector<std::string> Folder::names_in(const Listing& listing) const {
  std::vector<std::string> names = files_->list(listing.first);
  std::erase_if(names, [&](const std::string& name) {
    return name.find_first_of(".~#") == 0 || (!listing.second.empty() && !has_ending(name, listing.second));
  });
  return names;
}

std::vector<std::string> Folder::list(const std::string& subfolder, const std::vector<std::string>& endings) {
  const auto normal = normal_path(subfolder);
  if (!normal || normal->find('\0') != std::string::npos) return {};
  const auto [names, is_new] = listings_.try_emplace({*normal, endings});
  if (is_new) names->second = names_in(names->first);
  return names->second;
}

void Folder::check_is_file(const std::string& path, const Span& named_at) {
  const auto normal = normal_path(path);
  const FileType type = normal ? type_of(path) : FileType::outside;
  if (type == FileType::outside) {
    throw Error(Code::missing_file, named_at, fmt::format("'{}' lies outside the kit's folder", path),
                "copy the file into the kit's folder, and give its name from there");
  }
  if (type == FileType::missing) {
    const size_t name = normal->rfind('/') + 1;
    throw Error(Code::missing_file, named_at, fmt::format("there is no file '{}'", path),
                did_you_mean(normal->substr(name), list(normal->substr(0, name)),
                             "file names are counted from the kit's folder"));
  }
  if (type != FileType::file) {
    throw Error(Code::missing_file, named_at, fmt::format("'{}' is not an ordinary file", path),
                "name a file, not a folder or a device");
  }
}

Folder::Content& Folder::read(const std::string& path, const Span& named_at, size_t most_mebibytes) {
  check_is_file(path, named_at);
  const std::string normal = *normal_path(path);
  const size_t size = status_of(normal).size;
  if (size > most_mebibytes * mebibyte) {
    throw Error(Code::limit, named_at, fmt::format("'{}' is over the limit of {} MiB", path, most_mebibytes),
                "split it into several files");
  }
  if (!contents_.contains(normal)) {
    if ((bytes_read_ += size) > most_kit_mebibytes * mebibyte) {
      throw Error(Code::limit, named_at,
                  fmt::format("with '{}' the kit is over the limit of {} MiB", path, most_kit_mebibytes),
                  "use smaller pictures, or split the kit");
    }
    Content content{files_->read(normal)};
    const auto earlier = earlier_.extract(normal);
    contents_.emplace(normal, earlier && are_same_bytes(earlier.mapped().bytes, content.bytes)
                                  ? earlier.mapped()
                                  : content);
  }
  Content& content = contents_.at(normal);
  if (!content.bytes) {
    throw Error(Code::missing_file, named_at, fmt::format("'{}' cannot be read", path),
                "check that you may read it, and close any program that has it locked");
  }
  return content;
}

std::shared_ptr<const SourceFile> Folder::read_text(const std::string& path, const Span& named_at) {
  Content& content = read(path, named_at, is_sheet(path) ? most_csv_mebibytes : most_text_mebibytes);
  if (!content.text) content.text = decode(shown_name(path), content.bytes->view, &content.doubts);
  return content.text;
}

std::string Folder::shown_name(const std::string& path) const {
  return prefix_ + normal_path(path).value_or(path);
}

Diagnostics Folder::doubts() const {
  Diagnostics all;
  for (const auto& file : contents_) all.merge(file.second.doubts);
  return all;
}

host::Bytes Folder::read_bytes(const std::string& path, const Span& named_at) {
  return *read(path, named_at, most_kit_mebibytes).bytes;
}

bool Folder::has_changed() const {
  return std::ranges::any_of(statuses_,
                             [&](const auto& seen) { return files_->status(seen.first) != seen.second; }) ||
         std::ranges::any_of(listings_,
                             [&](const auto& seen) { return names_in(seen.first) != seen.second; }) ||
         std::ranges::any_of(contents_, [&](const auto& seen) {
           return !are_same_bytes(files_->read(seen.first), seen.second.bytes);
         });
}

std::set<std::string> Folder::paths() const {
  std::set<std::string> paths;
  for (const auto& seen : statuses_) paths.insert(seen.first);
  for (const auto& seen : listings_) paths.insert(seen.first.first);
  return paths;
}

void ValueAllowance::spend(size_t values, const Span& place) {
  constexpr size_t most_values = 1'500'000;
  if ((spent_ += values) <= most_values) return;
  throw Error(Code::limit, place, "the kit is over the limit of 1,500,000 values and cells",
              "split it into several kits");
}

}  // namespace muster::input
