// WebAssembly uses two stacks. One is in its memory, and holds what has an address. The other is the
// JavaScript engine's: its size is unknown, and C++ cannot catch its overflow, so it is tried beforehand.
#include <emscripten/stack.h>

#include "system/machine.h"
#include "system/web/imports.h"

namespace muster::system {
namespace {

// The most that was measured in V8, with or without its optimiser, is 680 bytes a level.
constexpr size_t engine_bytes_a_level = 768, engine_margin = size_t{48} << 10;
constexpr size_t memory_margin = size_t{4} << 20;
// Trying takes some microseconds, which most calls are spared.
constexpr size_t levels_that_always_fit = 200;

class WebStack : public host::Stack {
 public:
  bool has_room(size_t used, size_t more) const override {
    if (used + more <= levels_that_always_fit) return true;
    return emscripten_stack_get_free() > memory_margin &&
           muster_has_stack(engine_margin + more * engine_bytes_a_level);
  }
};

}  // namespace

std::shared_ptr<const host::Stack> stack() { return std::make_shared<WebStack>(); }

}  // namespace muster::system
