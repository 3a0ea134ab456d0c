// What the WebAssembly build asks of JavaScript. imports.js hands each on to the `Host` of engine.js.
#pragma once

#include <cstddef>

extern "C" {

// Whether the JavaScript engine's own stack, on which WebAssembly calls nest, has that much left.
bool muster_has_stack(size_t bytes);

// Reduces a picture, or draws it if `width` is not 0. Gives the size of the answer, which `muster_take_svg`
// then copies out, or else a host::SvgFault as -1 - fault.
int muster_decode_svg(const char* svg, size_t size, int width);
void muster_take_svg(char* answer);

// The lock lasts until the descriptor is closed. False if another process holds it.
bool muster_lock(int descriptor);
void muster_hold_signals(bool held);

// Pairs of a folder and a name in it, each ended by a null. An empty name stands for all.
void muster_follow(const char* pairs, size_t size);
void muster_wait_for_change();
}
