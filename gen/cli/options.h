// The command line, parsed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "build/request.h"

namespace muster::cli {

enum class Exit { done = 0, failed = 1, usage = 2 };

// What every command takes. An empty path is a question that names no kit.
struct KitOptions {
  game::KitSource source;
  double max_work = 1;
};

struct BuildOptions {
  std::vector<std::filesystem::path> kits;
  std::filesystem::path output = "out";
  build::Request request;  // its source lacks only the path
  bool watch = false;
};

struct CheckOptions {
  build::Request request;
  bool json = false;
};

struct OddsOptions {
  KitOptions kit;
  std::string steps;  // or else:
  std::string table;
  bool json = false, csv = false;
};

struct RollOptions {
  KitOptions kit;
  std::string steps;
  std::optional<uint64_t> seed;
  std::optional<std::vector<int64_t>> dice;
  uint64_t times = 1;
  bool json = false;
};

struct DiffOptions {
  KitOptions kit;
  bool json = false;
};

struct NewOptions {
  std::filesystem::path folder;
};

// An Exit means that there is nothing more to do: help or a usage error has been printed.
using Command =
    std::variant<Exit, BuildOptions, CheckOptions, OddsOptions, RollOptions, DiffOptions, NewOptions>;

Command parse_arguments(int count, const char* const* arguments);

}  // namespace muster::cli
