// Kits in memory, worked on through a workspace as any program would.
#pragma once

#include <mutex>

#include "base/strings.h"
#include "engine/workspace.h"
#include "support/printing.h"

namespace muster::test {

using FileMap = std::map<std::string, std::string>;

// A folder of the repository, such as "data/bridge".
inline FileMap files_of(const std::string& folder) {
  const std::filesystem::path root = std::filesystem::path(MUSTER_SOURCE_DIR) / folder;
  FileMap files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(root)] = read_file(entry);
  }
  return files;
}

inline host::Host host_with(std::shared_ptr<const host::Files> kit) {
  host::Host host = system::machine();
  host.kit = std::move(kit);
  return host;
}

// A workspace on files that a test can change.
struct MemoryKit {
  explicit MemoryKit(const FileMap& contents, engine::Options options = {})
      : files(std::make_shared<host::MemoryFiles>(contents)),
        workspace(host_with(files), std::move(options)) {}
  explicit MemoryKit(const char* toml, engine::Options options = {})
      : MemoryKit(FileMap{{"kit.toml", toml}}, std::move(options)) {}

  void replace(const std::string& path, const std::string& from, const std::string& to) const {
    const std::string text(files->read(path).value().view);
    ASSERT_THAT(text, testing::HasSubstr(from));
    files->write(path, replace_all(text, from, to));
  }

  std::shared_ptr<host::MemoryFiles> files;
  engine::Workspace workspace;
};

struct Rendered {
  Diagnostics findings;
  FileMap files;  // none if the kit was refused
};

inline Rendered render(engine::Workspace& workspace, const engine::RenderRequest& request = {}) {
  std::mutex mutex;
  FileMap files;
  engine::Rendering rendering = workspace.render(request, [&](const engine::OutputFile& file) {
    const std::lock_guard lock(mutex);
    files[file.path] = file.bytes.view;
  });
  return {std::move(rendering.findings), rendering.is_complete ? files : FileMap()};
}

inline Rendered render(engine::Workspace&& workspace) { return render(workspace); }

// Each as "overflow 3:7 the text does not fit", in the order of the files.
inline std::vector<std::string> findings_of(const FileMap& files) {
  std::vector<std::string> lines;
  for (const Diagnostic& finding : MemoryKit(files).workspace.check().sorted())
    lines.push_back(code_and_place(finding) + " " + full_message(finding));
  return lines;
}

// A kit's aids as laid-out pages, whose geometry a test can read. Any warning or error fails the test.
class PrintedKit {
 public:
  explicit PrintedKit(const FileMap& files, engine::PageSetup setup = {}) {
    MemoryKit kit(files, {.pages = std::move(setup)});
    const Diagnostics findings = kit.workspace.check();
    for (const Diagnostic& finding : findings.all()) {
      if (finding.severity != Severity::note && finding.code != Code::unused)
        ADD_FAILURE() << muster::render(finding);
    }
    for (const engine::AidInfo& aid : kit.workspace.aids().value.value_or(std::vector<engine::AidInfo>()))
      volumes_[aid.audience + "/" + aid.stem] = *kit.workspace.pages(aid).value.value();
  }
  explicit PrintedKit(const std::string& toml, const std::string& paper = "")
      : PrintedKit(FileMap{{"kit.toml", toml}}, {.paper = paper}) {}

  // By names such as "red/map-farm".
  const std::map<std::string, page::Volume>& volumes() const { return volumes_; }
  const page::Volume& volume(const std::string& name) const { return volumes_.at(name); }
  const page::Page& first_page(const std::string& name) const { return volume(name).pages.at(0); }
  // With ordinary spaces throughout.
  std::string text(const std::string& name) const {
    return replace_all(replace_all(page::plain_text(volume(name)), "\u00A0", " "), "\u2002", " ");
  }
  // With a bar between its lines and cells.
  std::string lines(const std::string& name) const {
    std::string text;
    Point end;
    for (const page::Page& page : volume(name).pages) {
      page::for_each_item(page.items, [&](const page::Item& item, const page::Transform& placing) {
        const auto* run = std::get_if<page::GlyphRun>(&item);
        if (run == nullptr) return;
        const Point start = placing.apply(run->origin);
        const bool goes_on = std::abs((start.y - end.y).pt()) + std::abs((start.x - end.x).pt()) < 1;
        text += (goes_on || text.empty() ? "" : "|") + run->text;
        end = {start.x + run->width, start.y};
      });
    }
    return replace_all(replace_all(replace_all(text, "\u00A0", " "), " |", "|"), "| ", "|");
  }
  std::vector<std::string> files_with(const std::string& part) const {
    std::vector<std::string> names;
    for (const auto& entry : volumes_) {
      if (entry.first.find(part) != std::string::npos) names.push_back(entry.first);
    }
    return names;
  }

 private:
  std::map<std::string, page::Volume> volumes_;
};

}  // namespace muster::test
