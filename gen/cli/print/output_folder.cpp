#include "cli/print/output_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <glib.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <utility>

#include "base/memo.h"
#include "base/strings.h"
#include "system/disk_files.h"
#include "system/write_file.h"

namespace muster::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* manifest_name = "manifest.json";
// A manifest of the files that a build is about to put in place. It is there only while they are moving, or
// if the build was killed then.
constexpr const char* journal_name = ".muster-journal";

// Ctrl-C waits until the folder is whole again.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

// Renames that are all undone unless keep() is reached.
class Moves {
 public:
  // What is replaced or discarded waits in `staging`, under names that begin with `prefix`.
  Moves(fs::path staging, const char* prefix) : staging_(std::move(staging)), prefix_(prefix) {}
  Moves(const Moves&) = delete;
  Moves& operator=(const Moves&) = delete;
  ~Moves() {
    std::error_code ignored;
    for (auto undo = undos_.rbegin(); undo != undos_.rend(); ++undo)
      fs::rename(undo->first, undo->second, ignored);
  }

  void move(const fs::path& from, const fs::path& to) {
    std::error_code failed;
    fs::rename(from, to, failed);
    if (failed) system::throw_write_error(to, failed);
    undos_.emplace_back(to, from);
  }

  void discard(const fs::path& path) { move(path, spare_name()); }

  // A second link keeps the old file for undoing, so that the name is never without a whole file.
  void replace(const fs::path& from, const fs::path& to) {
    const fs::path spare = spare_name();
    std::error_code unlinkable;
    fs::create_hard_link(to, spare, unlinkable);
    unlinkable ? discard(to) : void(undos_.emplace_back(spare, to));
    move(from, to);
  }

  void keep() { undos_.clear(); }

 private:
  fs::path spare_name() const { return staging_ / fmt::format("{}-{}", prefix_, undos_.size()); }

  fs::path staging_;
  const char* prefix_;
  std::vector<std::pair<fs::path, fs::path>> undos_;
};

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

// Nothing for a link, a folder or an unreadable file: Muster wrote none of those.
std::optional<host::Bytes> contents_of(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(fs::symlink_status(path, ignored)) ? system::read_file(path) : std::nullopt;
}

// Under `watch`, most files are those of the last build, and comparing is much quicker than hashing.
std::string sha256_of(std::string_view bytes) {
  static RecentMemo<std::string> known(size_t{16} << 20);
  if (const auto hex = known.find(bytes)) return *hex;
  gchar* digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256,
                                              reinterpret_cast<const guchar*>(bytes.data()), bytes.size());
  std::string hex = digest;
  g_free(digest);
  known.keep(bytes, std::make_shared<std::string>(hex), hex.size());
  return hex;
}

std::string hash_of_file(const fs::path& path) {
  const auto bytes = contents_of(path);
  return bytes ? sha256_of(bytes->view) : "unreadable";
}

bool passes_a_link(const fs::path& root, const fs::path& relative) {
  std::error_code ignored;
  for (fs::path folder = relative.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (fs::is_symlink(root / folder, ignored)) return true;
  }
  return false;
}

void move_aside(const fs::path& path, Moves& moves, Diagnostics& notes) {
  fs::path kept;
  for (int number = 1; kept.empty() || is_there(kept); ++number) {
    kept = path.parent_path() /
           fmt::format("{}.kept-{}{}", path.stem().native(), number, path.extension().native());
  }
  moves.move(path, kept);
  notes.add(Code::moved_aside, {},
            fmt::format("'{}' is not as Muster left it, so it is kept as '{}'", path.native(),
                        kept.filename().native()));
}

void put_in_place(const fs::path& root, const ListedFile& file, const fs::path& staged, const ListedFile* old,
                  Moves& moves, Diagnostics& notes) {
  const fs::path path = root / file.path;
  if (passes_a_link(root, file.path)) {
    throw Error(Code::output, {}, fmt::format("'{}' leads through a link to another folder", path.native()),
                "remove the link, or build somewhere else with -o");
  }
  system::make_folders(path.parent_path());
  if (is_there(path)) {
    if (old != nullptr && hash_of_file(path) == old->sha256) return moves.replace(staged, path);
    move_aside(path, moves, notes);
  }
  moves.move(staged, path);
}

using Listing = std::map<std::string, ListedFile>;  // by path

// Those that the manifest lists and that are still there.
Listing files_listed_in(const fs::path& root, const char* name) {
  const host::Bytes json = contents_of(root / name).value_or(host::Bytes());
  Listing files;
  for (const ListedFile& file : engine::read_manifest(json.view)) {
    if (!passes_a_link(root, file.path) && is_there(root / file.path)) files.emplace(file.path, file);
  }
  return files;
}

std::vector<ListedFile> in_order(const Listing& listing) {
  std::vector<ListedFile> files;
  for (const auto& entry : listing) files.push_back(entry.second);
  return files;
}

bool is_foreign(const fs::path& manifest) {
  return is_there(manifest) && !contents_of(manifest).value_or(host::Bytes()).view.starts_with("{\"files\"");
}

// Whole or not at all.
void write_manifest(const std::vector<ListedFile>& files, const fs::path& path, const fs::path& staging,
                    Moves& moves) {
  const fs::path staged = staging / path.filename();
  system::write_new_file(staged, engine::manifest_json(files), path);
  is_there(path) ? moves.replace(staged, path) : moves.move(staged, path);
}

void retire(const fs::path& root, const ListedFile& file, Moves& moves, Diagnostics& notes) {
  const fs::path path = root / file.path;
  hash_of_file(path) == file.sha256 ? moves.discard(path) : move_aside(path, moves, notes);
}

void note_withdrawn(std::vector<std::string> paths, Diagnostics& notes) {
  constexpr size_t most_named = 6;
  if (paths.empty()) return;
  if (const size_t count = paths.size(); count > most_named) {
    paths.resize(most_named - 1);
    paths.push_back(counted(count - paths.size(), "other file"));
  }
  notes.add(Code::withdrawn, {},
            fmt::format("removed {}, now out of date, which may hold what has since become secret",
                        join_words(paths, "and")),
            "to have such a file again, build its kind and format");
}

void remove_empty_folders(const fs::path& root, const fs::path& relative) {
  for (fs::path folder = relative.parent_path(); !folder.empty(); folder = folder.parent_path())
    rmdir((root / folder).c_str());
}

}  // namespace

OutputFolder::OutputFolder(fs::path root) : root_(std::move(root)), staging_(root_ / ".muster-staging") {
  for (fs::path folder = root_; !folder.empty() && !is_there(folder); folder = folder.parent_path()) {
    made_.push_back(folder);
    if (folder == folder.parent_path()) break;
  }
  system::make_folders(root_);
  lock_ = open(root_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ < 0) system::throw_write_error(root_, {errno, std::generic_category()});
  // Some network drives have no locks, which is no reason to refuse.
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock_);
    throw Error(Code::output, {}, fmt::format("another build is writing into '{}'", root_.native()),
                "wait for it to finish, or build somewhere else with -o");
  }
  remove_leavings();
}

// Each file is then as the manifest or the journal says, and the manifest is made to agree.
void OutputFolder::recover() {
  if (!is_there(root_ / journal_name)) return;
  Listing files = files_listed_in(root_, manifest_name);
  for (const auto& [path, file] : files_listed_in(root_, journal_name)) {
    if (hash_of_file(root_ / path) == file.sha256) files[path] = file;
  }
  system::make_folders(staging_, root_);
  Moves moves(staging_, "recovered");
  if (!is_foreign(root_ / manifest_name))
    write_manifest(in_order(files), root_ / manifest_name, staging_, moves);
  moves.discard(root_ / journal_name);
  moves.keep();
}

OutputFolder::~OutputFolder() {
  remove_leavings();
  for (const fs::path& folder : made_) rmdir(folder.c_str());
  close(lock_);
}

void OutputFolder::remove_leavings() {
  std::error_code ignored;
  fs::remove_all(staging_, ignored);
}

void OutputFolder::add(engine::OutputFile file) {
  // Most builds touch the disk only in commit(), so that an interrupted one leaves nothing behind.
  constexpr size_t most_held = size_t{128} << 20;
  Pending pending{{file.path, file.kind, file.audience, file.format, file.pages, sha256_of(file.bytes.view)}};
  const auto present = passes_a_link(root_, file.path) ? std::nullopt : contents_of(root_ / file.path);
  pending.is_in_place = present && present->view == file.bytes.view;
  if (!pending.is_in_place) pending.bytes = std::move(file.bytes);
  const std::lock_guard lock(mutex_);
  bytes_held_ += pending.bytes ? pending.bytes->view.size() : 0;
  pending.staged = staging_ / std::to_string(pending_.size());
  pending_.push_back(std::move(pending));
  if (bytes_held_ > most_held) write_pending();
}

void OutputFolder::write_pending() {
  system::make_folders(staging_, root_);
  for (Pending& pending : pending_) {
    if (const auto bytes = std::exchange(pending.bytes, std::nullopt))
      system::write_new_file(pending.staged, bytes->view, root_ / pending.file.path);
  }
  bytes_held_ = 0;
}

std::vector<ListedFile> OutputFolder::list_pending(const engine::Exposures& exposures) {
  std::ranges::sort(pending_, {},
                    [](const Pending& pending) -> const std::string& { return pending.file.path; });
  std::vector<ListedFile> files;
  for (Pending& pending : pending_) {
    pending.file.exposure = exposures.at(pending.file.audience);
    files.push_back(pending.file);
  }
  return files;
}

std::vector<ListedFile> OutputFolder::commit(const std::function<bool(const ListedFile&)>& is_superseded,
                                             const engine::Exposures& exposures, Diagnostics& diagnostics) {
  const HeldSignals held;
  recover();
  Listing earlier = files_listed_in(root_, manifest_name), listed;
  std::vector<ListedFile> added = list_pending(exposures);
  write_pending();
  Diagnostics notes;
  Moves moves(staging_, "old");
  if (is_foreign(root_ / manifest_name)) move_aside(root_ / manifest_name, moves, notes);
  write_manifest(added, root_ / journal_name, staging_, moves);
  for (const Pending& pending : pending_) {
    const auto old = earlier.extract(pending.file.path);
    if (!pending.is_in_place)
      put_in_place(root_, pending.file, pending.staged, old ? &old.mapped() : nullptr, moves, notes);
    listed[pending.file.path] = pending.file;
  }
  std::vector<std::string> withdrawn;
  for (const auto& [path, file] : earlier) {
    const bool may_leak =
        !is_superseded(file) && engine::may_now_leak(file.audience, file.exposure, exposures);
    if (may_leak) withdrawn.push_back(path);
    may_leak || is_superseded(file) ? retire(root_, file, moves, notes) : void(listed[path] = file);
  }
  note_withdrawn(withdrawn, notes);
  write_manifest(in_order(listed), root_ / manifest_name, staging_, moves);
  moves.discard(root_ / journal_name);
  moves.keep();
  remove_leavings();
  for (const auto& entry : earlier) remove_empty_folders(root_, entry.first);
  diagnostics.merge(notes);
  return added;
}

}  // namespace muster::cli
