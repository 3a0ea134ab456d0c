// Results as JSON, and the manifest. Exact numbers are strings, and whole ones keep all their digits.
#pragma once

#include "engine/results.h"
#include "input/keys.h"

namespace muster::engine {

// A finding with no place of its own belongs to the start of `kit`.
std::string findings_json(const std::vector<Diagnostic>& findings, const std::string& kit);
// It may be very large, so it is given a piece at a time.
void write_odds_json(const odds::Distribution& odds, const std::function<void(std::string_view)>& write);
std::string estimate_json(const odds::Distribution& odds, const odds::Sampling& sampling);
std::string roll_summary_json(const odds::Distribution& totals, std::optional<uint64_t> seed);
std::string solution_json(const Solution& solution);
std::string odds_table_json(const OddsTable& table);
std::string changes_json(const std::vector<ChangedItem>& items);
std::string roll_json(const odds::Sample& sample);
// `rolls` are from roll_json().
void write_rolls_json(std::optional<uint64_t> seed, const std::vector<std::string>& rolls,
                      const std::function<void(std::string_view)>& write);

// A JSON Schema for the files that have these keys at their top.
std::string schema_json(const input::Keys& root);

// One of the files that builds have written into a kit's output folder.
struct ListedFile {
  std::string path;  // from the manifest's folder
  std::string kind, audience, format;
  size_t pages = 0;
  std::string sha256;
  Exposure exposure;  // of its audience, when it was written
};
std::string manifest_json(const std::vector<ListedFile>& files);
// Anyone may have edited it, so entries that are malformed or point outside the folder are left out.
std::vector<ListedFile> read_manifest(std::string_view json);

}  // namespace muster::engine
