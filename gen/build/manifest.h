// manifest.json: every file that builds have written into a kit's output folder.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace muster::build {

struct ListedFile {
  std::string path;  // from the manifest's folder
  std::string kind, audience, format;
  size_t pages = 0;
  std::string sha256;
};

std::string sha256_of(std::string_view bytes);
std::string write_manifest(const std::vector<ListedFile>& files);
// Anyone may have edited it, so entries that are malformed or point outside the folder are left out.
std::vector<ListedFile> read_manifest(std::string_view json);

}  // namespace muster::build
