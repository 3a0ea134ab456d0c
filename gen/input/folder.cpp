#include "input/folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "base/diagnostic.h"
#include "base/strings.h"
#include "input/decode.h"

namespace muster::input {
namespace {

namespace fs = std::filesystem;

constexpr size_t mebibyte = size_t{1} << 20;
constexpr size_t most_text_mebibytes = 2;
constexpr size_t most_csv_mebibytes = 32;
constexpr size_t most_kit_mebibytes = 64;

// Kits written on Windows use backslashes.
fs::path portable(const std::string& path) {
  return fs::path(replace_all(path, "\\", "/")).lexically_normal();
}

bool lies_inside(const fs::path& root, const fs::path& path) {
  std::error_code failed;
  const fs::path real_root = fs::weakly_canonical(root / ".", failed);
  const fs::path real = fs::weakly_canonical(path, failed);
  const fs::path relative = real.lexically_relative(real_root);
  return !relative.empty() && *relative.begin() != "..";
}

bool points_outside(const fs::path& relative) {
  const std::string& text = relative.native();
  const bool has_drive = text.size() > 1 && text[1] == ':';
  return relative.is_absolute() || has_drive || (!relative.empty() && *relative.begin() == "..");
}

}  // namespace

bool Folder::has(const std::string& path) const {
  std::error_code failed;
  const fs::path relative = portable(path);
  return !points_outside(relative) && fs::exists(fs::symlink_status(root_ / relative, failed));
}

std::vector<std::string> Folder::list(const std::string& subfolder) const {
  std::vector<std::string> names;
  const fs::path folder = root_ / "." / subfolder;
  if (!lies_inside(root_, folder)) return names;
  std::error_code failed;
  for (fs::directory_iterator entry(folder, failed), end; !failed && entry != end; entry.increment(failed)) {
    std::string name = entry->path().filename();
    if (name.find_first_of(".~#") != 0) names.push_back(std::move(name));
  }
  std::ranges::sort(names);
  return names;
}

fs::path Folder::locate(const std::string& path, const Span& named_at) const {
  const fs::path relative = portable(path);
  fs::path full = root_ / "." / relative;
  std::error_code failed;
  const fs::file_status status = points_outside(relative) ? fs::file_status() : fs::status(full, failed);
  if (points_outside(relative) || (fs::exists(status) && !lies_inside(root_, full))) {
    throw Error(Code::missing_file, named_at, fmt::format("'{}' lies outside the kit's folder", path),
                "copy the file into the kit's folder, and give its name from there");
  }
  if (!fs::exists(status) || path.find('\0') != std::string::npos) {
    const Hint hint = did_you_mean(relative.filename().native(), list(relative.parent_path()));
    throw Error(Code::missing_file, named_at, fmt::format("there is no file '{}'", path),
                hint.empty() ? "file names are counted from the kit's folder" : hint);
  }
  if (!fs::is_regular_file(status)) {
    throw Error(Code::missing_file, named_at, fmt::format("'{}' is not an ordinary file", path),
                "name a file, not a folder or a device");
  }
  return full;
}

std::string Folder::read(const std::string& path, const Span& named_at, size_t most_mebibytes) {
  const fs::path full = locate(path, named_at);
  std::error_code failed;
  const size_t size = fs::file_size(full, failed);
  if (!failed && size > most_mebibytes * mebibyte) {
    throw Error(Code::limit, named_at, fmt::format("'{}' is over the limit of {} MiB", path, most_mebibytes),
                "split it into several files");
  }
  if (!failed && (bytes_read_ += size) > most_kit_mebibytes * mebibyte) {
    throw Error(Code::limit, named_at,
                fmt::format("with '{}' the kit is over the limit of {} MiB", path, most_kit_mebibytes),
                "use smaller pictures, or split the kit");
  }
  std::string bytes(failed ? 0 : size, '\0');
  std::ifstream stream(full, std::ios::binary);
  if (failed || !stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw Error(Code::missing_file, named_at, fmt::format("'{}' cannot be read", path),
                "check that you have permission to read it");
  }
  return bytes;
}

std::shared_ptr<const SourceFile> Folder::read_text(const std::string& path, const Span& named_at) {
  const std::string extension = lower_case(portable(path).extension().native());
  const bool is_table = extension == ".csv" || extension == ".tsv";
  return decode(portable(path), read(path, named_at, is_table ? most_csv_mebibytes : most_text_mebibytes));
}

std::shared_ptr<const std::string> Folder::read_bytes(const std::string& path, const Span& named_at) {
  auto& bytes = pictures_[portable(path)];
  if (!bytes) bytes = std::make_shared<const std::string>(read(path, named_at, most_kit_mebibytes));
  return bytes;
}

void ValueAllowance::spend(size_t values, const Span& place) {
  constexpr size_t most_values = 1'500'000;
  if ((spent_ += values) <= most_values) return;
  throw Error(Code::limit, place, "the kit is over the limit of 1,500,000 values and cells",
              "split it into several kits");
}

}  // namespace muster::input
