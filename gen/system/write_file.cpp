#include "system/write_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/diagnostic.h"
#include "base/strings.h"

namespace muster::system {

void throw_write_error(const std::filesystem::path& path, std::error_code cause) {
  const bool full = cause.value() == ENOSPC || cause.value() == EDQUOT || cause.value() == EFBIG;
  throw Error(Code::output, {},
              fmt::format("'{}' cannot be written: {}", path.native(), lower_case(cause.message())),
              full ? "free some space and try again; nothing was lost"
                   : "choose a folder that you may write to; nothing was lost");
}

void make_folders(const std::filesystem::path& path, const std::filesystem::path& shown) {
  std::error_code failed;
  std::filesystem::create_directories(path, failed);
  if (failed) throw_write_error(shown.empty() ? path : shown, failed);
}

void write_new_file(const std::filesystem::path& path, std::string_view bytes,
                    const std::filesystem::path& shown) {
  constexpr mode_t readable_by_all = 0666;
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, readable_by_all);
  int cause = file < 0 ? errno : 0;
  while (cause == 0 && !bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written >= 0) bytes.remove_prefix(written);
    if (written < 0 && errno != EINTR) cause = errno;
  }
  if (file >= 0 && close(file) != 0 && cause == 0) cause = errno;
  if (cause == 0) return;
  if (file >= 0) unlink(path.c_str());
  throw_write_error(shown.empty() ? path : shown, {cause, std::generic_category()});
}

}  // namespace muster::system
