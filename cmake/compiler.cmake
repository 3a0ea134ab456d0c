set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or Sanitize" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_SANITIZE "-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all")
set(CMAKE_CXX_FLAGS_FUZZ "${CMAKE_CXX_FLAGS_SANITIZE} -fsanitize=fuzzer-no-link")

# Designated initialisers leave out the fields that keep their defaults. No fused multiply-add, so that
# pages have the same bytes on every processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these inside std::string, std::optional and std::variant once they are inlined.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-subobject-linkage)
endif()
if(MUSTER_WERROR)
  add_compile_options(-Werror)
endif()
if(EMSCRIPTEN)
  # The libraries that cmake/web/prepare.sh has built stand in for the system's.
  list(APPEND CMAKE_FIND_ROOT_PATH "${MUSTER_WEB_LIBRARIES}")
  list(APPEND CMAKE_PREFIX_PATH "${MUSTER_WEB_LIBRARIES}")
  set(ENV{PKG_CONFIG_LIBDIR} "${MUSTER_WEB_LIBRARIES}/lib/pkgconfig")
else()
  add_compile_options(-pthread)
  add_link_options(LINKER:--as-needed)
endif()

# Each module compiles as one unit, which more than halves a clean build. Private names must therefore be
# unique within their module.
if(NOT MUSTER_QUICK_REBUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()
