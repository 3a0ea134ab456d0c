// manifest.json.
#include <algorithm>

#include "base/strings.h"
#include "engine/json.h"
#include "engine/json/tree.h"

namespace muster::engine {
namespace {

// Every built file lies in an audience's folder, and none is hidden.
bool could_be_built(const std::string& path) {
  const std::vector<std::string_view> parts = split(path, '/');
  const auto is_plain = [](std::string_view part) { return !part.empty() && part[0] != '.'; };
  return parts.size() >= 2 && std::ranges::all_of(parts, is_plain) && path.find('\0') == std::string::npos;
}

// Files that were built together share one, so they are listed apart from the files.
std::string exposures_json(const std::vector<ListedFile>& files) {
  std::map<Exposure, std::vector<std::string>> paths;
  for (const ListedFile& file : files) {
    if (file.exposure != Exposure()) paths[file.exposure].push_back(file.path);
  }
  std::vector<std::string> lines;
  for (const auto& [exposure, its_paths] : paths)
    lines.push_back("\n  " +
                    Json{{"seen", exposure.seen}, {"hidden", exposure.hidden}, {"paths", its_paths}}.dump());
  return lines.empty() ? "" : ", \"secrecy\": [" + join(lines, ",") + "\n]";
}

std::map<std::string, Exposure> exposures_by_path(const Json& manifest) {
  std::map<std::string, Exposure> exposures;
  try {
    for (const auto& entry : manifest.value("secrecy", Json::array())) {
      for (const auto& path : entry.at("paths")) exposures[path] = {entry.at("seen"), entry.at("hidden")};
    }
  } catch (const Json::exception&) {
    return {};
  }
  return exposures;
}

}  // namespace

std::string manifest_json(const std::vector<ListedFile>& files) {
  std::vector<std::string> lines;
  for (const ListedFile& file : files) {
    const Json entry = {{"path", file.path},     {"kind", file.kind},   {"audience", file.audience},
                        {"format", file.format}, {"pages", file.pages}, {"sha256", file.sha256}};
    lines.push_back("\n  " + entry.dump());
  }
  return "{\"files\": [" + join(lines, ",") + "\n]" + exposures_json(files) + "}\n";
}

std::vector<ListedFile> read_manifest(std::string_view json) {
  const auto manifest = Json::parse(json, nullptr, false);
  std::vector<ListedFile> files;
  if (!manifest.is_object() || !manifest.contains("files")) return files;
  std::map<std::string, Exposure> exposures = exposures_by_path(manifest);
  for (const auto& entry : manifest["files"]) {
    try {
      ListedFile file{entry.at("path"),   entry.at("kind"),  entry.at("audience"),
                      entry.at("format"), entry.at("pages"), entry.at("sha256")};
      file.exposure = exposures[file.path];
      if (could_be_built(file.path)) files.push_back(std::move(file));
    } catch (const Json::exception&) {
      continue;
    }
  }
  return files;
}

}  // namespace muster::engine
