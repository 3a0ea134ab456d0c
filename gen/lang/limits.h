// The limits of the language. docs/language.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace muster::lang {

inline constexpr unsigned most_nesting = 64;
// Operators in one chain and `else if`s in one ladder, which nest without looking nested.
inline constexpr unsigned most_height = 400;
inline constexpr size_t most_tokens = 200'000;
inline constexpr size_t most_names = 900;
inline constexpr size_t most_library_text = 4 << 20;
inline constexpr size_t most_value_bytes = 1 << 20;
inline constexpr int64_t most_dice = 10'000;
inline constexpr size_t most_cards = 50'000;
inline constexpr size_t most_nested_calls = 10'000;
inline constexpr int64_t default_explosion_depth = 9;

}  // namespace muster::lang
