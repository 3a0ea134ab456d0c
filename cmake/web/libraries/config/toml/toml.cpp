// Compiled once, without its assertions, as Debian's shared library is.
#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
