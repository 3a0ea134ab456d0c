// The command line, parsed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/formats.h"
#include "engine/options.h"
#include "engine/results.h"

namespace muster::cli {

enum class Exit { done = 0, failed = 1, usage = 2 };

// What every command takes. An empty path is a question that names no kit.
struct KitOptions {
  std::filesystem::path path;  // a folder, or one .toml file
  std::vector<std::filesystem::path> overlays;
  std::vector<std::string> settings;
  double max_work = 1;
};

struct CheckOptions {
  KitOptions kit;
  engine::PageSetup pages;
  std::string format;  // empty for the usual one
  bool strict = false;
  bool json = false;
};

struct BuildOptions {
  std::vector<std::filesystem::path> kits;
  CheckOptions check;  // its kit lacks only the path
  std::filesystem::path output = "out";
  std::vector<std::string> kinds;
  std::optional<int> dpi;
  std::filesystem::path profile;
  std::optional<int> ink_limit;
  bool watch = false;
};

struct OddsOptions {
  KitOptions kit;
  std::string steps;  // or else:
  std::string table;
  std::optional<odds::Sampling> sampling;
  bool json = false, csv = false;
};

struct SolveOptions {
  KitOptions kit;
  engine::SolveRequest request;
  bool json = false;
};

struct RollOptions {
  KitOptions kit;
  std::string steps;
  std::optional<uint64_t> seed;
  std::optional<std::vector<int64_t>> dice;
  uint64_t times = 1;
  bool summary = false;
  bool json = false;
};

struct DiffOptions {
  KitOptions kit;
  bool json = false;
};

struct NewOptions {
  std::filesystem::path folder;
  std::filesystem::path from;
  std::string start;  // a folder under starter/, which is itself the skirmish
};

struct StudioOptions {
  bool only_path = false;
};

// An Exit means that there is nothing more to do: help or a usage error has been printed.
using Command = std::variant<Exit, BuildOptions, CheckOptions, OddsOptions, SolveOptions, RollOptions,
                             DiffOptions, NewOptions, StudioOptions>;

// What --format, --only and --shop take. Questions need none.
struct Choices {
  std::vector<std::string> formats, kinds, shops;
};

Command parse_arguments(int count, const char* const* arguments, const Choices& choices);

}  // namespace muster::cli
