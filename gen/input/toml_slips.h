// The slips that people make in TOML, and their corrections.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace muster::input {

struct Correction {
  std::string line;
  std::string reason;
};

// What the author of a faulty line may have meant, likeliest first. The caller finds which is valid.
std::vector<Correction> corrections_of(std::string_view line);

}  // namespace muster::input
